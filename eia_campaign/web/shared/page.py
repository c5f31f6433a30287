"""What every page of a campaign starts from: who is looking, and the position as he may see it."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, wraps
from typing import Any, Concatenate

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.http import url_has_allowed_host_and_scheme

from eia_campaign.accounts.access import Member
from eia_campaign.accounts.requests import SignedInRequest
from eia_campaign.engine.commands import Command
from eia_campaign.engine.refusals import NotFound, NotYours
from eia_campaign.ledger.commands.base import available
from eia_campaign.ledger.models import IS_ARCHIVED
from eia_campaign.ledger.reader import Reader
from eia_campaign.letters.unread import stirs_of
from eia_campaign.rules.empires.position import Position
from eia_campaign.schedule.models import Schedule
from eia_campaign.web.shared.board import Board
from variants.compiling.estimates import uses_estimates

# The names of the routes that show a form, and of all that lead to a change.
FORMS = ("act", "box", "orders", "adopt", "take_in", "plan", "end_turn", "turn", "offer_deal")
WRITING = (*FORMS, "actions", "invite")
EVEN_IF_CLOSED = ("archive", "delete")
REFUSE_FOR_THEMSELVES = ("thread", "write_letter")  # so that they can hand back what was typed


def whole_number(sent: object, digits: int = 9) -> int | None:
    """Reads a number from a request. It answers None for anything but up to so many digits."""
    return int(sent) if isinstance(sent, str) and sent.isdecimal() and len(sent) <= digits else None


def local_address(request: HttpRequest) -> str:
    """Answers the page that the request wants to return to, if that is one of this site's."""
    wanted = request.POST.get("next") or request.GET.get("next", "")
    return wanted if wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None) else ""


def position_of(reader: Reader) -> Position:
    position = reader.game.position(reader.state)
    if not isinstance(position, Position):
        raise NotFound("That is only for campaigns of Empires in Arms.")
    return position


def as_seat(member: Member, power: str) -> Reader:
    """Answers a reader who sees what that seat does, and never more than this member."""
    if not member.viewer.acts_for(power):
        raise NotFound("That page is its player's and the game master's.")
    viewer = member.viewer.over_the_shoulder_of(power)
    return member if viewer == member.viewer else Reader(member.campaign, viewer)


def offered(member: Member, position: Position | None, names: Iterable[str]) -> list[str]:
    """Keeps the commands that are in force, that this member may give, and that the group has a use for."""
    commands = {} if member.campaign.is_closed else available(member.campaign)
    return [name for name in names if name in commands and _offers(member, position, commands[name])]


def _offers(member: Member, position: Position | None, command: type[Command]) -> bool:
    if not (member.viewer.is_game_master or command.for_players):
        return False
    if not position:  # the record of another game
        return True
    if command.kind == "money" and not position.keeps_money:
        return False
    return not (position.is_too_late_for(command) or command.is_spent(position))


