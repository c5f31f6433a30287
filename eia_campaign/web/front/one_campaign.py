"""What awaits one account in one campaign: as a player, as its game master, or as someone's deputy."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Literal, TypeAlias

from django.urls import reverse
from django.utils import timezone

from eia_campaign.accounts.access import Member
from eia_campaign.engine.words import counted
from eia_campaign.ledger.models import Campaign
from eia_campaign.rules.empires.due import Answer, Due
from eia_campaign.rules.empires.rulebook import PowerRow
from eia_campaign.schedule.agenda import Agenda, Item
from eia_campaign.schedule.deputies import Deputy
from eia_campaign.web.shared.board import Board
from eia_campaign.web.shared.page import position_of

Role: TypeAlias = Literal["player", "game_master", "deputy"]

MOST_BUTTONS = 4  # a longer choice is made on the campaign's own page
WAYS_IN = {
    "briefing": "Read the briefing",
    "deal": "Read the offer",
    "letters": "Read the letters",
    "figure": "Enter them from your box",
    "battle": "Go to the battle",
    "sea-battle": "Go to the battle",
    "siege": "Go to the siege",
}


@dataclass(frozen=True)
class Awaited:
    """One thing that awaits him."""

    campaign: Campaign
    role: Role
    power: PowerRow | None
    kind: str
    text: str
    path: str
    """The page on which he can see to it."""
    answers: Sequence[Answer] = ()
    deadline: Item | None = None

    @property
    def due_at(self) -> datetime | None:
        return self.deadline.deadline.due_at if self.deadline else None

    @property
    def buttons(self) -> Sequence[Answer]:
        if self.kind == "deal":  # nobody should answer an offer without its terms before him
            return ()
        return self.answers if len(self.answers) <= MOST_BUTTONS else ()

    @property
    def way_in(self) -> str:
        """Answers the label of the link to its page. It is empty if the buttons are all that he needs."""
        return WAYS_IN.get(self.kind, "" if self.buttons else "See to it")

    @property
    def is_late(self) -> bool:
        return bool(self.due_at and self.due_at <= timezone.now())


def as_deputy(deputy: Deputy) -> Iterator[Awaited]:
    """Lists the questions to which he has left no answer yet."""
    agenda = deputy.agenda
    path = reverse("players:deputy", args=[deputy.campaign.pk, deputy.power])
    for asked in deputy.asked:
        if not asked.held:
            question = agenda.questions[asked.item.deadline.key]
            power = agenda.position.rulebook.power[deputy.power]
            deadline = None if agenda.schedule.paused else asked.item
            yield Awaited(
                deputy.campaign, "deputy", power, question.kind, question.why.text, path, asked.answers, deadline
            )


class AsMember:
    """Finds what awaits a member, in the position that he sees."""

    def __init__(self, member: Member) -> None:
        self.campaign = member.campaign
        self.viewer = member.viewer
        self.board = Board(position_of(member), member.holders, member.viewer)
        self.agenda = Agenda(member.campaign)

    def __iter__(self) -> Iterator[Awaited]:
        for key, power in self.board.powers.items():
            if key in self.viewer.powers:
                yield from self._as_player(power)
        if self.viewer.is_game_master:
            yield from self._as_game_master()

    def _as_player(self, power: PowerRow) -> Iterator[Awaited]:
        home = self._path("players:power", power.key)
        for item in self.board.due_from(power.key):
            if power.key in item.powers:  # his own offer, which he could withdraw, awaits someone else
                yield self._of_due(item, "player", power, home)
        step = self._step
        if step and power.key in step.unready:
            text = f"{step.deadline.title}. Say when you are ready."
            yield Awaited(self.campaign, "player", power, "ready", text, f"{home}#deadlines", deadline=step)

    def _as_game_master(self) -> Iterator[Awaited]:
        """Lists what awaits no power, and what awaits one whose seat is empty."""
        console = self.campaign.get_absolute_url()
        if self.board.halted_step:
            yield Awaited(self.campaign, "game_master", None, "halted", "Play waits for you to go on.", console)
        for item in self.board.due:
            empty_seats = [power for power in item.powers if power not in self.board.holders]
            if empty_seats or not item.powers:
                answers = [answer for answer in item.answers if answer.power in ("", *empty_seats)]
                yield self._of_due(replace(item, answers=answers), "game_master", None, console)
        if figures := self.board.figures_awaited:
            text = f"Income needs {counted(figures, 'value')} from your game's charts."
            yield Awaited(self.campaign, "game_master", None, "figure", text, self._path("console:box"))

    def _of_due(self, item: Due, role: Role, power: PowerRow | None, home: str) -> Awaited:
        path = home
        if item.about in self.board.battles or item.kind == "sea-battle":
            path = self._path("players:report", item.about)
        elif item.kind == "siege":
            path = self._path("players:siege", item.about)
        elif item.kind == "deal":
            party = power.key if power else next(each for each in item.powers if each not in self.board.holders)
            path = f"{self._path('players:deal', item.about)}?power={party}"
        return Awaited(
            self.campaign, role, power, item.kind, item.why.text, path, item.answers, self._deadline_of(item)
        )

    def _deadline_of(self, item: Due) -> Item | None:
        """Finds a question's own deadline. An offer has none, but lapses with the month."""
        if item.kind == "offer":
            return self._step
        return self._deadlines.get(item.id) or self._deadlines.get(item.part_of)

    @cached_property
    def _deadlines(self) -> dict[str, Item]:
        """The running deadlines, by the id of their due item."""
        agenda = self.agenda
        if agenda.schedule.paused:
            return {}
        asked = [item for item in agenda.items if item.deadline.key in agenda.questions]
        return {agenda.questions[item.deadline.key].id: item for item in asked}

    @property
    def _step(self) -> Item | None:
        return None if self.agenda.schedule.paused else self.agenda.step

    def _path(self, route: str, *args: str) -> str:
        return reverse(route, args=[self.campaign.pk, *args])
