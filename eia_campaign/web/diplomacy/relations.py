"""One power's diplomacy, as its seat sees it."""

from dataclasses import dataclass
from functools import cached_property

from eia_campaign.accounts.access import Member
from eia_campaign.engine.refusals import NotFound
from eia_campaign.rules.empires.due import Due, Event
from eia_campaign.rules.empires.rulebook import PowerRow
from eia_campaign.web.diplomacy.acts import Act, acts
from eia_campaign.web.diplomacy.costs import Cost, costs
from eia_campaign.web.diplomacy.history import History, history
from eia_campaign.web.diplomacy.ties import Footing, Tie, footing, open_questions, ties_between
from eia_campaign.web.shared.board import Board
from eia_campaign.web.shared.page import as_seat, position_of


class Diplomacy:
    """A power's relations with all the others. Only its player and the game master can get them."""

    def __init__(self, member: Member, power: str) -> None:
        self.member = member
        self.power = power
        self.reader = as_seat(member, power)
        self.position = position_of(self.reader)
        self.board = Board(self.position, member.holders, member.viewer)

    @cached_property
    def relations(self) -> list["Relation"]:
        return [Relation(self, row) for key, row in self.board.powers.items() if key != self.power]

    def relation_with(self, other: str) -> "Relation":
        if other == self.power or other not in self.board.powers:
            raise NotFound("This campaign has no such other power.", field="other")
        return Relation(self, self.board.powers[other])

    @cached_property
    def questions(self) -> list[Due]:
        return open_questions(self.position, self.power)

    @property
    def due(self) -> list[Due]:
        return self.board.due_from(self.power)

    @property
    def coming_up(self) -> list[Event]:
        return [event for event in self.position.coming_up() if not event.powers or self.power in event.powers]


@dataclass
class Relation:
    """How that power stands with one other."""

    own: Diplomacy
    other: PowerRow

    @property
    def holder(self) -> str:
        return self.own.member.holders.get(self.other.key, "")

    @property
    def footing(self) -> Footing:
        return footing(self.own.position, self.own.power, self.other.key)

    @cached_property
    def ties(self) -> list[Tie]:
        return ties_between(self.own.position, self.own.power, self.other.key)

    @cached_property
    def questions(self) -> list[Due]:
        return open_questions(self.own.position, self.own.power, self.other.key)

    @cached_property
    def costs(self) -> list[Cost]:
        position = self.own.position
        return [] if position.clock.finished else costs(position, self.own.power, self.other.key)

    @cached_property
    def acts(self) -> list[Act]:
        return acts(self.own.member, self.own.position, self.own.power, self.other.key, self.costs)

    def history(self, before: int | None) -> History:
        return history(self.own.reader, self.own.position, self.own.power, self.other.key, before)