class Page:
    """One member's request for a page of a campaign. Templates know it as `page`."""

    def __init__(self, request: SignedInRequest, campaign_id: int) -> None:
        self.request = request
        self.member = Member.of(request.user, campaign_id)
        self.campaign = self.member.campaign
        self.viewer = self.member.viewer
        # For the pulse. It is read before the page's letters are, so that one that comes meanwhile is not missed.
        self.letter_stirs = stirs_of(self.member) if self.pulse else 0

    @cached_property
    def position(self) -> Position:
        return position_of(self.member)

    @cached_property
    def any_position(self) -> object:
        """Answers the position of whichever game this is, for that game's commands to read."""
        return self.member.game.position(self.member.state)

    @cached_property
    def board(self) -> Board:
        return Board(self.position, self.member.holders, self.viewer)

    @cached_property
    def schedule(self) -> Schedule:
        return Schedule.of(self.campaign)

    def offered(self, names: Iterable[str]) -> list[str]:
        return offered(self.member, None if self.campaign.is_companion else self.position, names)

    @property
    def shows_clock(self) -> bool:
        """Tells whether to link to the clock's page. The game master needs it even to set a clock."""
        return self.viewer.is_game_master or self.schedule.running

    @property
    def own_powers(self) -> dict[str, str]:
        return {key: name for key, name in self.member.game.power_names.items() if key in self.viewer.powers}

    @cached_property
    def seat_in_hand(self) -> str:
        """Names the seat that the bar leads to, if he has any. Of several, it is the one whose page he opened last."""
        own = list(self.own_powers)
        if len(own) < 2:
            return own[0] if own else ""
        session = self.request.session
        key = f"seat-in-hand/{self.campaign.pk}"
        route = self.request.resolver_match
        opened = route.kwargs.get("power") if route else None
        if opened not in own:
            return session[key] if session.get(key) in own else own[0]
        if session.get(key) != opened and "X-Refresh" not in self.request.headers:
            session[key] = opened
        return str(opened)

    @property
    def home(self) -> str:
        if self.viewer.is_game_master or self.campaign.is_companion:
            return self.campaign.get_absolute_url()
        return self.url("players:power", self.seat_in_hand)

    @property
    def way_back(self) -> str:
        """Answers the address that a form returns to."""
        return local_address(self.request) or self.home

    @property
    def offers_estimates(self) -> bool:
        lacks_them = self.position.keeps_money and not uses_estimates(self.position.rulebook)
        return lacks_them and bool(self.offered(["estimates.adopt"]))

    @property
    def pulse(self) -> str:
        """Names the route that tells this page to refresh. A command's form and the answer to a post have none."""
        route = self.request.resolver_match
        if self.request.method == "GET" and route and route.url_name not in (*FORMS, *EVEN_IF_CLOSED):
            return "players:pulse"
        return ""

    def url(self, name: str, *args: object) -> str:
        return reverse(name, args=[self.campaign.pk, *args])

    def require_game_master(self) -> None:
        if not self.viewer.is_game_master:
            raise NotYours("This page is the game master's.")

    def refuse_writing_if_read_only(self) -> None:
        route = self.request.resolver_match
        writes = self.request.method == "POST" or (route and route.url_name in WRITING)
        if not writes or (route and route.url_name in (*EVEN_IF_CLOSED, *REFUSE_FOR_THEMSELVES)):
            return
        if self.campaign.read_only:
            raise NotYours("This is a read-only copy. It can be read and checked, but not played on.")
        if self.campaign.archived:
            raise NotYours(IS_ARCHIVED)

    def render(self, template: str, context: Mapping[str, object], *, status: int = 200) -> HttpResponse:
        shared: dict[str, object] = {"page": self, "campaign": self.campaign, "pulse": self.pulse}
        shared["board"] = None if self.campaign.is_companion else self.board
        return render(self.request, template, {**shared, **context}, status=status)


PageView = Callable[Concatenate[Page, ...], HttpResponse]


def refused(request: HttpRequest, refusal: NotFound | NotYours) -> HttpResponse:
    status = 404 if isinstance(refusal, NotFound) else 403
    return render(request, f"{status}.html", {"message": refusal.message}, status=status)


def campaign_page(view: PageView) -> Callable[..., HttpResponse]:
    """Wraps a view of Empires in Arms. The record of another game leads to its own page instead."""

    @wraps(view)
    def wrapper(page: Page, /, **arguments: Any) -> HttpResponse:
        return redirect(page.campaign) if page.campaign.is_companion else view(page, **arguments)

    return record_page(wrapper)


def record_page(view: PageView) -> Callable[..., HttpResponse]:
    """Wraps a view that any game has. The view is given a `Page`, and a refusal is shown as a 403 or a 404."""

    @wraps(view)
    def wrapper(request: SignedInRequest, campaign_id: int, **arguments: Any) -> HttpResponse:
        try:
            page = Page(request, campaign_id)
            if "power" in arguments and arguments["power"] not in page.member.game.power_names:
                raise Http404
            page.refuse_writing_if_read_only()
            response = view(page, **arguments)
        except (NotFound, NotYours) as refusal:
            response = refused(request, refusal)
        add_never_cache_headers(response)  # secrets must not outlive a sign-out on a shared laptop
        return response

    return wrapper
