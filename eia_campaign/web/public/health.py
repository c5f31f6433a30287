"""The address at which a monitor asks whether the site works."""

from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from eia_campaign.schedule.models import Pulse

NO_SWEEP = "No sweep has run in the last five minutes, so no deadline falls and no notice goes out."


@login_not_required
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """Says whether the database answers and the sweep runs.

    A missed sweep still answers 200: the pages work, and restarting this process would not bring Celery back.
    """
    try:
        sweep_is_missed = Pulse.is_missed()
    except DatabaseError:
        return JsonResponse({"status": "the database does not answer"}, status=503)
    if sweep_is_missed:
        return JsonResponse({"status": "ok", "sweep_runs": False, "warning": NO_SWEEP})
    return JsonResponse({"status": "ok", "sweep_runs": True})
