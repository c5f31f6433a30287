import pytest

from eia_campaign.engine.refusals import Forbidden, Impossible, Malformed


@pytest.mark.parametrize(
    ("points", "status", "stopped"), [(8, 40, False), (9, 40, True), (-31, 1, False), (-32, 1, True)]
)
def test_a_marker_stops_at_either_end_and_says_that_this_is_our_estimate(game, points, status, stopped):
    (change,) = game.adjust("france", status=points).changes

    assert (game.status("france"), change.provisional) == (status, stopped)


def test_money_is_exact_in_halves_and_moves_by_transfer(game):
    changes = [game.adjust("france", money=-0.5).changes[0] for _ in range(3)]

    assert game.money("france") == 18.5
    assert {change.op for change in changes} == {"transfer"}


def test_a_treasury_goes_below_nothing_only_by_override(game):
    game.adjust("spain", money=-10)
    with pytest.raises(Forbidden):
        game.adjust("spain", money=-0.5)

    game.adjust("spain", money=-0.5, override="On credit")
    assert game.money("spain") == -0.5


def test_an_adjustment_needs_a_reason_and_something_to_adjust(game):
    for fields in ({"status": 1}, {"status": 1, "reason": " "}, {"reason": "Why"}):
        with pytest.raises(Malformed):
            game.do("adjust", power="france", **fields)


def test_a_war_takes_the_place_of_an_alliance(game):
    game.do("relation.set", power="britain", other="austria", relation="war", reason="As in our old game")

    assert game.state()["alliances"] == []
    assert ["austria", "britain"] in game.state()["wars"]


@pytest.mark.parametrize("fields", [{"status": "conquered"}, {"controller": "france"}])
def test_a_minor_has_a_controller_exactly_if_it_is_not_neutral(game, fields):
    with pytest.raises(Malformed):
        game.do("minor.set", minor="malta", reason="Taken", **fields)


def test_a_fixed_value_holds_against_the_calendar_until_it_is_released(start):
    game = start("1801-06")
    game.do("value.fix", value="depot_limit", at=3, reason="House rule")
    game.to("1801-07")
    assert game.in_force("depot_limit") == 3

    game.do("value.fix", value="depot_limit", reason="Enough")
    assert game.in_force("depot_limit") == 5


def test_a_player_keeps_his_own_forces_up_to_date(seated):
    seated.to("1796-09")
    seated.do("forces.report", by="fran", power="france", infantry=90, militia=0)

    forces = seated.state("fran")["powers"]["france"]["forces"]
    assert (forces["as_of"], forces["units"]["infantry"], forces["units"]["ships"]) == ("1796-09", 90, 64)
    assert "militia" not in forces["units"]


def test_an_event_of_ones_own_fires_once_and_stays_due_until_ticked_off(seated):
    seated.do("event.add", month="1796-09", text="Bread riots", power="france", status=-1, money=-2)
    seated.to("1796-09")
    assert seated.status("france") == 31
    seated.to("1797-03")
    assert seated.money("france") == 18

    (due,) = seated.due("reminder", "fran")
    seated.do(**due["answers"][0]["command"], by="fran")
    assert seated.due("reminder") == []


def test_an_event_repeats_until_it_is_cancelled(game):
    key = str(game.do("event.add", month="1796-09", every=3, text="Subsidy", power="russia", money=5).seq)
    assert [each["month"] for each in game.state()["coming_up"] if "Subsidy" in each["text"]] == [
        "1796-09", "1796-12", "1797-03", "1797-06",
    ]  # fmt: skip

    game.to("1797-02")
    game.do("event.cancel", event=key)
    game.to("1797-07")
    assert game.money("russia") == 25


@pytest.mark.parametrize("month", ["1796-07", "1816-07"])
def test_an_event_must_lie_ahead(game, month):
    with pytest.raises(Impossible):
        game.do("event.add", month=month, text="Too late")
