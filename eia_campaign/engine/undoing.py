"""Taking things back by new changes: all that followed a point, or one old change alone."""

from pydantic import JsonValue

from eia_campaign.engine.changes import Change
from eia_campaign.engine.facts import Fact, StoredFact, read_fact
from eia_campaign.engine.refusals import Impossible
from eia_campaign.engine.state import TABLES, State
from eia_campaign.engine.turn import Turn, Why

OLD_UNDONE = "Undone: "  # how entries without facts begin such a line


class Undone(Fact):
    """A change is taken back. These were its line and its fact."""

    kind = "undone"

    text: str
    fact: StoredFact | None = None


class EntryReversed(Fact):
    kind = "entry-reversed"

    seq: int
    title: str


def return_to(turn: Turn, past: State) -> None:
    """Brings the state back to a past one. It writes the difference as changes, so replay runs through a rewind."""
    for table in sorted(turn.state.document.keys() | past.document.keys()):
        if TABLES[table].lasting:
            continue
        for key in sorted(turn.state.document.get(table, {}).keys() | past.document.get(table, {}).keys()):
            turn.store(table, key, past.stored(table, key))


def undone(change: Change) -> Why:
    """The line for taking a change back. Taking back an undoing says again what was first said."""
    fact = read_fact(change.fact)
    if isinstance(fact, Undone):
        return Why(fact.text, change.rule, fact=read_fact(fact.fact))
    if not fact and change.text.startswith(OLD_UNDONE):
        return Why(change.text.removeprefix(OLD_UNDONE), change.rule)
    if not change.text:
        return Why("", change.rule)
    return Why(f"Undone: {change.text}", change.rule, fact=Undone(text=change.text, fact=change.fact))


def restore(turn: Turn, change: Change) -> None:
    """Puts back what the change altered, provided that nothing has altered it since."""
    now = turn.state.stored(change.table, change.key)
    turn.store(change.table, change.key, _restored(change, now), undone(change))


def _restored(change: Change, now: JsonValue) -> JsonValue:
    """What a row that holds `now` becomes when the change is taken back."""
    table = TABLES[change.table]
    before = change.before
    after = change.after
    has_lapsed = table.fleeting and before is None and now is None
    if now == after or has_lapsed:
        return before
    if table.latest_wins:
        return now
    if isinstance(before, dict) and isinstance(after, dict) and isinstance(now, dict):
        altered = {name for name in before.keys() | after.keys() if before.get(name) != after.get(name)}
        if all(now.get(name) == after.get(name) for name in altered):
            kept = {name: value for name, value in now.items() if name not in altered}
            return kept | {name: before[name] for name in altered if name in before}
    raise Impossible(
        "Later entries have changed the same things again. Reverse those first, or rewind to before this one."
    )
