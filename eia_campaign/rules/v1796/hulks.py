"""Hulks (1796 §4.7): they survive the capture of their port, to be destroyed or repaired by whoever may."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.commands import Command
from eia_campaign.engine.picks import ANY_POWER, ActingPower
from eia_campaign.engine.refusals import Impossible, Malformed
from eia_campaign.engine.turn import Why
from eia_campaign.engine.values import Name
from eia_campaign.engine.words import counted
from eia_campaign.rules.base.calendar.phases import InItsPhase
from eia_campaign.rules.base.custom.events import EVENTS, OwnEvent
from eia_campaign.rules.base.diplomacy.status import check_funds
from eia_campaign.rules.base.forces.losses import Loss, inflict
from eia_campaign.rules.base.minors.war import MINOR_WARS
from eia_campaign.rules.empires.picks import ANY_MINOR
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.armies import PIECES, Piece, pieces_at, sheet_of
from eia_campaign.rules.empires.rule import Rule, rule
from eia_campaign.rules.empires.tables import FORCES, MINORS
from eia_campaign.rules.empires.turn import Turn


def add_hulks(turn: Turn, power: str, port: str, count: int, rule: str) -> None:
    """To a power's sheet, or to its totals if it keeps none. A negative count takes them away."""
    if not sheet_of(turn.state, power):
        strength = turn.state[FORCES, power]
        units = strength.units | {"hulks": max(strength.units.get("hulks", 0) + count, 0)}
        turn.set(FORCES, power, strength.model_copy(update={"units": units}))
    elif count > 0:
        turn.set(PIECES, str(turn.seq), Piece(power=power, kind="hulks", place=port, factors={"hulks": count}))
    else:
        pieces = tuple(pieces_at(turn.state, power, port, ["hulks"]))
        inflict(turn, Loss(power=power, pieces=pieces, count=-count, cause=f"the hulks of {port}", rule=rule))


class HulkCommand(Command):
    kind = "forces"

    power: ActingPower
    count: Annotated[int, Field(ge=1, le=200)] = Field(title="Hulks")
    minor: Annotated[str | None, ANY_MINOR] = Field(None, title="Of this minor")
    port: Name | None = Field(None, title="Or a major power's, at this port")

    def told(self, turn: Turn) -> str:
        if bool(self.minor) == bool(self.port):
            raise Malformed("Name the minor or the port, and not both.", field="minor")
        if self.minor and self.count > (there := turn.state[MINORS, self.minor].hulks):
            raise Impossible(f"{turn.name(self.minor)} has {counted(there, 'hulk')}.", field="count")
        return f"{counted(self.count, 'hulk')} {f'of {turn.name(self.minor)}' if self.minor else f'at {self.port}'}"

    def reads_secrets(self) -> bool:
        return bool(self.port)

    def use_up(self, turn: Turn, owner: str) -> None:
        source = turn.rule(Hulks).source
        if self.minor:
            left = turn.state[MINORS, self.minor].hulks - self.count
            turn.update_minor(
                self.minor, Why(f"{turn.name(self.minor)} has {counted(left, 'hulk')} left.", source), hulks=left
            )
        else:
            own = turn.state[FORCES, owner].units.get("hulks", 0)
            if sheet_of(turn.state, owner):
                own = sum(each.size for each in pieces_at(turn.state, owner, self.port or "", ["hulks"]).values())
            if self.count > own:
                raise Impossible(f"{turn.name(owner)} does not have so many hulks there.", field="count")
            add_hulks(turn, owner, self.port or "", -self.count, source)

    def check_conquered(self, turn: Turn) -> None:
        minor, source = turn.state.get(MINORS, self.minor or ""), turn.rule(Hulks).source
        if minor and minor.controller != self.power:
            turn.forbid(f"{turn.name(self.power)} does not control {turn.name(self.minor or '')}.", source)
        elif minor and minor.status == "free_state":
            turn.forbid("A free state's hulks are its own.", source)


class CaptureHulks(HulkCommand):
    """A power has taken a port. It may destroy the hulks there at once, and otherwise they stay."""

    label = "Capture hulks"

    type: Literal["hulks.capture"] = "hulks.capture"
    loser: Annotated[str | None, ANY_POWER] = Field(None, title="Whose they were, if a major power's")
    destroy: bool = Field(False, title="Destroy them at once")

    def run(self, turn: Turn) -> str:
        told, source = self.told(turn), turn.rule(Hulks).source
        if self.minor:
            holder, war = turn.state[MINORS, self.minor].controller, turn.state.get(MINOR_WARS, self.minor)
            if not ((war and self.power in war.attackers) or (holder and turn.at_war(self.power, holder))):
                self.check_conquered(turn)
        elif not self.loser or self.loser == self.power:
            raise Malformed("Say which other power loses them.", field="loser")
        if self.destroy or self.port:
            self.use_up(turn, self.loser or "")
        else:
            turn.note(Why("They stay in port, and can be repaired once the minor is conquered.", source))
        if self.port and not self.destroy:
            add_hulks(turn, self.power, self.port, self.count, source)
        return f"{turn.name(self.power)} {'destroys' if self.destroy else 'captures'} {told}"


class DestroyHulks(HulkCommand, InItsPhase):
    """Break up hulks in a port that you control."""

    label = "Destroy hulks"
    for_players = True

    type: Literal["hulks.destroy"] = "hulks.destroy"

    @classmethod
    def phases(cls, position: Position) -> Sequence[str]:
        return (position.rule(Hulks).phase,)

    def run(self, turn: Turn) -> str:
        told, hulks = self.told(turn), turn.rule(Hulks)
        self.check_conquered(turn)
        self.check_phase(turn, hulks.source)
        self.use_up(turn, self.power)
        return f"{turn.name(self.power)} destroys {told}"


class RepairHulks(HulkCommand):
    """Pay to make ships of your own from hulks. They go on the calendar."""

    label = "Repair hulks"
    for_players = True

    type: Literal["hulks.repair"] = "hulks.repair"

    def reads_secrets(self) -> bool:
        return True

    def run(self, turn: Turn) -> str:
        told, figures, source = self.told(turn), turn.figures, turn.rule(Hulks).source
        self.check_conquered(turn)
        cost = (figures["price.ship"].number - figures["price.hulk-saving"].number) * self.count
        check_funds(turn, self.power, cost)
        self.use_up(turn, self.power)
        turn.collect(
            self.power,
            -cost,
            Why(f"repairing {told}, with {figures['manpower.ship'].whole * self.count} manpower", source),
        )
        ready, text = turn.month + max(figures["months.ship"].whole, 1), f"{told} are ready as ships"
        event = OwnEvent(month=ready, text=text, audience="everyone", power=self.power, remind=True, rule=source)
        turn.set(EVENTS, str(turn.seq), event, figures["months.ship"].why(f"They are ready in {ready.name}."))
        return f"{turn.name(self.power)} repairs {told}"


@rule("1796.hulks", title="Hulks")
class Hulks(Rule):
    """Hulks outlast their port's capture, to be destroyed or repaired."""

    commands = (CaptureHulks, DestroyHulks, RepairHulks)

    phase: str
