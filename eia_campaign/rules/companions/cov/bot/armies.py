"""The French armies as the player has entered them. Every step of the War Phase reads these."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.buttons import Button
from eia_campaign.engine.commands import FROM_LINK, RARE, Choice, Labels, Pick
from eia_campaign.engine.refusals import Impossible, Malformed
from eia_campaign.engine.state import Table
from eia_campaign.engine.values import Name, Record
from eia_campaign.engine.words import counted, signed
from eia_campaign.rules.companions.aid import aid
from eia_campaign.rules.companions.cov.bot.steps import Count, Modifier, Prompt, Step
from eia_campaign.rules.companions.panels import Panel
from eia_campaign.rules.companions.turn import Position, Turn
from eia_campaign.rules.companions.turns import TableCommand

GRANDE_ARMEE = "grande-armee"
WAR_OF_1812 = "war-of-1812"
STANDING = {GRANDE_ARMEE: "Grande Armée", WAR_OF_1812: "War of 1812"}  # the armies that every game has
MOST_ARMIES = 20
Battle = Literal["none", "attacked", "attacking", "withdrawn"]
Space = Literal["other", "saxony", "paris", "alsace", "gascony", "prussia"]
BATTLES = {"none": "No battle", "attacked": "Attacked", "attacking": "Attacking", "withdrawn": "Withdrawn"}


class Army(Record):
    """One French army. The American side of the War of 1812 counts as one, but no French unit goes to it or from it."""

    key: str
    name: str
    place: int
    """The army's place in the order of armies, which breaks ties."""
    entered_on: int = 0
    """The turn in which the player last entered the army, or 0 if he never has."""
    units: int = 0
    other_drm: int = 0
    allied_drm: int = 0
    battle: Battle = "none"
    space: Space = "other"
    hard_to_leave: bool = False
    forgotten: bool = False
    support: int = 0
    napoleon_drm: int = 0
    berthier_drm: int = 0
    stands: bool = False
    """The army has decided against withdrawing."""
    draws: int = 0
    """The cards drawn so far for the fog of war in its battle."""
    french_fog: int = 0
    allied_fog: int = 0

    @property
    def fights(self) -> bool:
        return self.battle in ("attacked", "attacking")

    def but(self, **changed: object) -> "Army":
        """Makes a copy with these fields changed."""
        return self.model_copy(update=changed)


# The fields of an army that outlast a turn.
LASTING = {
    "key", "name", "place", "entered_on", "units", "other_drm", "allied_drm", "space", "hard_to_leave", "forgotten",
}  # fmt: skip
ARMIES: Table[Army] = Table("cov_bot_armies", Army)


def armies(position: Position) -> list[Army]:
    return sorted(position.state.rows(ARMIES).values(), key=lambda army: army.place)


def battles(position: Position) -> list[Army]:
    """Lists the armies that have a battle this turn."""
    return [army for army in armies(position) if army.fights]


def named(name: str, among: Iterable[Army]) -> Army | None:
    """Finds the army with that name, however the player has spelled “the Grande Armée”."""

    def bare(text: str) -> str:
        words = text.casefold().replace("é", "e").split()
        return " ".join(word for word in words if word not in ("the", "la", "box"))

    return next((army for army in among if bare(army.name) == bare(name)), None)


def army_choices(position: Position) -> Iterator[Choice]:
    return (Choice(army.key, army.name) for army in armies(position))


ARMY = Pick("army", army_choices)
LinkedArmy = Annotated[str, ARMY, FROM_LINK]


