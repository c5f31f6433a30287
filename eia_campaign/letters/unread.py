"""What every page asks of the letters. Each is one query, which reads no letter and counts none."""

from django.db.models import Sum

from eia_campaign.accounts.access import Member
from eia_campaign.accounts.models import User
from eia_campaign.letters.models import Box, Thread
from eia_campaign.letters.threads import TABLE, powers_in


def unread_count(member: Member, power: str | None = None) -> int:
    """Counts a member's unread letters, or only those in one power's threads and the table's."""
    threads = Thread.objects.filter(box__campaign=member.campaign, box__account=member.account, unread__gt=0)
    counts = threads.values_list("key", "unread")
    return sum(unread for key, unread in counts if power is None or key == TABLE or power in powers_in(key))


def unread_by_campaign(account: User) -> dict[int, int]:
    """Counts an account's unread letters by campaign. A campaign with none is left out."""
    threads = Thread.objects.filter(box__account=account, unread__gt=0)
    return dict(threads.values_list("box__campaign").annotate(Sum("unread")))


def stirs_of(member: Member) -> int:
    """Answers a number that changes when this member's letters do, and at no other time."""
    box = Box.objects.filter(campaign=member.campaign, account=member.account)
    return next(iter(box.values_list("stirs", flat=True)), 0)
