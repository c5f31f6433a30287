"""The Celery application, for a site that sets REDIS_URL: `celery -A eia_campaign.celery worker`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "eia_campaign.settings")

app = Celery("eia_campaign")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
