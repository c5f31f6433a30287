"""The board's page, its large screen, and what their script fetches."""

from functools import cached_property

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.views.decorators.gzip import gzip_page

from eia_campaign.engine.audiences import Viewer
from eia_campaign.engine.month import Month
from eia_campaign.ledger.reader import Reader
from eia_campaign.web.board.ground import Ground, OurMap
from eia_campaign.web.board.own.ground import OwnGround, own_ground
from eia_campaign.web.board.scene import Drawn, Scene, powers_drawn, site_drawn, towns_drawn
from eia_campaign.web.board.stepping import shown_for
from eia_campaign.web.map import lettering, svg
from eia_campaign.web.map.picture import picture_of
from eia_campaign.web.shared.page import Page, campaign_page


def ground_asked(page: Page) -> Ground:
    """Answers the group's own board if it has one, unless the request asks for our map."""
    if page.request.GET.get("ground") == "ours":
        return OurMap()
    return own_ground(page.campaign) or OurMap()


class BoardVisit:
    """One request for the board. The large screen holds no seat, whoever has signed in on it."""

    def __init__(self, page: Page, *, on_screen: bool = False) -> None:
        self.page = page
        self.on_screen = on_screen or "screen" in page.request.GET
        the_table = Viewer(open_topics=page.campaign.shared_topics)
        reader = Reader(page.campaign, the_table) if self.on_screen else page.member
        self.shown = shown_for(reader, page.request.GET)
        self.position = self.shown.moment.position

    @cached_property
    def ground(self) -> Ground:
        return ground_asked(self.page)

    def scene(self) -> Drawn:
        tiles = self.ground.tiles if isinstance(self.ground, OwnGround) else None
        return Scene(self.shown, self.ground).drawn() | {"ground": tiles and f"{tiles['url']} {tiles['width']}"}

    def plate(self) -> dict[str, object]:
        position = self.position
        picture = picture_of(position, "", position.month, "")
        near_names = lettering.names(position.gazetteer, "near", with_towns=False)  # the script labels the towns
        return {"layers": svg.layers_of(picture), "near_names": SafeString(near_names.svg)}

    def opening(self) -> Drawn:
        """Answers all that the script starts from."""
        page = self.page
        ground = self.ground
        at = self.position.places.find(page.request.GET.get("at", "")[:100])
        return {
            "size": ground.size,
            "tiles": ground.tiles if isinstance(ground, OwnGround) else None,
            "powers": powers_drawn(self.position),
            "own": [] if self.on_screen else list(page.own_powers),
            "towns": towns_drawn(ground, self.position),
            "at": site_drawn(ground, self.position, at) if at else None,
            "scene": self.scene(),
        }

    def context(self) -> dict[str, object]:
        on_own_board = isinstance(self.ground, OwnGround)
        plate = {} if on_own_board else self.plate()
        return {"opening": self.opening(), "on_own_board": on_own_board, **plate}


def _whole_page(page: Page, template: str, *, on_screen: bool = False) -> HttpResponse:
    context: dict[str, object] = {"months": [Month(period) for period in reversed(page.member.periods())]}
    if "X-Refresh" not in page.request.headers:  # after a refresh, the script fetches its own news
        context |= BoardVisit(page, on_screen=on_screen).context()
    return page.render(template, context)


# Nothing that a request sends comes back in these, so compressing them gives no secret away.
@gzip_page
@campaign_page
def board(page: Page) -> HttpResponse:
    return _whole_page(page, "board/page.html")


@gzip_page
@campaign_page
def screen(page: Page) -> HttpResponse:
    return _whole_page(page, "board/screen.html", on_screen=True)


@gzip_page
@campaign_page
def scene(page: Page) -> HttpResponse:
    return JsonResponse(BoardVisit(page).scene())


@gzip_page
@campaign_page
def plate(page: Page) -> HttpResponse:
    return render(page.request, "board/plate.html", BoardVisit(page).plate())
