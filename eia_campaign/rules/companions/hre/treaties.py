"""Peace treaties (HRE §4): no attack of any kind, but no alliance either, and so nobody's consent is needed."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.buttons import Button
from eia_campaign.engine.commands import Choice, Pick
from eia_campaign.engine.picks import ANY_POWER
from eia_campaign.engine.refusals import Impossible, Malformed
from eia_campaign.engine.state import Table, by_key
from eia_campaign.engine.turn import Why
from eia_campaign.engine.values import Record
from eia_campaign.rules.companions.aid import aid
from eia_campaign.rules.companions.hre.record import DIPLOMACY, FOUGHT, Pact, key_of, named
from eia_campaign.rules.companions.panels import Panel
from eia_campaign.rules.companions.turn import Position, Turn
from eia_campaign.rules.companions.turns import TableCommand


class Treaty(Record):
    through: int | None = None
    """The last turn of the treaty, or None if it lasts until it is ended."""


TREATIES: Table[Treaty] = Table("hre_treaties", Treaty, powers=by_key)


class MakeTreaty(TableCommand):
    """Two powers that have fought agree not to attack each other. Their allies have no say."""

    label = "Make a peace treaty"
    kind = "diplomacy"

    type: Literal["hre.treaty"] = "hre.treaty"
    powers: Annotated[list[str], ANY_POWER, Field(min_length=2, max_length=2, description="Tick two.")]
    through: Annotated[int, Field(ge=1, le=100)] | None = Field(
        None, title="Through turn", description="Leave this empty if it lasts until it is ended."
    )

    def run(self, turn: Turn) -> str:
        treaties = turn.rule(PeaceTreaties)
        key = key_of(*self.powers)
        both = named(turn, self.powers)
        if self.through and self.through < turn.number:
            raise Malformed(f"It is already turn {turn.number}.", field="through")
        if turn.state.get(TREATIES, key) == Treaty(through=self.through):
            raise Impossible("They have that treaty already.", field="powers")
        if not turn.state.get(FOUGHT, key) and key != key_of(*treaties.need_no_battle):
            turn.forbid(f"{both} have not fought a battle.", treaties.source)
        turn.set(TREATIES, key, Treaty(through=self.through))
        turn.note(treaties.told(turn, key))
        return f"{both} make peace"


def _treaties(position: Position) -> Iterator[Choice]:
    return (Choice(key, named(position, key.split("/"))) for key in position.state.rows(TREATIES))


class EndTreaty(TableCommand):
    """The two may attack each other again."""

    label = "End a treaty"
    kind = "diplomacy"

    type: Literal["hre.treaty_end"] = "hre.treaty_end"
    treaty: Annotated[str, Pick("peace treaty", _treaties)]

    def run(self, turn: Turn) -> str:
        if through := turn.state[TREATIES, self.treaty].through:
            turn.forbid(f"That treaty binds them through turn {through}.", turn.rule(PeaceTreaties).source)
        turn.remove(TREATIES, self.treaty)
        return f"The treaty of {named(turn, self.treaty.split('/'))} is ended"


@aid("hre.peace-treaties")
class PeaceTreaties(Pact):
    commands = (MakeTreaty, EndTreaty)
    reports = (TREATIES,)

    need_no_battle: tuple[str, str]

    def told(self, position: Position, key: str) -> Why:
        through = position.state[TREATIES, key].through
        until = f" through turn {through}" if through else ""
        both = named(position, key.split("/"))
        return self.why(f"{both} may not attack each other by arms, diplomacy or money{until}.")

    def before_battle(self, turn: Turn, attacker: str, defender: str) -> None:
        if turn.state.get(TREATIES, key_of(attacker, defender)):
            turn.forbid(f"{named(turn, [attacker, defender])} have a peace treaty.", self.source)

    def turn_opens(self, turn: Turn) -> None:
        for key, treaty in turn.state.rows(TREATIES).items():
            if treaty.through and treaty.through < turn.number:
                turn.remove(TREATIES, key, self.why(f"The treaty of {named(turn, key.split('/'))} has run out."))

    def panels(self, position: Position) -> Iterator[Panel]:
        lines = [self.told(position, key) for key in position.state.rows(TREATIES)]
        buttons = [Button(MakeTreaty), Button(EndTreaty)] if lines else [Button(MakeTreaty)]
        yield Panel(DIPLOMACY, lines=lines, buttons=buttons)