class EnterArmy(TableCommand):
    """Copy it from the board. The bot remembers it, so later you only correct what has changed."""

    label = "Enter an army"
    kind = "battles"
    direct = True

    type: Literal["cov.bot.army"] = "cov.bot.army"
    name: Name = Field(description="A new name adds an army.")
    units: Count
    other_drm: Modifier = Field(
        0, title="Other French modifiers", description="Leave out its units, support markers and cards."
    )
    allied_drm: Modifier = Field(
        title="Allied modifier", description="All but cards. Of several fronts that face it, give the strongest."
    )
    battle: Annotated[Battle, Labels(**BATTLES)] = Field("none", title="This turn")
    space: Annotated[Space, Labels(other="Any other space")] = Field("other", title="It stands in")
    hard_to_leave: bool = Field(False, title="A mountain space, or one whose loss costs France a card")
    forgotten: bool = Field(False, title="France can lose no VP on this front")
    napoleon_drm: Count = Field(0, title="Napoleon's modifier, if he is here")
    berthier_drm: Count = Field(0, title="Berthier's modifier, if he is here")
    support: Annotated[Count, RARE] = Field(0, title="French support markers here")

    def run(self, turn: Turn) -> str:
        known = armies(turn)
        army = named(self.name, known)
        if not army and len(known) >= MOST_ARMIES:
            raise Malformed(f"The bot can keep {MOST_ARMIES} armies. Remove one first.", field="name")
        army = army or Army(key=str(turn.seq), name=self.name, place=turn.seq)
        entered = self.model_dump(include=set(self.own_fields()) - {"name"})
        army = army.but(**entered, entered_on=turn.number)
        rule = turn.rule(Armies)
        turn.set(ARMIES, army.key, army, rule.why(f"{army.name}: {rule.summary(army)}."))
        return f"The position of {army.name}"


def corrections(position: Position) -> list[Button]:
    """Lists a button for correcting each army, and one for adding another."""
    known = [Button(EnterArmy, {"name": army.name}, text=army.name) for army in armies(position)]
    return [*known, Button(EnterArmy, text="Add an army")]


class RemoveArmy(TableCommand):
    """For an army that has left the game, or one entered by mistake."""

    label = "Remove an army"
    kind = "battles"

    type: Literal["cov.bot.remove-army"] = "cov.bot.remove-army"
    army: Annotated[str, ARMY]

    def run(self, turn: Turn) -> str:
        name = turn.state[ARMIES, self.army].name
        if self.army in STANDING:
            raise Impossible(f"The bot's steps name the {name}, so it stays.", field="army")
        turn.remove(ARMIES, self.army)
        return f"{name} is removed"


@aid("cov.bot.armies")
class Armies(Step):
    heading = "Bot: the armies"
    commands = (EnterArmy, RemoveArmy)
    reports = (ARMIES,)

    support_drm: int
    overkill: int
    key_spaces: tuple[Space, ...]

    def french_drm(self, army: Army) -> int:
        """Answers the French modifier without cards. Napoleon and Berthier are cards."""
        return army.units + army.other_drm + self.support_drm * army.support

    def lead(self, army: Army) -> int:
        return self.french_drm(army) - army.allied_drm

    def wants(self, army: Army) -> bool:
        """Answers whether the No Overkill rule still lets the army be reinforced."""
        return self.lead(army) < self.overkill

    def defending_key_spaces(self, among: Iterable[Army]) -> list[Army]:
        """Lists the armies that are attacked in a key space, in the order of those spaces."""
        attacked = [army for army in among if army.battle == "attacked"]
        return [army for space in self.key_spaces for army in attacked if army.space == space]

    def summary(self, army: Army) -> str:
        where = "" if army.space == "other" else f" in {army.space.title()}"
        odds = f"{signed(self.french_drm(army))} against {signed(army.allied_drm)}"
        return f"{counted(army.units, 'unit')}{where}, {odds}, {BATTLES[army.battle].lower()}"

    def open(self, turn: Turn) -> None:
        turn.set(ARMIES, GRANDE_ARMEE, Army(key=GRANDE_ARMEE, name=STANDING[GRANDE_ARMEE], place=0))
        # The box comes last in every tie, after any army that the player adds.
        turn.set(ARMIES, WAR_OF_1812, Army(key=WAR_OF_1812, name=STANDING[WAR_OF_1812], place=2**31))

    def turn_opens(self, turn: Turn) -> None:
        for army in armies(turn):
            turn.set(ARMIES, army.key, Army(**army.model_dump(include=LASTING)))

    def prompt(self, position: Position) -> Prompt | None:
        if any(army.entered_on == position.number for army in armies(position)):
            return None
        button = Button(EnterArmy, {"name": STANDING[GRANDE_ARMEE]}, text="Enter the Grande Armée")
        return Prompt("place the Allies' units and markers, and enter each French army as it then stands.", button)

    def panels(self, position: Position) -> Iterator[Panel]:
        known = armies(position)
        facts = [(army.name, self.summary(army) if army.entered_on else "not entered") for army in known]
        removal = [Button(RemoveArmy)] if len(known) > len(STANDING) else []
        yield self.panel(position, [*corrections(position), *removal], facts)
