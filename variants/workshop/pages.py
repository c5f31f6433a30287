"""What the workshop's views share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from eia_campaign.engine.refusals import NotFound, Refusal
from variants.models import Layer

View = Callable[..., HttpResponse]


def hold(layer_id: int) -> None:
    """Locks a layer until the transaction ends, so that no edit slips in between a draft's check and its freezing."""
    list(Layer.objects.select_for_update().filter(pk=layer_id).values("pk"))


def workshop_page(view: View) -> View:
    """Makes a view's change whole or not at all, and shows a refusal on the page that asked for it."""

    @wraps(view)
    def page(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            if request.method != "POST":
                return view(request, **arguments)
            with transaction.atomic():
                hold(arguments.get("layer_id", 0))
                return view(request, **arguments)
        except NotFound as refusal:
            raise Http404(refusal.message) from None
        except Refusal as refusal:
            if request.method != "POST":
                raise
            messages.error(request, refusal.message)
            return redirect(request.get_full_path())

    return page
