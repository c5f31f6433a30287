"""An offer is accepted, countered, declined, withdrawn or left to lapse."""

import pytest

from eia_campaign.engine.commands import parse_command
from eia_campaign.engine.refusals import Impossible, Malformed, NotYours
from eia_campaign.rules.base.deals.commands import MOST_OFFERS, MOST_TERMS
from eia_campaign.rules.base.deals.reading import ended_deals, offers_of, preview_of_draft
from tests.driver import Api, browser, points, texts
from tests.rules.dealing import alliance, answer, gift, offer, on_the_table, promise, seat_bargainers, strike, subsidy
from tests.rules.turn_taking import PLAYERS
from tests.web.deals.bargaining import follow
from tests.web.forms import Form

ALLIANCE = alliance("britain", "prussia")


def endings(game, power="britain"):
    ended = ended_deals(game.member(PLAYERS[power]).about("deals", whole=False))
    return {deal: each.ending.how for deal, each in ended.items()}


def test_a_program_strikes_a_deal_of_ordinary_commands_in_one_entry(game):
    terms = [
        {"type": "gift", "power": "britain", "to": "prussia", "amount": 10},
        {"type": "alliance.create", "powers": ["britain", "prussia"]},
        alliance("prussia", "britain"),
        {"type": "access.grant", "power": "prussia", "to": "britain"},
    ]
    before = game.money("prussia")
    body = {"type": "deal.offer", "power": "britain", "to": ["prussia"], "terms": terms}
    seq = Api(PLAYERS["britain"]).send(f"{game.api}commands/", body).json()["seq"]
    (due,) = game.due("deal/", PLAYERS["prussia"])
    accept = due["answers"][0]["command"] | {"key": "once"}
    assert (accept["deal"], game.money("prussia")) == (str(seq), before)

    answers = [Api(PLAYERS["prussia"]).send(f"{game.api}commands/", accept) for _ in range(2)]

    assert [(each.status_code, each.json()["seq"]) for each in answers] == [(201, seq + 1)] * 2
    state = game.state()
    assert ["britain", "prussia"] in state["alliances"]
    assert (game.money("prussia"), list(state["access"])) == (before + 10, ["prussia/britain"])
    assert points(game.log()[0]) == {"britain": 1, "prussia": 1}
    assert "deals" not in game.campaign.state


def test_a_deal_of_three_waits_for_the_last(game):
    deal = offer(game, "britain", ["austria", "prussia"], gift("britain", "austria", 3), gift("britain", "prussia", 4))
    before = on_the_table(game)

    assert texts(answer(game, "austria", deal)) == ["The deal waits for Prussia."]
    with pytest.raises(Impossible, match="accepted this already"):
        answer(game, "austria", deal)
    assert on_the_table(game) == before

    assert points(answer(game, "prussia", deal), "money") == {"prussia": 4}
    assert points(game.log()[0], "money") == {"britain": -7, "austria": 3, "prussia": 4}
    assert len(game.campaign.state["recent_gifts"]) == 2


def test_each_way_in_which_an_offer_ends_leaves_nothing_in_the_state(game):
    declined = offer(game, "britain", "prussia", ALLIANCE)
    withdrawn = offer(game, "britain", "prussia", ALLIANCE)
    countered = offer(game, "britain", "prussia", ALLIANCE)
    counter = offer(game, "prussia", "britain", ALLIANCE, gift("britain", "prussia", 5), replaces=countered)
    brief = offer(game, "britain", "prussia", ALLIANCE, until="1796-07")
    with_spain = offer(game, "britain", "spain", promise("spain", "britain"))
    answer(game, "prussia", declined, accept=False)
    answer(game, "britain", withdrawn, accept=False)
    game.war("britain", "spain")
    game.to("1796-08")
    assert list(game.state()["deals"]) == [counter]
    game.to("1796-09")

    assert endings(game) == {
        declined: "declined", withdrawn: "withdrawn", countered: "countered",
        counter: "lapsed", brief: "lapsed", with_spain: "war",
    }  # fmt: skip
    assert "deals" not in game.campaign.state
    with pytest.raises(Impossible, match="no such offer"):
        answer(game, "prussia", countered)


