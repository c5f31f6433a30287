"""Every term is carried out or none is, in its phase, and only for powers that have accepted."""

import random
from collections import Counter

import pytest

from eia_campaign.engine.refusals import Impossible, Refusal
from tests.driver import Api, browser, points, texts
from tests.rules.dealing import BARGAINERS, alliance, answer, gift, offer, on_the_table, promise, strike
from tests.rules.turn_taking import PLAYERS, by_post, declare, skip_to

ALLIANCE = alliance("britain", "prussia")


def are_allied(game):
    return ["britain", "prussia"] in game.state()["alliances"]


def test_a_deal_that_fails_on_a_secret_ends_and_only_the_owner_learns_why(game):
    deal = offer(game, "britain", "prussia", ALLIANCE, gift("britain", "prussia", 10))
    game.adjust("britain", money=9.5 - game.money("britain"))
    before = on_the_table(game)
    body = {"type": "deal.answer", "power": "prussia", "deal": deal, "accept": True, "key": "once"}
    prussia = Api(PLAYERS["prussia"])

    preview = prussia.send(f"{game.api}commands/", body | {"preview": True})
    refused = prussia.send(f"{game.api}commands/", body)
    again = prussia.send(f"{game.api}commands/", body)

    assert (preview.status_code, refused.status_code, again.status_code) == (200, 422, 422)
    assert refused.json()["message"] == "The deal could not be carried out, so none of it was. The offer has ended."
    assert "no such offer" in again.json()["message"]
    assert game.campaign.state == before
    assert game.lines(PLAYERS["prussia"])[-1] == "The deal between Britain and Prussia could not be carried out."
    assert game.lines(PLAYERS["britain"])[-1] == "The cause, as Britain knows: Britain cannot pay that much."


def test_a_party_that_cannot_do_its_own_part_is_refused_and_nobody_hears_of_it(game):
    deal = offer(game, "britain", "prussia", ALLIANCE, gift("prussia", "britain", game.money("prussia") + 1))

    with pytest.raises(Impossible, match="Prussia cannot pay that much"):
        answer(game, "prussia", deal)
    assert game.seq == int(deal)

    game.adjust("prussia", money=1)
    answer(game, "prussia", deal)
    assert game.money("prussia") == 0


def test_nebos_rules_for_gifts_hold_in_a_deal(nebo):
    nebo.adjust("britain", money=900)

    too_much = offer(nebo, "britain", "austria", gift("britain", "austria", 500))
    with pytest.raises(Impossible, match="at most its GNP"):
        answer(nebo, "austria", too_much)
    with pytest.raises(Impossible, match="both give and receive"):
        offer(nebo, "britain", "austria", gift("britain", "austria", 2), gift("austria", "britain", 1))

    large = strike(nebo, "britain", "austria", gift("britain", "austria", 6), gift("britain", "austria", 4))
    assert points(large) == {"austria": 1}  # NEBO §4.4: $10 in a month, to a power at war


def test_money_agreed_out_of_its_phase_waits_for_one_that_allows_it(game):
    skip_to(game, "land")
    before = game.money("prussia")

    agreed = strike(game, "britain", "prussia", ALLIANCE, gift("britain", "prussia", 5))
    assert "at the latest in the next political phase" in texts(agreed)[0]
    assert (are_allied(game), game.money("prussia"), game.due("deal/")) == (False, before, [])

    preview = game.do("advance", preview=True)
    assert not any("Prussia" in text for text in texts(preview))
    game.do("advance")
    assert (are_allied(game), game.money("prussia")) == (True, before + 5)
    assert (game.log()[0].title, game.log()[0].actor) == ("Britain and Prussia strike a deal", "the clock")


def test_the_game_master_records_a_deal_in_any_phase_but_not_for_his_own_power(game):
    game.seat(spain="gm")
    skip_to(game, "land")
    recorded = offer(game, "britain", "prussia", ALLIANCE, gift("britain", "prussia", 5))
    own = offer(game, "britain", "spain", gift("britain", "spain", 1))

    told_to_wait = [
        "next political phase" in browser("gm").get(f"{game.url}deals/{deal}/?power={power}").text
        for deal, power in ((recorded, "prussia"), (own, "spain"))
    ]
    assert told_to_wait == [False, True]
    assert points(game.do("deal.answer", power="prussia", deal=recorded, accept=True), "money") == {
        "britain": -5,
        "prussia": 5,
    }
    assert points(game.do("deal.answer", power="spain", deal=own, accept=True), "money") == {}


