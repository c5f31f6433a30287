"""The tables of accounts, seats, invitations and tokens."""

import hashlib
import secrets
from contextlib import suppress
from datetime import timedelta
from typing import ClassVar, Self

from django.contrib.auth import models as auth
from django.db import OperationalError, models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone

from eia_campaign.engine.refusals import NotYours
from eia_campaign.ledger.models import Campaign


def new_token() -> str:
    return secrets.token_urlsafe(24)


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        # Phones capitalise the first letter of a name.
        return self.get(username__iexact=username)

    def named(self, name: str) -> "User | None":
        return self.filter(username__iexact=name, is_active=True).first()


class User(auth.AbstractUser):
    """An account. A superuser is the site's host."""

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        verbose_name = "account"
        constraints = [
            models.UniqueConstraint(
                Lower("username"), name="one_account_per_name", violation_error_message="That name is taken."
            )
        ]


class Seat(models.Model):
    """Who plays a power in a campaign, and how far he has read. An empty seat has no row."""

    VISIT = timedelta(minutes=30)  # a look after a longer pause begins a new visit, with fresh news
    GLANCE = timedelta(minutes=1)  # a reload within this is not worth a write

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats", db_index=False)
    power = models.CharField(max_length=50)
    holder = models.ForeignKey(User, models.PROTECT, related_name="seats")
    seen_seq = models.PositiveIntegerField(default=0)
    seen_at = models.DateTimeField(null=True)
    news_after = models.PositiveIntegerField(default=0)
    needs_briefing = models.BooleanField(default=False, help_text="He joined a game under way, and has not read it.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "power"], name="one_holder_per_seat")]

    def __str__(self) -> str:
        return f"{self.holder} as {self.power}"

    @classmethod
    def taken(cls, campaign: Campaign, power: str, holder: User) -> Self:
        """Makes an unsaved seat. Its holder needs a briefing if play has begun, or someone had the seat before."""
        has_a_past = models.Q(type="advance") | models.Q(type="seat.assign", power=power)
        needs_briefing = not campaign.is_companion and campaign.entries.filter(has_a_past).exists()
        return cls(
            campaign=campaign, power=power, holder=holder, news_after=campaign.seq, needs_briefing=needs_briefing
        )

    def look(self, seq: int) -> int:
        """Notes a look at the player page, and answers where its news begins. A reload keeps the same news."""
        now = timezone.now()
        if self.seen_at and now - self.seen_at > self.VISIT:
            self.news_after = self.seen_seq
        if self.seen_seq != seq or not self.seen_at or now - self.seen_at > self.GLANCE:
            with suppress(OperationalError):  # a full disk must not keep him from reading
                Seat.objects.filter(pk=self.pk).update(news_after=self.news_after, seen_seq=seq, seen_at=now)
        return self.news_after

    def note_briefed(self) -> None:
        if self.needs_briefing:
            with suppress(OperationalError):  # a full disk must not keep him from reading
                Seat.objects.filter(pk=self.pk).update(needs_briefing=False)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self) -> Self:
        return self.filter(created__gt=timezone.now() - Invitation.LIFE)


class Invitation(models.Model):
    """A link to a seat, for whoever opens it first. It is deleted as the seat changes hands."""

    LIFE = timedelta(days=30)

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations", db_index=False)
    power = models.CharField(max_length=50)
    token = models.CharField(max_length=64, unique=True, default=new_token)
    created = models.DateTimeField(default=timezone.now)

    objects = InvitationQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "power"], name="one_invitation_per_seat")]

    def __str__(self) -> str:
        return f"An invitation to play {self.power}"

    def get_absolute_url(self) -> str:
        return reverse("accounts:invitation", args=[self.token])

    @classmethod
    def issue(cls, campaign: Campaign, power: str) -> "Invitation":
        """Makes a new link to a seat. Any older link to it stops working."""
        if campaign.read_only:
            raise NotYours("Nobody can join a read-only copy.")
        campaign.refuse_if_archived()
        fresh = {"token": new_token(), "created": timezone.now()}
        invitation, _ = cls.objects.update_or_create(campaign=campaign, power=power, defaults=fresh)
        return invitation


class HostLink(models.Model):
    """The one-time link that creates the host's account."""

    token = models.CharField(max_length=64, unique=True, default=new_token)

    def __str__(self) -> str:
        return "The first-run link"

    def get_absolute_url(self) -> str:
        return reverse("accounts:welcome", args=[self.token])

    @classmethod
    def if_needed(cls) -> "HostLink | None":
        """Answers the link while the site has no host, and deletes it once there is one."""
        if User.objects.filter(is_superuser=True).exists():
            cls.objects.all().delete()
            return None
        return cls.objects.first() or cls.objects.create()


class ApiToken(models.Model):
    """An account's token for the API. Only a digest is kept, so the database holds nothing to sign in with."""

    account = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    digest = models.CharField(max_length=64, unique=True)
    hint = models.CharField(max_length=6)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return f"{self.hint}…"

    @classmethod
    def issue(cls, account: User) -> str:
        token = secrets.token_hex(24)
        cls.objects.create(account=account, digest=cls.digest_of(token), hint=token[:6])
        return token

    @staticmethod
    def digest_of(token: str) -> str:
        return hashlib.sha256(token.encode()).hexdigest()