def test_nobody_else_can_answer_counter_or_be_bound(game):
    deal = offer(game, "britain", "prussia", ALLIANCE)

    with pytest.raises(Impossible, match="France has no such offer"):
        answer(game, "france", deal)
    with pytest.raises(Impossible, match="France has no such offer"):
        offer(game, "france", "britain", promise("france", "britain"), replaces=deal)
    with pytest.raises(Impossible, match="same powers"):
        offer(game, "prussia", "france", promise("france", "prussia"), replaces=deal)
    with pytest.raises(NotYours):
        game.do("deal.answer", by=PLAYERS["britain"], power="prussia", deal=deal, accept=True)
    with pytest.raises(Malformed, match="usual rules"):
        game.do("deal.answer", power="prussia", deal=deal, accept=True, override="Because")
    for term in (
        gift("france", "britain", 1),
        alliance("britain", "spain"),
        {"type": "minor.cede", "minor": "holland", "to": "britain"},
    ):
        with pytest.raises(Impossible, match=r"Term 2: This needs the consent of (France|Spain)"):
            offer(game, "britain", "prussia", ALLIANCE, term)


def test_land_is_not_taken_from_a_party_that_got_it_after_the_offer(game):
    deal = offer(game, "britain", ["austria", "prussia"], {"type": "minor.cede", "minor": "venetia", "to": "britain"})
    answer(game, "austria", deal)
    game.do("minor.cede", minor="venetia", to="prussia")

    with pytest.raises(Impossible, match="Austria does not hold Venetia"):
        answer(game, "prussia", deal)


def test_a_peace_comes_before_the_alliance_and_the_land_that_go_with_it(estimated):
    game = seat_bargainers(estimated)
    terms = [
        alliance("austria", "france"),
        {"type": "minor.cede", "minor": "venetia", "to": "france"},
        {"type": "province.cede", "province": "tyrol", "to": "france"},
        {"type": "peace.offer", "power": "france", "to": "austria"},
        {"type": "alliance.break", "power": "austria", "with": "britain"},
    ]

    strike(game, "france", "austria", *terms)

    state = game.state()
    assert (["austria", "france"] in state["wars"], ["austria", "france"] in state["alliances"]) == (False, True)
    assert ["austria", "britain"] not in state["alliances"]
    assert state["minors"]["venetia"]["controller"] == "france"
    assert game.campaign.state["provinces"]["province-tyrol"]["holder"] == "france"
    gazette = str(Api("gm").read(f"{game.api}gazette/").json()["news"])
    assert "Tyrol is ceded to France" in gazette
    assert "France are allied" not in gazette  # the story of the alliance says it


def test_without_estimates_the_maps_provinces_are_ceded_and_the_game_master_is_asked_their_values(game):
    def cede(power, to):
        strike(game, power, to, {"type": "province.cede", "province": "tyrol", "to": to})
        return game.campaign.state.get("provinces", {}).get("province-tyrol")

    def region():
        return browser("gm").get(f"{game.url}map/?region=tyrol").text

    composer = browser(PLAYERS["austria"]).get(f"{game.url}do/deal.offer/?to=prussia")
    assert "A province" in composer.text
    assert cede("austria", "prussia")["holder"] == "prussia"
    assert "Not known yet" in region()
    assert (
        "Tyrol, ceded to Prussia (its values are not entered)"
        in browser("gm").get(f"{game.url}powers/prussia/quarter/").text
    )

    form = follow(browser("gm").get(game.url), "Enter its values")
    Form(Form(form).send("preview", money=4, manpower=2)).send("confirm")
    assert (game.due("province/"), "$4 and 2 manpower" in region()) == ([], True)

    passed_on = cede("prussia", "britain")
    assert (passed_on["holder"], passed_on["money"], passed_on["manpower"]) == ("britain", 4, 2)
    assert game.due("province/") == []
    assert cede("britain", "austria") is None


def test_a_province_that_was_ceded_without_values_takes_the_estimates_when_they_are_added(game):
    strike(game, "austria", "prussia", {"type": "province.cede", "province": "tyrol", "to": "prussia"})

    game.do("estimates.adopt")

    assert game.due("province/") == []
    assert "Not known yet" not in browser("gm").get(f"{game.url}map/?region=tyrol").text


def test_two_surrenders_in_one_deal_each_have_their_terms_picked(game):
    surrenders = [
        {"type": "peace.make", "power": power, "with": ["france"], "peace": "conditional"}
        for power in ("austria", "britain")
    ]
    deal = offer(game, "france", ["austria", "britain"], *surrenders)
    answer(game, "austria", deal)
    answer(game, "britain", deal)

    assert [item["powers"] for item in game.due("terms/")] == [["austria"], ["britain"]]


def test_the_variants_limits_on_peace_and_ceding_hold(start):
    game = start(estimates=True, no_ceding=True, franco_british_limits=True)

    for term, cause in (
        ({"type": "peace.offer", "power": "france", "to": "britain"}, "only an unconditional peace"),
        ({"type": "province.set", "province": "berry", "fate": "ceded", "holder": "britain"}, "only as a term"),
    ):
        with pytest.raises(Impossible, match=cause):
            game.do("deal.offer", power="france", to="britain", terms=[term])


