"""A power's home page, and its running totals."""

from dataclasses import dataclass
from decimal import Decimal

from django.http import Http404, HttpResponse

from eia_campaign.accounts.models import Seat
from eia_campaign.engine.changes import Change
from eia_campaign.engine.entries import LogEntry
from eia_campaign.engine.words import dollars, plain
from eia_campaign.ledger.reader import Reader
from eia_campaign.rules.base.calendar.months import POLITICAL
from eia_campaign.rules.base.economy.gifts import Give
from eia_campaign.rules.base.turns.progress import progress_of
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.envelopes import ENVELOPES, contents
from eia_campaign.rules.empires.tables import MONEY, STATUS, VICTORY_POINTS
from eia_campaign.rules.empires.track import Square
from eia_campaign.schedule.agenda import Agenda
from eia_campaign.schedule.drafts import Prepared, prepared_by
from eia_campaign.web.player.awaiting import tasks_of
from eia_campaign.web.player.news.digest import LATELY, Digest, digest_of
from eia_campaign.web.player.seat import seat_view
from eia_campaign.web.shared.board import Board, by_month
from eia_campaign.web.shared.page import Page, campaign_page
from eia_campaign.web.shared.politics import own_answers

# The rest is folded, so that the page is never more than two screens of a phone.
MOST_TASKS = 2
MOST_NEWS = 4
AT_ANY_TIME = ("gift", "roll", "note")
FREQUENT = ("war.declare", "alliance.offer", *AT_ANY_TIME)
IN_WAR = ("peace.offer", "peace.sue")
POLITICS = (*IN_WAR, "alliance.offer", "minor.free", "movement.combine")
TOTALS = {STATUS.name: "Political status", MONEY.name: "Treasury", VICTORY_POINTS.name: "Victory points"}


def _frequent(position: Position) -> tuple[str, ...]:
    """With turns on, the acts of politics are offered only at the step that asks for them."""
    progress = progress_of(position)
    if not progress:
        return FREQUENT
    is_politics = progress.phase == POLITICAL and progress.step == "together"
    return (*POLITICS, *AT_ANY_TIME) if is_politics else AT_ANY_TIME


def _open_acts(page: Page, board: Board, power: str) -> list[str]:
    """Leaves out the frequent acts that would lead only to a refusal."""
    acts = page.offered(_frequent(board.position))
    if Give.type_name() in acts and Give.hindrance(board.position, page.viewer):
        acts.remove(Give.type_name())
    return acts if board.standing[power].enemies else [act for act in acts if act not in IN_WAR]


def _held_orders(page: Page, position: Position, power: str) -> str:
    """Says why the orders that the player left for this turn were not given, if they were not."""
    progress = progress_of(position)
    if not progress or power not in progress.awaited:
        return ""
    return prepared_by(page.member, power).get(progress.phase, Prepared()).held


def _last_seen(page: Page, seat: Seat) -> int:
    """Answers where the news begins. A page that refreshes itself may have no reader, so it counts as no look."""
    return seat.news_after if "X-Refresh" in page.request.headers else seat.look(page.campaign.seq)


def _news(page: Page, reader: Reader, power: str, seat: Seat | None) -> dict[str, object]:
    """Arranges the news since the player last looked. With none, or for an onlooker, the latest will do."""
    player = page.member.holders.get(power, "")
    last_seen = _last_seen(page, seat) if seat else page.campaign.seq
    digest = digest_of(reader, power, player, last_seen) if last_seen < page.campaign.seq else Digest()
    is_new = bool(digest.items or digest.others)
    if not is_new:
        digest = Digest(digest_of(reader, power, player, 0, LATELY).items[:MOST_NEWS])
    return {"is_new": is_new, "digest": digest, "news": digest.items[:MOST_NEWS], "more_news": digest.items[MOST_NEWS:]}


def _awaiting(page: Page, board: Board, power: str) -> dict[str, object]:
    agenda = Agenda(page.campaign, page.schedule)
    tasks = tasks_of(board.due_from(power), agenda)
    return {
        "agenda": agenda,
        "tasks": tasks[:MOST_TASKS],
        "more_tasks": tasks[MOST_TASKS:],
        "battles": {key: battle for key, battle in board.battles.items() if power in battle.powers},
    }


def _sealed(page: Page, position: Position, power: str, seat: Seat | None) -> dict[str, object]:
    # Looking over a shoulder never reaches into what is sealed.
    receipt_for = page.member.receipt_for if seat else lambda commitment: None
    envelope = position.state.get(ENVELOPES, power)
    receipt = None
    if envelope:
        receipt = envelope.receipt or receipt_for(envelope.commitment)
    return {
        "answers": own_answers(position, power, receipt_for),
        "envelope": envelope,
        "receipt": receipt,
        "conditions": contents(receipt) if receipt else {},
    }


@campaign_page
def power_page(page: Page, power: str) -> HttpResponse:
    seen = seat_view(page, power)
    board = seen.board
    position = board.position
    seat = page.member.own_seat(power)
    coming_up = [event for event in position.coming_up() if not event.powers or power in event.powers]
    context = {
        "board": board,
        "standing": board.standing[power],
        "own_seat": seat,
        "frequent": _open_acts(page, board, power),
        "held": _held_orders(page, position, power) if seat else "",
        "coming_up": by_month(coming_up),
        **_awaiting(page, board, power),
        **_news(page, seen.reader, power, seat),
        **_sealed(page, position, power, seat),
    }
    return page.render("player/power.html", context)


@dataclass(frozen=True)
class Movement:
    entry: LogEntry
    change: Change
    total: str


@campaign_page
def running_total(page: Page, power: str, total: str) -> HttpResponse:
    """Shows a running total, with the changes that add up to it."""
    if total not in TOTALS or page.member.state.stored(total, power) is None:
        raise Http404

    def written(stored: object) -> str:
        number = Decimal(str(stored))
        if total == STATUS.name:
            return Square(int(number), page.position.figures).name
        return dollars(number) if total == MONEY.name else plain(number)

    context = {
        "power": page.position.rulebook.power[power],
        "title": TOTALS[total],
        "now": written(page.member.state.stored(total, power)),
        "movements": [
            Movement(entry, change, written(change.after))
            for entry, change in reversed(page.member.movements(total, power))
        ],
    }
    return page.render("player/total.html", context)
