"""The tables of letters, and of each person's copies. A person reads a letter only through his own copy."""

import secrets

from django.db import models
from django.db.models import Q
from django.utils import timezone

from eia_campaign.accounts.models import User
from eia_campaign.engine.month import Month
from eia_campaign.ledger.models import Campaign


def new_letter_id() -> str:
    return secrets.token_hex(16)


class Letter(models.Model):
    """A letter, which never changes. Its primary key is never shown, since the gaps would count others' letters."""

    uid = models.CharField(max_length=32, unique=True, default=new_letter_id)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    thread = models.TextField()
    sender = models.CharField(max_length=50, blank=True, help_text="A power, or empty for the game master.")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+", db_index=False)
    signed = models.CharField(max_length=150, help_text="The author's name, which outlasts his account.")
    period = models.IntegerField()
    at = models.DateTimeField(default=timezone.now)
    key = models.CharField(max_length=150, blank=True, help_text="A repeat with the same key sends nothing more.")
    overseen = models.BooleanField(default=False, help_text="The game master was given a copy.")
    imported = models.BooleanField(default=False)
    text = models.TextField()
    folded = models.TextField(help_text="The text as it is searched.")

    class Meta:
        indexes = [models.Index(fields=["campaign", "thread"]), models.Index(fields=["author", "campaign", "at"])]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "author", "key"], condition=Q(key__gt=""), name="one_letter_per_key"
            )
        ]

    def __str__(self) -> str:
        return "A letter"

    @property
    def month(self) -> Month:
        return Month(self.period)


class Box(models.Model):
    """One person's letters in one campaign. It outlasts his account, so that his letters are never opened."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    account = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    has_played = models.BooleanField(default=False, help_text="He has held a seat in this campaign.")
    stirs = models.PositiveIntegerField(default=0, help_text="It grows with each change that his pages should show.")

    untold = models.BooleanField(default=False, help_text="A letter has come since his last notice.")
    told_at = models.DateTimeField(null=True)
    told_up_to = models.BigIntegerField(default=0, help_text="The last letter that was considered for a notice.")

    agreed_at = models.DateTimeField(null=True, help_text="When he agreed to open the letters.")
    opened_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "boxes"
        constraints = [models.UniqueConstraint(fields=["campaign", "account"], name="one_box_per_person")]
        indexes = [models.Index(fields=["told_at"], condition=Q(untold=True), name="untold_boxes")]

    def __str__(self) -> str:
        return "A box of letters"

    @classmethod
    def of(cls, campaign: Campaign, account_id: int) -> "Box":
        box, _ = cls.objects.get_or_create(campaign=campaign, account_id=account_id)
        return box


class Thread(models.Model):
    """One person's side of a thread. It keeps what the list of threads shows, so that no page counts letters."""

    box = models.ForeignKey(Box, models.CASCADE, related_name="threads", db_index=False)
    key = models.TextField()
    last = models.ForeignKey(Letter, models.CASCADE, related_name="+")
    unread = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["box", "key"], name="one_thread_per_key")]
        indexes = [models.Index(fields=["box"], condition=Q(unread__gt=0), name="unread_threads")]

    def __str__(self) -> str:
        return "A thread"


class Right(models.TextChoices):
    OWN = "own", "He wrote it, or it was written to him"
    OVERSEEN = "overseen", "He reads it as the game master"
    OPENED = "opened", "It was opened at the end of the game"


class Copy(models.Model):
    """One person's right to read one letter."""

    box = models.ForeignKey(Box, models.CASCADE, related_name="copies", db_index=False)
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="copies", db_index=False)
    letter = models.ForeignKey(Letter, models.CASCADE, related_name="copies")
    right = models.CharField(max_length=10, choices=Right)
    unread = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "copies"
        constraints = [models.UniqueConstraint(fields=["box", "letter"], name="one_copy_per_box")]
        indexes = [
            models.Index(fields=["thread", "letter"]),
            models.Index(fields=["thread", "letter"], condition=Q(unread=True), name="unread_copies"),
        ]

    def __str__(self) -> str:
        return "A copy of a letter"


class Waiting(models.Model):
    """A letter to a power that had no player. It waits for the next one."""

    letter = models.ForeignKey(Letter, models.CASCADE, related_name="+")
    power = models.CharField(max_length=50)

    def __str__(self) -> str:
        return "A waiting letter"
