"""Imperial decrees (HRE §1): two are dropped, and two are added."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.buttons import Button
from eia_campaign.engine.picks import AnyPower
from eia_campaign.engine.refusals import Impossible, Malformed
from eia_campaign.engine.state import Table, by_key
from eia_campaign.engine.values import Name, Record
from eia_campaign.engine.words import listed
from eia_campaign.rules.companions.aid import Aid, aid
from eia_campaign.rules.companions.hre.record import EMPIRE, alliance_of, emperor
from eia_campaign.rules.companions.panels import Panel
from eia_campaign.rules.companions.turn import Position, Turn
from eia_campaign.rules.companions.turns import TableCommand


class Electorate(Record):
    """A state that a decree has made or unmade an electorate. No other is on record."""

    name: str
    votes: bool


ELECTORATES: Table[Electorate] = Table("hre_electorates", Electorate)
KINGS: Table[bool] = Table("hre_kings", bool, powers=by_key)


def _set_electorate(turn: Turn, name: str, *, votes: bool) -> None:
    decrees = turn.rule(Decrees)
    key = name.casefold()
    known = turn.state.get(ELECTORATES, key)
    if known and known.votes == votes:
        already = "already" if votes else "no longer"
        turn.forbid(f"{name} is {already} an electorate.", decrees.source)
    now = "now" if votes else "no longer"
    turn.set(ELECTORATES, key, Electorate(name=name, votes=votes), decrees.why(f"{name} is {now} an electorate."))


class Decree(TableCommand):
    vote_won: bool = Field(False, title="The vote was won in a Diet")

    def decreed_by(self, turn: Turn) -> str:
        """Answers the Emperor, and forbids the decree unless its vote was won."""
        source = turn.rule(Decrees).source
        crowned = emperor(turn)
        if not crowned:
            raise Impossible("Name the Emperor first.", rule=source)
        if not self.vote_won:
            turn.forbid("A decree needs a vote that is won in a Diet.", source)
        return crowned


class MoveElectorate(Decree):
    """The Emperor takes the electoral dignity from one state and gives it to another."""

    label = "Move an electorate"

    type: Literal["hre.electorate"] = "hre.electorate"
    loser: Name = Field(title="From the state")
    loser_held_by: AnyPower = Field(title="Which is controlled by")
    gainer: Name = Field(title="To the state")
    gainer_held_by: AnyPower = Field(title="Which is then controlled by")
    tax: Annotated[int, Field(ge=0, le=100)] = Field(0, title="The new electorate's tax value")
    archbishopric: bool = Field(False, title="It is an archbishopric")

    def run(self, turn: Turn) -> str:
        decrees = turn.rule(Decrees)
        if self.loser.casefold() == self.gainer.casefold():
            raise Malformed("Name two different states.", field="gainer")
        friends = alliance_of(turn, self.decreed_by(turn))
        for state, holder in ((self.loser, self.loser_held_by), (self.gainer, self.gainer_held_by)):
            if holder not in friends:
                turn.forbid(f"Neither the Emperor nor an ally of his controls {state}.", decrees.source)
        if self.tax < decrees.least_tax and not self.archbishopric:
            turn.forbid(f"{self.gainer} needs a tax value of {decrees.least_tax}, or an archbishop.", decrees.source)
        _set_electorate(turn, self.loser, votes=False)
        _set_electorate(turn, self.gainer, votes=True)
        return f"The electorate of {self.loser} goes to {self.gainer}"


class NameKing(Decree):
    """The Emperor's heir is made King of the Romans."""

    label = "King of the Romans"

    type: Literal["hre.king"] = "hre.king"

    def run(self, turn: Turn) -> str:
        crowned = self.decreed_by(turn)
        if turn.state.get(KINGS, crowned):
            raise Impossible(f"{turn.name(crowned)} has won that vote already.")
        turn.set(KINGS, crowned, True)
        return f"{turn.name(crowned)}'s heir is King of the Romans"


@aid("hre.decrees")
class Decrees(Aid):
    commands = (MoveElectorate, NameKing)
    reports = (ELECTORATES, KINGS)

    dropped: tuple[str, ...]
    least_tax: int

    def panels(self, position: Position) -> Iterator[Panel]:
        facts = [
            (each.name, "an electorate" if each.votes else "no longer an electorate")
            for each in position.state.rows(ELECTORATES).values()
        ]
        facts += [("Has won King of the Romans", position.name(power)) for power in position.state.rows(KINGS)]
        dropped = self.why(f"Out of the game: {listed(self.dropped)}.")
        yield Panel(EMPIRE, facts, [dropped], [Button(MoveElectorate), Button(NameKing)])
