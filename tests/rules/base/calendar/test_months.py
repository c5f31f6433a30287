import pytest

from eia_campaign.engine.refusals import Impossible


def step(game, **dice):
    game.do("advance", dice=dice)
    state = game.state()
    return f"{state['month']} {state['phase']}"


def test_only_a_quarters_last_month_has_an_economic_phase(start):
    game = start("1796-08")

    assert [step(game) for _ in range(9)] == [
        "1796-08 reinforcement", "1796-08 naval", "1796-08 land", "1796-09 political", "1796-09 reinforcement",
        "1796-09 naval", "1796-09 land", "1796-09 economic", "1796-10 political",
    ]  # fmt: skip


def test_a_month_comes_out_the_same_however_it_is_reached(start):
    dice = {"hoche": [2, 3], "tribute": [4]}
    by_leap, by_phase, by_rewind = start(), start(), start()

    by_leap.to("1797-10", **dice)
    while step(by_phase, **dice) != "1797-10 political":
        pass
    by_rewind.to("1798-02", hoche=[6, 6], tribute=[1])
    by_rewind.rewind(3)
    by_rewind.to("1797-10", **dice)

    assert by_leap.campaign.state == by_phase.campaign.state == by_rewind.campaign.state
    assert by_leap.lines() == by_phase.lines()


def test_a_rewind_to_a_months_close_does_not_close_it_twice(start):
    game = start("1796-12")
    closing, opening = game.to("1797-01", tribute=[4]).entries
    assert (closing.title, opening.title) == ("December 1796 closes", "January 1797 opens")

    game.rewind(closing.seq)
    assert step(game, tribute=[6]) == "1797-01 political"
    assert game.money("turkey") == 14


@pytest.mark.parametrize("month", ["1796-07", "1796-06", "1816-07"])
def test_time_runs_only_forward_and_only_to_the_end(game, month):
    with pytest.raises(Impossible):
        game.to(month)


def test_the_campaign_ends_when_june_1816_closes(start):
    game = start("1816-05")
    game.to("1816-06")
    for _ in range(4):
        game.do("advance")
    assert not game.state()["finished"]

    game.do("advance")
    assert (game.state()["month"], game.state()["finished"]) == ("1816-06", True)
    with pytest.raises(Impossible, match="over"):
        game.do("advance", override="One more")


def test_coming_up_reaches_twelve_months_ahead(start):
    game = start("1796-08")
    coming = {(event["month"], event["text"]) for event in game.state()["coming_up"]}

    assert ("1797-08", "Wurmser of Austria is eliminated.") in coming
    assert ("1797-03", "Venetia gains 3 hulks at Venice.") in coming
    assert (min(coming)[0], max(coming)[0]) == ("1796-09", "1797-08")


def test_coming_up_announces_the_changes_of_july_1806_and_the_end(start):
    coming = " ".join(event["text"] for event in start("1806-06").state()["coming_up"] if event["month"] == "1806-07")

    for news in (
        "foraging roll modifier becomes 0",
        "depot may supply becomes 6",
        "full size",
        "guard shift is as in the boxed game",
    ):
        assert news in coming
    assert "campaign ends" in start("1816-01").state()["coming_up"][-1]["text"]
