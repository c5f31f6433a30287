"""Treaties run out by themselves, and most end when their parties go to war."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import Field

from eia_campaign.engine.commands import Choice, Command, Labels, Pick, Reason
from eia_campaign.engine.month import Month
from eia_campaign.engine.picks import AnyPower
from eia_campaign.engine.refusals import Malformed
from eia_campaign.engine.turn import Why
from eia_campaign.rules.base.diplomacy.relations import two_different
from eia_campaign.rules.empires.facts import TreatyMade
from eia_campaign.rules.empires.picks import MONTH_AHEAD
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.politics import TREATIES, Treaty
from eia_campaign.rules.empires.rule import Event, Rule, rule
from eia_campaign.rules.empires.tables import pair
from eia_campaign.rules.empires.turn import Turn

# Kinds of treaty. They are stored, so they never change.
TRUCE = "truce"
MARRIAGE = "marriage"
WAR_BAN = "ban"


def bind(turn: Turn, kind: str, power: str, other: str, why: Why, **terms: Any) -> None:
    """Makes a treaty. `why` says what it is, without its last month or a full stop. `terms` are a `Treaty`'s."""
    treaty = Treaty(
        kind=kind,
        power=power,
        other=other,
        since=turn.month,
        text=why.text,
        rule=why.rule,
        provisional=why.provisional,
        **terms,
    )
    key = f"{kind}/{pair(power, other)}/both" if treaty.mutual else f"{kind}/{power}/{other}"
    made = TreatyMade(terms=treaty.text, until=treaty.until)
    turn.set(TREATIES, key, treaty, Why(treaty.written, why.rule, why.provisional, made))


def binding(position: Position, kind: str, power: str, toward: str) -> Treaty | None:
    """Finds a treaty of this kind that binds one power toward another. Of several, it takes the longest lasting."""
    found = [row for row in position.state.rows(TREATIES).values() if row.kind == kind and row.binds(power, toward)]
    never = position.rulebook.end + 1
    return max(found, key=lambda row: row.until or never, default=None)


def end(turn: Turn, key: str, how: str = "Ended") -> None:
    treaty = turn.state[TREATIES, key]
    turn.remove(TREATIES, key, Why(f"{how}: {treaty.text}.", treaty.rule))


def _lapsed(position: Position, treaty: Treaty) -> Why:
    """Says what holds once the treaty has run out."""
    power = position.name(treaty.power)
    other = position.name(treaty.other)
    if treaty.kind == TRUCE and treaty.mutual:
        return Why(f"{power} and {other} are no longer under an enforced peace.", treaty.rule)
    if treaty.kind in (TRUCE, WAR_BAN):
        return Why(f"{power} may again declare war on {other}.", treaty.rule)
    return Why(f"A treaty runs out: {treaty.text}.", treaty.rule)


def truce(turn: Turn, power: str, other: str, until: Month | None, rule: str) -> None:
    why = Why(f"{turn.name(power)} and {turn.name(other)} are under an enforced peace", rule)
    bind(turn, TRUCE, power, other, why, until=until, mutual=True)


def marry(turn: Turn, power: str, other: str, rule: str) -> None:
    why = Why(f"A royal marriage joins {turn.name(power)} and {turn.name(other)}", rule)
    bind(turn, MARRIAGE, power, other, why, mutual=True)


class SetTreaty(Command):
    """Enter a treaty that was made before the record began. No political points change hands."""

    label = "Set a treaty"
    kind = "correction"

    type: Literal["treaty.set"] = "treaty.set"
    treaty: Annotated[Literal["truce", "marriage"], Labels(truce="An enforced peace", marriage="A royal marriage")]
    power: AnyPower = Field(title="Between")
    other: AnyPower = Field(title="And")
    until: Annotated[Month | None, MONTH_AHEAD] = Field(None, title="If a peace, war may be declared from")
    reason: Reason

    def run(self, turn: Turn) -> str:
        two_different(self.power, self.other, "other")
        source = turn.rule(Treaties).source
        if turn.at_war(self.power, self.other):
            raise Malformed("They are at war. Set them at peace first.", field="other")
        if self.treaty == MARRIAGE:
            marry(turn, self.power, self.other, source)
        elif self.until and self.until > turn.month:
            truce(turn, self.power, self.other, self.until, source)
        else:
            raise Malformed("An enforced peace needs a later month in which it ends.", field="until")
        return f"The record is set for {turn.name(self.power)} and {turn.name(self.other)}"


def _treaties(position: Position) -> Iterator[Choice]:
    return (Choice(key, row.written) for key, row in position.state.rows(TREATIES).items())


class EndTreaty(Command):
    """End a treaty or a peace term before its time."""

    label = "End a treaty"
    kind = "correction"

    type: Literal["treaty.end"] = "treaty.end"
    treaty: Annotated[str, Pick("treaty", _treaties)]
    reason: Reason

    def run(self, turn: Turn) -> str:
        end(turn, self.treaty)
        return "The game master ends a treaty"


@rule("base.treaties", title="Treaties", essential=True)
class Treaties(Rule):
    """Treaties run out by themselves, and most end with a war."""

    commands = (SetTreaty, EndTreaty)
    reports = (TREATIES,)

    def events(self, position: Position, first: Month, last: Month) -> Iterator[Event]:
        for key, row in position.state.rows(TREATIES).items():
            if row.until:
                why = _lapsed(position, row)
                lapse = partial(Turn.remove, table=TREATIES, key=key, why=why)
                yield Event(row.until, why, (row.power, row.other), lapse)

    def settle(self, turn: Turn) -> None:
        for key, row in turn.state.rows(TREATIES).items():
            if not row.outlasts_war and turn.at_war(row.power, row.other):
                end(turn, key, "Ended by war")

    def before_declaring(self, turn: Turn, power: str, on: str) -> None:
        if treaty := binding(turn, TRUCE, power, on):
            turn.forbid(treaty.written, treaty.rule)
