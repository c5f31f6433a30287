"""What the clock waits for. It reads only what every player sees, so nothing that it says or does tells a secret."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from eia_campaign.accounts.models import Seat, User
from eia_campaign.engine.audiences import Viewer
from eia_campaign.engine.refusals import NotFound
from eia_campaign.engine.words import listed
from eia_campaign.ledger.models import Campaign
from eia_campaign.ledger.reader import Reader
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rule import Due
from eia_campaign.schedule.models import Deadline, Schedule


@dataclass(frozen=True)
class Item:
    """A deadline as it stands."""

    deadline: Deadline
    when: str
    awaited: tuple[str, ...]
    """Those who owe an answer. For a month or a phase, an answer to any question."""
    for_whom: str
    """Empty if nothing holds it up."""
    needs_game_master: bool
    unready: tuple[str, ...]
    unready_names: str


def _key(id: str, step: str) -> str:
    return hashlib.sha256(f"{id} {step}".encode()).hexdigest()[:20]


class Agenda:
    def __init__(self, campaign: Campaign, schedule: Schedule | None = None) -> None:
        if campaign.is_companion:
            raise NotFound("Only a campaign of Empires in Arms has a clock.")
        self.campaign = campaign
        self.schedule = schedule or Schedule.of(campaign)

    @cached_property
    def position(self) -> Position:
        reader = Reader(self.campaign, Viewer(open_topics=frozenset(self.campaign.open_topics)))
        position = reader.game.position(reader.state)
        assert isinstance(position, Position)
        return position

    @property
    def stand_in(self) -> Viewer:
        """A deputy's answer has the clock's authority, and the sight that every player has."""
        return Viewer(referee=True, open_topics=frozenset(self.campaign.open_topics))

    @cached_property
    def holders(self) -> dict[str, User]:
        seats = Seat.objects.filter(campaign=self.campaign).select_related("holder").order_by("power")
        return {seat.power: seat.holder for seat in seats}

    @cached_property
    def questions(self) -> dict[str, Due]:
        """Those that play by post waits for, by the key of their deadline."""
        return {self._key_of(item): item for item in self.position.due() if item.question}

    def _key_of(self, item: Due) -> str:
        by_words = _key(item.id, item.question)
        # Release 0.1.0 keyed every deadline by its words. One that is still running keeps that key, and so its time.
        if item.step is None or by_words in self._running_keys:
            return by_words
        return _key(item.id, item.step)

    @cached_property
    def _running_keys(self) -> set[str]:
        if not self.schedule.running:
            return set()
        return set(Deadline.objects.filter(campaign=self.campaign).values_list("key", flat=True))

    @property
    def subjects(self) -> dict[str, str]:
        """The title of all that should have a deadline now, by key."""
        if not self.schedule.running:
            return {}
        clock, step = self.position.clock, {}
        if self.schedule.pace == Schedule.Pace.MONTHS:
            step = {f"{Deadline.STEP}{clock.month}": f"{clock.month.name} ends"}
        elif self.schedule.pace == Schedule.Pace.PHASES:
            step = {
                f"{Deadline.STEP}{clock.month}-{clock.phase}": f"The {clock.phase} phase of {clock.month.name} ends"
            }
        return ({} if clock.finished else step) | {
            key: item.question.removesuffix(".") for key, item in self.questions.items()
        }

    @cached_property
    def items(self) -> list[Item]:
        deadlines = Deadline.objects.filter(campaign=self.campaign) if self.schedule.running else ()
        return [self.item(deadline) for deadline in deadlines]

    @property
    def step(self) -> Item | None:
        return next((item for item in self.items if item.deadline.is_step), None)

    def item(self, deadline: Deadline) -> Item:
        questions = [each for key, each in self.questions.items() if deadline.is_step or key == deadline.key]
        awaited = tuple(power for power in self.position.power_names if any(power in each.powers for each in questions))
        his = any(not each.powers and not any(answer.by_clock for answer in each.answers) for each in questions)
        names = listed([*map(self.position.name, awaited), *["the game master"] * his])
        asked = self.holders if deadline.is_step and self.schedule.early else ()
        unready = tuple(power for power in asked if power not in deadline.ready)
        when = self.schedule.written(deadline.due_at)
        return Item(deadline, when, awaited, names, his, unready, self.names(unready))

    @property
    def times(self) -> dict[str, str]:
        """When each question must be answered, by the id of its item. Nothing must while the clock is paused."""
        items = () if self.schedule.paused else self.items
        return {due.id: item.when for item in items if (due := self.questions.get(item.deadline.key))}

    def answers_for(self, power: str) -> User:
        """An empty seat is the game master's to answer for."""
        return self.holders.get(power) or self.campaign.game_master

    def names(self, powers: Iterable[str]) -> str:
        return listed(map(self.position.name, powers))
