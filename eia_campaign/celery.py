"""The Celery application, for a site that sets REDIS_URL: `celery -A eia_campaign.celery worker`."""

import os

from celery import Celery

from eia_campaign.schedule import BACKUP_CHECK_EVERY, SWEEP_EVERY

SECONDS_BETWEEN_RUNS = {"eia.deadlines": SWEEP_EVERY, "eia.notices": SWEEP_EVERY, "eia.backup": BACKUP_CHECK_EVERY}

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "eia_campaign.settings")

app = Celery("eia_campaign")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.update(
    # Deadlines are rows, so a task that is lost costs nothing: the next one finds the same rows.
    beat_schedule={
        task: {"task": task, "schedule": pause, "options": {"expires": pause * 6}}
        for task, pause in SECONDS_BETWEEN_RUNS.items()
    },
    beat_scheduler="celery.beat:Scheduler",  # keeps no file
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    task_ignore_result=True,
    worker_prefetch_multiplier=1,
)
app.autodiscover_tasks()
