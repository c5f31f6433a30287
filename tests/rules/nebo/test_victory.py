import hashlib

import pytest

from eia_campaign.engine.refusals import Forbidden, Impossible, Malformed, NotYours
from eia_campaign.rules.nebo.conditions import propose
from eia_campaign.rules.nebo.envelopes import Envelopes
from eia_campaign.web.shared.page import position_of
from tests.driver import Api, browser, points, texts
from tests.rules.nebo.council import FIRST, LISTS, SECOND, judge, seal, vote, with_lists
from variants.compiling.compiler import rulebook_of
from variants.models import Layer


@pytest.fixture
def game(nebo):
    return with_lists(nebo)


@pytest.fixture
def sealed(game):
    seal(game), seal(game, "otto", "austria", SECOND)
    return game


def test_2_1_alone_it_runs_1805_through_1815_and_a_variants_dates_outrank_that(game):
    alone, together = rulebook_of(Layer.objects.get(slug="nebo")), game.campaign.pinned.rulebook

    assert [str(month) for month in (alone.start, alone.end, together.start, together.end)] == [
        "1805-01", "1815-12", "1796-07", "1816-06",
    ]  # fmt: skip


def test_2_2_nothing_is_scored_until_the_end(game):
    assert points(game.to("1798-01"), "vp") == {}
    with pytest.raises(Impossible):
        game.do("vp.deduct", power="britain", from_="france", points=1)


def test_2_3_each_player_seals_from_the_game_masters_lists_and_keeps_a_receipt(game):
    body = {"type": "envelope.seal", "power": "france", "key": "once", **FIRST}
    first, again = (Api("fran").send(f"{game.api}commands/", body).json() for _ in range(2))

    assert first == again
    assert first["commitment"] == hashlib.sha256(first["receipt"].encode()).hexdigest()
    assert game.state("otto")["envelopes"] == {"france": {"commitment": first["commitment"]}}
    assert Api("fran").read(f"{game.api}sealed/").json()["results"][0]["receipt"] == first["receipt"]


def test_2_3_only_the_seats_holder_seals_and_only_once(game):
    for by in ("gm", "otto"):
        with pytest.raises(NotYours):
            seal(game, by)
    assert seal(game, preview=True).receipt is None
    seal(game)

    with pytest.raises(Impossible, match="already sealed"):
        seal(game, choice=SECOND)
    game.do("envelope.discard", power="france", reason="A slip of the thumb")
    seal(game, choice=SECOND)


def test_2_3_the_lists_are_fixed_once_anyone_has_sealed_and_no_rewind_frees_them(sealed):
    sealed.rewind(1)

    assert sealed.state()["envelopes"].keys() == {"austria", "france"}
    with pytest.raises(Forbidden, match="fixed"):
        sealed.do("victory.lists", **LISTS)


def test_2_3_a_power_may_have_lists_of_its_own(game):
    game.do("victory.lists", power="france", **LISTS | {"primary": [{"id": "own", "text": "Hold London"}]})

    with pytest.raises(Malformed, match="not on the primary list"):
        seal(game)
    seal(game, choice=FIRST | {"primary": "own"})
    seal(game, "otto", "austria")


@pytest.mark.parametrize(("tier", "worth"), [("primary", 3), ("secondary", 2), ("tertiary", 1)])
def test_2_4_the_conditions_are_worth_three_two_and_one(sealed, tier, worth):
    vote(sealed)

    assert points(judge(sealed, "france", tier), "vp") == {"france": worth}
    again = sealed.do("council.verdict", power="france", primary=True, secondary=True, tertiary=True)
    assert points(again, "vp") == {"france": 6 - worth}


def test_2_5_envelopes_open_only_at_the_council_after_its_vote_and_for_good(sealed):
    for step in (lambda: None, lambda: sealed.do("council.call")):
        step()
        with pytest.raises(Impossible, match="vote closed"):
            sealed.do("envelope.open", power="france", override="Let me see")
    sealed.do("round.open", round=str(sealed.seq), without_the_rest=True)

    opened = sealed.do("envelope.open", power="france")
    assert "Secondary: Never surrender" in texts(opened)
    with pytest.raises(Impossible):
        sealed.reverse(opened.seq)
    sealed.rewind(1)
    assert "cygnus" in sealed.state("otto")["envelopes"]["france"]["receipt"]
    assert "receipt" not in sealed.state("otto")["envelopes"]["austria"]


def test_a_new_player_cannot_read_the_envelope_but_seals_his_own(sealed):
    old = sealed.state()["envelopes"]["france"]["commitment"]
    sealed.seat(france="zed")
    assert sealed.member("zed").receipt_for(old) is None

    seal(sealed, "zed", choice=SECOND)
    assert sealed.state()["envelopes"]["france"]["commitment"] != old


