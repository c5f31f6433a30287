"""The game master's links to seats. A link gives a seat away, so his right to it is checked under the lock."""

from django.db import transaction

from eia_campaign.accounts.access import Member
from eia_campaign.accounts.models import Invitation


@transaction.atomic
def invite(member: Member, power: str) -> Invitation:
    member = member.under_lock()
    member.require_game_master()
    return Invitation.issue(member.campaign, power)


@transaction.atomic
def withdraw(member: Member, power: str) -> None:
    member = member.under_lock()
    member.require_game_master()
    member.campaign.invitations.filter(power=power).delete()
