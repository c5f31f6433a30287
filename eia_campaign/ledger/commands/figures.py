"""Entering the figures that the game master reads from his own box of the game."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from eia_campaign.engine.commands import FROM_LINK, MULTILINE, Choice, Pick
from eia_campaign.engine.refusals import Malformed
from eia_campaign.engine.values import Name
from eia_campaign.engine.words import counted
from eia_campaign.ledger.commands.base import Desk, LedgerCommand
from eia_campaign.ledger.models import RememberedFigure
from eia_campaign.rules.empires.notation.pasted import read_pasted
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.remembered import remembered_as
from eia_campaign.rules.empires.turn import Turn


def _figures(position: Position) -> Iterator[Choice]:
    return (Choice(key, figure.label, group=figure.source) for key, figure in position.figures.items())


def _as_text(value: object) -> object:
    return str(value) if type(value) in (int, float) else value


class EnterFigure(LedgerCommand):
    """Enter or confirm a figure from your box. It holds from now on, and your later campaigns start with it."""

    label = "Enter a figure"
    kind = "table"
    lasting = True

    type: Literal["figure.enter"] = "figure.enter"
    figure: Annotated[str, Pick("figure", _figures), FROM_LINK]
    value: Annotated[Name, BeforeValidator(_as_text, json_schema_input_type=str | float)] = Field(title="As printed")

    def run_at(self, desk: Desk, turn: Turn) -> str:
        _enter(desk, turn, self.figure, self.value)
        return "A figure is entered from the box"


class EnterFigures(LedgerCommand):
    """Enter several figures at once, by key or pasted from a spreadsheet."""

    label = "Enter figures"
    kind = "table"
    lasting = True

    type: Literal["figures.enter"] = "figures.enter"
    values: Annotated[dict[str, Name], Pick("figure", _figures), FROM_LINK] = {}
    pasted: Annotated[str, Field(max_length=200_000), MULTILINE] = ""

    def run_at(self, desk: Desk, turn: Turn) -> str:
        values = read_pasted(turn, self.pasted) | self.values
        if not values:
            raise Malformed("Type or paste at least one figure.")
        for key, value in values.items():
            _enter(desk, turn, key, value)
        return f"From the box: {counted(len(values), 'figure')}"


def _enter(desk: Desk, turn: Turn, key: str, typed: str) -> None:
    """Enters one figure in the campaign, and remembers it for the game master's later ones."""
    campaign = desk.campaign
    old = turn.figures[key]
    value = old.read(typed)
    campaign.figures = campaign.figures | {key: value}
    turn.figures = turn.figures.with_entered({key: value})
    if campaign.in_force().asks_for(key) and not campaign.sample:  # else it is a house rule, or made up
        RememberedFigure.objects.update_or_create(
            account_id=desk.account.pk,
            game=campaign.game,
            key=remembered_as(turn.rulebook, key),
            defaults={"value": value},
        )
    was = f"{old.value}, {old.trust}" if old.known else "unknown"
    turn.note(old.entered(value).why(f"{old.label}: {value} (it was {was})."))
