"""Refuses at once what is far larger or faster than any real use."""

import time
from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from eia_campaign.hosting.uploads import MEGABYTE, allowance_at

Handler = Callable[[HttpRequest], HttpResponse]
COUNTED_UNDER = "eia.counted_under"
FORM_WRAPPING = 64 * 1024  # room for the boundaries and the other fields around a file of the largest size


def limit_requests(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if "\x00" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return _refuse(request, 400, "malformed", "The address holds a control character.")
        if request.method in ("GET", "HEAD", "OPTIONS"):
            return get_response(request)
        length = request.META.get("CONTENT_LENGTH") or "0"
        if length.isdecimal() and int(length) > settings.MAX_REQUEST_SIZE:
            upload = allowance_at(request.path_info)
            if not upload:
                return _refuse(request, 413, "too_large", "A request can be at most 1 MB.")
            if int(length) > upload.size * upload.copies + FORM_WRAPPING:
                return _refuse(request, 413, "too_large", f"A file can be at most {upload.size / MEGABYTE:g} MB.")
        if _writes_this_minute(request) > settings.MAX_WRITES_A_MINUTE:
            message = f"One address can send at most {settings.MAX_WRITES_A_MINUTE:,} changes a minute."
            response = _refuse(request, 429, "too_many", message)
            response["Retry-After"] = 60
            return response
        return get_response(request)

    return middleware


def _writes_this_minute(request: HttpRequest) -> int:
    key = f"writes:{request.META.get('REMOTE_ADDR')}:{int(time.time() // 60)}"
    request.META[COUNTED_UNDER] = key
    cache.add(key, 0, timeout=120)
    return cache.incr(key)


def leave_uncounted(request: HttpRequest) -> None:
    """Takes a secret write off its address's count, which others share. It must have a limit of its own."""
    with suppress(ValueError):  # the count has expired
        cache.decr(request.META[COUNTED_UNDER])


def _refuse(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": code, "message": message}, status=status)
    return render(request, "400.html", {"message": message}, status=status)
