"""What is done to a simulated campaign's database from inside. Django must be set up first."""

from django.conf import settings
from django.db import transaction
from django.db.models import Model
from django.test import Client

from eia_campaign.accounts.access import Member
from eia_campaign.accounts.commands import AssignSeat
from eia_campaign.accounts.models import ApiToken, Seat, User
from eia_campaign.engine.commands import parse_command
from eia_campaign.engine.month import Month
from eia_campaign.engine.state import State
from eia_campaign.ledger.founding import NewCampaign
from eia_campaign.ledger.models import Campaign, DiceSecret, Entry, Snapshot


def simulated() -> Campaign:
    return Campaign.objects.earliest("pk")


def reopen(campaign: Campaign) -> None:
    """Puts a finished campaign back into its last month."""
    if campaign.pinned.is_over(State(campaign.state)):
        opening = campaign.snapshots.filter(entry__struck=False).latest("period").entry
        rewind = parse_command({"type": "rewind", "to_seq": opening.seq, "reason": "To be measured"})
        Member(campaign.game_master, campaign).run(rewind)


def session_of(account: User) -> str:
    client = Client()
    client.force_login(account, "django.contrib.auth.backends.ModelBackend")
    return f"{settings.SESSION_COOKIE_NAME}={client.cookies[settings.SESSION_COOKIE_NAME].value}"


def keys_to(campaign: Campaign) -> dict[str, object]:
    return {
        "campaign": campaign.pk,
        "month": str(Month(campaign.period)),
        "entries": campaign.seq,
        "campaigns": Campaign.objects.count(),
        "token": ApiToken.issue(campaign.game_master),
        "game_master": session_of(campaign.game_master),
        "players": {seat.power: session_of(seat.holder) for seat in campaign.seats.all()},
    }


@transaction.atomic
def crowd(beside: Campaign, total: int) -> None:
    """Fills the site with copies of a campaign that is a year old. The same accounts play in all of them."""
    account = beside.game_master
    small = NewCampaign(name="One of many", variant="1796", house_rules=["nebo"]).found(account)
    for seat in beside.seats.all():
        Member.of(account, small.pk).run(AssignSeat(power=seat.power, user=seat.holder.username))
    Member.of(account, small.pk).run(parse_command({"type": "advance", "to": str(Month(small.period) + 12)}))
    small.refresh_from_db()
    entries, seats, secrets = list(small.entries.all()), list(small.seats.all()), list(small.dice_secrets.all())
    snapshots = [(snapshot, entries.index(snapshot.entry)) for snapshot in small.snapshots.all()]
    for _ in range(total - Campaign.objects.count()):
        _as_new(small)
        small.save()
        for row in (*entries, *seats, *secrets):
            _as_new(row, campaign=small)
        Entry.objects.bulk_create(entries)
        Seat.objects.bulk_create(seats)
        DiceSecret.objects.bulk_create(secrets)
        Snapshot.objects.bulk_create(
            Snapshot(entry=entries[index], campaign=small, period=each.period, packed=each.packed)
            for each, index in snapshots
        )


def _as_new(row: Model, **fields: object) -> None:
    row.pk, row._state.adding = None, True
    for name, value in fields.items():
        setattr(row, name, value)
