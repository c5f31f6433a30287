"""Sending, reading and keeping letters. These run on both databases."""

import json
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from eia_campaign.engine.refusals import Malformed, TooMany
from eia_campaign.engine.values import canonical
from eia_campaign.ledger.exports.document import checksum
from eia_campaign.letters import sending
from eia_campaign.letters.delivering import deliver
from eia_campaign.letters.exports import import_with_letters
from eia_campaign.letters.models import Box, Copy, Letter, Right, Thread, Waiting
from eia_campaign.letters.unread import unread_by_campaign, unread_count
from eia_campaign.schedule import archiving
from tests.driver import Api, Game, account, browser
from tests.letters.writing import read, thread_url, write
from tests.web.forms import Form

HELLO = {"from": "france", "to": ["austria"], "text": "Hello"}


def post(game, **changes):
    return Api("fran").send(f"{game.api}letters/", HELLO | changes)


def many(game, count):
    """Puts letters from France to Austria in Otto's box, unread. Their texts count up."""
    fields = {"campaign": game.campaign, "thread": "austria,france", "sender": "france", "author": account("fran")}
    Letter.objects.bulk_create(Letter(**fields, period=21558, text=f"No. {n}.", folded="no") for n in range(count))
    deliver(Box.of(game.campaign, account("otto").pk), Letter.objects.all(), Right.OWN, unread=True)


def test_a_program_sends_reads_and_marks_letters(seated):
    seq = seated.seq
    first = post(seated, key="k")
    assert (first.status_code, post(seated, key="k").json(), seated.seq) == (201, first.json(), seq)
    seated.to("1796-08")
    post(seated, text="Later")
    otto = Api("otto")

    later, hello = otto.read(f"{seated.api}letters/").json()["results"]
    assert hello.items() >= (HELLO | {"month": "1796-07", "author": "fran", "unread": True}).items()
    assert (later["month"], unread_by_campaign(account("otto"))) == ("1796-08", {seated.id: 2})

    (thread,) = otto.send(f"{seated.api}letters/read/", {"letter": hello["id"]}).json()["results"]
    assert (thread["id"], thread["unread"], thread["last"]) == ("austria,france", 1, later)
    assert unread_by_campaign(account("fran")) == {}


def test_bad_letters_are_refused_with_their_cause(seated):
    cases = [
        ({"to": []}, 400, "to"),
        ({"to": ["france"]}, 400, "to"),
        ({"to": ["atlantis"]}, 400, "to"),
        ({"from": "atlantis"}, 400, "from"),
        ({"from": "austria"}, 403, "from"),
        ({"text": " \n"}, 400, "text"),
        ({"text": "a\x00"}, 400, "text"),
        ({"text": "\ud800"}, 400, None),
        ({"text": "a" * 10_001}, 400, "text"),
        ({"expected_seq": 1}, 409, "expected_seq"),
    ]
    answers = [(changes, post(seated, **changes)) for changes, *_ in cases]

    assert [(changes, each.status_code, each.json().get("field")) for changes, each in answers] == cases
    assert not Letter.objects.exists()
    assert post(seated, text="\ufdfa" * 10_000).status_code == 201


def test_text_stays_text_and_a_form_sent_twice_sends_once(seated):
    text = '<script>alert("{{ 1 }}")</script>\r\n  & **100%** 🐎'
    form = Form(browser("fran").get(f"{seated.url}letters/write/"))

    pages = [form.send(to=["austria", "spain"], text=text) for _ in range(2)]

    assert read(seated, "otto") == [text.replace("\r", "")]
    for page in (*pages, *(browser("otto").get(f"{seated.url}letters/{query}") for query in ("", "?q=alert"))):
        assert "&lt;script&gt;" in page.text
        assert "<script>alert" not in page.text


