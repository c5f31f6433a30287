"""Checks a ledger against itself: hashes, dice, and that replay gives every saved state."""

import zlib
from collections.abc import Iterator

from django.db import transaction

from eia_campaign.engine.audiences import Viewer
from eia_campaign.engine.dice.fairness import DICE_SECRETS, Publication
from eia_campaign.engine.state import State
from eia_campaign.ledger import chain
from eia_campaign.ledger.dice.record import dice_record
from eia_campaign.ledger.history import ancestry
from eia_campaign.ledger.models import Campaign, Entry
from eia_campaign.ledger.reader import Reader


def differences(campaign_id: int) -> list[str]:
    """Lists all that is wrong with a campaign's record. The list is empty if the record verifies."""
    with transaction.atomic():  # the lock keeps a running site from moving the head meanwhile
        campaign = Campaign.objects.select_for_update().get(pk=campaign_id)
        found: list[str] = []
        try:
            for difference in _replay(campaign):  # one at a time, to keep those found before an error
                found.append(difference)
            found += dice_record(Reader(campaign, Viewer())).faults()
        except (ValueError, TypeError, KeyError, AttributeError, zlib.error) as error:
            found.append(f"the record cannot be read ({type(error).__name__})")
        return found


def _replay(campaign: Campaign) -> Iterator[str]:
    """Replays the log from its first entry, and yields each way in which it differs from what is stored."""
    if chain.digest(campaign.rules.document.encode()) != campaign.rules_id:
        yield "the pinned rules do not match their digest"
    state = State()
    previous = campaign.rules_id
    seq = 0
    rolls = 0
    period = None
    line = ancestry(campaign, campaign.seq)
    published: set[tuple[int, Publication]] = set()
    for row in campaign.entries.select_related("snapshot").order_by("seq").iterator():
        seq += 1
        if row.seq != seq:
            yield f"entry {seq} is missing"
            seq = row.seq
        if row.hash != chain.entry_hash(row, previous):
            yield f"entry {seq} does not match its hash"
        should_be_struck = seq not in line and not row.lasting
        if row.struck != should_be_struck:
            marked = "struck out" if row.struck else "in force"
            yield f"entry {seq} is wrongly {marked}"
        entry = row.read()
        for roll in entry.rolls:
            if roll.number != rolls + 1:
                yield f"entry {seq} has roll {roll.number} after roll {rolls}"
            rolls = roll.number
        for change in entry.changes:
            if change.op != "note" and state.stored(change.table, change.key) != change.before:
                yield f"entry {seq} changes {change.table} from a value that it did not have"
            if change.table == DICE_SECRETS.name:
                published.add((seq, DICE_SECRETS.read(change.after)))
            state.apply(change)
        opens_period = row.period != period and row.parent == seq - 1
        yield from _check_snapshot(row, state, opens=opens_period)
        previous = row.hash
        period = row.period
    head = (campaign.seq, campaign.head_hash, campaign.rolls_made, campaign.period)
    if (seq, previous, rolls, period) != head:
        yield "the log does not end where the campaign says"
    if state.document != campaign.state:
        yield "the saved state differs from the replay"
    mismatched = published ^ set(_publications(campaign))
    for seq in sorted({seq for seq, _ in mismatched}):
        yield f"the dice secrets differ from what entry {seq} published"


def _publications(campaign: Campaign) -> Iterator[tuple[int, Publication]]:
    """Lists what the stored dice secrets say was published, each with the number of its entry."""
    for row in campaign.dice_secrets.all():
        yield row.published_in, Publication(hash=row.hash)
        if row.secret:
            yield row.retired_in or 0, Publication(hash=row.hash, secret=row.secret)


def _check_snapshot(row: Entry, state: State, *, opens: bool) -> Iterator[str]:
    if not hasattr(row, "snapshot"):
        if opens:
            yield f"the state saved with entry {row.seq} is missing"
    elif row.snapshot.unpack().document != state.document or row.snapshot.period != row.period:
        yield f"the state saved with entry {row.seq} differs from the replay"
