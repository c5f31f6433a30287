"""The past: which entries still count, and the state after any of them. Replay never asks the rules."""

from eia_campaign.engine.state import State, Table
from eia_campaign.ledger.models import Campaign

# Which entries have been reversed, and by which. It is state, so a rewind takes a reversal back.
REVERSED: Table[int] = Table("reversed", int)


def state_after(campaign: Campaign, seq: int) -> State:
    snapshot = campaign.snapshots.filter(entry__seq__lte=seq).select_related("entry").latest("entry__seq")
    state = snapshot.unpack()
    since = campaign.entries.filter(seq__gt=snapshot.entry.seq, seq__lte=seq).order_by("seq")
    for changes in since.values_list("changes", flat=True):
        state.replay(changes)
    return state


def state_from_nothing(campaign: Campaign) -> State:
    state = State()
    for changes in campaign.entries.order_by("seq").values_list("changes", flat=True).iterator():
        state.replay(changes)
    return state


def ancestry(campaign: Campaign, seq: int) -> set[int]:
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
    wrong = [(seq, struck) for seq, struck in entries.values_list("seq", "struck") if struck == (seq in line)]
    for was in (True, False):
        flipped = [seq for seq, struck in wrong if struck == was]
        for start in range(0, len(flipped), 500):  # SQLite limits the values in one query
            entries.filter(seq__in=flipped[start : start + 500]).update(struck=not was)
