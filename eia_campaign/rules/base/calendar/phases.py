"""What a player may do only in its phase. The game master may be writing down what happened in an earlier one."""

from collections.abc import Sequence

from eia_campaign.engine.audiences import Viewer
from eia_campaign.engine.commands import Command
from eia_campaign.engine.state import Table
from eia_campaign.engine.words import listed
from eia_campaign.rules.base.calendar.months import Months
from eia_campaign.rules.base.turns.progress import takes_turns
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.turn import Turn

# A clock that runs by months never steps through the phases, so all of a month's are open at once.
WHOLE_MONTHS: Table[bool] = Table("whole_months", bool, lasting=True)


def open_phases(position: Position) -> list[str]:
    left = position.rule(Months).phases_left(position.clock)
    return left if position.state.rows(WHOLE_MONTHS) and not takes_turns(position) else left[:1]


class InItsPhase(Command):
    """A command that a player may give only in certain phases."""

    @classmethod
    def phases(cls, position: Position) -> Sequence[str]:
        raise NotImplementedError

    @classmethod
    def hindrance(cls, position: Position, viewer: Viewer) -> str:
        phases = cls.phases(position)
        if viewer.is_game_master or set(phases) & set(open_phases(position)):
            return ""
        months = position.rule(Months)
        if set(phases) & set(months.phases_left(position.clock)):
            when = "has not begun"
        elif any(phase.key in phases for phase in months.phases_of(position.month)):
            when = "does not come again this month"
        else:
            when = "comes only in a quarter's last month"
        return f"This is done in the {listed(phases, 'or')} phase, which {when}. The game master can enter it for you."

    def check_phase(self, turn: Turn, rule: str) -> None:
        if hindrance := self.hindrance(turn, turn.sender):
            turn.forbid(hindrance, rule)
