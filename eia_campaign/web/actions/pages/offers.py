"""What the pages for war and for peace share: choices that say what they would cost, for the power that acts."""

from collections.abc import Sequence
from dataclasses import dataclass

from eia_campaign.engine.words import gains
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rulebook import PowerRow
from eia_campaign.rules.empires.tables import STATUS
from eia_campaign.web.actions.action_form import ActionForm


@dataclass(frozen=True)
class Offer:
    """One radio button or tick box."""

    key: str
    name: str
    notes: Sequence[str] = ()
    power: PowerRow | None = None
    barred: bool = False
    """A rule forbids it. It can still be chosen, since the game master may override the rule."""


def chosen_power(form: ActionForm, position: Position) -> str:
    """The power that the form acts for, or nothing until one is chosen."""
    power = form["power"].value()
    return str(power) if power in position.rulebook.power else ""


def points_moved(before: Position, after: Position) -> list[str]:
    """A sentence for each marker that a trial has moved."""
    moves = {power: after.state[STATUS, power] - before.state[STATUS, power] for power in before.rulebook.power}
    return [f"{before.name(power)} {gains(points)} PP." for power, points in moves.items() if points]
