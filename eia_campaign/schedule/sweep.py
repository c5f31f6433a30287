"""The timed work. `eia serve` and Celery run the same functions, and any number may run at once."""

import logging
import threading
import time
from collections.abc import Callable
from datetime import timedelta

from django.db import close_old_connections
from django.utils import timezone

from eia_campaign.hosting.backups.taking import back_up_daily
from eia_campaign.hosting.models import SentForm
from eia_campaign.ledger.attachments.keeping import overdue_files, sweep_files
from eia_campaign.ledger.models import OwnBoard
from eia_campaign.schedule import BACKUP_CHECK_EVERY, SWEEP_EVERY
from eia_campaign.schedule.drafts import files_left_early
from eia_campaign.schedule.firing import look_at
from eia_campaign.schedule.models import Deadline, Pulse
from eia_campaign.schedule.notices.delivery import deliver_due
from eia_campaign.schedule.notices.letters import announce_letters

logger = logging.getLogger(__name__)

MOST_AT_ONCE = 500
AFTER_A_FAULT = timedelta(minutes=5)


def fire_deadlines() -> None:
    now = timezone.now()
    Pulse.note(now)
    SentForm.prune(now)
    OwnBoard.prune(now)
    sweep_files(now, spared=files_left_early(overdue_files(now)))
    waiting = Deadline.objects.filter(look_at__lte=now).order_by("look_at", "due_at")
    for deadline_id, campaign_id in list(waiting.values_list("pk", "campaign")[:MOST_AT_ONCE]):
        try:
            look_at(deadline_id, campaign_id, timezone.now())
        except Exception:  # one campaign's fault must not stop the others' clocks
            logger.exception("The clock of campaign %s failed.", campaign_id)
            fault = "The site met a fault here and will try again. Its host can find the cause in the server's log."
            Deadline.objects.filter(pk=deadline_id).update(look_at=now + AFTER_A_FAULT, fault=fault)


def send_notices() -> None:
    announce_letters(timezone.now())
    deliver_due(timezone.now())


def sweep_in_the_background() -> None:
    """Starts each job in a thread of its own, so that a slow receiver delays no deadline."""
    for job, pause in ((fire_deadlines, SWEEP_EVERY), (send_notices, SWEEP_EVERY), (back_up_daily, BACKUP_CHECK_EVERY)):
        threading.Thread(target=_for_ever, args=[job, pause], name=job.__name__, daemon=True).start()


def _for_ever(job: Callable[[], None], pause: int) -> None:
    while True:
        try:
            close_old_connections()
            job()
        except Exception:
            logger.exception("The sweep failed in %s, and will run again.", job.__name__)
        time.sleep(pause)