def test_a_refused_letter_stays_in_its_box(seated, monkeypatch):
    form = Form(browser("fran").get(thread_url(seated)))

    def refusal(text="My long letter"):
        page = form.send(text=text)
        assert f"\n{text}</textarea>" in page.text
        return page

    assert "This has 10,001." in refusal("a" * 10_001).text
    assert "control character" in refusal("a\x07").text
    assert "form was damaged" in form.send(text="Hello", readers="[" * 5000).text
    with monkeypatch.context() as patch:
        patch.setitem(sending.RATES, "minute", (timedelta(minutes=1), 0))
        assert refusal().status_code == 429
    archiving.archive(seated.member())
    assert ("archived" in refusal().text, post(seated).status_code) == (True, 422)
    archiving.bring_back(seated.member())
    seated.seat(spain="fran", france="anna")
    assert refusal().status_code == 404
    assert not Letter.objects.exists()


def test_the_rate_counts_only_ones_own_letters(seated, settings):
    many(seated, 119)
    cache.clear()
    settings.MAX_WRITES_A_MINUTE = 1

    assert post(seated).status_code == 201
    assert Api("otto").send(f"{seated.api}letters/", HELLO | {"from": "austria", "to": "table"}).status_code == 201
    assert "120 letters a minute" in post(seated).json()["message"]

    many(seated, 1879)
    Letter.objects.update(at=F("at") - timedelta(minutes=1))
    write(seated, "fran", "france", "austria")
    with pytest.raises(TooMany, match="2,000 letters a day"):
        write(seated, "fran", "france", "austria")


def test_a_long_thread_opens_at_the_first_unread_letter_and_pages_both_ways(seated):
    many(seated, 65)
    otto = browser("otto")

    def numbers(page):
        texts = [copy.letter.text for copy in page.context["copies"]]
        return texts[0], texts[-1], unread_count(seated.member("otto"))

    first = otto.get(thread_url(seated), follow=True)
    assert numbers(first) == ("No. 0.", "No. 29.", 35)
    second = otto.get(thread_url(seated), {"from": first.context["leaf"].newer.letter.uid})
    assert numbers(second) == ("No. 30.", "No. 59.", 5)
    last = otto.get(thread_url(seated))
    assert (numbers(last), last.context["first_unread"].letter.text) == (("No. 35.", "No. 64.", 0), "No. 60.")
    older = otto.get(thread_url(seated), {"before": last.context["copies"][0].letter.uid})
    assert numbers(older) == ("No. 5.", "No. 34.", 0)

    api = Api("otto")
    page = api.read(f"{seated.api}letters/", thread="austria,france").json()
    rest = api.get(page["next"]).json()
    assert [each["text"] for each in page["results"] + rest["results"]] == [f"No. {n}." for n in range(64, -1, -1)]
    assert rest["next"] is None


def test_a_search_finds_all_its_words_in_ones_own_letters(seated):
    seated.seat(spain="sam")
    write(seated, "fran", "france", "austria", "Leave KÖNIGSBERG to me")
    write(seated, "fran", "france", "austria", "Leave 100% of it")
    write(seated, "fran", "france", "spain", "Leave Königsberg to Otto")

    def found(words):
        return [each["text"] for each in Api("otto").read(f"{seated.api}letters/", q=words).json()["results"]]

    assert found("konigs leave") == ["Leave KÖNIGSBERG to me"]
    assert (found("%"), found("_")) == (["Leave 100% of it"], [])
    assert "<mark>KÖNIGSBERG</mark>" in browser("otto").get(f"{seated.url}letters/?q=königs").text
    assert "at most 200" in browser("otto").get(f"{seated.url}letters/", {"q": "a" * 201}).text


def test_a_player_with_two_seats_has_one_box_and_chooses_who_writes(seated):
    seated.seat(spain="otto")
    write(seated, "fran", "france", "austria spain")
    write(seated, "fran", "france", "spain")
    write(seated, "fran", "france", "table")
    otto = seated.member("otto")
    assert [unread_count(otto, power) for power in (None, "austria", "spain")] == [3, 2, 3]

    page = browser("otto").get(f"{seated.url}letters/write/?from=spain&to=france&to=austria", follow=True)
    Form(page).send(text="From Madrid")

    assert Letter.objects.latest("pk").sender == "spain"


