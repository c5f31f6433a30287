"""Sends a letter. Those who hold the seats at that moment get a copy, and nobody else ever does by taking a seat."""

from datetime import timedelta
from typing import Annotated, Literal

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from pydantic import Field

from eia_campaign.accounts.access import Member
from eia_campaign.engine.commands import Request, Seq
from eia_campaign.engine.refusals import Impossible, Malformed, NotYours, Stale, TooMany
from eia_campaign.engine.text import folded, quoted
from eia_campaign.engine.values import Name, Prose
from eia_campaign.letters.delivering import deliver
from eia_campaign.letters.models import Box, Letter, Right, Waiting
from eia_campaign.letters.readers import Readers, overseer_of, people_of
from eia_campaign.letters.threads import TABLE, key_of, powers_in

LONGEST = 10_000  # characters, as `Prose` has it
RATES = {"minute": (timedelta(minutes=1), 120), "day": (timedelta(days=1), 2000)}


class NewLetter(Request):
    sender: Name | None = Field(
        alias="from", description="A power that you play. The game master may send null, to write to the table."
    )
    to: Annotated[list[Name], Field(min_length=1, max_length=100)] | Literal["table"] = Field(
        description="The other powers of the thread, or `table` for all the players and the game master."
    )
    text: Prose
    key: Name | None = Field(None, description="A repeat with the same key sends nothing more.")
    expected_seq: Seq | None = Field(
        None, description="Refuse if the campaign has moved on from this entry, as it has if a seat has changed hands."
    )


@transaction.atomic
def send(member: Member, new: NewLetter, promised: Readers | None = None) -> Letter:
    """Sends a letter. `promised` is who its writer was told would read it."""
    member = member.under_lock()
    campaign = member.campaign
    if earlier := _sent_before(member, new):
        return earlier
    if campaign.read_only:
        raise Impossible("This is a read-only copy, so no letter can be sent in it.")
    campaign.refuse_if_archived()
    thread = _thread_for(member, new)
    _refuse_if_readers_changed(member, new, thread, promised)
    _refuse_if_too_many(member)
    overseer = None if thread == TABLE else overseer_of(campaign)
    letter = Letter.objects.create(
        campaign=campaign,
        thread=thread,
        sender=new.sender or "",
        author=member.account,
        signed=member.account.username,
        period=campaign.period,
        key=new.key or "",
        overseen=overseer is not None,
        text=new.text,
        folded=folded(new.text, LONGEST),
    )
    just_this = Letter.objects.filter(pk=letter.pk)
    for account_id in _parties(member, thread):
        deliver(Box.of(campaign, account_id), just_this, Right.OWN, unread=account_id != member.account.pk)
    if overseer:
        deliver(Box.of(campaign, overseer.pk), just_this, Right.OVERSEEN)
    empty_seats = [power for power in powers_in(thread) if power not in member.holders]
    Waiting.objects.bulk_create(Waiting(letter=letter, power=power) for power in empty_seats)
    return letter


def _own_letters(member: Member) -> QuerySet[Letter]:
    return Letter.objects.filter(campaign=member.campaign, author=member.account)


def _sent_before(member: Member, new: NewLetter) -> Letter | None:
    if not new.key:
        return None
    return _own_letters(member).filter(key=new.key, key__gt="").first()  # the last lets the index be used


def _thread_for(member: Member, new: NewLetter) -> str:
    """Answers the thread in which a letter belongs, if this member may write it."""
    names = member.campaign.pinned.power_names
    if new.sender is None:
        if not member.viewer.is_game_master:
            raise NotYours("Only the game master can write without a power.", field="from")
        if new.to != TABLE:
            raise NotYours("The game master writes only to the whole table.", field="to")
    elif new.sender not in names:
        raise Malformed(f"This campaign has no power {quoted(new.sender)}.", field="from")
    elif new.sender not in member.viewer.powers:
        raise NotYours(f"Only the player of {names[new.sender]} can write in its name.", field="from")
    if isinstance(new.to, str):
        return TABLE
    for power in new.to:
        if power not in names:
            raise Malformed(f"This campaign has no power {quoted(power)}.", field="to")
    if set(new.to) == {new.sender}:
        raise Malformed("Choose a power other than the one that writes.", field="to")
    assert new.sender
    return key_of([new.sender, *new.to])


def _refuse_if_readers_changed(member: Member, new: NewLetter, thread: str, promised: Readers | None) -> None:
    if new.expected_seq is not None and member.has_moved_on_from(new.expected_seq):
        raise Stale("The campaign has moved on since you last looked.", field="expected_seq")
    if promised and promised.within(thread) != Readers.of(member).within(thread):
        raise Stale("Who would read this letter has changed since you began it. Look who does now, and send it again.")


def _refuse_if_too_many(member: Member) -> None:
    """Counts only the writer's own letters, so that a refusal tells him nothing of anyone else's."""
    for span, (length, most) in RATES.items():
        recent = _own_letters(member).filter(at__gt=timezone.now() - length)
        if recent.count() >= most:
            raise TooMany(f"You can send at most {most:,} letters a {span} in one campaign. Send this one later.")


def _parties(member: Member, thread: str) -> set[int]:
    if thread == TABLE:
        return people_of(member.campaign)
    return {seat.holder_id for power, seat in member.seats.items() if power in powers_in(thread)}
