from collections import Counter
from fractions import Fraction
from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from eia_campaign.engine.refusals import Forbidden, Malformed
from eia_campaign.ledger.verify import differences
from eia_campaign.rules.base.custom.words import describe, faults
from eia_campaign.rules.empires.own_rule import Definition
from eia_campaign.rules.empires.rulebook import OwnRuleRow
from eia_campaign.web.gazette.issue import Gazette
from tests.driver import Game, account, browser, points, texts
from variants.compiling.estimates import shipped_position
from variants.models import Layer, OwnRule

TABLE = [
    {"low": 1, "high": 2, "text": "Famine", "status": -1},
    {"low": 3, "high": 5, "text": "Enough"},
    {"low": 6, "text": "Plenty", "money": 7, "vp": 2},
]
FRENCH = {"powers": ["france"], "dice": 1, "results": TABLE}
PRIZE = {"results": [{"text": "A prize", "vp": 5}]}
ROLL = "own-harvest-france"


@pytest.fixture
def under(db):
    """Starts a 1796 campaign under house rules that hold one rule, Harvest."""
    games = []

    def under(**definition):
        layer = Layer.objects.create(slug=f"ours-{len(games)}", name="Ours", kind="house_rules", published=True)
        OwnRule.objects.create(layer=layer, key="harvest", name="Harvest", source="Own rule", definition=definition)
        games.append(Game.start(account("gm"), house_rules=[layer.slug]))
        return games[-1]

    yield under
    for game in games:
        assert differences(game.id) == []


def use(game, face, **more):
    return game.do("own_rule.use", rule="harvest", dice={ROLL: [face]}, **more)


def made(game):
    return [line for line in game.lines() if line.startswith("Harvest")]


def test_a_result_moves_status_money_and_victory_points(under):
    game = under(**FRENCH)

    assert points(use(game, 2)) == {"france": -1}
    assert texts(use(game, 3)) == ["Harvest for France, a roll of 3: Enough"]
    plenty = use(game, 6)
    assert (points(plenty, "money"), points(plenty, "vp")) == ({"france": 7}, {"france": 2})


@pytest.mark.parametrize(("amount", "face", "result"), [(-9, 6, "−3: Famine"), (9, 1, "10: Plenty")])
def test_a_total_off_the_table_reads_as_the_end_row(under, amount, face, result):
    game = under(**FRENCH, modifiers=[{"kind": "constant", "amount": amount}])

    assert f"Harvest for France, a roll of {face} modified to {result}" in texts(use(game, face))


def test_each_modifier_that_counts_has_a_line(under):
    game = under(
        **FRENCH,
        modifiers=[
            {"kind": "power", "power": "france", "amount": 1},
            {"kind": "power", "power": "spain", "amount": 50},
            {"kind": "status"},
            {"kind": "at_war", "power": "austria", "amount": 2},
            {"kind": "at_war", "power": "turkey", "amount": 50},
            {"kind": "allied", "power": "turkey", "amount": 3},
            {"kind": "allied", "power": "austria", "amount": 50},
            {"kind": "winter", "amount": 50},
            {"kind": "controls", "minors": ["holland", "egypt"], "amount": -1, "label": "the dikes"},
            {"kind": "typed"},
        ],
    )
    game.ally("france", "turkey")
    game.place(france=5)

    assert [line.removeprefix("Harvest for France") for line in texts(use(game, 1, number=1))] == [
        ": +1 for France.",
        ": −2 for status.",
        ": +2 for being at war with Austria.",
        ": +3 for being allied with Turkey.",
        ": −1 for the dikes.",
        ": +1 as typed.",
        ", a roll of 1 modified to 5: Enough",
    ]


def test_winter_and_dominance_count_only_while_they_hold(under):
    game = under(**FRENCH, modifiers=[{"kind": "winter", "amount": 1}, {"kind": "dominant", "amount": 2}])
    game.to("1796-11")
    assert texts(use(game, 3)) == ["Harvest for France, a roll of 3: Enough"]

    game.to("1796-12")
    game.do("dominance.set", power="france", dominant=True, reason="For the test")
    assert "Harvest for France, a roll of 1 modified to 4: Enough" in texts(use(game, 1))


def test_a_preview_stops_at_the_roll_and_gives_the_odds(under):
    game = under(**FRENCH, modifiers=[{"kind": "constant", "amount": 1}])

    wanted = game.do("own_rule.use", rule="harvest", preview=True).wanted

    assert (wanted.purpose, wanted.odds) == (ROLL, "Famine: 1 in 6. Enough: 1 in 2. Plenty: 1 in 3.")
    assert game.campaign.rolls_made == 0


def test_what_is_refused_is_refused_before_any_roll(under):
    game = under(dice=1, results=TABLE, last="1796-07")
    with pytest.raises(Malformed, match="takes 1 die"):
        game.do("own_rule.use", rule="harvest", dice={"own-harvest-turkey": [1, 2]})
    game.to("1796-08")
    rolls = game.campaign.rolls_made

    with pytest.raises(Forbidden, match="not in force in August 1796"):
        game.do("own_rule.use", rule="harvest")
    assert game.campaign.rolls_made == rolls


