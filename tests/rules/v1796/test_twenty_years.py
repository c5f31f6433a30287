"""Every month of the campaign, against dates and numbers typed from the text."""

from collections import Counter
from pathlib import Path

from eia_campaign.engine.month import Month

MONTHS = list(Month.of(1796, 7).through(Month.of(1816, 6)))
FRENCH = [3.0, 3.1, 3.2, 3.3, 3.4, 3.5, 3.6, 3.7, 3.8, 3.9, 4.0, 3.9, 3.8, 3.7, 3.6, 3.5, 3.4, 3.3, 3.2, 3.1, 3.0]
BRITISH = [3.5, 3.6, 3.7, 3.8, 3.9, 4.0, 4.1, 4.2, 4.3, 4.4] + [4.5] * 11
TRAINED = [3.0, 3.1, 3.2, 3.3, 3.4, 3.5, 3.6, 3.7, 3.8, 3.9] + [4.0] * 11


def rosters():
    power = None
    for line in Path(__file__).with_name("rosters.txt").read_text("utf-8").splitlines()[1:]:
        key, *row = line.split()
        if row:
            yield key, power, *row
        else:
            power = key


def expected_leaders(month):
    leaders = {}
    for key, power, ratings, arrival, elimination in rosters():
        state = "in_play"
        if arrival != "-" and month < arrival:
            state = "waiting"
        if elimination != "-" and month >= elimination:
            state = "eliminated"
        if key == "hoche" and "1797-09" <= month < "1798-03":  # with a 2 and a 3
            state = "wounded"
        if key == "bernadotte" and month >= "1810-08":
            state = "transferred"
        leaders[key] = (power, ratings, state)
    return leaders


def leaders_in(state):
    return {key: (row["power"], row["ratings"], row["state"]) for key, row in state["leaders"].items()}


def test_every_leader_and_dated_value_in_all_240_months(start):
    game = start(yearly_morale=True)
    game.to("end", hoche=[2, 3])

    assert len(MONTHS) == 240
    assert len(expected_leaders("1796-07")) == 102
    for month in MONTHS:
        state, now, year = game.opening(month), str(month), month.year - 1796
        in_force = state["in_force"]
        era = 0 if now <= "1801-06" else 1 if now <= "1806-06" else 2
        assert state["month"] == now
        assert leaders_in(state) == expected_leaders(now), now
        assert in_force["depot_limit"] == (4, 5, 6)[era], now
        assert in_force["minor_forage"] == (2, 1, 0)[era], now
        assert in_force["forage"] == dict.fromkeys(("france", "russia", "turkey"), 0) | dict.fromkeys(
            ("austria", "britain", "prussia", "spain"), (2, 1, 0)[era]
        )
        assert in_force["guard_shift"]["france"] == in_force["guard_shift"]["russia"] == (1, 1, 2)[era]
        assert in_force["infantry_morale"]["france"] == FRENCH[year], now
        assert in_force["infantry_morale"]["britain"] == BRITISH[year], now
        assert in_force["trained_morale"] == TRAINED[year], now
        assert state["minors"]["venetia"]["hulks"] == (7 if now < "1797-03" else 10), now
    assert (game.state()["month"], game.state()["finished"]) == ("1816-06", True)


def test_every_arrival_and_elimination_is_logged_once(game):
    game.to("end", hoche=[2, 3])

    said = Counter(line for line in game.lines() if " arrives for " in line or line.endswith("is eliminated."))
    dates = [date for row in rosters() for date in row[3:] if date != "-"]
    assert len(said) == len(dates)
    assert set(said.values()) == {1}


def test_a_campaign_can_open_in_any_month(start):
    for month in ("1799-01", "1805-01", "1810-08", "1816-06"):
        state = start(month).state()
        assert state["month"] == month
        assert leaders_in(state) == expected_leaders(month)
        assert state["minors"]["venetia"]["hulks"] == 10


def test_morre_may_arrive_instead_of_leaving(start):
    game = start("1806-12", morre="arrives")
    assert game.leader("morre") == "waiting"

    game.to("1807-01")
    assert game.leader("morre") == "in_play"
