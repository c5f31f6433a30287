"""Hoche's illness (1796 §2.2): two casualty rolls at once, unless the group simply eliminates him."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

from eia_campaign.engine.month import Month
from eia_campaign.rules.base.calendar.mid_game_start import LATE_START, OPENING, TakeIn
from eia_campaign.rules.base.leaders.casualties import Casualties, kill, lay_up
from eia_campaign.rules.base.leaders.rosters import leader_event
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rule import Answer, Due, Event, Rule, rule
from eia_campaign.rules.empires.settings import Setting
from eia_campaign.rules.empires.turn import Turn


@rule("1796.hoche", title="Hoche's illness", needs=("base.casualties",))
class HochesIllness(Rule):
    """Two casualty rolls decide whether Hoche lives."""

    rolls = {"hoche": 2}

    leader: str
    eliminate: Annotated[bool, Setting("He is simply eliminated")] = False

    def open(self, turn: Turn) -> None:
        row = turn.rulebook.ranks[self.leader][0]
        if self.eliminate and row.elimination and row.elimination <= turn.month:
            turn.update_leader(self.leader, state="eliminated", cause="killed")

    def due(self, position: Position) -> Iterator[Due]:
        """Asks the game master what became of Hoche, if the campaign was taken up after his illness."""
        row = position.rulebook.ranks[self.leader][0]
        started = position.state.get(LATE_START, OPENING)
        if started and row.elimination and row.elimination <= started and not self.eliminate:
            why = self.why(f"{row.name} fell ill in {row.elimination.name}. Set him as your game has him.")
            yield Due("illness", why, (), [Answer(TakeIn)], kind="illness")

    def events(self, position: Position, first: Month, last: Month) -> Iterator[Event]:
        hoche = position.leader(self.leader)
        month = position.rulebook.ranks[self.leader][0].elimination
        if not month or hoche.state == "eliminated":
            return
        if self.eliminate:
            why = self.why(f"{hoche.name} dies of his illness.")
            yield leader_event(position, month, self.leader, why, state="eliminated", cause="killed", back=None)
        else:
            why = self.why(f"{hoche.name} falls ill: two dice say whether he lives.")
            yield Event(month, why, (hoche.power,), partial(self._fall_ill, month))

    def _fall_ill(self, month: Month, turn: Turn) -> None:
        name = turn.leader(self.leader).name
        roll = turn.roll("hoche", self.rolls["hoche"], f"{name}'s illness", power=turn.leader(self.leader).power)
        if any(turn.rule(Casualties).kills(turn, face) for face in roll.faces):
            kill(turn, self.leader, self.why(f"{name} dies of his illness."))
        else:
            lay_up(turn, self.leader, roll.total, f"{name} is ill", self.source, cause="illness", since=month)
