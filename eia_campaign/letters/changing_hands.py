"""What becomes of the letters when a seat, the game master or the settings change."""

from collections.abc import Sequence

from django.dispatch import receiver

from eia_campaign.accounts.commands import AssignSeat, HandOverChair
from eia_campaign.accounts.models import Seat
from eia_campaign.engine.entries import LogEntry
from eia_campaign.ledger.commands.corrections import Rewind
from eia_campaign.ledger.commands.settings import ChangeSettings
from eia_campaign.ledger.models import Campaign
from eia_campaign.ledger.signals import command_ran
from eia_campaign.letters.delivering import deliver, take_back
from eia_campaign.letters.models import Box, Letter, Right, Waiting
from eia_campaign.letters.readers import overseer_of, people_of
from eia_campaign.letters.threads import TABLE


@receiver(command_ran)
def follow(campaign: Campaign, entries: Sequence[LogEntry], **_: object) -> None:
    if campaign.is_companion:
        return
    command = entries[-1].type
    people_changed = command in (AssignSeat.type_name(), HandOverChair.type_name())
    if people_changed:
        _note_the_players(campaign)
        _welcome(campaign)
    if people_changed or command == ChangeSettings.type_name():
        _end_oversight(campaign)
    if people_changed or command == Rewind.type_name():
        # They agreed to open the letters to other people, or at another end of the game.
        Box.objects.filter(campaign=campaign).update(agreed_at=None)


def _note_the_players(campaign: Campaign) -> None:
    holders = set(Seat.objects.filter(campaign=campaign).values_list("holder", flat=True))
    Box.objects.bulk_create(
        [Box(campaign=campaign, account_id=holder, has_played=True) for holder in holders],
        update_conflicts=True,
        unique_fields=["campaign", "account"],
        update_fields=["has_played"],
    )


def _welcome(campaign: Campaign) -> None:
    """Gives each newcomer the table's letters, and those that were written to his power while it had no player."""
    letters = Letter.objects.filter(campaign=campaign)
    if not letters.exists():
        return
    boxes = {account_id: Box.of(campaign, account_id) for account_id in people_of(campaign)}
    for box in boxes.values():
        deliver(box, letters.filter(thread=TABLE), Right.OWN)
    holders = dict(Seat.objects.filter(campaign=campaign).values_list("power", "holder"))
    awaited = Waiting.objects.filter(letter__campaign=campaign, power__in=holders)
    for power in set(awaited.values_list("power", flat=True)):
        if holders[power] == campaign.game_master_id:
            continue  # he can empty any seat and take it, so they wait for somebody else
        waiting = awaited.filter(power=power)
        deliver(boxes[holders[power]], letters.filter(pk__in=waiting.values("letter")), Right.OWN, unread=True)
        waiting.delete()


def _end_oversight(campaign: Campaign) -> None:
    """Takes the players' letters from a game master who may no longer read them. He never gets them back."""
    overseer = overseer_of(campaign)
    for box in Box.objects.filter(campaign=campaign, copies__right=Right.OVERSEEN).distinct():
        if not (overseer and box.account_id == overseer.pk):
            take_back(box, Right.OVERSEEN)
