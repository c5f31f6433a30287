from tests.driver import browser
from tests.web.deals.bargaining import ALLIANCE, PROMISE, SUBSIDY, follow, offer, press, strike, words


def home(game, name, power):
    return browser(name).get(f"{game.url}powers/{power}/")


def deals(game, name="bess", power="britain"):
    return browser(name).get(f"{game.url}powers/{power}/deals/")


def test_a_due_item_leads_to_the_offer_which_waits_for_every_party(talks):
    offer(talks, ALLIANCE, SUBSIDY, to=["austria", "prussia"])

    page = follow(home(talks, "otto", "austria"), "See the offer")
    assert "It lapses as August 1796 closes." in words(page)
    page = press(page, "Accept")
    assert "Austria accepted" in words(page)
    assert "Prussia awaited" in words(page)
    assert "Withdraw" in words(page)

    page = press(follow(home(talks, "paul", "prussia"), "See the offer"), "Accept")
    assert "What was carried out" in words(page)
    assert ["austria", "britain"] in talks.state()["alliances"]


def test_an_offer_is_declined_withdrawn_or_left_to_lapse(talks):
    declined, withdrawn, lapsed = (offer(talks, SUBSIDY) for _ in range(3))

    assert "Austria declines a deal" in words(press(browser("otto").get(f"{talks.url}deals/{declined}/"), "Decline"))
    too_late = browser("otto").get(f"{talks.url}deals/{withdrawn}/")
    press(browser("bess").get(f"{talks.url}deals/{withdrawn}/"), "Withdraw")
    assert "Britain withdraws from a deal" in words(press(too_late, "Accept"))
    talks.to("1796-09")

    past = words(deals(talks))
    assert "No offer is open." in past
    assert past.index("lapsed") < past.index("withdrawn") < past.index("declined")
    again = follow(browser("bess").get(f"{talks.url}deals/{lapsed}/"), "Make a new offer from this")
    assert 'name="term1-amount" value="10"' in again.text


def test_an_acceptance_is_held_back_once_if_the_game_has_moved_on(talks):
    page = browser("otto").get(f"{talks.url}deals/{offer(talks, ALLIANCE)}/")
    talks.adjust("austria", status=-1)

    page = press(page, "Accept")
    assert "nothing was done" in words(page)
    assert "What was carried out" in words(press(page, "Accept"))


def test_a_deal_that_fails_tells_its_cause_only_to_the_party_whose_secret_it_is(talks):
    deal = offer(talks, ALLIANCE, {"type": "gift", "from": "britain", "to": "austria", "amount": 30})
    talks.adjust("britain", money=-1)

    told = words(press(browser("otto").get(f"{talks.url}deals/{deal}/"), "Accept"))
    assert "None of its terms was carried out." in told
    assert "cannot pay" not in told
    assert "Britain cannot pay that much." in words(browser("bess").get(f"{talks.url}deals/{deal}/"))


def test_a_player_with_both_seats_answers_for_the_one_that_is_awaited(talks):
    talks.seat(spain="bess")
    deal = offer(talks, ALLIANCE | {"to": "spain"}, to="spain")

    page = browser("bess").get(f"{talks.url}deals/{deal}/")
    assert "You are looking at this for Spain. See it for Britain." in words(page)
    assert "What was carried out" in words(press(page, "Accept"))


def test_a_deal_that_was_taken_back_says_so(talks):
    deal = strike(talks, ALLIANCE)
    talks.reverse(talks.seq)

    assert "The game master has taken this back." in words(browser("bess").get(f"{talks.url}deals/{deal}/"))


def test_a_subsidy_is_paid_in_one_tap_and_can_be_stopped(talks):
    deal = strike(talks, SUBSIDY | {"quarters": 3})
    assert "Pay $10" not in words(deals(talks))
    talks.to("1796-09")
    before = talks.money("britain")
    assert "owed to us, due now" in words(deals(talks, "otto", "austria"))

    page = press(deals(talks), "Pay $10")
    assert talks.money("britain") == before - 10
    assert "we owe Britain has promised Austria $10 in December 1796" in words(page)

    page = press(follow(page, "Stop paying"), "Do not pay")
    assert "Subsidies" not in words(page)
    story = words(browser("otto").get(f"{talks.url}deals/{deal}/"))
    assert story.index("Britain pays its subsidy") < story.index("Britain does not pay its subsidy")


def test_a_promise_is_answered_in_one_tap_by_its_maker_or_by_the_other(talks):
    strike(talks, PROMISE, PROMISE | {"text": "To march"})
    talks.to("1796-08")

    assert "Austria has kept a promise" in words(press(home(talks, "otto", "austria"), "I have kept it"))
    page = press(follow(deals(talks), "Say how it came out"), "It was broken")
    assert "Austria has broken a promise" in words(page)
    assert "Promises" not in words(page)


def test_the_maker_of_a_promise_is_asked_before_he_owns_to_breaking_it(talks):
    strike(talks, PROMISE)
    talks.to("1796-08")

    page = follow(home(talks, "otto", "austria"), "I will not keep it")
    assert "Britain is told what you answer" in words(page)
    assert "Austria has broken a promise" in words(press(page, "Break it"))


def test_a_thread_shows_the_offers_between_its_powers_and_leads_to_the_composer(talks):
    offer(talks, ALLIANCE)
    offer(talks, SUBSIDY, to=["austria", "prussia"])

    thread = browser("otto").get(f"{talks.url}letters/write/?from=austria&to=britain", follow=True)
    assert "become allies" in words(thread)
    assert "a quarter" not in words(thread)
    assert "They give" in words(follow(thread, "Offer a deal"))
    assert follow(follow(thread, "Britain's offer"), "Our letters").request["PATH_INFO"] == thread.request["PATH_INFO"]


def test_an_archived_campaign_shows_its_deals_and_takes_no_answer(talks):
    deal = offer(talks, ALLIANCE)
    type(talks.campaign).objects.filter(pk=talks.id).update(archived=True)

    page = words(browser("otto").get(f"{talks.url}deals/{deal}/"))
    assert "become allies" in page
    assert "Decline" not in page
    assert browser("otto").get(f"{talks.url}do/deal.offer/").status_code == 403
