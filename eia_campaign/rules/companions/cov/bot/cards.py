"""The military cards that France has kept, and the battles that they go to."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.buttons import Button
from eia_campaign.engine.commands import Choice, Pick
from eia_campaign.engine.refusals import Malformed
from eia_campaign.engine.state import Table
from eia_campaign.engine.values import Name, Record
from eia_campaign.engine.words import counted, plain, signed
from eia_campaign.rules.companions.aid import aid
from eia_campaign.rules.companions.cov.bot.armies import ARMY, GRANDE_ARMEE, WAR_OF_1812, Armies, Army, battles
from eia_campaign.rules.companions.cov.bot.steps import DECISIONS, Count, Prompt, Step
from eia_campaign.rules.companions.cov.bot.withdrawal import Withdrawal
from eia_campaign.rules.companions.cov.card_limits import CardLimits, Place
from eia_campaign.rules.companions.panels import Panel
from eia_campaign.rules.companions.turn import Position, Turn
from eia_campaign.rules.companions.turns import TableCommand

MOST_CARDS = 65  # the whole deck
Worth = Annotated[dict[str, Count], ARMY]


class Card(Record):
    name: str
    worth: dict[str, int]
    """Its modifier, by the armies that can use it."""
    army: str = ""


CARDS: Table[Card] = Table("cov_bot_cards", Card)


def hand(position: Position) -> dict[str, Card]:
    return dict(sorted(position.state.rows(CARDS).items(), key=lambda row: int(row[0])))


def played(position: Position, army: Army) -> list[Card]:
    return [card for card in hand(position).values() if card.army == army.key]


def count_played(position: Position, army: Army) -> int:
    return len(played(position, army)) + bool(army.napoleon_drm) + bool(army.berthier_drm)


def cards_drm(position: Position, army: Army) -> int:
    return army.napoleon_drm + army.berthier_drm + sum(card.worth[army.key] for card in played(position, army))


def coming(position: Position) -> list[Army]:
    """A battle has begun, and its cards are fixed, once its fog of war is drawn."""
    return [army for army in battles(position) if not army.draws]


def keep(turn: Turn, name: str, worth: dict[str, int], field: str) -> str:
    if len(hand(turn)) >= MOST_CARDS:
        raise Malformed(f"The deck has only {MOST_CARDS} cards.", field=field)
    turn.set(CARDS, str(turn.seq), Card(name=name, worth=worth))
    return str(turn.seq)


def _cards(position: Position) -> Iterator[Choice]:
    return (Choice(key, card.name) for key, card in hand(position).items())


class AddCard(TableCommand):
    """One military card in the French hand. Napoleon and Berthier are entered with their army instead."""

    label = "Add a French card"
    kind = "battles"
    direct = True

    type: Literal["cov.bot.card"] = "cov.bot.card"
    name: Name = Field(title="Card")
    worth: Worth = Field(title="Its modifier in each battle", description="Leave blank where it cannot be used.")

    def run(self, turn: Turn) -> str:
        if not self.worth:
            raise Malformed("Give its modifier for at least one battle.", field="worth")
        keep(turn, self.name, self.worth, "name")
        turn.remove(DECISIONS, turn.rule(Cards).id)
        return f"France holds {self.name}"


class DropCard(TableCommand):
    """For a card that France no longer holds, or one entered by mistake."""

    label = "Remove a card"
    kind = "battles"

    type: Literal["cov.bot.remove-card"] = "cov.bot.remove-card"
    card: Annotated[str, Pick("card", _cards)]

    def run(self, turn: Turn) -> str:
        name = turn.state[CARDS, self.card].name
        turn.remove(CARDS, self.card)
        turn.remove(DECISIONS, turn.rule(Cards).id)
        return f"France no longer holds {name}"


class AssignCards(TableCommand):
    """Shares the French cards out afresh among the battles that have not begun."""

    label = "Assign the cards"
    kind = "battles"

    type: Literal["cov.bot.assign"] = "cov.bot.assign"

    def run(self, turn: Turn) -> str:
        rule = turn.rule(Cards)
        begun = {army.key for army in battles(turn) if army.draws}
        free = {key: card for key, card in hand(turn).items() if card.army not in begun}
        for key, card in free.items():
            turn.set(CARDS, key, card.model_copy(update={"army": ""}))
        open_to = {key: rule.usable(turn, card) for key, card in free.items()}

        def order(key: str) -> tuple[bool, int]:
            return len(open_to[key]) > 1, -max((free[key].worth[army.key] for army in open_to[key]), default=0)

        lines = [rule.assign(turn, key) for key in sorted(free, key=order)]
        count = sum(bool(turn.state[CARDS, key].army) for key in free)
        return rule.decide(turn, f"France assigns {counted(count, 'card')}", lines or ["France has no card to assign."])


@aid("cov.bot.cards")
class Cards(Step):
    heading = Withdrawal.heading
    commands = (AddCard, DropCard, AssignCards)
    reports = (CARDS,)

    def usable(self, position: Position, card: Card) -> list[Army]:
        return [army for army in coming(position) if army.key in card.worth]

    def difference(self, position: Position, army: Army) -> int:
        return -position.rule(Armies).lead(army) - cards_drm(position, army)

    def has_room(self, position: Position, army: Army) -> bool:
        limits = position.find(CardLimits)
        place: Place = "front_a" if army.key == GRANDE_ARMEE else "war_of_1812" if army.key == WAR_OF_1812 else "other"
        return not limits or count_played(position, army) < limits.most(place, bool(army.napoleon_drm))

    def assigned(self, position: Position) -> bool:
        """No longer so once a battle that was given cards is off."""
        places = {"", *(army.key for army in battles(position))}
        return bool(self.decision(position)) and all(card.army in places for card in hand(position).values())

    def assign(self, turn: Turn, key: str) -> str:
        card = turn.state[CARDS, key]
        usable = self.usable(turn, card)
        if not usable:
            return f"{card.name} is held back: no battle to come can use it."
        if not (free := [army for army in usable if self.has_room(turn, army)]):
            return f"{card.name} is held back: its battles have all the cards that the limit allows."
        if len(usable) > 1:
            overkill = turn.rule(Armies).overkill
            if not (free := [army for army in free if self.difference(turn, army) > -overkill]):
                return f"{card.name} is held back. No overkill: France leads by {overkill} wherever it could go."
        army = max(free, key=lambda army: card.worth[army.key])
        turn.set(CARDS, key, card.model_copy(update={"army": army.key}))
        return (
            f"{card.name} goes to {army.name} for {signed(card.worth[army.key])}, {self._cause(card, army, usable)}. "
            f"The difference there is now {plain(self.difference(turn, army))}."
        )

    def _cause(self, card: Card, chosen: Army, usable: Sequence[Army]) -> str:
        if len(usable) == 1:
            return "the only battle that can use it"
        if chosen == max(usable, key=lambda army: card.worth[army.key]):
            return "the first battle in which it does most"
        return "as the battles that would come first need or allow no more"

    def turn_opens(self, turn: Turn) -> None:
        for key in hand(turn):
            turn.remove(CARDS, key)

    def prompt(self, position: Position) -> Prompt | None:
        if self.assigned(position) or not coming(position):
            return None
        text = "add each military card that France holds, and let it assign them."
        return Prompt(text, Button(AssignCards), [Button(AddCard)])

    def panels(self, position: Position) -> Iterator[Panel]:
        names = {army.key: army.name for army in battles(position)}
        facts = [(card.name, names.get(card.army, "in hand")) for card in hand(position).values()]
        buttons = [Button(AddCard), Button(AssignCards)] if coming(position) else []
        panel = self.panel(position, buttons + [Button(DropCard)] * bool(facts), facts)
        yield panel if names or facts else Panel(self.heading, lines=[self.why("No army has a battle to fight.")])