def test_money_stays_as_secret_as_the_treasury(under):
    game = under(**FRENCH).seat(france="fran", austria="otto")
    use(game, 6)

    assert any("collects $7" in line for line in game.lines("fran"))
    assert "Harvest for France, a roll of 6: Plenty" in game.lines("otto")
    assert not any("$" in line for line in game.lines("otto") if "Harvest" in line)


@pytest.mark.parametrize(
    ("when", "months"),
    [
        ({"moment": "month_opens", "first": "1796-09", "last": "1796-09"}, ["1796-09"]),
        ({"moment": "month_opens", "first": "1796-08", "every": 3}, ["1796-08", "1796-11", "1797-02"]),
        ({"moment": "month_closes", "months": [7, 1]}, ["1796-07", "1797-01"]),
        ({"moment": "quarter_ends"}, ["1796-09", "1796-12"]),
        ({"moment": "levy"}, ["1796-12"]),
    ],
)
def test_an_event_is_announced_and_happens_in_its_months(under, when, months):
    game = under(powers=["france"], **PRIZE, **when)
    member = game.member()
    coming = [str(each.month) for each in member.game.position(member.state).coming_up(7) if "Harvest" in each.why.text]

    game.to("1797-02")

    assert coming == months
    assert len(made(game)) == len(months)


def test_an_event_happens_once_however_the_month_is_reached(under):
    game = under(moment="month_opens", first="1796-08", last="1796-08", powers=["france"], **PRIZE)
    before = game.adjust("spain", status=1).seq
    game.to("1796-09")
    game.rewind(before)
    while game.state()["month"] != "1796-09":
        game.do("advance")
    game.reverse(before)

    assert made(game) == ["Harvest for France: A prize"]


def test_an_event_of_the_first_month_waits_for_the_game_master(under):
    game = under(moment="month_opens", powers=["france", "spain"], **PRIZE)
    french, spanish = (item["answers"][0]["command"] for item in game.due("own-rule/"))

    assert points(game.do(**french), "vp") == {"france": 5}
    assert points(game.do(**spanish, waive=True), "vp") == {}
    assert game.due("own-rule/") == []


def test_a_reminder_that_recurs_does_not_pile_up(under):
    game = under(moment="month_closes", whom="nobody", results=[{"text": "Move the ice", "remind": True}])
    game.to("1796-10")
    (item,) = game.due("reminder/own")

    game.do(**item["answers"][0]["command"])
    assert game.due("reminder/own") == []
    game.to("1796-11")
    assert len(game.due("reminder/own")) == 1


def test_a_roll_that_needs_a_typed_number_waits_and_does_not_stop_the_calendar(under):
    game = under(moment="quarter_ends", modifiers=[{"kind": "typed", "label": "ports"}], **FRENCH)
    game.to("1796-11")
    command = game.due("own-rule/")[0]["answers"][0]["command"]

    with pytest.raises(Malformed, match="needs a number for ports"):
        game.do(**command)
    assert points(game.do(**command, number=-2, dice={ROLL: [4]})) == {"france": -1}


def test_a_battle_rule_is_for_its_own_element_and_side(under):
    land, sea = under(moment="land_battle", whom="loser", **PRIZE), under(moment="naval_battle", whom="victor", **PRIZE)
    fleets = {"fleets": 1, "ships": 10}
    naval = {"attacker": {"power": "britain", **fleets}, "defender": {"power": "france", **fleets}, "place": "Brest"}
    for game in (land, sea):
        game.battle(("france", None, [10]), ("austria", None, [10]))
        game.do("naval.record", winner="attacker", **naval)
        game.do("naval.record", winner="nobody", **naval)

    assert made(land) == ["Harvest for Austria (Lodi): A prize"]
    assert made(sea) == ["Harvest for Britain (Brest): A prize"]


@pytest.mark.parametrize(("outcome", "victor"), [("stormed", "france"), ("honors", "france"), ("repulsed", "austria")])
def test_a_siege_rule_knows_who_won(under, outcome, victor):
    game = under(moment="siege", whom="victor", **PRIZE)

    ended = game.do("siege.record", place="Mantua", besieger="france", defender="austria", outcome=outcome)

    assert points(ended, "vp") == {victor: 5}


def test_a_sealed_declaration_is_rolled_for_only_once_it_is_opened(under):
    game = under(moment="declaration", whom="declarer", dice=1, results=TABLE).seat(france="fran")
    game.do("round.declarations")
    round = game.due("round/")[0]["answers"][0]["command"]["round"]

    game.do("answer.declarations", by="fran", round=round, power="france", on=["turkey", "switzerland"])
    assert made(game) == []
    game.do("round.open", round=round, override="The others are late")
    assert len(made(game)) == 2


