"""War on a minor: the declaration, the roll for who controls it, and its conquest."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.commands import FROM_LINK, Choice, Command, Pick
from eia_campaign.engine.picks import ANY_POWER, ActingPower
from eia_campaign.engine.refusals import Impossible, Malformed
from eia_campaign.engine.state import Table
from eia_campaign.engine.values import Record
from eia_campaign.engine.words import listed, plain, signed
from eia_campaign.rules.base.minors.holders import hand_to
from eia_campaign.rules.base.minors.national_modifiers import NationalModifiers
from eia_campaign.rules.empires.facts import MinorConquered, MinorControlled
from eia_campaign.rules.empires.hooks.minors import AfterControl, AfterDeclaringOnMinor, BeforeControl, ControlModifiers
from eia_campaign.rules.empires.picks import ANY_MINOR
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rule import Answer, Due, Rule, rule
from eia_campaign.rules.empires.tables import MINORS
from eia_campaign.rules.empires.turn import Turn


class MinorWar(Record):
    attackers: tuple[str, ...]
    control_settled: bool = False


MINOR_WARS: Table[MinorWar] = Table("minor_wars", MinorWar, powers=lambda key, row: row.attackers, kind="minors")


class RollForControl(Command):
    """Each power that wants the attacked minor rolls a die. The highest runs it as a free state."""

    label = "Roll for control"
    kind = "minors"

    type: Literal["minor.control"] = "minor.control"
    minor: Annotated[str, ANY_MINOR, FROM_LINK]
    powers: Annotated[list[str], ANY_POWER] = Field([], title="Who wants it", description="One alone needs no roll.")
    modifiers: Annotated[dict[str, Annotated[int, Field(ge=-20, le=20)]], ANY_POWER] = Field(
        {}, title="National modifiers", description="From the chart in your box. Status and war are added for you."
    )

    def run(self, turn: Turn) -> str:
        wars, war, name = turn.rule(MinorWars), turn.state.get(MINOR_WARS, self.minor), turn.name(self.minor)
        if not war or war.control_settled:
            raise Impossible(f"{name} is not waiting for a roll for control.", rule=wars.source, field="minor")
        if set(self.powers) & set(war.attackers):
            raise Malformed(f"A power that attacks {name} cannot control it.", field="powers")
        for gate in turn.rules.having(BeforeControl):
            gate.before_control(turn, self.minor)
        turn.set(MINOR_WARS, self.minor, war.model_copy(update={"control_settled": True}))
        contenders, attempt = self.powers, 1
        while len(contenders) > 1:
            totals = {power: self._roll(turn, war, power, attempt) for power in contenders}
            contenders, attempt = [power for power in totals if totals[power] == max(totals.values())], attempt + 1
        if not contenders:
            return f"Nobody takes control of {name}"
        hand_to(turn, self.minor, contenders[0], "free_state", wars.source)
        turn.charge(contenders[0], "pp.control-minor", f"taking control of {name}")
        for each in turn.rules.having(AfterControl):
            each.after_control(turn, self.minor, self.powers, contenders[0])
        return turn.report(MinorControlled(power=contenders[0], minor=self.minor))

    def _roll(self, turn: Turn, war: MinorWar, power: str, attempt: int) -> int:
        name = turn.name(power)
        die = turn.roll(
            f"control-{power}", 1, f"{name}'s roll for control{', after a tie' if attempt > 1 else ''}", power=power
        ).total
        parts = {"for status": turn.square(power).modifier}
        if any(turn.at_war(power, attacker) for attacker in war.attackers):
            parts["for being at war with the attacker"] = turn.figures["minors.at-war"].whole
        chart = turn.find(NationalModifiers)
        national = self.modifiers.get(power, chart.modifier(turn, power, self.minor) if chart else None)
        if national is not None:
            parts["national"] = national
        lines = [(points, cause) for cause, points in parts.items()]
        lines += [
            line
            for each in turn.rules.having(ControlModifiers)
            for line in each.control_modifiers(turn, power, self.minor)
        ]
        total = die + sum(points for points, _ in lines)
        told = ", ".join(f"{signed(points)} {cause}" for points, cause in lines)
        missing = "; no national modifier was given" if national is None else ""
        why = turn.rule(MinorWars).why(f"{name} scores {plain(total)}: a roll of {die}, {told}{missing}.")
        if national is not None and power not in self.modifiers:
            why = replace(why, provisional=turn.figures[f"control.{self.minor}"].provisional)
        turn.note(why, powers=(power,))
        return total


class Conquer(Command):
    """A power has held a minor's capital long enough to conquer it."""

    label = "Conquer a minor"
    kind = "minors"

    type: Literal["minor.conquer"] = "minor.conquer"
    power: ActingPower
    minor: Annotated[str, ANY_MINOR]

    def run(self, turn: Turn) -> str:
        source, power, name = turn.rule(MinorWars).source, turn.name(self.power), turn.name(self.minor)
        holder, war = turn.state[MINORS, self.minor].controller, turn.state.get(MINOR_WARS, self.minor)
        if holder == self.power:
            raise Impossible(f"{power} already holds {name}.", rule=source, field="minor")
        if not (war and self.power in war.attackers) and not (holder and turn.at_war(self.power, holder)):
            turn.forbid(f"{power} is not at war with {turn.name(holder or self.minor)}.", source)
        turn.remove(MINOR_WARS, self.minor)
        hand_to(turn, self.minor, self.power, "conquered", source)
        turn.charge(self.power, "pp.conquer-held" if holder else "pp.conquer-neutral", f"conquering {name}")
        if holder:
            turn.charge(holder, "pp.lose-minor", f"losing {name}")
        return turn.report(MinorConquered(power=self.power, minor=self.minor, taken_from=holder))


