"""A form that is sent after its sender was signed out is carried through the sign-in, and offered to him again.

It travels in the pages and is never stored, since it may be a sealed choice.
"""

from collections.abc import Callable

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from eia_campaign.accounts.forms import SignInForm

CARRIED = "carried-"


def _posted_fields(request: HttpRequest) -> list[tuple[str, str]]:
    return [(name, value) for name, values in request.POST.lists() for value in values]


def carried(request: HttpRequest) -> list[tuple[str, str]]:
    """Lists the fields that the sign-in form has brought along, under their own names."""
    return [(name.removeprefix(CARRIED), value) for name, value in _posted_fields(request) if name.startswith(CARRIED)]


class SignInFirst(LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., HttpResponseBase]) -> HttpResponse:  # type: ignore[override]
        typed = [(name, value) for name, value in _posted_fields(request) if name != "csrfmiddlewaretoken"]
        if not typed or request.FILES or any("password" in name for name, _ in typed):
            return super().handle_no_permission(request, view_func)
        context = {"form": SignInForm(request), "next": request.get_full_path(), "carried": typed}
        response = render(request, "accounts/login.html", context, status=403)
        add_never_cache_headers(response)
        return response
