"""What the options need to know of the boxed game: who is Emperor, who is allied, and who has fought whom."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.buttons import Button
from eia_campaign.engine.picks import ANY_POWER, AnyPower
from eia_campaign.engine.refusals import Impossible, Malformed
from eia_campaign.engine.state import Table, by_key
from eia_campaign.engine.turn import Why
from eia_campaign.engine.words import listed
from eia_campaign.rules.companions.aid import Aid, aid
from eia_campaign.rules.companions.panels import Panel
from eia_campaign.rules.companions.turn import Position, Turn
from eia_campaign.rules.companions.turns import TableCommand

EMPEROR: Table[str] = Table("hre_emperor", str)
ALLIANCES: Table[bool] = Table("hre_alliances", bool, powers=by_key)  # keyed by all the members
FOUGHT: Table[bool] = Table("hre_fought", bool, powers=by_key)

# The titles of the panels that several rules share.
EMPIRE = "The Empire"
DIPLOMACY = "Alliances and treaties"
BATTLES = "Battles"


def key_of(*powers: str) -> str:
    return "/".join(sorted(powers))


def emperor(position: Position) -> str | None:
    return position.state.get(EMPEROR, "now")


def alliance_of(position: Position, power: str) -> list[str]:
    """Lists the members of a power's alliance, or only the power itself if it has no ally."""
    for key in position.state.rows(ALLIANCES):
        members = key.split("/")
        if power in members:
            return members
    return [power]


def named(position: Position, powers: Sequence[str]) -> str:
    return listed(map(position.name, powers))


class Pact(Aid):
    """A rule that can keep two powers from fighting."""

    def before_battle(self, turn: Turn, attacker: str, defender: str) -> None:
        """May forbid the battle."""


def fight(turn: Turn, attacker: str, defender: str) -> None:
    """Puts a battle on record, unless an alliance or a treaty forbids it."""
    if attacker == defender:
        raise Malformed("A power cannot fight itself.", field="defender")
    for pact in turn.having(Pact):
        pact.before_battle(turn, attacker, defender)
    turn.set(FOUGHT, key_of(attacker, defender), True)


class Crown(TableCommand):
    """Say who is Emperor now."""

    label = "Name the Emperor"

    type: Literal["hre.emperor"] = "hre.emperor"
    power: AnyPower

    def run(self, turn: Turn) -> str:
        if emperor(turn) == self.power:
            raise Impossible(f"{turn.name(self.power)} is Emperor already.", field="power")
        turn.set(EMPEROR, "now", self.power)
        return f"{turn.name(self.power)} is Emperor"


class Ally(TableCommand):
    """Tick every member. Someone who has allies can take another only with them, in one alliance of them all."""

    label = "Make an alliance"

    type: Literal["hre.ally"] = "hre.ally"
    powers: Annotated[list[str], ANY_POWER, Field(min_length=2)]

    def run(self, turn: Turn) -> str:
        if turn.state.get(ALLIANCES, key_of(*self.powers)):
            raise Impossible("They are allied already.", field="powers")
        for power in self.powers:
            old = alliance_of(turn, power)
            if left_out := [each for each in old if each not in self.powers]:
                turn.forbid(f"{named(turn, left_out)} must consent and join.", turn.rule(Record).source)
            turn.remove(ALLIANCES, key_of(*old))
        turn.set(ALLIANCES, key_of(*self.powers), True)
        return f"{named(turn, self.powers)} are allied"


class Leave(TableCommand):
    """Its allies stay allied with each other."""

    label = "Leave an alliance"

    type: Literal["hre.leave"] = "hre.leave"
    power: AnyPower

    def run(self, turn: Turn) -> str:
        members = alliance_of(turn, self.power)
        rest = [each for each in members if each != self.power]
        if not rest:
            raise Impossible(f"{turn.name(self.power)} has no ally.", field="power")
        turn.remove(ALLIANCES, key_of(*members))
        if len(rest) > 1:
            turn.set(ALLIANCES, key_of(*rest), True)
        return f"{turn.name(self.power)} leaves its alliance with {named(turn, rest)}"


class RecordBattle(TableCommand):
    """Note that two powers have fought."""

    label = "Record a battle"
    kind = "battles"

    type: Literal["hre.battle"] = "hre.battle"
    attacker: AnyPower
    defender: AnyPower

    def run(self, turn: Turn) -> str:
        fight(turn, self.attacker, self.defender)
        return f"{turn.name(self.attacker)} fights {turn.name(self.defender)}"


@aid("hre.record")
class Record(Pact):
    commands = (Crown, Ally, Leave, RecordBattle)
    reports = (EMPEROR, ALLIANCES, FOUGHT)

    def before_battle(self, turn: Turn, attacker: str, defender: str) -> None:
        if defender in alliance_of(turn, attacker):
            turn.forbid(f"{named(turn, [attacker, defender])} are allied.", self.source)

    def panels(self, position: Position) -> Iterator[Panel]:
        crowned = emperor(position)
        name = position.name(crowned) if crowned else "not named yet"
        yield Panel(EMPIRE, [("Emperor", name)], buttons=[Button(Crown)])
        alliances = self._lines(position, ALLIANCES, "are allied")
        buttons = [Button(Ally), Button(Leave)] if alliances else [Button(Ally)]
        yield Panel(DIPLOMACY, lines=alliances, buttons=buttons)
        yield Panel(BATTLES, lines=self._lines(position, FOUGHT, "have fought"), buttons=[Button(RecordBattle)])

    def _lines(self, position: Position, table: Table[bool], what: str) -> list[Why]:
        """Says the same thing of each group of powers in the table."""
        groups = [key.split("/") for key in position.state.rows(table)]
        return [self.why(f"{named(position, powers)} {what}.") for powers in groups]
