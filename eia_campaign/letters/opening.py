"""When the game is over, everyone may agree to open the letters to the whole table."""

from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from eia_campaign.accounts.access import Member
from eia_campaign.accounts.models import User
from eia_campaign.engine.refusals import Impossible
from eia_campaign.ledger.models import Campaign
from eia_campaign.letters.delivering import deliver
from eia_campaign.letters.models import Box, Copy, Letter, Right
from eia_campaign.letters.readers import people_of


@dataclass(frozen=True)
class Opening:
    """How far the agreement has come. It names everyone at the table, whether or not he ever wrote."""

    possible: bool
    agreed: list[str]
    awaited: list[str]
    opened_at: datetime | None

    @classmethod
    def of(cls, member: Member) -> "Opening":
        campaign = member.campaign
        boxes = {box.account_id: box for box in Box.objects.filter(campaign=campaign)}
        agreeing = {account_id for account_id, box in boxes.items() if box.agreed_at}
        people = User.objects.filter(pk__in=people_of(campaign)).order_by("username")
        own = boxes.get(member.account.pk)
        return cls(
            possible=is_over(member) and not campaign.is_closed,
            agreed=[each.username for each in people if each.pk in agreeing],
            awaited=[each.username for each in people if each.pk not in agreeing],
            opened_at=own.opened_at if own else None,
        )


def is_over(member: Member) -> bool:
    return member.campaign.pinned.is_over(member.state)


@transaction.atomic
def answer(member: Member, *, agrees: bool) -> None:
    """Gives or withdraws one person's agreement. The last agreement opens the letters."""
    member = member.under_lock()
    campaign = member.campaign
    if campaign.read_only:
        raise Impossible("This is a read-only copy, so its letters cannot be opened.")
    campaign.refuse_if_archived()
    if not is_over(member):
        raise Impossible("The letters can be opened only when the game is over.")
    boxes = {account_id: Box.of(campaign, account_id) for account_id in people_of(campaign)}
    own = boxes[member.account.pk]
    own.agreed_at = (own.agreed_at or timezone.now()) if agrees else None
    own.save(update_fields=["agreed_at"])
    agreements = [box.agreed_at for box in boxes.values() if box.agreed_at]
    if len(agreements) == len(boxes):
        _open(campaign, list(boxes.values()), until=min(agreements))
    Box.objects.filter(campaign=campaign).update(stirs=F("stirs") + 1)


def _open(campaign: Campaign, boxes: list[Box], until: datetime) -> None:
    """Opens what was written before anyone agreed. A letter to or from someone who could not be asked stays shut."""
    absent = Box.objects.filter(campaign=campaign).exclude(pk__in=[box.pk for box in boxes])
    theirs = Copy.objects.filter(box__in=absent, right=Right.OWN).values("letter")
    letters = Letter.objects.filter(campaign=campaign, at__lte=until, imported=False).exclude(pk__in=theirs)
    for box in boxes:
        box.copies.filter(right=Right.OVERSEEN, letter__in=letters).update(right=Right.OPENED)
        deliver(box, letters, Right.OPENED)
        Box.objects.filter(pk=box.pk).update(agreed_at=None, opened_at=timezone.now())
