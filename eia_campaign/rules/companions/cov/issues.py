"""Issues that reach the negotiating table by themselves as a turn opens (CoV 15.7.1 and 15.7.2)."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from eia_campaign.engine.buttons import Button
from eia_campaign.engine.refusals import Impossible
from eia_campaign.engine.state import Table
from eia_campaign.rules.companions.aid import Aid, Occasion, Question, aid
from eia_campaign.rules.companions.cov.record import DIPLOMACY, Mark, Marked
from eia_campaign.rules.companions.panels import Panel
from eia_campaign.rules.companions.turn import Position, Turn
from eia_campaign.rules.companions.turns import Asking, asked

PLACED: Table[int] = Table("cov_issues", int)  # those on the table, each with the turn
TRACKS: Table[int] = Table("cov_tracks", int)
INVADED: Table[bool] = Table("cov_invaded", bool)
OPENED: Table[int] = Table("cov_opened", int)  # the last turn for which each was considered
WAR = "war_of_1812"


class PlaceIssues(Asking):
    """For the record's first turn. From the next turn on, End the turn does this."""

    label = "Place this turn's issues"

    type: Literal["cov.issues"] = "cov.issues"

    @classmethod
    def questions(cls, position: Position) -> list[Question]:
        return asked(position, "turn_opens")

    def run(self, turn: Turn) -> str:
        waiting = [each for each in turn.having(AutomaticIssue) if not each.considered(turn)]
        if not waiting:
            raise Impossible("This turn's issues are placed already.")
        self.take_answers(turn)
        for each in waiting:
            each.turn_opens(turn)
        return "The turn's automatic issues are settled"


class AutomaticIssue(Marked):
    """A rule that puts one issue on the negotiating table as a turn opens, if `is_due` says so."""

    commands = (PlaceIssues,)
    reports = (PLACED, TRACKS)

    issue: str

    def is_due(self, position: Position) -> bool:
        raise NotImplementedError

    def considered(self, position: Position) -> bool:
        """Answers whether the issue has been checked this turn."""
        return position.state.get(OPENED, self.id) == position.number

    def turn_opens(self, turn: Turn) -> None:
        turn.set(OPENED, self.id, turn.number)
        if self.is_due(turn):
            turn.set(PLACED, self.id, turn.number, self.why(f"Put {self.issue} on the negotiating table."))
        else:
            turn.remove(PLACED, self.id)

    def panels(self, position: Position) -> Iterator[Panel]:
        if self.considered(position):
            placed = "on the table" if position.state.get(PLACED, self.id) else "not placed"
            yield Panel(DIPLOMACY, [(self.issue, placed)], buttons=[self.mark.button(position)])
        else:
            buttons = [Button(PlaceIssues), self.mark.button(position)]
            yield Panel(DIPLOMACY, [(self.issue, "not checked yet")], buttons=buttons)


class WarIssue(AutomaticIssue):
    """An issue that is placed while one side has a large enough lead in the War of 1812."""

    mark = Mark(key="war-of-1812-over", so="The War of 1812 is over", not_so="The War of 1812 goes on")
    side: ClassVar[int]
    """The sign of that side's lead: 1 for Britain and -1 for France, as the track counts Britain's."""

    lead: int

    def asks(self, position: Position, occasion: Occasion) -> Iterator[Question]:
        if occasion == "turn_opens" and not self.mark.holds(position):
            label = "Britain's lead on the War of 1812 track (with a minus if France leads)"
            yield Question(WAR, label, TRACKS, WAR, self.source, least=-20, most=20)

    def is_due(self, position: Position) -> bool:
        return not self.mark.holds(position) and position.state[TRACKS, WAR] * self.side >= self.lead

    def panels(self, position: Position) -> Iterator[Panel]:
        lead = position.state.get(TRACKS, WAR)
        if self.mark.holds(position):
            yield Panel(DIPLOMACY, [("War of 1812", "over")])
        elif lead is not None:
            ahead = "Britain" if lead > 0 else "France"
            told = f"+{abs(lead)} for {ahead}" if lead else "level"
            yield Panel(DIPLOMACY, [("War of 1812, as the turn opened", told)])
        yield from super().panels(position)


@aid("cov.ghent")
class Ghent(WarIssue):
    side = 1


@aid("cov.canada")
class Canada(WarIssue):
    side = -1


@aid("cov.future-government")
class FutureGovernment(AutomaticIssue):
    mark = Mark(key="homeland", so="The Allies hold a French homeland space", not_so="France holds all its homeland")

    def ever_invaded(self, position: Position) -> bool:
        return self.mark.holds(position) or bool(position.state.get(INVADED, "ever"))

    def is_due(self, position: Position) -> bool:
        if position.find(FutureGovernmentStays):
            return self.ever_invaded(position)
        return self.mark.holds(position)

    def settle(self, turn: Turn) -> None:
        if self.mark.holds(turn):
            turn.set(INVADED, "ever", True)

    def panels(self, position: Position) -> Iterator[Panel]:
        homeland = "invaded" if self.mark.holds(position) else "all French"
        yield Panel(DIPLOMACY, [("French homeland", homeland)])
        if not self.ever_invaded(position):
            yield Panel(DIPLOMACY, lines=[self.why(f"Nobody can choose {self.issue} before France has been invaded.")])
        yield from super().panels(position)


@aid("cov.future-government-stays")
class FutureGovernmentStays(Aid):
    def panels(self, position: Position) -> Iterator[Panel]:
        issue = position.rule(FutureGovernment).issue
        yield Panel(DIPLOMACY, lines=[self.why(f"Once France has been invaded, {issue} is placed every turn.")])
