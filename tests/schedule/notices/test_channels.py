import re

import pytest
from django.utils import timezone

from eia_campaign.schedule.notices.delivery import deliver_due
from eia_campaign.schedule.notices.models import Channel, Notice
from tests.driver import Api, browser
from tests.schedule.notices.receivers import channel

pytestmark = pytest.mark.django_db
SECRET = "https://chat.example.org/api/webhooks/1234/very-secret-token-abcd"


def add(name, service, address, **more):
    body = {"address": address, "level": "everything", "readers": "shared", **more}
    return browser(name).post(f"/notices/add/{service}/", body, follow=True).text


def test_a_new_webhook_is_tested_at_once(seated, hook):
    assert "A test was sent" in add("fran", "json", hook.up().url, campaigns=[seated.id])

    assert hook.subjects == ["A test from EiA Campaign"]
    assert list(Channel.objects.get(every_campaign=False, private=False).campaigns.all()) == [seated.campaign]


def test_a_failed_test_says_why_and_is_not_tried_again(hook):
    assert "The test failed. The receiver did not answer." in add("fran", "slack", hook.url)

    assert Api("fran").send(f"notices/{Notice.objects.get(fate='failed').pk}/retry/", {}).status_code == 422


def test_a_mailbox_gets_news_only_while_its_reader_agrees(seated, smtp):
    smtp.up()
    add("fran", "mail", "fran@example.org")
    link = re.search(r"/notices/mail/\S+", smtp.got[0][1].get_content())[0]

    def mails_after_news():
        seated.adjust("france", status=1)
        return deliver_due(timezone.now())

    browser().get(link)
    assert mails_after_news() == 0
    browser().post(link, {"wanted": "yes"})
    assert mails_after_news() == 1
    assert link in smtp.got[-1][1].get_content()
    browser().post(link, {"wanted": "no"})
    assert mails_after_news() == 0
    assert link not in browser("fran").get("/notices/").text


def test_a_stranger_is_asked_three_times_a_day_at_most(smtp):
    smtp.up()
    for number in range(5):
        page = add(f"user{number % 2}", "mail", f"Stranger+{number}@example.org")
        Channel.objects.all().delete()

    assert len(smtp.got) == 3
    assert "at most 3 times a day" in page


def test_one_account_asks_ten_mailboxes_a_day_at_most(smtp):
    smtp.up()
    for number in range(11):
        add("fran", "mail", f"stranger{number}@example.org")
        Channel.objects.all().delete()

    assert len(smtp.got) == 10


def test_tests_and_channels_are_limited(hook):
    api = Api("fran")
    added = [api.send("channels/", {"service": "json", "address": f"{hook.url}/{number}"}) for number in range(11)]
    hook.up()
    tested = [api.send(f"channels/{added[0].json()['id']}/test/", {}) for _ in range(21)]

    assert [each.status_code for each in added] == [201] * 10 + [422]
    assert [each.json().get("fate") for each in tested] == ["sent"] * 20 + [None]


def test_a_site_without_a_mail_server_says_so():
    assert "its host has set no mail server" in browser("fran").get("/notices/").text
    assert "its host has set no mail server" in add("fran", "mail", "fran@example.org")
    assert not Channel.objects.exists()


@pytest.mark.parametrize(
    ("service", "address", "cause"),
    [
        ("json", "https://192.168.1.5/a", "private network"),
        ("json", "https://[::ffff:10.0.0.1]/a", "private network"),
        ("slack", "http://localhost/a", "private network"),
        ("discord", "http://chat.example.org/a", "https://"),
        ("discord", "https://chat.example.org/\x00", "whole address"),
        ("json", "https://chat.example.org/" + "a" * 1000, "at most 1000"),
        ("mail", "a@example.org, b@example.org", "one mail address"),
        ("pigeon", "loft", "'discord'"),
    ],
)
def test_a_bad_address_is_refused_with_its_cause(smtp, service, address, cause):
    answer = Api("fran").send("channels/", {"service": service, "address": address})

    assert (answer.status_code, Channel.objects.count()) == (400, 0)
    assert cause in answer.json()["message"]


def test_a_refused_form_keeps_what_was_typed():
    page = add("fran", "discord", "discord channel 5")

    assert 'value="discord channel 5"' in page
    assert "whole address" in page


def test_a_webhooks_address_is_never_shown_again(seated):
    api = Api("fran")
    made = api.send("channels/", {"service": "discord", "address": SECRET, "level": "everything"})
    seated.adjust("france", status=1)
    pages = [browser("fran").get(path) for path in ("/notices/", f"/notices/channels/{made.json()['id']}/")]

    for answer in (made, api.read("channels/"), *pages):
        assert "chat.example.org/…abcd" in answer.text
        assert "very-secret" not in answer.text
    assert made.json()["private"] is False


def test_a_program_changes_only_what_it_sends_and_only_to_its_own_campaigns(seated, start):
    api, path = Api("fran"), f"channels/{channel('fran', private=True).pk}/"

    api.send(path, {"campaigns": [seated.id]}, "patch")
    changed = api.send(path, {"level": "reminders"}, "patch").json()

    assert (changed["level"], changed["private"], changed["campaigns"]) == ("reminders", True, [seated.id])
    assert api.send(path, {"campaigns": [start().id]}, "patch").json()["field"] == "campaigns"


def test_each_person_pages_through_his_own_notices(seated):
    own = channel("fran")
    Notice.objects.bulk_create(
        Notice(channel=own, campaign_id=seated.id, subject=f"News {n}", fate="failed", cause="Lost.") for n in range(51)
    )
    api = Api("fran")

    assert [each["subject"] for each in api.get(api.read("notices/").json()["next"]).json()["results"]] == ["News 0"]
    assert "Try again" in browser("fran").get("/notices/?page=2").text
    assert Api("gm").read("notices/").json()["results"] == []
