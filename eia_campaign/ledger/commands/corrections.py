"""Nothing is erased: a rewind or a reversal is a new entry, and what it cancels stays in the log."""

from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.changes import Change
from eia_campaign.engine.commands import FROM_LINK, Reason, Seq
from eia_campaign.engine.entries import PRIVATE_KIND, LogEntry
from eia_campaign.engine.refusals import Impossible, NotYours
from eia_campaign.engine.state import TABLES
from eia_campaign.engine.turn import Turn, Why
from eia_campaign.engine.undoing import EntryReversed, return_to
from eia_campaign.engine.words import counted
from eia_campaign.ledger.commands.base import Desk, LedgerCommand
from eia_campaign.ledger.history import REVERSED, ancestry, state_after
from eia_campaign.rules.empires.tables import MINORS, STATUS, VICTORY_POINTS

MOST_FOLLOWED = 24  # the later entries that a reversal searches for consequences, and the consequences that it lists


def _find_entry(desk: Desk, seq: int, field: str) -> LogEntry:
    entry = desk.campaign.entries.filter(seq=seq).first()
    if not entry:
        raise Impossible(f"There is no entry {seq}. The log runs from 1 to {desk.campaign.seq}.", field=field)
    return entry.read()


def _undo_unseen(turn: Turn, changes: list[Change], entry: LogEntry) -> None:
    """Undoes a battle's changes to force sheets that the sender may not see.

    A refusal would tell whose sheet the battle touched, so what cannot be put back is left to its owner.
    """
    left: dict[tuple[str, ...], Change] = {}
    for change in reversed(changes):
        try:
            turn.undo([change], entry.period)
        except Impossible:
            left[change.powers] = change
    for change in left.values():
        why = Why("The sheet has changed since, so put back by hand what that battle took from it.")
        turn.note(why, topic=change.topic, powers=change.powers)


def _tell_what_stays(desk: Desk, turn: Turn, entry: LogEntry) -> None:
    """Notes what the calendar has done since that may have followed from the entry's moves on the status track."""
    moved = {change.key for change in entry.changes if change.table == STATUS.name and change.amount}
    if not moved:
        return
    later = desk.campaign.entries.filter(seq__gt=entry.seq, type="advance", struck=False).order_by("seq")
    changes = [change for row in later[:MOST_FOLLOWED] for change in row.read().changes]
    consequences = (_consequence(turn, change, moved) for change in changes)
    followed = [text for text in consequences if text]
    for text in followed[:MOST_FOLLOWED]:
        turn.note(Why(f"This came later, may have followed from it, and stays: {text}"))
    if followed:
        turn.note(Why(f"Only a rewind to just after entry {entry.parent} takes back what followed."))


def _consequence(turn: Turn, change: Change, powers: set[str]) -> str:
    """Tells a change that may follow from the status of these powers. It answers no text for any other."""
    if change.table in (STATUS.name, VICTORY_POINTS.name) and change.key in powers:
        return change.text
    if change.table == MINORS.name and change.before and change.after:
        master = MINORS.read(change.before).controller
        if master and master in powers and master != MINORS.read(change.after).controller:
            return f"{turn.name(master)} loses {turn.name(change.key)}."
    return ""


class Rewind(LedgerCommand):
    """Put the game back as it stood after an entry. Seats, rulings and the numbering of dice stay as they are."""

    label = "Rewind"
    kind = "correction"
    any_game = True

    type: Literal["rewind"] = "rewind"
    to_seq: Annotated[Seq, FROM_LINK] = Field(title="To just after entry")
    reason: Reason

    def run_at(self, desk: Desk, turn: Turn) -> str:
        campaign = desk.campaign
        target = _find_entry(desk, self.to_seq, "to_seq")
        if target.seq == campaign.seq:
            raise Impossible("That is the latest entry, so there is nothing to take back.", field="to_seq")
        strikable = set(campaign.entries.filter(lasting=False).exclude(kind=PRIVATE_KIND).values_list("seq", flat=True))
        now = ancestry(campaign, campaign.seq) & strikable
        then = ancestry(campaign, target.seq) & strikable
        for entries, fate in ((now - then, "Struck out"), (then - now, "Back in force")):
            if entries:
                turn.note(Why(f"{fate}: {counted(len(entries), 'entry', 'entries')}."))
        return_to(turn, state_after(campaign, target.seq))
        turn.draft.parent = target.seq
        return f"Rewound to {campaign.pinned.period_name(target.period)}, just after entry {target.seq}"


class Reverse(LedgerCommand):
    """Take back one old entry and leave everything that has happened since."""

    label = "Reverse an entry"
    kind = "correction"
    any_game = True

    type: Literal["reverse"] = "reverse"
    seq: Annotated[Seq, FROM_LINK] = Field(title="Entry")
    reason: Reason

    def run_at(self, desk: Desk, turn: Turn) -> str:
        entry = _find_entry(desk, self.seq, "seq")
        if entry.struck or str(entry.seq) in turn.state.rows(REVERSED):
            raise Impossible("That entry is already struck out.", field="seq")
        if not entry.reversible:
            raise Impossible(
                "That entry cannot be reversed alone. Rewind to before it, or set things as they should be.",
                field="seq",
            )
        changes = [each for each in entry.changes if each.op != "note" and not TABLES[each.table].derived]
        # A sum can always be paid back. Whether a row can be put back would tell what has become of it since.
        rows = [each for each in changes if each.amount is None and not TABLES[each.table].latest_wins]
        hidden = [each for each in rows if not desk.viewer.sees(each.topic, each.powers)]
        if hidden and entry.kind != "battles":
            raise NotYours("This needs a look at another power's secrets, which you have given up. Rewind instead.")
        turn.undo([each for each in changes if each not in hidden], entry.period)
        _undo_unseen(turn, hidden, entry)
        _tell_what_stays(desk, turn, entry)
        turn.set(REVERSED, str(entry.seq), turn.seq, Why(fact=EntryReversed(seq=entry.seq, title=entry.title)))
        return f"Entry {entry.seq} is reversed: {entry.title}"