@pytest.mark.parametrize(
    ("terms", "told"),
    [
        ([], "Too few"),
        ([ALLIANCE] * (MOST_TERMS + 1), "at most 20"),
        ([ALLIANCE, {"type": "adjust", "power": "britain", "money": 9}], "Term 2 is not of a type"),
        ([{"type": "deal.offer", "power": "britain", "to": "prussia", "terms": [ALLIANCE]}], "Term 1 is not of a type"),
        ([{"type": "war.declare", "power": "prussia", "on": "france"}], "Term 1 is not of a type"),
        (["gift"], "Term 1"),
        ([ALLIANCE | {"override": "Why not"}], "Term 1, override: There is no such field"),
        ([ALLIANCE | {"dice": {"hoche": [6]}}], "Term 1, dice"),
        ([ALLIANCE | {"key": "a"}], "Term 1, key"),
        ([gift("britain", "prussia", -5)], "Term 1, amount"),
        ([gift("britain", "prussia", 0.25)], "Term 1, amount: Money comes in whole or half"),
        ([subsidy("britain", "prussia", 5, quarters=None)], "Term 1: Say either"),
        ([promise("britain", "prussia", "a\x00b")], "Term 1, text"),
    ],
)
def test_a_malformed_term_is_named(terms, told):
    with pytest.raises(Malformed, match=told) as refused:
        parse_command({"type": "deal.offer", "power": "britain", "to": "prussia", "terms": terms})

    assert refused.value.field == "terms"


def test_offers_have_limits_that_depend_on_nobody_else(game):
    for fields, told in (
        ({"to": "britain"}, "with itself"),
        ({"until": "1797-08"}, "up to 12 more"),
        ({"until": "1796-06"}, "for this month"),
        ({"terms": [promise("britain", "prussia", by="1796-06")]}, "must fall due between"),
        ({"terms": [gift("britain", "britain", 1)]}, "two different"),
        ({"terms": [gift("atlantis", "britain", 1)]}, "no power “atlantis”"),
    ):
        with pytest.raises(Malformed, match=told):
            game.do("deal.offer", **{"power": "britain", "to": "prussia", "terms": [ALLIANCE]} | fields)

    deals = [offer(game, "britain", "prussia", ALLIANCE, until="1797-07") for _ in range(MOST_OFFERS)]
    with pytest.raises(Impossible, match="Withdraw one first"):
        offer(game, "britain", "prussia", ALLIANCE)
    offer(game, "britain", "prussia", ALLIANCE, replaces=deals[0])
    offer(game, "prussia", "britain", ALLIANCE)


def test_a_page_reads_offers_and_previews_from_its_own_view(game):
    deal = offer(game, "britain", "prussia", ALLIANCE)
    member = game.member(PLAYERS["prussia"])
    position = member.game.position(member.state)
    draft = {"type": "deal.offer", "power": "prussia", "to": "britain"}

    asks = preview_of_draft(position, parse_command(draft | {"terms": [gift("britain", "prussia", 9000)]}))
    gives = preview_of_draft(position, parse_command(draft | {"terms": [gift("prussia", "britain", 9000)]}))

    assert list(offers_of(position, "prussia")) == [deal]
    assert [line.text for line in asks.lines] == ["Britain gives $9000 to Prussia."]
    assert gives.obstacle.message == "Prussia cannot pay that much."


def test_the_parties_are_told_when_a_rewind_brings_back_an_offer_that_was_withdrawn(game):
    deal = offer(game, "britain", "prussia", ALLIANCE)
    answer(game, "britain", deal, accept=False)

    game.rewind(int(deal))

    told = "The offer between Britain and Prussia stands again. Withdraw from it if you no longer mean it."
    assert [told in game.lines(PLAYERS[power]) for power in ("britain", "prussia", "france")] == [True, True, False]


def test_a_rewind_reopens_an_offer_and_a_reversal_does_not(game):
    before = on_the_table(game)
    deal = offer(game, "britain", "prussia", ALLIANCE, gift("britain", "prussia", 5), subsidy("britain", "prussia", 2))
    answer(game, "prussia", deal)

    game.rewind(int(deal))
    assert (list(game.state()["deals"]), on_the_table(game)) == ([deal], before)
    with pytest.raises(Impossible, match="cannot be reversed alone"):
        game.reverse(int(deal))

    game.reverse(answer(game, "prussia", deal).seq)
    assert game.campaign.state.keys() - before.keys() == {"reversed"}
    assert {name: game.campaign.state[name] for name in before} == before
