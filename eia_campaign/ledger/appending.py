"""Turns what a command gathered into numbered, hashed rows, and moves the campaign's head to them."""

import secrets

from django.utils import timezone

from eia_campaign.engine.commands import Command
from eia_campaign.engine.entries import Heading, LogEntry, veiled
from eia_campaign.engine.turn import Turn
from eia_campaign.ledger import chain
from eia_campaign.ledger.history import restrike
from eia_campaign.ledger.models import Campaign, Entry, Snapshot
from eia_campaign.ledger.tags import tags_of


def as_entries(turn: Turn, command: Command, actor: str, power: str) -> list[LogEntry]:
    """Numbers the turn's drafts, and heads each with the command and who gave it."""
    now = timezone.now()
    entries = [
        LogEntry(
            seq=seq,
            parent=seq - 1 if draft.parent is None else draft.parent,
            period=draft.moment.period,
            phase=draft.moment.phase,
            type=command.type,
            kind=command.kind,
            title=draft.title,
            actor=actor,
            power=power,
            reason=command.public_reason(),
            override=command.override or "",
            lasting=command.lasting,
            at=now,
            rolls=tuple(draft.rolls),
            changes=tuple(draft.changes),
        )
        for seq, draft in enumerate(turn.drafts, turn.after_seq + 1)
    ]
    drafted = zip(entries, turn.drafts, strict=True)
    return [veiled(entry, draft.veil) if draft.veil else entry for entry, draft in drafted]


def append(campaign: Campaign, turn: Turn, entries: list[LogEntry]) -> list[Entry]:
    """Stores the entries, each hashed onto the one before, and saves the campaign as the turn left it."""
    rows = []
    for entry in entries:
        row = Entry(
            campaign=campaign,
            **{name: getattr(entry, name) for name in Heading.model_fields.keys() - {"rolls"}},
            rolls=[roll.model_dump(mode="json") for roll in entry.rolls],
            changes=[change.model_dump(mode="json", exclude_defaults=True) for change in entry.changes],
            salt=secrets.token_hex(16),
            first_of_command=entries[0].seq,
            tags=tags_of(entry),
        )
        previous = campaign.head_hash or campaign.rules_id
        row.hash = chain.entry_hash(row, previous)
        campaign.head_hash = row.hash
        rows.append(row)
    Entry.objects.bulk_create(rows)
    Snapshot.objects.bulk_create(
        Snapshot(entry=row, campaign=campaign, period=row.period, packed=draft.snapshot)
        for row, draft in zip(rows, turn.drafts, strict=True)
        if draft.snapshot
    )
    campaign.seq = rows[-1].seq
    campaign.period = rows[-1].period
    campaign.state = turn.state.document
    campaign.rolls_made = turn.dice.rolls_so_far
    campaign.save()
    rewound = any(row.parent != row.seq - 1 for row in rows)
    if rewound:
        restrike(campaign, campaign.seq)
    return rows
