from eia_campaign.rules.base.deals.commands import MOST_TERMS
from eia_campaign.rules.base.deals.offers import DEALS
from tests.driver import browser
from tests.web.deals.bargaining import (
    ALLIANCE,
    PROMISE,
    SUBSIDY,
    add,
    additions,
    composer,
    follow,
    marked,
    offer,
    plain,
    send,
    side,
    words,
)
from tests.web.forms import Form


def open_offers(game):
    return list(game.member().state.rows(DEALS).values())


def test_only_terms_that_make_sense_now_are_offered(talks):
    talks.do("access.grant", power="austria", to="britain")
    friends = composer(talks)
    enemies = composer(talks, query="to=france")

    assert list(additions(friends, "both")) == ["An alliance"]
    assert "Access" in additions(friends, "britain")
    assert set(additions(friends, "austria")) == {
        "Money now",
        "Money each quarter",
        "A minor",
        "A province",
        "A promise",
    }
    assert list(additions(enemies, "both")) == ["A peace"]
    assert "A surrender" in additions(enemies, "france")
    assert "Access" not in additions(enemies, "france")

    at_peace = add(enemies, "both", "A peace")
    assert list(additions(at_peace, "both")) == ["An alliance"]
    assert "Access" in additions(at_peace, "france")
    assert "Which minor — Corfu Venetia" in plain(side(add(friends, "austria", "A minor"), "austria"))


def test_an_offer_is_composed_by_taps_previewed_and_sent(talks):
    page = send(composer(talks, query=""), invite="austria")
    page = add(page, "britain", "Money each quarter")
    page = add(page, "austria", "A promise", term1__amount="$7.5")
    page = add(page, "austria", "A minor", term2__text="To hold Mantua")
    page = add(page, "both", "An alliance", term3__minor="corfu")
    page = send(page, remove="2")
    assert marked(page) == {}

    preview = send(page, "preview")
    assert "Britain pays Austria $7.5 a quarter for 4 quarters" in words(preview).replace("7½", "7.5")
    assert "Austria cedes Corfu to Britain" in words(preview)
    assert open_offers(talks) == []

    sent = send(preview, "confirm")
    assert "Britain's offer open" in words(sent)
    assert [term.type for term in open_offers(talks)[0].terms] == ["subsidy", "minor.cede", "alliance.offer"]


def test_a_refusal_marks_its_term_and_keeps_all_that_was_typed(talks):
    page = add(add(add(composer(talks), "britain", "A promise"), "britain", "Money now"), "austria", "A minor")
    typed = {"term1__text": "To land <i>soon</i>", "term1__by": "1797-01", "until": "1796-12"}

    page = send(page, "preview", term2__amount="3.3", **typed)
    assert marked(page) == {2: "Money comes in whole or half dollars, such as 3 or 3.5.", 3: "Choose one."}

    page = send(page, "preview", term2__amount="31", term3__minor="corfu")
    assert list(marked(page)) == [2]
    assert "Britain cannot pay that much." in marked(page)[2]

    page = send(page, "preview", term2__amount="30")
    talks.do("minor.cede", minor="corfu", to="prussia")
    page = send(page, "confirm")
    assert marked(page) == {3: "Austria does not hold Corfu."}
    assert Form(page).values["term3-minor"] == "corfu"
    assert Form(page).values["until"] == "1796-12"
    assert "To land &lt;i&gt;soon&lt;/i&gt;" in page.text
    assert open_offers(talks) == []


def test_a_third_party_is_added_and_its_terms_outlive_its_leaving(talks):
    page = send(composer(talks), invite="prussia")
    page = add(add(page, "prussia", "Access"), "both", "An alliance: Austria and Prussia")

    without = send(send(page, leave_out="prussia"), "preview")
    assert list(marked(without)) == [1, 2]

    send(send(send(without, invite="prussia"), "preview", term1__to="austria"), "confirm")
    (made,) = open_offers(talks)
    assert made.parties == ("britain", "austria", "prussia")
    assert [term.powers for term in made.terms] == [("prussia", "austria"), ("austria", "prussia")]


