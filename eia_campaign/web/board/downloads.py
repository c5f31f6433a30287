"""The board as an SVG or a PNG file. Whoever asks, it holds only what the whole table knows, so it is safe to post."""

from collections.abc import Iterator
from typing import Literal

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.gzip import gzip_page

from eia_campaign.engine.audiences import Viewer
from eia_campaign.engine.refusals import Malformed, NotFound
from eia_campaign.ledger.reader import Reader
from eia_campaign.rules.base.geography.positions import positions_seen
from eia_campaign.rules.base.sea.state import SEA_BATTLES
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.positions import Stack
from eia_campaign.web.board.history import opening_seq
from eia_campaign.web.board.moment import Moment, moment_of, step_asked
from eia_campaign.web.board.sheet.drawing import Sheet, as_png, as_svg
from eia_campaign.web.board.sheet.window import Window
from eia_campaign.web.map.battles import Fight, being_fought, fought_in
from eia_campaign.web.map.files import PNG, SVG
from eia_campaign.web.map.picture import picture_of
from eia_campaign.web.shared.page import Page, campaign_page, position_of

Ending = Literal["svg", "png"]


def board_file(request: HttpRequest, member: Reader, ending: Ending, *, download: bool = False) -> HttpResponse:
    """Answers the file for a request's `month` or `after`, and its `box`."""
    position_of(member)  # another game has no board, whatever is asked
    window = Window.parse(request.GET["box"]) if "box" in request.GET else Window()
    # The step is one of the member's own, though the table may have seen nothing of it.
    seq = step_asked(member, request.GET)
    sheet = sheet_of(Reader(member.campaign, Viewer(open_topics=member.campaign.shared_topics)), seq, window)
    response = HttpResponse(as_png(sheet), PNG) if ending == "png" else HttpResponse(as_svg(sheet), SVG)
    step = f"-{seq}" if "after" in request.GET else ""
    name = f"{slugify(sheet.picture.title) or 'campaign'}-board-{sheet.picture.month}{step}.{ending}"
    response["Content-Disposition"] = content_disposition_header(download, name) or ""
    return response


def sheet_of(table: Reader, seq: int | None, window: Window) -> Sheet:
    moment = moment_of(table, seq)
    position = moment.position
    stacks = list(positions_seen(position).values())
    when = _when(table, moment) if seq else "as it stands"
    return Sheet(
        picture=picture_of(position, table.campaign.name, position.month, when, _fights(table, moment)),
        window=window,
        stacks=tuple((stack, position.places.find(stack.at)) for stack in stacks),
        arrows=tuple(moment.arrows),
        names=tuple(sorted(set(_names(position, stacks)))),
    )


def _names(position: Position, stacks: list[Stack]) -> Iterator[tuple[str, str]]:
    for stack in stacks:
        yield stack.power, position.name(stack.power)
        yield from ((each.minor, position.name(each.minor)) for each in stack.counters if each.minor)
        yield from ((leader, position.leader(leader).name) for leader in stack.leaders)


def _when(table: Reader, moment: Moment) -> str:
    if moment.seq == opening_seq(table, moment.position.month.index):
        return "as the month opened"
    return f"after entry {moment.seq}. {table.entry(moment.seq).title}"


def _fights(table: Reader, moment: Moment) -> list[Fight]:
    """Lists the month's battles so far, and those being fought."""
    position = moment.position
    at_sea = position.state.rows(SEA_BATTLES).items()
    return [
        *fought_in(table, position.month.index, until=moment.seq),
        *being_fought(position),
        *(Fight(key, battle.place, f"A battle is being fought at {battle.place}") for key, battle in at_sea),
    ]


def _download(page: Page, ending: Ending) -> HttpResponse:
    try:
        return board_file(page.request, page.member, ending, download=True)
    except Malformed as refusal:
        raise NotFound(refusal.message) from None


@gzip_page  # the file holds no secret, so compressing it gives nothing away
@campaign_page
def svg_file(page: Page) -> HttpResponse:
    return _download(page, "svg")


@campaign_page
def png_file(page: Page) -> HttpResponse:
    return _download(page, "png")


urlpatterns = [
    path("board/download.svg", svg_file, name="board_svg"),
    path("board/download.png", png_file, name="board_png"),
]
