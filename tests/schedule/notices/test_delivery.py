import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from eia_campaign.schedule.notices import webhook
from eia_campaign.schedule.notices.channels import retry
from eia_campaign.schedule.notices.delivery import claim, deliver_due, pause_after
from eia_campaign.schedule.notices.failures import Undelivered
from eia_campaign.schedule.notices.models import Channel, Notice
from eia_campaign.schedule.notices.queue import remind
from tests.driver import Game, account
from tests.schedule.notices.receivers import channel


def deliver(**later):
    return deliver_due(timezone.now() + timedelta(**later))


def queue(game, *subjects, name="fran"):
    for subject in subjects:
        remind(game.member(name), subject, subject, [])


def fates():
    return list(Notice.objects.order_by("pk").values_list("fate", flat=True))


def test_notices_survive_a_webhook_that_is_down_for_a_while_and_keep_their_order(seated, hook):
    channel("fran", hook.url)
    titles = [seated.adjust(power, status=1).entries[0].title for power in ("spain", "russia", "turkey")]

    assert [deliver(), deliver(minutes=1)] == [0, 0]
    assert Notice.objects.last().cause == "The receiver did not answer."
    hook.up().answers.append((503, {}))

    assert [deliver(minutes=10), deliver(hours=1), deliver(hours=2)] == [0, 3, 0]
    assert hook.subjects == titles
    assert fates() == ["sent"] * 3


def test_a_notice_survives_a_mail_server_that_is_down_for_a_while(seated, smtp):
    channel("fran", "fran@example.org", "mail", private=True)
    seated.do("note", by="fran", power="france", text="March on Wien, café later", private=True)

    assert deliver() == 0
    smtp.up().answer = "451 Try later"

    assert deliver(minutes=1) == 0
    smtp.answer = None
    assert [deliver(minutes=10), deliver(hours=1)] == [1, 0]
    ((recipients, mail),) = smtp.got
    assert recipients == ["fran@example.org"]
    assert "March on Wien, café later" in mail.get_content()


def test_words_cannot_add_a_header_to_a_mail(seated, smtp):
    channel("fran", "fran@example.org", "mail")
    queue(seated, "Hello\r\nBcc: zed@example.org")
    smtp.up()

    deliver()

    ((recipients, mail),) = smtp.got
    assert (recipients, mail["Bcc"]) == (["fran@example.org"], None)
    assert mail["Subject"] == "Tuesday: Hello Bcc: zed@example.org"


def test_a_mailbox_that_does_not_exist_is_given_up_at_once(seated, smtp):
    channel("fran", "fran@example.org", "mail")
    queue(seated, "a")
    smtp.up().answer = "550 No such user"

    deliver()

    assert (fates(), Notice.objects.get().cause) == (["failed"], "The mail server refused this address (550).")


@pytest.mark.parametrize(("service", "field"), [("discord", "content"), ("slack", "text")])
def test_each_chat_service_gets_its_own_shape(seated, hook, service, field):
    channel("otto", hook.up().url, service)
    seated.do("note", by="fran", power="france", text="Wake up @everyone")

    deliver()

    assert "Wake up @\u200beveryone" in hook.got[0][field]


def test_a_429_holds_the_channel_for_as_long_as_it_asks(seated, hook):
    channel("fran", hook.up().url)
    queue(seated, "a", "b")
    hook.answers.append((429, {"Retry-After": "1800"}))

    assert [deliver(), deliver(minutes=28), len(hook.requests), deliver(minutes=32)] == [0, 0, 1, 2]


def test_pauses_double_up_to_an_hour():
    assert [pause_after(tries).total_seconds() for tries in (1, 2, 3, 7, 8, 500)] == [30, 60, 120, 1920, 3600, 3600]


def test_after_two_days_it_is_given_up_and_can_be_retried_by_hand(seated, hook):
    channel("fran", hook.url)
    queue(seated, "a")

    deliver(hours=47)
    assert fates() == ["waiting"]
    deliver(hours=49)
    assert Notice.objects.get(fate="failed").cause == "The receiver did not answer. Given up after 2 days."
    hook.up()
    retry(account("fran"), Notice.objects.get().pk)

    assert (deliver(), hook.subjects) == (1, ["a"])


@pytest.mark.parametrize("status", [307, 400, 404])
def test_a_refusal_is_final_and_no_redirect_is_followed(seated, hook, status):
    channel("fran", f"{hook.up().url}/first")
    queue(seated, "a", "b")
    hook.answers.append((status, {"Location": f"{hook.url}/elsewhere"}))

    deliver()

    assert fates() == ["failed", "sent"]
    assert {path for _, path in hook.requests} == {"/first"}


def test_the_guard_stands_before_every_try(seated, hook, settings):
    channel("fran", hook.up().url)
    queue(seated, "a")
    settings.ALLOW_PRIVATE_WEBHOOKS = False

    deliver()

    assert (fates(), hook.requests) == (["failed"], [])


def test_a_receiver_that_hangs_holds_up_nobody_else(seated, hook):
    channel("fran", f"{hook.up().url}/slow")
    channel("otto", f"{hook.url}/release")
    queue(seated, "slow")
    queue(seated, "quick", name="otto")

    deliver()

    assert hook.subjects == ["quick", "slow"]


def test_a_receiver_that_dribbles_is_cut_off(hook, monkeypatch):
    monkeypatch.setattr(webhook, "SECONDS_TO_ANSWER", 0.3)

    with pytest.raises(Undelivered, match="did not answer"):
        webhook.post(f"{hook.up().url}/dribble", {})


def test_a_killed_workers_notice_is_taken_up_when_his_lease_ends(seated, hook):
    channel("fran", hook.up().url)
    queue(seated, "a", "b")
    his, rivals = Notice.objects.last(), Notice.objects.last()

    assert [claim(his, timezone.now()), claim(rivals, timezone.now())] == [True, False]
    assert [deliver(), deliver(minutes=4)] == [0, 2]
    assert hook.subjects == ["a", "b"]


@pytest.mark.django_db(transaction=True)
def test_several_workers_send_each_notice_once_and_in_order(hook):
    game = Game.start(account("gm")).seat(france="fran")
    channel("fran", hook.up().url)
    subjects = [str(number) for number in range(12)]
    queue(game, *subjects)
    together = threading.Barrier(3)

    def work(_):
        together.wait()
        try:
            return deliver()
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as workers:
        assert sum(workers.map(work, range(3))) == 12
    assert hook.subjects == subjects


@pytest.mark.parametrize("change", ["seat lost", "seat swapped", "made shared", "unfollowed"])
def test_a_waiting_notice_is_withheld_from_someone_who_may_no_longer_have_it(seated, hook, change):
    channel("fran", hook.up().url, level="reminders", private=True)
    queue(seated, "a")

    if change == "made shared":
        Channel.objects.update(private=False)
    elif change == "unfollowed":
        Channel.objects.update(every_campaign=False)
    else:
        seated.seat(france="otto", **({"spain": "fran"} if change == "seat swapped" else {}))

    assert (deliver(), fates(), hook.requests) == (0, ["withheld"], [])


def test_old_notices_are_pruned(seated, hook):
    channel("fran", hook.up().url)
    queue(seated, "a")

    deliver(days=29)
    assert fates() == ["sent"]
    deliver(days=31)
    assert fates() == []