def test_a_counter_starts_from_the_terms_and_shows_what_changed(talks):
    first = offer(talks, SUBSIDY, ALLIANCE, PROMISE)
    page = follow(browser("otto").get(f"{talks.url}deals/{first}/"), "Counter")
    page = add(send(page, remove="3", term1__amount="15"), "britain", "Access")
    send(send(page, "preview"), "confirm")

    old = browser("bess").get(f"{talks.url}deals/{first}/")
    new = words(follow(old, "See the counter-offer"))
    assert "$15 a quarter for 2 quarters changed Was: Britain pays Austria $10 a quarter" in new
    assert "become allies Britain grants access to Austria new" in new
    assert "“To hold <b>Mantua</b>” dropped" in new


def test_every_kind_of_term_comes_through_a_counter_unchanged(talks):
    talks.ally("britain", "russia")
    talks.war("prussia", "france")
    terms = [
        {"type": "gift", "from": "austria", "to": "britain", "amount": 2.5},
        {"type": "subsidy", "from": "britain", "to": "austria", "amount": 1, "until": "1797-02"},
        {"type": "alliance.break", "power": "britain", "with": "russia"},
        {"type": "access.grant", "power": "austria", "to": "prussia", "conditions": "Two corps"},
        {"type": "minor.cede", "minor": "corsica", "to": "france"},
        {"type": "province.cede", "province": "lorraine", "to": "austria"},
        {"type": "peace.offer", "power": "britain", "to": "france"},
        {"type": "peace.make", "power": "france", "with": ["austria", "prussia"], "peace": "conditional"},
        ALLIANCE,
        PROMISE,
    ]
    first = offer(talks, *terms, to=["austria", "france", "prussia"])
    (before,) = open_offers(talks)

    send(send(composer(talks, "otto", f"replaces={first}"), "preview"), "confirm")

    (after,) = open_offers(talks)
    assert (after.power, after.replaces, after.terms) == ("austria", first, before.terms)


def test_a_counter_to_an_offer_that_has_ended_meanwhile_goes_as_a_new_one(talks):
    first = offer(talks, SUBSIDY)
    preview = send(composer(talks, "otto", f"replaces={first}"), "preview", term1__amount="12")
    talks.do("deal.answer", by="bess", power="britain", deal=first, accept=False)

    warned = send(preview, "confirm")
    assert "has ended (withdrawn), so this goes as a new one" in words(warned)
    assert open_offers(talks) == []

    send(warned, "confirm")
    assert open_offers(talks)[0].terms[0].amount == 12


def test_the_composer_takes_nonsense_and_stops_at_the_limit(talks):
    page = add(composer(talks), "britain", "Money each quarter")
    for name in (
        "add",
        "remove",
        "invite",
        "to",
        "term",
        "replaces",
        "until",
        "term1__kind",
        "term1__to",
        "term1__span",
    ):
        assert send(page, "preview", **{"term1__amount": "1", name: "9\x00/" * 40}).status_code == 200
    assert list(marked(send(page, "preview", term1__amount="1e999", term1__span="0"))) == [1]

    full = composer(talks, query=f"replaces={offer(talks, *[SUBSIDY] * MOST_TERMS)}")
    assert additions(full, "britain") == {}
    assert f"A deal can have {MOST_TERMS} terms." in words(full)


def test_the_game_master_says_for_whom_and_needs_his_sight(talks):
    assert "For which power?" in words(composer(talks, "gm"))
    assert "We give" in words(composer(talks, "gm", "power=spain&to=austria"))

    talks.do("settings", game_master_sees_all=False)
    assert "given up your sight" in words(composer(talks, "gm", "power=spain&to=austria"))
