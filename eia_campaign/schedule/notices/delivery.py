"""Sends what is due. Any number of workers may do so at once."""

import time
from collections.abc import Collection
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from datetime import datetime, timedelta

from django.db.models import Min

from eia_campaign.schedule.notices.failures import Undelivered
from eia_campaign.schedule.notices.models import Fate, Notice
from eia_campaign.schedule.notices.sending import prepare
from eia_campaign.schedule.notices.sight import reason_to_withhold

AT_ONCE = 8
SECONDS_TO_START = 10  # after which a call only finishes what it has begun
LEASE = timedelta(minutes=3)
FIRST_PAUSE = timedelta(seconds=30)
LONGEST_PAUSE = timedelta(hours=1)
PATIENCE = timedelta(days=2)
KEPT = timedelta(days=30)


def deliver_due(now: datetime) -> int:
    """Sends the notices that are due, and answers how many arrived.

    Other threads do the waiting, and only the caller's touches the database.
    """
    started = time.monotonic()
    sent = 0
    in_flight: dict[Future[Undelivered | None], Notice] = {}

    def clock() -> datetime:
        return now + timedelta(seconds=time.monotonic() - started)

    with ThreadPoolExecutor(AT_ONCE) as threads:
        while True:
            in_time = time.monotonic() - started < SECONDS_TO_START
            waiting = _next_in_line(clock(), in_flight.values()) if in_time else []
            for notice in waiting:
                if not claim(notice, clock()):
                    continue
                if reason := reason_to_withhold(notice):
                    _record(notice, fate=Fate.WITHHELD, cause=reason)
                else:
                    in_flight[threads.submit(prepare(notice))] = notice
            if not (waiting or in_flight):
                break
            for done in wait(in_flight, timeout=1, return_when=FIRST_COMPLETED).done:
                failure = done.result()
                settle(in_flight.pop(done), failure, clock())
                if failure is None:
                    sent += 1
    _prune(now)
    return sent


def claim(notice: Notice, now: datetime) -> bool:
    """Takes a notice for this worker, unless another was quicker.

    If the worker dies, the notice falls due again as its lease ends.
    """
    unclaimed = Notice.objects.filter(pk=notice.pk, fate=Fate.WAITING, tries=notice.tries, due__lte=now)
    if not unclaimed.update(tries=notice.tries + 1, due=now + LEASE, cause=""):
        return False
    notice.tries += 1
    return True


def settle(notice: Notice, failure: Undelivered | None, now: datetime) -> None:
    """Records how a try went: the notice is sent, has failed for good, or is due again after a pause."""
    if failure is None:
        # Whoever holds the lease by now, it has arrived.
        Notice.objects.filter(pk=notice.pk).update(fate=Fate.SENT, cause="")
    elif failure.final or notice.campaign_id is None:
        _record(notice, fate=Fate.FAILED, cause=failure.cause)
    elif now - notice.queued >= PATIENCE:
        _record(notice, fate=Fate.FAILED, cause=f"{failure.cause} Given up after {PATIENCE.days} days.")
    else:
        _record(notice, cause=failure.cause, due=now + max(failure.wait, pause_after(notice.tries)))


def pause_after(tries: int) -> timedelta:
    """Answers the pause before the next try, which doubles with each up to a limit."""
    doublings = min(tries - 1, 10)
    return min(FIRST_PAUSE * (1 << doublings), LONGEST_PAUSE)


def _next_in_line(now: datetime, in_flight: Collection[Notice]) -> list[Notice]:
    """Lists the oldest waiting notice of each channel, which keeps the rest in order. Failing receivers come last."""
    oldest = Notice.objects.filter(fate=Fate.WAITING).values("channel").annotate(first=Min("pk")).values("first")
    busy_channels = [notice.channel_id for notice in in_flight]
    due = Notice.objects.filter(pk__in=oldest, due__lte=now).exclude(channel__in=busy_channels)
    due = due.select_related("channel__account", "campaign").defer("campaign__state")
    return list(due.order_by("tries", "pk")[: AT_ONCE - len(in_flight)])


def _record(notice: Notice, **outcome: object) -> None:
    """Updates a notice, unless another worker has claimed it since."""
    Notice.objects.filter(pk=notice.pk, fate=Fate.WAITING, tries=notice.tries).update(**outcome)


def _prune(now: datetime) -> None:
    old = Notice.objects.filter(queued__lt=now - KEPT).exclude(fate=Fate.WAITING)
    if old.exists():  # on SQLite even an empty delete would take the write lock
        old.delete()
