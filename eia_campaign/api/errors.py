"""Every error has one shape: {code, message, rule?, field?}."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.defaults import page_not_found
from pydantic import BaseModel
from rest_framework.response import Response
from rest_framework.views import exception_handler

from eia_campaign.accounts.access import Outsider
from eia_campaign.engine.refusals import FigureNeeded, Malformed, NotFound, NotYours, Refusal, Stale, TooLarge, TooMany

STATUS = {Malformed: 400, NotYours: 403, NotFound: 404, Outsider: 404, Stale: 409, TooLarge: 413, TooMany: 429}
THE_RULES_FORBID_IT = 422


class Error(BaseModel):
    code: str
    message: str
    rule: str | None = None
    field: str | None = None
    figure: str | None = None


def answer(exception: Exception, context: dict[str, Any]) -> Response | None:
    """Turns a refusal, or one of the framework's own errors, into a response of that shape."""
    if isinstance(exception, Refusal):
        error = Error(
            code=exception.code,
            message=exception.message,
            rule=exception.rule or None,
            field=exception.field or None,
            figure=exception.figure if isinstance(exception, FigureNeeded) else None,
        )
        return Response(error.model_dump(exclude_none=True), STATUS.get(type(exception), THE_RULES_FORBID_IT))
    response = exception_handler(exception, context)
    if response is not None:
        detail = response.data["detail"]
        response.data = {"code": detail.code, "message": str(detail)}
    return response


@login_not_required
def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": NotFound.code, "message": "There is no such route."}, status=404)
    return page_not_found(request, exception)


@login_not_required
@csrf_exempt
def no_slash(request: HttpRequest) -> HttpResponse:
    """Refuses an address without its last slash. After a redirect, many clients turn a POST into a GET unasked."""
    return JsonResponse(
        {"code": NotFound.code, "message": "There is no such route. Each ends with a slash."}, status=404
    )
