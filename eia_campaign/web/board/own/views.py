"""The page on which the game master uploads and pins the picture, and its tiles."""

from django.http import Http404, HttpResponse
from django.urls import path
from django.utils.cache import patch_cache_control

from eia_campaign.accounts.access import Member
from eia_campaign.accounts.requests import SignedInRequest
from eia_campaign.engine.refusals import NotFound
from eia_campaign.ledger.models import BoardTile
from eia_campaign.web.shared.page import Page, campaign_page

YEAR = 365 * 24 * 3600


@campaign_page
def own_board(page: Page) -> HttpResponse:
    page.require_game_master()
    return page.render("campaign.html", {})


def tile(request: SignedInRequest, campaign_id: int, id: str, level: int, column: int, row: int) -> HttpResponse:
    try:
        campaign = Member.of(request.user, campaign_id).campaign
    except NotFound:
        raise Http404 from None
    tiles = BoardTile.objects.filter(board=id, board__campaign=campaign, board__in_use=True)
    found = tiles.filter(level=level, column=column, row=row).first()
    if not found:
        raise Http404
    response = HttpResponse(bytes(found.content), content_type="image/jpeg")
    patch_cache_control(response, private=True, max_age=YEAR, immutable=True)
    return response


urlpatterns = [
    path("own-board/", own_board, name="own_board"),
    path("own-board/tiles/<slug:id>/<int:level>/<int:column>/<int:row>.jpg", tile, name="own_board_tile"),
]
