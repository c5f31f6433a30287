import pytest

from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import Malformed


def titles(entries):
    return [entry.title for entry in entries]


def test_the_log_is_filtered_by_power_kind_and_month(game):
    game.adjust("spain", status=1)
    game.to("1796-11")

    assert titles(game.log(power="spain")) == [
        "November 1796 opens", "September 1796 closes", "An adjustment for Spain", "The campaign opens in July 1796",
    ]  # fmt: skip
    assert titles(game.log(kind="correction")) == ["An adjustment for Spain"]
    assert titles(game.log(kind="leaders", power="russia")) == ["October 1796 opens"]
    assert titles(game.log(period=Month.of(1796, 9).index)) == ["September 1796 closes", "September 1796 opens"]


def test_a_filter_finds_nothing_through_a_secret(seated):
    seated.do("event.add", month="1797-01", text="Plague", power="spain", audience="surprise")
    seated.adjust("france", money=5)

    assert [len(seated.log(by, power="spain")) for by in ("gm", "otto")] == [2, 1]
    assert [len(seated.log(by, kind="money")) for by in ("gm", "fran", "otto")] == [2, 2, 1]


def test_rulings_are_found_by_any_of_their_words_and_private_notes_only_by_their_owner(seated):
    seated.do("ruling", subject="Frozen rivers", text="The Danube can be crossed in winter.", rule="1796 §4.4")
    seated.do("note", by="fran", power="france", text="Cross the Danube in May", private=True)

    def found(by, words):
        return titles(seated.member(by).search(["ruling", "note"], words))

    assert found("otto", "danube") == found("otto", "FROZEN §4.4") == ["Ruling: Frozen rivers"]
    assert found("fran", "danube may") == found("gm", "may") == ["A private note for France"]


def test_an_entered_figure_is_remembered_for_that_game_masters_later_campaigns(start):
    earlier, game = start(), start()
    game.do("figure.enter", figure="corps.prussia.guard", value="7G 2C")
    game.do("figure.enter", figure="target.turkey", value=400)

    figures = start().member().game.figures
    assert (figures["corps.prussia.guard"].value, figures["corps.prussia.guard"].trust) == ("7g-2c", "entered")
    assert figures["target.turkey"].value == "480"  # printed, so changing it was that campaign's house rule
    assert not earlier.member().game.figures["corps.prussia.guard"].known


@pytest.mark.parametrize(
    ("figure", "typed", "value"),
    [
        ("pp.declare", "−4", "-4"),
        ("supply.0", "$½", "0.5"),
        ("track.neutral.vp", "4\t4, 5 5 6;6 7 7 8 9", "4 4 5 5 6 6 7 7 8 9"),
    ],
)
def test_a_figure_is_read_as_people_type_it(game, figure, typed, value):
    game.do("figure.enter", figure=figure, value=typed)

    assert game.campaign.figures[figure] == value


@pytest.mark.parametrize(
    ("figure", "typed"),
    [
        ("pp.declare", "1.5"),
        ("track.neutral.vp", "1 2 3"),
        ("supply.0", "a"),
        ("morale.guard", "-30"),
        ("leaders.killed-on", "60"),
    ],
)
def test_a_figure_of_the_wrong_shape_is_refused(game, figure, typed):
    with pytest.raises(Malformed, match="must be"):
        game.do("figure.enter", figure=figure, value=typed)
