"""A figure that the game master reads from his own copy of the game."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from eia_campaign.engine.commands import FROM_LINK, Choice, Pick
from eia_campaign.engine.values import Name
from eia_campaign.ledger.desk import Desk, LedgerCommand
from eia_campaign.ledger.models import RememberedFigure
from eia_campaign.rules.empires.position import Position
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

    @classmethod
    def prefill(cls, position: Position, given: Mapping[str, str]) -> Mapping[str, object]:
        figure = position.figures.get(given.get("figure", ""))
        return {"value": figure.value} if figure else {}

    def run_at(self, desk: Desk, turn: Turn) -> str:
        campaign, old = desk.campaign, turn.figures[self.figure]
        value = old.read(self.value)
        campaign.figures = campaign.figures | {self.figure: value}
        turn.figures = {**turn.figures, self.figure: old.entered(value)}
        if campaign.pinned.asks_for(self.figure):  # else it is this group's house rule
            RememberedFigure.objects.update_or_create(
                account_id=desk.account.pk, game=campaign.game, key=self.figure, defaults={"value": value}
            )
        was = f"{old.value}, {old.trust}" if old.known else "unknown"
        turn.note(old.entered(value).why(f"{old.label}: {value} (it was {was})."))
        return "A figure is entered from the box"