def test_the_outgoing_player_hands_it_over_with_the_receipt(game):
    receipt = seal(game).receipt
    game.seat(france="zed")
    with pytest.raises(Malformed, match="not this envelope's receipt"):
        game.do("envelope.adopt", by="zed", power="france", receipt=receipt.replace("aurora", "borealis"))

    assert game.do("envelope.adopt", by="zed", power="france", receipt=f" {receipt}\n").receipt == receipt
    with pytest.raises(Impossible, match="already sealed"):
        seal(game, "zed")


def test_a_lost_key_is_explained_and_the_receipt_mends_it(game, settings):
    receipt = seal(game).receipt
    vote(game)
    settings.ENVELOPE_KEY = "another key"
    with pytest.raises(Impossible, match="key has changed"):
        game.do("envelope.open", power="france")

    game.do("envelope.adopt", by="fran", power="france", receipt=receipt)
    assert "Secondary: Never surrender" in texts(game.do("envelope.open", power="france"))


def test_a_swapped_envelope_does_not_pass_the_check(sealed):
    rows = sealed.campaign.sealed
    rows.filter(power="france").update(ciphertext=rows.get(power="austria").ciphertext)
    vote(sealed)

    with pytest.raises(Impossible, match="does not match its commitment"):
        sealed.do("envelope.open", power="france")


def test_13_nobody_votes_for_himself_under_any_of_his_seats(sealed):
    round = str(sealed.seat(spain="fran").do("council.call").seq)

    for by, power, choice in (("fran", "france", "france"), ("fran", "france", "spain"), ("gm", "russia", "russia")):
        with pytest.raises(Impossible, match="himself"):
            sealed.do("answer.vote", by=by, round=round, power=power, vote=choice)


@pytest.mark.parametrize(
    ("austria_met", "votes", "title"),
    [
        (["secondary"], {"spain": "austria"}, "France wins"),
        (["secondary", "tertiary"], {"spain": "austria"}, "Austria wins"),
        (["secondary", "tertiary"], {"spain": "austria", "russia": "france"}, "Austria and France share the victory"),
    ],
)
def test_13_points_rank_first_then_votes_and_a_tie_that_remains_is_shared(sealed, austria_met, votes, title):
    vote(sealed, **votes)
    judge(sealed, "france", "primary")
    with pytest.raises(Forbidden, match="no verdict yet on Austria"):
        sealed.do("council.close")
    judge(sealed, "austria", *austria_met)

    assert sealed.do("council.close").entries[0].title == title
    assert (sealed.state()["finished"], sealed.state()["month"]) == (True, "1796-07")


def test_13_the_council_falls_due_after_the_last_month(start):
    game = start("1816-06", ["nebo"])
    assert game.due("council") == []

    game.to("end")
    assert game.due("council")[0]["answers"][0]["command"] == {"type": "council.call"}


def test_verdicts_are_proposed_from_the_record(game):
    game.peace("conditional", "austria", "france")
    position = position_of(game.member())
    expected = {
        "End on Dominant 5 or higher": True, "End on Dominant 6 or higher": False,
        "End higher than Prussia.": True, "end  highest on the status track": True,
        "Control at least 8 minors": True, "Control at least 9 minors": False,
        "Control Holland, Flanders and the Palatinate": True, "Control Holland and Malta": False,
        "End at peace": False, "End at peace with Austria": True, "End at war with Britain": True,
        "Never surrender": True, "Accept a surrender": True, "Accept at least 2 surrenders": False,
        "Accept the surrender of Austria": True, "Accept the surrender of Britain": False,
    }  # fmt: skip

    assert {text: propose(position, "france", text).met for text in expected} == expected
    assert not propose(position, "austria", "Never surrender").met
    assert [propose(position, "france", text) for text in ("Control Vienna", "Control Prussia", "Be merry")] == [
        None
    ] * 3
    assert all(
        propose(position, "spain", text) for texts in position.rule(Envelopes).samples.values() for text in texts
    )


def test_13_the_vote_is_not_held_again_once_an_envelope_is_open(sealed):
    before = sealed.seq
    vote(sealed)
    sealed.do("envelope.open", power="france")
    sealed.rewind(before)

    with pytest.raises(Forbidden, match="open already"):
        vote(sealed)


def test_a_power_that_has_no_lists_can_still_be_given_them_after_another_has_sealed(nebo):
    nebo.seat(france="fran").do("victory.lists", power="france", **LISTS)
    seal(nebo)
    nebo.do("victory.lists", power="spain", **LISTS)

    assert nebo.state()["victory_lists"].keys() == {"france", "spain"}


def test_the_councils_page_asks_only_for_its_own_vote(nebo):
    with_lists(nebo).do("round.declarations")
    nebo.do("council.call")
    page = browser("gm").get(f"{nebo.url}council/").text

    assert ("answer.vote" in page, "answer.declarations" in page) == (True, False)