def test_a_declaration_rule_can_be_for_the_target(under):
    assert points(under(moment="declaration", whom="target", **PRIZE).declare("france", "turkey"), "vp") == {
        "turkey": 5
    }


def test_the_winner_of_the_roll_for_control_gets_his_result(under):
    game = under(moment="control", whom="victor", **PRIZE)
    game.declare("france", "switzerland")

    assert points(game.do("minor.control", minor="switzerland", powers=["russia"]), "vp") == {"russia": 5}


@pytest.mark.parametrize(
    ("definition", "message"),
    [
        ({"dice": 1, "results": [TABLE[0], TABLE[2]]}, "No result is given for a total of 3 to 5"),
        ({"dice": 1, "results": [*TABLE, {"low": 2, "text": "Rats"}]}, "A total of 2 gives both “Famine” and “Rats”"),
        ({"dice": 1, "results": [{"low": 3, "high": 1, "text": "Rats"}]}, "run backwards"),
        ({"dice": 1, **PRIZE}, "Say which totals"),
        ({"results": TABLE}, "Without dice there is one result"),
        ({"dice": 11}, "less than or equal to 10"),
        ({"dice": 1, "results": [{"low": n, "text": "x"} for n in range(41)]}, "at most 40"),
        ({"python": "print(1)"}, "Extra inputs"),
        ({"moment": "levy", "whom": "victor"}, "but not for the victor"),
        ({"whom": "nobody", **PRIZE}, "no points or money"),
        ({"first": "1797-01", "last": "1796-12"}, "before it begins"),
        ({"every": 2}, "Give the first month"),
        ({"modifiers": [{"kind": "winter", "amount": 1}]}, "Modifiers need a roll"),
        ({"dice": 1, "modifiers": [{"kind": "controls", "amount": 1}]}, "Choose the minors"),
    ],
)
def test_a_faulty_definition_is_refused_in_plain_words(definition, message):
    with pytest.raises(ValidationError, match=message):
        Definition.model_validate(definition)


@given(st.integers(1, 3), st.integers(-5, 5), st.lists(st.integers(-3, 20), min_size=2, max_size=7, unique=True))
def test_the_odds_are_those_of_counting_every_throw(dice, modifier, edges):
    edges.sort()
    rows = [{"low": low, "high": high - 1, "text": "x"} for low, high in pairwise(edges)]
    totals = (min(max(sum(faces) + modifier, edges[0]), edges[-1] - 1) for faces in product(range(1, 7), repeat=dice))
    counts = Counter(next(at for at, row in enumerate(rows) if row["low"] <= each <= row["high"]) for each in totals)

    odds = Definition(dice=dice, results=rows[::-1]).odds(modifier)

    assert odds == [Fraction(counts[at], 6**dice) for at in range(len(rows))]


def test_a_rule_is_told_in_words_and_checked_against_its_variant(db):
    def row(**definition):
        return OwnRuleRow(key="harvest", name="Harvest", source="Own rule", trust="entered", definition=definition)

    rulebook = shipped_position("1796").rulebook

    assert describe(row(moment="month_opens", months=[9], **FRENCH), rulebook) == [
        "As the month opens, in September, for France.",
        "Roll 1 die.",
        "1 to 2: Famine (−1 PP). Odds: 1 in 3.",
        "3 to 5: Enough. Odds: 1 in 2.",
        "6: Plenty (+$7, +2 VP). Odds: 1 in 6.",
    ]
    assert faults(row(**FRENCH), rulebook) == []
    assert faults(row(moment="levy", months=[6], powers=["sweden"], dice=7, results=TABLE[1:]), rulebook) == [
        "“Harvest” names Sweden, which is not a power in this variant.",
        "“Harvest” never happens between July 1796 and June 1816.",
        "“Harvest” can never give “Enough” with 7 dice and no modifiers.",
    ]


def test_a_result_is_news_in_the_gazette_until_it_is_reversed(under):
    game = under(**FRENCH, first="1796-07", last="1796-07")
    outcome = game.do("own_rule.use", rule="harvest", dice={ROLL: [1]})
    issue = Gazette(game.campaign).issue()

    assert issue.headline == "Harvest"
    assert "Harvest for France: Famine." in issue.news[-1].paragraphs
    game.reverse(outcome.seq)
    assert "Famine" not in str(Gazette(game.campaign).issue().news)


def test_its_citation_leads_to_the_rule_itself(under):
    game = under(**FRENCH)

    assert browser("gm").get(f"{game.url}rule/", {"cite": "Own rule"})["Location"] == f"{game.url}rules/#own-rules"


def test_the_log_of_one_power_leads_a_long_entry_with_that_powers_lines(under):
    game = under(moment="month_opens", first="1796-08", **PRIZE)
    game.to("1796-08")

    assert "Harvest for Turkey" not in browser("gm").get(f"{game.url}log/").text
    assert "Harvest for Turkey" in browser("gm").get(f"{game.url}log/", {"power": "turkey"}).text
