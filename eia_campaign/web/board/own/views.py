"""The page on which the game master uploads and pins the picture, and the tiles that members fetch."""

import math

from django.contrib import messages
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import path
from django.views.decorators.http import require_POST, require_safe

from eia_campaign.accounts.requests import SignedInRequest
from eia_campaign.engine.refusals import Impossible, Malformed, NotFound, TooLarge
from eia_campaign.hosting.uploads import takes_files
from eia_campaign.web.board.own import keeping, pinning
from eia_campaign.web.board.own.forms import PictureForm, PinForm, UnpinForm
from eia_campaign.web.board.own.ground import board_of
from eia_campaign.web.board.own.pyramid import tiles_of
from eia_campaign.web.board.own.scan import LARGEST_FILE
from eia_campaign.web.board.own.survey import survey_of
from eia_campaign.web.shared.page import Page, campaign_page

SUSPICIOUS_MOVE = 0.1  # of the picture's longer side


def _show(
    page: Page, picture_form: PictureForm, typed: dict[str, str] | None = None, status: int = 200
) -> HttpResponse:
    context: dict[str, object] = {"picture_form": picture_form, "pulse": ""}  # a refresh would undo the script's work
    if board := board_of(page.campaign):
        survey = survey_of(board, page.position.places)
        context["survey"] = survey
        context["pin_form"] = PinForm(survey, initial=typed)
        context["for_script"] = {"survey": survey.model_dump(), "tiles": tiles_of(board, pixels_to_a_unit=1)}
    return page.render("board/own/page.html", context, status=status)


@takes_files(LARGEST_FILE)
@campaign_page
def own_board(page: Page) -> HttpResponse:
    page.require_game_master()
    if page.request.method != "POST":
        return _show(page, PictureForm())
    form = PictureForm(page.request.POST, page.request.FILES)
    if form.is_valid():
        try:
            board = keeping.upload(page.member, form.cleaned_data["picture"])
        except (Malformed, TooLarge, Impossible) as refusal:
            form.add_error("picture", refusal.message)
        else:
            kept = " It has the shape of the last one, so the pins are kept. Check them." if board.pins else ""
            messages.success(page.request, f"The picture is uploaded.{kept}")
            return redirect(page.url("players:own_board"))
    return _show(page, form, status=400)


@require_POST
@campaign_page
def pins(page: Page) -> HttpResponse:
    """Sets or takes out one pin. The page's script asks for JSON, and a plain form gets a page."""
    page.require_game_master()
    places = page.position.places
    survey = survey_of(keeping.required_board(page.campaign), places)
    sent = page.request.POST.dict()
    form = UnpinForm(survey, sent) if "unpin" in sent else PinForm(survey, sent)
    said = ""
    if form.is_valid():
        try:
            said = _carry_out(page, form)
        except (Malformed, Impossible, NotFound) as refusal:
            form.add_error(None, refusal.message)
    faults = " ".join(str(fault) for field in form.errors.values() for fault in field)
    if not page.request.accepts("text/html"):
        if faults:
            return JsonResponse({"said": faults}, status=400)
        survey = survey_of(keeping.required_board(page.campaign), places)
        return JsonResponse({"said": said, "survey": survey.model_dump()})
    if faults:
        messages.error(page.request, faults)
        return _show(page, PictureForm(), sent, status=400)
    messages.success(page.request, said)
    return redirect(page.url("players:own_board"))


def _carry_out(page: Page, form: UnpinForm) -> str:
    """Answers what to tell the game master."""
    place = next(place for place in form.survey.places if place.id == form.cleaned_data["place"])
    if not isinstance(form, PinForm):
        pinning.unpin(page.member, place.id)
        return f"{place.name} is unpinned."
    mark = pinning.Mark(place=place.id, x=form.cleaned_data["x"], y=form.cleaned_data["y"])
    pinning.pin(page.member, [mark])
    moved = 0 if place.x is None or place.y is None else math.dist((place.x, place.y), (mark.x, mark.y))
    if moved > SUSPICIOUS_MOVE * max(form.survey.width, form.survey.height):
        return f"{place.name} is pinned, a long way from where it stood. Check that it is the right place."
    return f"{place.name} is pinned."


@require_POST
@campaign_page
def unpin_all(page: Page) -> HttpResponse:
    pinning.pin(page.member, [], afresh=True)
    messages.success(page.request, "All the pins are taken out. The counters stand on our map until you pin again.")
    return redirect(page.url("players:own_board"))


@require_POST
@campaign_page
def remove(page: Page) -> HttpResponse:
    keeping.remove(page.member)
    messages.success(page.request, "The picture is removed. The counters stand on our map again.")
    return redirect(page.url("players:own_board"))


@require_safe
def tile(request: SignedInRequest, campaign_id: int, id: str, level: int, column: int, row: int) -> HttpResponse:
    try:
        return keeping.served_tile(request.user, campaign_id, id, level, column, row)
    except NotFound:
        raise Http404 from None


urlpatterns = [
    path("own-board/", own_board, name="own_board"),
    path("own-board/pins/", pins, name="own_board_pins"),
    path("own-board/unpin-all/", unpin_all, name="unpin_own_board"),
    path("own-board/remove/", remove, name="remove_own_board"),
    path("own-board/tiles/<slug:id>/<int:level>/<int:column>/<int:row>.jpg", tile, name="own_board_tile"),
]
