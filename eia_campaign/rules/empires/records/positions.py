"""What anyone at the table would see on the board: where the counters stand, but not what they hold."""

from typing import Literal, TypeAlias

from eia_campaign.engine.changes import PUBLIC, Change
from eia_campaign.engine.state import Table
from eia_campaign.engine.values import Record
from eia_campaign.rules.empires.records.armies import Stance

POSITIONS_TOPIC = "positions"
ORDER_FACTS = "order-"  # how the kind of each fact in a turn's report begins
COUNTERS_MOVED = "counters-moved"  # the kind of fact that tells of any other move

CounterKind: TypeAlias = Literal["corps", "cossacks", "guerrillas", "fleet", "garrison", "depots", "hulks"]


class Counters(Record):
    """Counters that look alike on the board."""

    kind: CounterKind
    stance: Stance
    count: int
    """Always 1 for a garrison, guerrillas and hulks, whose number would be a strength."""
    minor: str | None = None


class Stack(Record):
    """All that one power has at one place."""

    power: str
    place: str
    at: str | None = None
    """The place's id, if the map knows it."""
    counters: tuple[Counters, ...] = ()
    leaders: tuple[str, ...] = ()


class Enclosed(Record):
    """A file that goes with a turn."""

    power: str
    name: str
    size: int
    sha256: str
    is_picture: bool


# Keyed by power and place, since the key of a piece would tell which corps it is.
POSITIONS: Table[Stack] = Table(
    "positions", Stack, topic=POSITIONS_TOPIC, powers=lambda key, row: (row.power,), derived=True
)
# Filed in the log under each file's id. A picture of the board tells positions, so it is kept as secret as they are.
ENCLOSED: Table[Enclosed] = Table(
    "enclosed", Enclosed, topic=POSITIONS_TOPIC, powers=lambda key, row: (row.power,), indexed=True
)


def is_order(change: Change) -> bool:
    """Tells whether a change is a line of the report of an order."""
    return bool(change.fact and str(change.fact.get("kind")).startswith(ORDER_FACTS))


def tells_of_moves(change: Change) -> bool:
    """Tells whether a change belongs in a report: it has only what the board shows, or the fight that a march began."""
    return change.topic == POSITIONS_TOPIC or (change.topic == PUBLIC and is_order(change))
