"""Twin campaigns: what Britain and Austria offer each other must not show to anyone else."""

import json

import pytest

from eia_campaign.accounts.models import User
from eia_campaign.engine.refusals import Impossible, NotYours, Refusal, Stale
from eia_campaign.ledger.verify import differences
from eia_campaign.schedule.notices.models import Channel
from tests.driver import Api, account, browser
from tests.rules.dealing import alliance, answer, gift, offer, promise, seat_bargainers, strike, subsidy
from tests.rules.turn_taking import PLAYERS, act
from tests.web.outlets import differing

FRANCE = PLAYERS["france"]


def test_no_outlet_tells_who_bargained_with_whom_or_for_what(start):
    """France's player is the game master and the site's host as well, and has given up his sight."""

    def begin():
        game = seat_bargainers(start()).seat(france="gm")
        game.do("settings", public=True, game_master_sees_all=False)
        return game

    first = begin()
    countered = offer(first, "britain", "austria", gift("britain", "austria", 3))
    counter = offer(first, "austria", "britain", subsidy("britain", "austria", 7), replaces=countered)
    answer(first, "britain", counter)
    answer(
        first,
        "prussia",
        offer(first, "austria", ["britain", "prussia"], alliance("austria", "prussia"), until="1796-07"),
    )
    strike(first, "britain", "prussia", alliance("britain", "prussia"), gift("britain", "prussia", 1))

    second = begin()
    answer(second, "austria", offer(second, "prussia", "austria", promise("austria", "prussia")), accept=False)
    kept = strike(second, "prussia", "britain", promise("prussia", "britain", "To stay at home")).seq
    act(second, "promise.answer", "prussia", promise=str(kept), kept=True)
    terms = [gift("britain", "prussia", 8), alliance("britain", "prussia"), promise("prussia", "britain", by="1796-08")]
    strike(second, "prussia", "britain", *terms)

    for game in (first, second):
        game.to("1796-09")
    User.objects.filter(username="gm").update(is_staff=True, is_superuser=True)

    assert differing(first, second, "gm", forms=False) == []
    assert first.log(PLAYERS["austria"]) != second.log(PLAYERS["austria"])


@pytest.fixture
def game(game):
    return seat_bargainers(game)


def test_a_third_partys_log_state_and_notices_are_as_if_nothing_was_offered(game):
    def channel(power, private):
        return Channel.objects.create(
            account=account(PLAYERS[power]),
            service="mail",
            address="a@example.org",
            level="everything",
            private=private,
        )

    channels = [channel("austria", True), channel("austria", False), channel("france", True)]
    seq = game.seq
    log = game.log(FRANCE)
    state = game.state(FRANCE)

    deal = offer(game, "britain", "austria", subsidy("britain", "austria", 5))
    answer(game, "austria", deal)

    assert (game.log(FRANCE), game.state(FRANCE)) == (log, state | {"seq": seq + 2})
    assert game.log(FRANCE, kind="private") == []
    assert [each.notices.count() for each in channels] == [2, 0, 0]
    assert channels[0].notices.earliest("pk").subject == "Britain offers Austria a deal. You are awaited"
    entry = game.member(FRANCE).entry(int(deal))
    assert (entry.type, entry.title, entry.actor, entry.power, entry.changes) == (
        "private",
        "A private entry",
        "",
        "",
        (),
    )
    own = game.log(PLAYERS["austria"])[1]
    assert (own.type, own.actor, own.power) == ("deal.offer", PLAYERS["britain"], "britain")

    letter = {"from": "france", "to": ["prussia"], "text": "Still fresh", "expected_seq": seq}
    assert Api(FRANCE).send(f"{game.api}letters/", letter).status_code == 201
    act(game, "note", "france", text="Still fresh", expected_seq=seq)
    with pytest.raises(Stale):
        act(game, "note", "france", text="Stale", expected_seq=seq)
    assert "Struck out" not in "".join(change.text for change in game.rewind(seq).changes)


def test_a_lapse_earns_the_month_no_entry_more(start):
    quiet = seat_bargainers(start())
    busy = seat_bargainers(start())
    offer(busy, "britain", "prussia", alliance("britain", "prussia"), until="1796-07")

    assert len(busy.to("1796-08").entries) == len(quiet.to("1796-08").entries)


def test_a_game_master_who_plays_cannot_act_on_an_offer_or_learn_of_one(game):
    game.seat(spain="gm").do("settings", game_master_sees_all=False)
    deal = offer(game, "britain", "prussia", alliance("britain", "prussia"))

    with pytest.raises(NotYours):
        game.do("deal.answer", power="prussia", deal=deal, accept=True, preview=True)
    for guess in (deal, "999"):
        with pytest.raises(Impossible, match=r"^Spain has no such offer open\. It may have ended\.$"):
            game.do("deal.answer", power="spain", deal=guess, accept=True)
    assert game.state()["deals"] == {}


def test_neither_an_offer_nor_a_preview_tells_the_other_sides_treasury_or_gnp(start):
    def probe(money, received):
        game = seat_bargainers(start(house_rules=["nebo"], estimates=True))
        game.adjust("britain", money=500)
        game.adjust("austria", money=money)
        game.do("gift", from_="prussia", to="austria", amount=received)
        told = []
        for term in (
            gift(*sides, amount)
            for sides in (("austria", "britain"), ("britain", "austria"))
            for amount in (1, 40, 400)
        ):
            told.append(
                seen(lambda term=term: act(game, "deal.offer", "britain", to="austria", terms=[term], preview=True))
            )
            told.append(seen(lambda term=term: act(game, "deal.offer", "britain", to="austria", terms=[term])))
        asked = offer(game, "france", "britain", gift("france", "britain", 5))
        game.adjust("france", money=money)
        return [*told, seen(lambda: answer(game, "britain", asked, preview=True))]

    def seen(give):
        try:
            return give().changes
        except Refusal as refusal:
            return refusal.message

    assert probe(-18, 1) == probe(300, 9)


def test_exports_verify_and_name_no_party_to_an_outsider(game):
    strike(game, "britain", "austria", promise("britain", "austria", "The secret article"))
    copies = {}
    for name in (FRANCE, PLAYERS["austria"], "gm"):
        exported = Api(name).read(f"{game.api}export/").content
        assert (b"The secret article" in exported, b"deal.offer" in exported) == (name != FRANCE,) * 2
        copies[name] = Api(name).send("campaigns/import/", json.loads(exported)).json()["id"]
        assert differences(copies[name]) == []

    assert (
        "offers Austria a deal" in browser(PLAYERS["austria"]).get(f"/campaigns/{copies[PLAYERS['austria']]}/log/").text
    )
    assert "A private entry" not in browser(FRANCE).get(f"/campaigns/{copies[FRANCE]}/log/").text

    # A full copy begins new dice with its first command, and that entry must not name who made the offer.
    copy = type(game)(copies["gm"])
    copy.do("deal.offer", power="britain", to="austria", terms=[promise("britain", "austria")])
    assert [(entry.type, entry.actor) for entry in copy.log()[:2]] == [("deal.offer", "gm"), ("dice.begin", "the site")]
