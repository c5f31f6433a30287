import pytest

from eia_campaign.engine.refusals import Forbidden, Impossible, Malformed, NotYours
from tests.driver import points


def test_an_alliance_earns_each_a_point_and_costs_two_to_break(game):
    assert points(game.do("alliance.create", powers=["spain", "france"])) == {"france": 1, "spain": 1}
    assert ["france", "spain"] in game.state()["alliances"]

    assert points(game.do("alliance.break", power="spain", with_="france")) == {"spain": -2}
    assert points(game.declare("spain", "france")) == {"spain": -3}


@pytest.mark.parametrize(
    ("powers", "refusal"),
    [
        (["austria", "britain"], Impossible),
        (["austria", "france"], Forbidden),
        (["spain", "spain"], Malformed),
        (["spain"], Malformed),
    ],
)
def test_allies_enemies_and_one_power_alone_make_no_alliance(game, powers, refusal):
    with pytest.raises(refusal):
        game.do("alliance.create", powers=powers)


def test_players_ally_only_when_both_offer_it_in_one_month(seated):
    seated.seat(spain="zed")
    with pytest.raises(NotYours):
        seated.do("alliance.create", by="fran", powers=["france", "spain"])
    seated.do("alliance.offer", by="fran", power="france", to="spain")
    seated.to("1796-08")
    assert points(seated.do("alliance.offer", by="zed", power="spain", to="france")) == {}

    (offer,) = seated.due("offer/")
    assert points(seated.do(**offer["answers"][0]["command"], by="fran")) == {"france": 1, "spain": 1}


def test_declaring_on_an_ally_costs_a_further_two(game):
    assert points(game.declare("austria", "britain")) == {"austria": -5}
    assert game.state()["alliances"] == []


def test_a_called_ally_pays_for_its_declaration_or_for_its_refusal_and_calls_nobody(game):
    game.ally("russia", "spain"), game.ally("russia", "turkey"), game.ally("spain", "france")
    game.declare("prussia", "russia")

    assert points(game.answer("spain", "russia", True)) == {"spain": -3}
    assert points(game.answer("turkey", "russia", False)) == {"turkey": -2}
    assert game.calls() == []


def test_a_power_need_not_call_its_ally(game):
    game.declare("prussia", "austria")
    game.do("war.excuse", power="austria", ally="britain")

    assert (game.calls(), game.state()["alliances"]) == ([], [["austria", "britain"]])


def test_an_ally_under_an_enforced_peace_is_not_called(game):
    game.do("treaty.set", treaty="truce", power="britain", other="prussia", until="1797-01", reason="Before we began")
    game.declare("prussia", "austria")

    assert game.calls() == []


def test_a_call_lapses_with_its_war(game):
    game.declare("prussia", "austria")
    game.peace("informal", "prussia", "austria")

    assert (game.calls(), game.state()["camps"]) == ([], {})


def test_access_ends_with_war_and_can_be_kept_secret(seated):
    seated.do("access.grant", by="fran", power="france", to="spain", conditions="two corps")
    assert list(seated.state("otto")["access"]) == ["france/spain"]

    seated.do("settings", open_access=False)
    assert seated.state("otto")["access"] == {}
    assert not any(
        "Spain" in entry.title + "".join(line.text for line in entry.lines) for entry in seated.log("otto")[:2]
    )
    seated.declare("spain", "france")
    assert seated.state()["access"] == {}


def test_access_can_be_withdrawn(game):
    game.do("access.grant", power="prussia", to="russia")
    game.do("access.withdraw", power="prussia", from_="russia")

    assert game.state()["access"] == {}


def test_allies_combine_their_movement_for_one_month(game):
    with pytest.raises(Forbidden, match="not allied"):
        game.do("movement.combine", power="austria", with_="spain")
    game.do("movement.combine", power="austria", with_="britain")
    assert len(game.treaties("combined")) == 1

    game.to("1796-08")
    assert game.treaties("combined") == []


def test_a_gift_is_a_transfer_whose_amount_only_its_parties_see(seated):
    outcome = seated.do("gift", from_="britain", to="austria", amount=10.5)

    assert (points(outcome, "money"), points(outcome)) == ({"britain": -10.5, "austria": 10.5}, {})
    assert {change.key for change in seated.log("otto")[0].changes if change.table == "money"} == {"austria"}
    (seen,) = seated.log("fran")[0].changes
    assert (seen.amount, seen.fact) == (None, {"kind": "money-given", "power": "britain", "to": "austria"})
    assert points(seated.reverse(outcome.seq), "money") == {"britain": 10.5, "austria": -10.5}


@pytest.mark.parametrize(("amount", "refusal"), [(30.5, Forbidden), (0, Malformed), (-1, Malformed)])
def test_a_power_gives_only_what_it_has(game, amount, refusal):
    with pytest.raises(refusal):
        game.do("gift", from_="britain", to="austria", amount=amount)