def test_no_page_asks_more_for_more_letters(seated):
    otto = browser("otto")
    paths = ["/", f"{seated.url}powers/austria/", f"{seated.url}letters/", thread_url(seated)]

    def queries_after(count):
        many(seated, count)
        Copy.objects.update(unread=False)
        for path in paths:
            otto.get(path)
        with CaptureQueriesContext(connection) as queries:
            assert {otto.get(path).status_code for path in paths} == {200}
        return len(queries)

    assert queries_after(1) == queries_after(100)
    member = seated.member("otto")
    with CaptureQueriesContext(connection) as queries:
        unread_count(member)
    (query,) = queries
    assert "letters_letter" not in query["sql"]
    assert "letters_copy" not in query["sql"]


def test_the_pulse_stirs_for_ones_own_letters_only(seated):
    seated.seat(spain="sam")
    names = ("fran", "otto", "sam", "gm")
    marks = {name: browser(name).get(f"{seated.url}log/").context["page"].letter_stirs for name in names}

    write(seated, "fran", "france", "austria")

    asked = [browser(name).get(f"{seated.url}pulse/", {"seen": seated.seq, "letters": marks[name]}) for name in names]
    assert [each.status_code for each in asked] == [200, 200, 204, 204]


def exported(game, name):
    return json.loads(Api(name).read(f"{game.api}export/").content)


def test_an_export_holds_ones_own_letters_and_its_copy_shows_them(seated):
    seated.seat(spain="sam")
    write(seated, "fran", "france", "austria", "Mine")
    write(seated, "fran", "france", "spain", "Not mine")
    write(seated, "gm", None, "table", "Ours")

    copy = Game(Api("zed").send("campaigns/import/", exported(seated, "otto")).json()["id"])

    assert read(copy, "zed") == ["Mine", "Ours"]
    page = browser("zed").get(thread_url(copy)).text
    assert ("imported" in page, 'id="reply"' in page) == (True, False)
    assert Api("zed").send(f"{copy.api}letters/", HELLO | {"from": "austria", "to": ["france"]}).status_code == 422
    assert exported(copy, "zed")["letters"] == exported(seated, "otto")["letters"]


def test_in_a_playable_copy_the_new_players_get_only_the_tables_letters(seated):
    seated.seat(spain="gm")
    write(seated, "gm", "spain", "france", "Mine")
    write(seated, "fran", "france", "table", "Ours")

    copy = Game(import_with_letters(exported(seated, "gm"), account("gm")).pk).seat(france="anna")

    assert (read(copy, "gm"), read(copy, "anna")) == (["Mine", "Ours"], ["Ours"])


def test_an_export_with_a_damaged_letter_imports_nothing(seated):
    write(seated, "fran", "france", "austria")
    document = exported(seated, "otto")
    entries = document.pop("entries")
    del document["checksum"]
    damages = [{"powers": ["france", "atlantis"]}, {"sender": "spain"}, {"at": "0001-01-01T00:00:00+10:00"}]

    for damage in (*damages, {"text": "\x00"}, {"text": "\ud800"}):
        cover = document | {"letters": [document["letters"][0] | damage]}
        forged = cover | {"entries": entries, "checksum": checksum(cover, map(canonical, entries))}
        with pytest.raises(Malformed, match="damaged"):
            import_with_letters(forged, account("zed"))

    assert not account("zed").campaigns_run.exists()


def test_letters_outlast_a_rewind_and_go_with_their_campaign(db):
    game = Game.start(account("gm")).seat(france="fran", austria="otto")
    game.to("1796-08")
    write(game, "fran", "france", "austria spain")
    game.rewind(1)
    assert read(game, "otto") == ["Hello"]

    archiving.delete(game.member())

    assert [model.objects.count() for model in (Letter, Box, Thread, Copy, Waiting)] == [0] * 5


def test_a_companion_game_has_no_letters(record):
    assert Api("gm").read(f"campaigns/{record('cov').id}/letters/").status_code == 404
