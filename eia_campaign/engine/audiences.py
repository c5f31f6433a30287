"""Who may see what. All that leaves a campaign passes through `view`, which lets out only what is allowed."""

from dataclasses import dataclass, field, replace
from typing import Any, overload

from pydantic import JsonValue

from eia_campaign.engine.changes import GAME_MASTER_ONLY, PUBLIC
from eia_campaign.engine.entries import HEADING_FIELDS, LogEntry, unveiled
from eia_campaign.engine.state import TABLES, Document, State, Table


@dataclass(frozen=True)
class Showing:
    """One power lets another see its rows of one table."""

    table: str
    power: str
    to: str


@dataclass(frozen=True)
class Viewer:
    """Someone who looks at a campaign. Authority and sight are separate, because a game master may also play."""

    powers: frozenset[str] = frozenset()
    referee: bool = False
    sees_all: bool = False
    open_topics: frozenset[str] = frozenset()
    """Secrets that this group has chosen to share among its players."""
    showings: frozenset[Showing] = frozenset()
    """Every showing in the campaign. Only those made to the viewer's own powers count."""
    held_seats: frozenset[str] = field(default=frozenset(), compare=False)
    """Every power that has a player, so that a rule need not wait for an empty seat."""

    @property
    def is_game_master(self) -> bool:
        """Whether this is the game master. The field `referee` keeps the name under which it was released."""
        return self.referee

    def sees(self, topic: str, powers: tuple[str, ...] = ()) -> bool:
        if topic == GAME_MASTER_ONLY:
            return self.is_game_master
        return topic == PUBLIC or topic in self.open_topics or self.sees_all or not self.powers.isdisjoint(powers)

    def is_shown(self, table: str, powers: tuple[str, ...]) -> bool:
        return any(each.table == table and each.power in powers and each.to in self.powers for each in self.showings)

    def acts_for(self, power: str) -> bool:
        return self.is_game_master or power in self.powers

    def over_the_shoulder_of(self, power: str) -> "Viewer":
        """What that seat sees, and never more than this viewer does."""
        seat = frozenset({power}) if self.sees_all else self.powers & {power}
        return replace(self, powers=seat, referee=False, sees_all=False)


@overload
def view(thing: State, viewer: Viewer) -> State: ...
@overload
def view(thing: LogEntry, viewer: Viewer) -> LogEntry: ...
def view(thing: State | LogEntry, viewer: Viewer) -> State | LogEntry:
    """A state or an entry, without what the viewer may not see."""
    if isinstance(thing, LogEntry):
        heading = {name: getattr(thing, name) for name in HEADING_FIELDS}
        changes = tuple(change for change in thing.changes if viewer.sees(change.topic, change.powers))
        return unveiled(LogEntry(**heading, struck=thing.struck, changes=changes))
    seen: Document = {name: _rows_seen(thing, TABLES[name], viewer) for name in thing.document if name in TABLES}
    return State(seen)


def _rows_seen(state: State, table: Table[Any], viewer: Viewer) -> dict[str, JsonValue]:
    stored = state.table(table.name)
    sees_every_topic = viewer.sees_all and viewer.is_game_master
    if sees_every_topic or (isinstance(table.topic, str) and viewer.sees(table.topic)):
        return stored
    seen = {}
    for key, row in state.rows(table).items():
        owners = table.powers(key, row)
        if viewer.sees(table.topic_of(row), owners) or (viewer.showings and viewer.is_shown(table.name, owners)):
            seen[key] = stored[key]
    return seen
