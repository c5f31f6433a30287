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
PLACES: dict[str, Place] = {GRANDE_ARMEE: "front_a", WAR_OF_1812: "war_of_1812"}
Worth = Annotated[dict[str, Count], ARMY]


class Card(Record):
    name: str
    worth: dict[str, int]
    """The card's modifier for each army that can use it."""
    army: str = ""
    """The army that the card is assigned to. Empty means that it is still in hand."""


CARDS: Table[Card] = Table("cov_bot_cards", Card)


def hand(position: Position) -> dict[str, Card]:
    return dict(sorted(position.state.rows(CARDS).items(), key=lambda row: int(row[0])))


def played(position: Position, army: Army) -> list[Card]:
    return [card for card in hand(position).values() if card.army == army.key]


def count_played(position: Position, army: Army) -> int:
    """Counts the cards in an army's battle. Napoleon and Berthier are cards too."""
    leaders = [drm for drm in (army.napoleon_drm, army.berthier_drm) if drm]
    return len(played(position, army)) + len(leaders)


def cards_drm(position: Position, army: Army) -> int:
    return army.napoleon_drm + army.berthier_drm + sum(card.worth[army.key] for card in played(position, army))


def coming(position: Position) -> list[Army]:
    """Lists the armies whose battles have not begun. One begins, and its cards are fixed, with its first draw."""
    return [army for army in battles(position) if not army.draws]


def keep(turn: Turn, name: str, worth: dict[str, int], field: str) -> str:
    """Adds a card to the French hand, and answers its key."""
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
        order = sorted(free, key=lambda key: rule.priority(turn, free[key]))
        lines = [rule.assign(turn, key) for key in order]
        assigned = [key for key in free if turn.state[CARDS, key].army]
        title = f"France assigns {counted(len(assigned), 'card')}"
        return rule.decide(turn, title, lines or ["France has no card to assign."])


@aid("cov.bot.cards")
class Cards(Step):
    heading = Withdrawal.heading
    commands = (AddCard, DropCard, AssignCards)
    reports = (CARDS,)

    def usable(self, position: Position, card: Card) -> list[Army]:
        return [army for army in coming(position) if army.key in card.worth]

    def priority(self, position: Position, card: Card) -> tuple[bool, int]:
        """Sorts the cards for assigning: those with no choice of battle go first, and the stronger among equals."""
        usable = self.usable(position, card)
        best = max((card.worth[army.key] for army in usable), default=0)
        return len(usable) > 1, -best

    def difference(self, position: Position, army: Army) -> int:
        """Answers the Allied modifier less the French one, with the French cards counted."""
        return -position.rule(Armies).lead(army) - cards_drm(position, army)

    def has_room(self, position: Position, army: Army) -> bool:
        """Answers whether the army's battle can take another card under the limits of 15.16, if they are in force."""
        limits = position.find(CardLimits)
        if not limits:
            return True
        place = PLACES.get(army.key, "other")
        return count_played(position, army) < limits.most(place, led=bool(army.napoleon_drm))

    def assigned(self, position: Position) -> bool:
        """Answers whether the cards are assigned. They no longer are once a battle that was given some is off."""
        places = {"", *(army.key for army in battles(position))}
        return bool(self.decision(position)) and all(card.army in places for card in hand(position).values())

    def assign(self, turn: Turn, key: str) -> str:
        """Puts one card in the battle where it does most, or holds it back, and answers the reason."""
        card = turn.state[CARDS, key]
        usable = self.usable(turn, card)
        if not usable:
            return f"{card.name} is held back: no battle to come can use it."
        free = [army for army in usable if self.has_room(turn, army)]
        if not free:
            return f"{card.name} is held back: its battles have all the cards that the limit allows."
        if len(usable) > 1:
            overkill = turn.rule(Armies).overkill
            free = [army for army in free if self.difference(turn, army) > -overkill]
            if not free:
                return f"{card.name} is held back. No overkill: France leads by {overkill} wherever it could go."
        army = max(free, key=lambda army: card.worth[army.key])
        turn.set(CARDS, key, card.model_copy(update={"army": army.key}))
        worth = signed(card.worth[army.key])
        cause = self._cause(card, army, usable)
        difference = plain(self.difference(turn, army))
        return f"{card.name} goes to {army.name} for {worth}, {cause}. The difference there is now {difference}."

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
        if not names and not facts:
            yield Panel(self.heading, lines=[self.why("No army has a battle to fight.")])
            return
        buttons = [Button(AddCard), Button(AssignCards)] if coming(position) else []
        if facts:
            buttons.append(Button(DropCard))
        yield self.panel(position, buttons, facts)
