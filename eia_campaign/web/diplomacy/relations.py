"""One power's diplomacy, as its seat sees it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from eia_campaign.accounts.access import Member
from eia_campaign.engine.refusals import NotFound
from eia_campaign.engine.words import counted
from eia_campaign.rules.empires.due import Due, Event
from eia_campaign.rules.empires.rulebook import PowerRow
from eia_campaign.web.diplomacy.acts import Act, acts
from eia_campaign.web.diplomacy.bargains import OpenOffer, Pledge, open_offers, pledges
from eia_campaign.web.diplomacy.costs import Cost, costs
from eia_campaign.web.diplomacy.history import History, history
from eia_campaign.web.diplomacy.ties import TIE_NAMES, Footing, Tie, footing, open_questions, parties_to, ties_between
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
    def asked(self) -> list[Due]:
        """Lists the offers, calls and debts between this power and any other, with every party's answers."""
        return open_questions(self.position, self.power)

    @property
    def questions(self) -> list[Due]:
        return self.with_own_answers(self.asked)

    def with_own_answers(self, items: Iterable[Due]) -> list[Due]:
        return [replace(item, answers=[each for each in item.answers if each.power == self.power]) for item in items]

    @cached_property
    def offers(self) -> list[OpenOffer]:
        return open_offers(self.position, self.power)

    @cached_property
    def promises(self) -> list[Pledge]:
        return pledges(self.position, self.power)

    @property
    def promises_made(self) -> list[Pledge]:
        return [promise for promise in self.promises if promise.power == self.power]

    @property
    def promises_owed(self) -> list[Pledge]:
        return [promise for promise in self.promises if promise.to == self.power]

    def note_briefed(self) -> None:
        """Notes that the seat's holder has read the briefing. The game master's look does not count."""
        if seat := self.member.own_seat(self.power):
            seat.note_briefed()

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
        own = self.own
        return own.with_own_answers(item for item in own.asked if self.other.key in parties_to(own.position, item))

    @property
    def offers(self) -> list[OpenOffer]:
        return [offer for offer in self.own.offers if self.other.key in (offer.power, *offer.to)]

    @property
    def promises(self) -> list[Pledge]:
        return [promise for promise in self.own.promises if self.other.key in (promise.power, promise.to)]

    @property
    def in_brief(self) -> list[str]:
        """Names what there is between the two, apart from a war or an alliance."""
        names = dict.fromkeys(TIE_NAMES.get(tie.kind, "a treaty") for tie in self.ties if tie.kind != self.footing)
        counts = {"open offer": len(self.offers), "open question": len(self.questions), "promise": len(self.promises)}
        return [*names, *(counted(count, noun) for noun, count in counts.items() if count)]

    @cached_property
    def costs(self) -> list[Cost]:
        position = self.own.position
        return [] if position.clock.finished else costs(position, self.own.power, self.other.key)

    @cached_property
    def acts(self) -> list[Act]:
        return acts(self.own.member, self.own.position, self.own.power, self.other.key, self.costs)

    def history(self, before: int | None) -> History:
        return history(self.own.reader, self.own.position, self.own.power, self.other.key, before)
