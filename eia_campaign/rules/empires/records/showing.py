"""The statement or the forces that a power has chosen to show to an ally. The ally may look, but never act."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from eia_campaign.engine.audiences import Showing
from eia_campaign.engine.changes import PRIVATE
from eia_campaign.engine.state import State, Table
from eia_campaign.engine.turn import Turn, Why
from eia_campaign.engine.values import Record
from eia_campaign.rules.empires.tables import ALLIANCES, pair

SheetKind: TypeAlias = Literal["quarter", "forces"]

SHEET_NAMES: dict[SheetKind, str] = {"quarter": "quarter's statement and treasury", "forces": "forces"}
# Showing opens tables and not topics, since a topic would also open notes and what a battle keeps hidden.
SHEET_TABLES: dict[SheetKind, tuple[str, ...]] = {
    "quarter": ("money", "manpower", "books", "plans", "trade", "sheets"),
    "forces": ("forces", "pieces", "posts"),
}


class Shown(Record):
    power: str
    to: str
    sheet: SheetKind

    @property
    def key(self) -> str:
        return f"{self.power}/{self.to}/{self.sheet}"

    @property
    def what(self) -> str:
        return SHEET_NAMES[self.sheet]


# The table is lasting and derived, so that neither a rewind nor a reversal shows again what has been withdrawn.
SHOWN: Table[Shown] = Table(
    "shown", Shown, topic=PRIVATE, powers=lambda key, row: (row.power, row.to), lasting=True, derived=True
)


def are_allies(state: State, power: str, other: str) -> bool:
    return state.get(ALLIANCES, pair(power, other)) is not None


def showings(state: State) -> Iterator[Showing]:
    for row in state.rows(SHOWN).values():
        yield from (Showing(table, row.power, row.to) for table in SHEET_TABLES[row.sheet])


def withdraw(turn: Turn, row: Shown) -> None:
    turn.remove(SHOWN, row.key, Why(f"{turn.name(row.power)} no longer shows its {row.what} to {turn.name(row.to)}."))


def withdraw_from_former_allies(turn: Turn) -> None:
    for row in turn.state.rows(SHOWN).values():
        if not are_allies(turn.state, row.power, row.to):
            withdraw(turn, row)