def test_with_turns_an_agreed_alliance_waits_for_the_declarations_and_can_be_left(game):
    game.seat(**{power: PLAYERS[power] for power in PLAYERS.keys() - set(BARGAINERS)})
    game.do("turns.set", on=True)
    strike(game, "britain", "prussia", ALLIANCE)
    left = offer(game, "britain", "spain", alliance("britain", "spain"))
    answer(game, "spain", left)
    strike(game, "russia", "turkey", alliance("russia", "turkey"))
    at_once = strike(game, "russia", "spain", {"type": "access.grant", "power": "russia", "to": "spain"})
    assert not are_allied(game)
    assert "Russia grants access to Spain." in texts(at_once)

    answer(game, "spain", left, accept=False)
    declare(game, russia=["turkey"])

    assert game.state()["alliances"] == [["austria", "britain"], ["britain", "prussia"]]
    assert "War ends an offer between Russia and Turkey." in game.lines()


def test_with_turns_a_deal_is_no_way_to_ally_in_the_land_phase_and_holds_nobody_up(start):
    game = by_post(start())
    skip_to(game, "land")
    deadlines = set(game.campaign.deadlines.values_list("key", "due_at"))

    offer(game, "spain", "turkey", promise("turkey", "spain"))
    strike(game, "britain", "prussia", ALLIANCE)
    assert not are_allied(game)
    assert set(game.campaign.deadlines.values_list("key", "due_at")) == deadlines

    game.to("1796-08")
    assert not are_allied(game)
    declare(game)
    assert are_allied(game)


def random_term(rng, powers):
    power, to = rng.sample(powers, 2)
    return rng.choice(
        [
            gift(power, to, rng.choice([1, 5, 12, 30])),
            gift(power, to, rng.choice([1, 5, 12, 30])),
            alliance(power, to),
            {"type": "access.grant", "power": power, "to": to},
            {"type": "peace.offer", "power": power, "to": to},
            {"type": "minor.cede", "minor": "venetia", "to": to},
            promise(power, to),
        ]
    )


def has_happened(game, term):
    state = game.state()
    both = sorted(term[name] for name in ("power", "to") if name in term)
    return {
        "gift": lambda: True,  # the sums are checked together
        "alliance.offer": lambda: both in state["alliances"],
        "access.grant": lambda: f"{term['power']}/{term['to']}" in state["access"],
        "peace.offer": lambda: both not in state["wars"],
        "minor.cede": lambda: state["minors"]["venetia"]["controller"] == term["to"],
        "promise": lambda: any(sorted((row["power"], row["to"])) == both for row in state["promises"].values()),
    }[term["type"]]()


def sums_of(terms):
    sums = Counter()
    for term in terms:
        if term["type"] == "gift":
            sums[term["from"]] -= term["amount"]
            sums[term["to"]] += term["amount"]
    return {power: amount for power, amount in sums.items() if amount}


def test_random_deals_are_carried_out_whole_or_not_at_all_and_never_without_consent(game):
    rng = random.Random(21)
    offers = {}
    fates = Counter()
    for _ in range(200):
        if rng.random() < 0.2:  # an offer that its maker could afford may now fail
            game.adjust(rng.choice(BARGAINERS), money=rng.choice([-25, 25]), override="Into debt, if need be")
        before = on_the_table(game)
        open_deals = sorted(game.campaign.state.get("deals", {}))
        try:
            if len(open_deals) < 4:
                power, *to = rng.sample(BARGAINERS, rng.choice([2, 2, 3]))
                named = BARGAINERS if rng.random() < 0.2 else [power, *to]
                terms = [random_term(rng, named) for _ in range(rng.randint(1, 3))]
                offers[offer(game, power, to, *terms)] = (terms, set(to), {power, *to})
                outcome = None
            else:
                deal = rng.choice(open_deals)
                terms, awaited, parties = offers[deal]
                power = rng.choice(BARGAINERS if rng.random() < 0.1 else sorted(awaited))
                accept = rng.random() < 0.85
                outcome = answer(game, power, deal, accept)
                if accept:
                    awaited.discard(power)
        except Refusal as refusal:
            fates["failed" if "could not be carried out" in refusal.message else "refused"] += 1
            outcome = None
        if not outcome or awaited:
            assert on_the_table(game) == before
            continue
        fates["struck"] += 1
        entry = game.member().entry(outcome.seq)
        assert len(outcome.entries) == 1
        assert all(has_happened(game, term) for term in terms)
        assert points(entry, "money") == sums_of(terms)
        moved = [change for change in entry.changes if change.table in ("money", "status", "minors", "access")]
        assert {power for change in moved for power in change.powers} - {"venetia"} <= parties

    assert min(fates[fate] for fate in ("struck", "failed", "refused")) > 0, fates
