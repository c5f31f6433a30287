"""Tells people of their unread letters, on private channels only. A quick exchange makes one notice."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse

from eia_campaign.accounts.access import Member, no_such_campaign
from eia_campaign.engine.refusals import NotFound
from eia_campaign.engine.words import listed
from eia_campaign.ledger.models import Campaign
from eia_campaign.ledger.writer import locked
from eia_campaign.letters.models import Box, Letter
from eia_campaign.letters.reading import Mailbox
from eia_campaign.letters.threads import powers_in
from eia_campaign.schedule.notices.models import Channel, Level, Notice
from eia_campaign.schedule.notices.sight import sight_of

QUIET = timedelta(minutes=15)  # after a notice of letters, for that person in that campaign
MOST_BOXES = 200  # in one sweep
MOST_QUOTED = 10
LONGEST_QUOTE = 600  # characters


def announce_letters(now: datetime) -> None:
    for box_id, campaign_id in list(_due(now).values_list("pk", "campaign")[:MOST_BOXES]):
        try:
            _announce(box_id, campaign_id, now)
        except NotFound:  # he has left, or his account or the campaign has been deleted
            Box.objects.filter(pk=box_id).update(untold=False)


def _due(now: datetime) -> QuerySet[Box]:
    return Box.objects.filter(Q(told_at=None) | Q(told_at__lte=now - QUIET), untold=True)


@transaction.atomic
def _announce(box_id: int, campaign_id: int, now: datetime) -> None:
    campaign = locked(campaign_id)
    box = _due(now).filter(pk=box_id).first()
    if not box:  # another worker was quicker
        return
    if not box.account:
        raise no_such_campaign()
    member = Member(box.account, campaign)
    untold = Mailbox(member).copies().filter(unread=True, letter_id__gt=box.told_up_to)
    latest = [copy.letter for copy in untold[:MOST_QUOTED]][::-1]
    channels = Channel.objects.following(campaign).filter(account=box.account, private=True)
    wanted_on = [] if campaign.archived else list(channels.exclude(level=Level.REMINDERS))
    box.untold = False
    if latest:
        box.told_up_to = latest[-1].pk
    if latest and wanted_on:
        box.told_at = now
        _queue(member, wanted_on, latest, untold.count())
    box.save(update_fields=["untold", "told_at", "told_up_to"])


def _queue(member: Member, channels: Sequence[Channel], latest: Sequence[Letter], count: int) -> None:
    campaign = member.campaign
    writers = listed(dict.fromkeys(_writer(campaign, letter) for letter in latest))
    subject = f"A letter from {writers}" if count == 1 else f"{count} letters from {writers}"
    if count > len(latest):
        subject = f"{count} letters, the latest from {writers}"
    lines = [_quoted(campaign, letter) for letter in latest]
    path = _where_to_read(campaign, latest)
    Notice.objects.bulk_create(
        Notice(channel=each, campaign=campaign, subject=subject, lines=lines, path=path, sight=sight_of(each, member))
        for each in channels
    )


def _where_to_read(campaign: Campaign, letters: Sequence[Letter]) -> str:
    threads = {letter.thread for letter in letters}
    path = f"{reverse('players:thread', args=[campaign.pk, letters[0].thread])}#new"
    if len(threads) == 1 and len(path) <= Notice.LONGEST_PATH:
        return path
    return reverse("players:letters", args=[campaign.pk])


def _writer(campaign: Campaign, letter: Letter) -> str:
    return campaign.pinned.power_names[letter.sender] if letter.sender else "the game master"


def _quoted(campaign: Campaign, letter: Letter) -> str:
    names = campaign.pinned.power_names
    to = listed(names[power] for power in powers_in(letter.thread) if power != letter.sender) or "the table"
    text = letter.text if len(letter.text) <= LONGEST_QUOTE else f"{letter.text[:LONGEST_QUOTE]}…"
    return f"From {_writer(campaign, letter)} to {to}, {letter.month.name}: {text}"