def _attacked(position: Position) -> Iterator[Choice]:
    return (Choice(key, position.name(key)) for key in position.state.rows(MINOR_WARS))


class EndMinorWar(Command):
    """The war on a minor has lapsed without a conquest. Whoever controls it keeps it."""

    label = "End a war on a minor"
    kind = "minors"

    type: Literal["minor.peace"] = "minor.peace"
    minor: Annotated[str, Pick("attacked minor", _attacked)]

    def run(self, turn: Turn) -> str:
        turn.remove(MINOR_WARS, self.minor)
        return f"The war on {turn.name(self.minor)} lapses"


@rule("base.minor-wars", title="War on a minor", essential=True)
class MinorWars(Rule):
    """A power declares war on a minor, others roll for control of it, and it may be conquered."""

    commands = (RollForControl, Conquer, EndMinorWar)
    reports = (MINOR_WARS,)

    def declare(self, turn: Turn, power: str, minor: str) -> None:
        name, holder = turn.name(minor), turn.state[MINORS, minor].controller
        war = turn.state.get(MINOR_WARS, minor) or MinorWar(attackers=())
        if holder:
            raise Impossible(
                f"{name} is {turn.name(holder)}'s, so the war would be with it.", rule=self.source, field="on"
            )
        if power in war.attackers:
            raise Impossible(f"{turn.name(power)} is already at war with {name}.", rule=self.source, field="on")
        why = self.why(f"{turn.name(power)} is at war with {name}.")
        turn.set(MINOR_WARS, minor, war.model_copy(update={"attackers": (*war.attackers, power)}), why)
        turn.charge(power, "pp.declare-on-minor", f"declaring war on {name}")
        for each in turn.rules.having(AfterDeclaringOnMinor):
            each.after_declaring_on_minor(turn, power, minor)

    def settle(self, turn: Turn) -> None:
        for key, war in turn.state.rows(MINOR_WARS).items():
            if turn.state[MINORS, key].controller in war.attackers:  # ceded to one of them, or set so
                turn.remove(MINOR_WARS, key)

    def due(self, position: Position) -> Iterator[Due]:
        for key, war in position.state.rows(MINOR_WARS).items():
            if not war.control_settled:
                why = self.why(
                    f"Who controls {position.name(key)} against {listed(map(position.name, war.attackers))}?"
                )
                answers, question = [Answer(RollForControl, {"minor": key})], f"Control of {position.name(key)}"
                yield Due(f"control/{key}", why, (), answers, question=question, kind="control", step="")
