"""Imports a campaign for an account. An export holds no seats, since a name on another site may be another person."""

from django.db import transaction

from eia_campaign.accounts.models import Seat, User
from eia_campaign.ledger.exports.importing import import_campaign
from eia_campaign.ledger.models import Campaign


@transaction.atomic
def import_for(document: object, account: User) -> Campaign:
    campaign, seats = import_campaign(document, account)
    Seat.objects.bulk_create(Seat.taken(campaign, power, account) for power in seats)
    return campaign
