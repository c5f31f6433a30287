"""What beat sends the workers, on a site that sets REDIS_URL."""

from celery import shared_task

from eia_campaign.hosting.backups import taking
from eia_campaign.schedule import sweep

fire_deadlines = shared_task(name="eia.deadlines")(sweep.fire_deadlines)
send_notices = shared_task(name="eia.notices")(sweep.send_notices)
back_up_daily = shared_task(name="eia.backup")(taking.back_up_daily)
