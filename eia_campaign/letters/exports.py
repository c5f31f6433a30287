"""An export with one's own letters in it, and its import. Only the importer gets the private ones."""

from collections.abc import Sequence

from django.db import transaction
from pydantic import TypeAdapter

from eia_campaign.accounts.access import Member
from eia_campaign.accounts.exports import import_for
from eia_campaign.accounts.models import User
from eia_campaign.engine.text import folded
from eia_campaign.ledger.exports.document import ExportedLetter
from eia_campaign.ledger.exports.exporting import export
from eia_campaign.ledger.exports.importing import damaged
from eia_campaign.ledger.models import Campaign
from eia_campaign.letters.delivering import AT_ONCE, deliver
from eia_campaign.letters.models import Box, Letter, Right
from eia_campaign.letters.reading import Mailbox
from eia_campaign.letters.sending import LONGEST
from eia_campaign.letters.threads import TABLE, key_of, powers_in


def export_with_letters(member: Member) -> bytes:
    """Writes a member's export. What he reads only as game master, or since the opening, is not his to take."""
    if member.campaign.is_companion:
        return export(member)
    own = Mailbox(member).copies().filter(right=Right.OWN).reverse()
    return export(member, [_exported(copy.letter, member.account) for copy in own.iterator()])


def _exported(letter: Letter, reader: User) -> ExportedLetter:
    return ExportedLetter(
        powers=powers_in(letter.thread),
        sender=letter.sender,
        signed=letter.signed,
        own=letter.author_id == reader.pk,
        month=letter.month,
        at=letter.at,
        text=letter.text,
    )


@transaction.atomic
def import_with_letters(document: object, account: User) -> Campaign:
    campaign = import_for(document, account)
    assert isinstance(document, dict)  # the import has checked it, letters and all
    if letters := document.get("letters"):
        _store(campaign, account, TypeAdapter(list[ExportedLetter]).validate_python(letters))
    return campaign


def _store(campaign: Campaign, account: User, letters: Sequence[ExportedLetter]) -> None:
    for number, letter in enumerate(letters, 1):
        if not _fits(campaign, letter):
            raise damaged(f"letter {number} is not between powers of this campaign")
    rows = (
        Letter(
            campaign=campaign,
            thread=key_of(letter.powers) or TABLE,
            sender=letter.sender,
            author=account if letter.own else None,
            signed=letter.signed,
            period=letter.month.index,
            at=letter.at,
            imported=True,
            text=letter.text,
            folded=folded(letter.text, LONGEST),
        )
        for letter in letters
    )
    Letter.objects.bulk_create(rows, AT_ONCE)
    deliver(Box.of(campaign, account.pk), Letter.objects.filter(campaign=campaign), Right.OWN)


def _fits(campaign: Campaign, letter: ExportedLetter) -> bool:
    known = campaign.pinned.power_names.keys()
    powers = set(letter.powers)
    if campaign.is_companion:
        return False
    if not powers:
        return not letter.sender or letter.sender in known
    return len(powers) > 1 and letter.sender in powers and known >= powers
