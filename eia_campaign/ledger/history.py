"""The past: which entries still count, and the state after any of them. Replay never asks the rules."""

from eia_campaign.engine.state import State, Table
from eia_campaign.ledger.models import Campaign

# Which entries have been reversed, and by which. It is state, so a rewind takes a reversal back.
REVERSED: Table[int] = Table("reversed", int)

AT_ONCE = 500  # entries in one update, since SQLite limits the values in a query


def state_after(campaign: Campaign, seq: int) -> State:
    """Rebuilds the state after an entry, from the nearest snapshot and the changes since."""
    snapshot = campaign.snapshots.filter(entry__seq__lte=seq).select_related("entry").latest("entry__seq")
    state = snapshot.unpack()
    since = campaign.entries.filter(seq__gt=snapshot.entry.seq, seq__lte=seq).order_by("seq")
    for changes in since.values_list("changes", flat=True):
        state.replay(changes)
    return state


def state_from_nothing(campaign: Campaign) -> State:
    """Rebuilds the present state from the first entry, without any snapshot."""
    state = State()
    for changes in campaign.entries.order_by("seq").values_list("changes", flat=True).iterator():
        state.replay(changes)
    return state


def ancestry(campaign: Campaign, seq: int) -> set[int]:
    """Lists the entries that lead to this one, parent by parent. A rewind's parent is its target."""
    parents = dict(campaign.entries.filter(seq__lte=seq).values_list("seq", "parent"))
    line = set()
    while seq in parents:
        line.add(seq)
        seq = parents.pop(seq)
    return line


def restrike(campaign: Campaign, head: int) -> None:
    """After a rewind, strikes out what is off the head's ancestry and restores what is back on it."""
    line = ancestry(campaign, head)
    entries = campaign.entries.filter(lasting=False)
    rows = list(entries.values_list("seq", "struck"))
    to_restore = [seq for seq, struck in rows if struck and seq in line]
    to_strike = [seq for seq, struck in rows if not struck and seq not in line]
    for seqs, struck in ((to_restore, False), (to_strike, True)):
        for start in range(0, len(seqs), AT_ONCE):
            entries.filter(seq__in=seqs[start : start + AT_ONCE]).update(struck=struck)
