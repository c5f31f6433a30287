"""The tables of channels, of the notices that are queued for them, and of what limits them."""

import uuid
from typing import Self
from urllib.parse import urlsplit

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from eia_campaign.accounts.models import Seat, User, new_token
from eia_campaign.ledger.models import Campaign
from eia_campaign.schedule.notices.ids import new_notice_id


class Service(models.TextChoices):
    MAIL = "mail", "Mail"
    DISCORD = "discord", "Discord"
    SLACK = "slack", "Slack"
    JSON = "json", "A program of your own"


class Level(models.TextChoices):
    EVERYTHING = "everything", "Everything that happens"
    MINE = "mine", "What concerns or awaits me, and each new month"
    REMINDERS = "reminders", "Only reminders of deadlines"


class Fate(models.TextChoices):
    WAITING = "waiting", "waiting"
    SENT = "sent", "sent"
    FAILED = "failed", "failed"
    WITHHELD = "withheld", "withheld"


class ChannelQuerySet(models.QuerySet["Channel"]):
    def following(self, campaign: Campaign) -> Self:
        """Keeps the channels on which a campaign's members want word of it."""
        seated = Seat.objects.filter(campaign=campaign).values("holder")
        return self.open_to(campaign).filter(Q(account=campaign.game_master_id) | Q(account__in=seated))

    def open_to(self, campaign: Campaign) -> Self:
        """Keeps the channels that take word of a campaign, whether or not their owners have a part in it."""
        chosen = Channel.campaigns.through.objects.filter(campaign=campaign).values("channel")
        return self.filter(Q(every_campaign=True) | Q(pk__in=chosen), account__is_active=True, confirmed=True)


class Channel(models.Model):
    """A mailbox or a webhook at which one person wants notices."""

    account = models.ForeignKey(User, models.CASCADE, related_name="channels")
    service = models.CharField(max_length=10, choices=Service)
    address = models.CharField(max_length=1000)
    private = models.BooleanField(default=False, help_text="Nobody else reads it, so it may carry secrets.")
    level = models.CharField(max_length=10, choices=Level, default=Level.MINE)
    every_campaign = models.BooleanField(default=True)
    campaigns = models.ManyToManyField(Campaign, related_name="+", blank=True)
    confirmed = models.BooleanField(default=True, help_text="A mailbox gets no news until its reader agrees.")
    token = models.CharField(max_length=64, unique=True, default=new_token)

    objects = ChannelQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.get_service_display()}, {self.masked}"

    @property
    def masked(self) -> str:
        """Answers the address as it may be shown. Whoever knows a webhook's can post to it, so most is hidden."""
        if self.service == Service.MAIL:
            return self.address
        parts = urlsplit(self.address)
        tail = parts.path[-4:] if len(parts.path) > 24 else ""
        return f"{parts.hostname}/…{tail}"

    @property
    def consent_path(self) -> str:
        return reverse("notices:consent", args=[self.token])


class Notice(models.Model):
    """One message for one channel. Its words have passed the view function already."""

    LONGEST_PATH = 200

    id = models.BigIntegerField(primary_key=True, default=new_notice_id)
    uid = models.UUIDField(default=uuid.uuid4, help_text="The same at each try, so a receiver can drop a repeat.")
    channel = models.ForeignKey(Channel, models.CASCADE, related_name="notices")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", null=True, help_text="None for a test.")
    subject = models.TextField()
    lines = models.JSONField(default=list)
    awaited = models.JSONField(default=list)
    path = models.CharField(max_length=LONGEST_PATH)
    sight = models.JSONField(default=list, help_text="What its reader must still have when it is sent.")

    fate = models.CharField(max_length=10, choices=Fate, default=Fate.WAITING)
    cause = models.TextField(blank=True)
    tries = models.PositiveIntegerField(default=0)
    created = models.DateTimeField(default=timezone.now)
    queued = models.DateTimeField(default=timezone.now, db_index=True, help_text="A retry by hand renews this.")
    due = models.DateTimeField(default=timezone.now, help_text="The next try, or the end of a worker's lease.")

    class Meta:
        ordering = ["-pk"]
        indexes = [models.Index(fields=["channel", "id"], condition=Q(fate="waiting"), name="waiting_notices")]

    def __str__(self) -> str:
        return self.subject

    @property
    def can_retry(self) -> bool:
        troubled = self.fate == Fate.FAILED or (self.fate == Fate.WAITING and bool(self.cause))
        return troubled and self.campaign_id is not None


class Reminded(models.Model):
    """A record that a channel has had a reminder. It outlives the notice, so that pruning cannot bring one back."""

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="+", db_index=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    key = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["channel", "campaign", "key"], name="one_reminder_per_key")]

    def __str__(self) -> str:
        return self.key


class Trial(models.Model):
    """A press of the test button. It outlives the channel, so that removing one does not reset the limits."""

    account = models.ForeignKey(User, models.CASCADE, related_name="+")
    mailbox = models.CharField(max_length=1000, blank=True, help_text="Set if its reader has not agreed to mail.")
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"A test by {self.account}"
