"""The ledger's tables: campaigns, their entries, and what is stored beside the log."""

import secrets
from datetime import datetime, timedelta
from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from eia_campaign.engine.entries import LogEntry
from eia_campaign.engine.files import FileDetails
from eia_campaign.engine.game import Game
from eia_campaign.engine.refusals import Impossible
from eia_campaign.engine.state import State
from eia_campaign.hosting.columns import OrderedJSONField
from eia_campaign.ledger.games import EMPIRES_IN_ARMS, load_game
from eia_campaign.ledger.packing import PackedJSONField, QuickDecoder, QuickEncoder

IS_ARCHIVED = "This campaign is archived, so nothing can be entered. Its game master can bring it back."


class PinnedRules(models.Model):
    """A compiled rules document, stored once however many campaigns use it."""

    digest = models.CharField(primary_key=True, max_length=64)
    document = models.TextField()

    class Meta:
        verbose_name_plural = "pinned rules"

    def __str__(self) -> str:
        return self.digest[:12]

    @classmethod
    def pin(cls, digest: str, document: str) -> "PinnedRules":
        """Stores a document unless it is there. It is locked, so that it cannot go with a campaign being deleted."""
        pinned, _ = cls.objects.select_for_update(no_key=True).get_or_create(pk=digest, defaults={"document": document})
        return pinned


def open_by_default() -> list[str]:
    return ["access", "fleets", "positions"]


class Campaign(models.Model):
    name = models.CharField(max_length=150)
    game = models.CharField(max_length=30)
    rules = models.ForeignKey(PinnedRules, models.PROTECT)
    created = models.DateTimeField(auto_now_add=True)

    # The head. Read it through `Reader`, which knows who is looking.
    seq = models.PositiveIntegerField(default=0)
    head_hash = models.CharField(max_length=64, blank=True)
    period = models.IntegerField(default=0)
    state = OrderedJSONField(default=dict, encoder=QuickEncoder, decoder=QuickDecoder)

    # What no rewind touches.
    game_master = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="campaigns_run")
    game_master_sees_all = models.BooleanField(default=True)
    game_master_reads_letters = models.BooleanField(default=False)
    rolls_made = models.PositiveIntegerField(default=0)
    figures = OrderedJSONField(default=dict)
    open_topics = models.JSONField(default=open_by_default)
    players_type_dice = models.BooleanField(default=False)
    public = models.BooleanField(default=False)
    read_only = models.BooleanField(default=False, help_text="A copy that lacks some of the secrets.")
    sample = models.BooleanField(default=False)
    archived = models.BooleanField(default=False)

    class Meta:
        ordering = ["-created"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("companions:table" if self.is_companion else "console:console", args=[self.pk])

    @property
    def is_companion(self) -> bool:
        """Tells whether this is the record of one of the club's other games."""
        return self.game != EMPIRES_IN_ARMS

    @property
    def is_closed(self) -> bool:
        """Tells whether it can only be read."""
        return self.read_only or self.archived

    @property
    def shared_topics(self) -> frozenset[str]:
        """Answers the secrets that all the players see. Whoever sees the forces sees where they stand."""
        topics = frozenset(self.open_topics)
        return topics | {"positions"} if "forces" in topics else topics

    def refuse_if_archived(self) -> None:
        if self.archived:
            raise Impossible(IS_ARCHIVED)

    @cached_property
    def pinned(self) -> Game:
        return load_game(self.game, self.rules_id, lambda: self.rules.document)

    @property
    def period_name(self) -> str:
        return self.pinned.period_name(self.period)

    def in_force(self) -> Game:
        """Answers the pinned rules, with any change that has been adopted since."""
        return self.pinned.under(State(self.state))

    def in_play(self) -> Game:
        """Answers the rules in force, with the figures that have been entered."""
        return self.in_force().with_figures(self.figures)


class Entry(models.Model):
    """One item of the log. It is written once: only `struck` changes afterwards, and that follows from the parents."""

    FORMAT = 3

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", db_index=False)
    seq = models.PositiveIntegerField()
    parent = models.PositiveIntegerField()
    format = models.PositiveSmallIntegerField(default=FORMAT)
    period = models.IntegerField()
    phase = models.CharField(max_length=30)
    type = models.CharField(max_length=50)
    kind = models.CharField(max_length=30)
    title = models.TextField()
    actor = models.CharField(max_length=150)
    power = models.CharField(max_length=50, blank=True)
    reason = models.TextField(blank=True)
    override = models.TextField(blank=True)
    lasting = models.BooleanField(default=False)
    at = models.DateTimeField()
    rolls = models.JSONField(default=list)
    changes = PackedJSONField(default=list)
    salt = models.CharField(max_length=32)
    proofs = models.JSONField(null=True, help_text="In a copy that lacks some of its changes, in place of the salt.")
    hash = models.CharField(max_length=64)

    first_of_command = models.PositiveIntegerField()
    struck = models.BooleanField(default=False)
    tags = models.TextField(help_text="What the log's filters search.")

    class Meta:
        verbose_name_plural = "entries"
        # This guards against two writers on SQLite too, which ignores select_for_update.
        constraints = [models.UniqueConstraint(fields=["campaign", "seq"], name="one_entry_per_seq")]

    def __str__(self) -> str:
        return f"{self.seq}. {self.title}"

    def read(self) -> LogEntry:
        return LogEntry.model_validate(self, from_attributes=True)


class Snapshot(models.Model):
    """The state as a period opened."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="snapshots", db_index=False)
    period = models.IntegerField()
    packed = models.BinaryField()

    class Meta:
        indexes = [models.Index(fields=["campaign", "period"])]

    def __str__(self) -> str:
        return f"The state after entry {self.entry.seq}"

    def unpack(self) -> State:
        return State.unpack(self.packed)


class Repeat(models.Model):
    """Remembers a command's key, so that sending it twice does nothing more."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    account = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    key = models.CharField(max_length=150)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "account", "key"], name="one_use_per_key")]

    def __str__(self) -> str:
        return self.key


class Sealed(models.Model):
    """An envelope, or an answer in a sealed round. Read it through `vault`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="sealed", db_index=False)
    commitment = models.CharField(max_length=64)
    purpose = models.CharField(max_length=80)
    power = models.CharField(max_length=50)
    ciphertext = models.TextField()
    keeper = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    seq = models.PositiveIntegerField(help_text="The entry with which its keeper got it.")
    opened = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "commitment"], name="one_row_per_commitment")]
        indexes = [models.Index(fields=["campaign", "purpose"])]

    def __str__(self) -> str:
        return self.commitment


class DiceSecret(models.Model):
    """The secret that the server's rolls follow from, between two entries. Only `dice.cup` reads the ciphertext.

    An imported campaign has every column but that one. Its next command then retires the original's live secret
    unshown, and starts one of its own.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="dice_secrets", db_index=False)
    hash = models.CharField(max_length=64)
    ciphertext = models.TextField(blank=True)
    secret = models.CharField(max_length=64, blank=True, help_text="Empty until it is shown.")
    published_in = models.PositiveIntegerField(help_text="The entry that holds its hash.")
    retired_in = models.PositiveIntegerField(null=True, help_text="The entry that ended its use.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "published_in"], name="one_hash_per_entry"),
            models.UniqueConstraint(fields=["campaign"], condition=models.Q(retired_in=None), name="one_live_secret"),
        ]

    def __str__(self) -> str:
        return self.hash


def new_file_id() -> str:
    return secrets.token_hex(16)


class WithoutContents(models.Manager["Attachment"]):
    def get_queryset(self) -> models.QuerySet["Attachment"]:
        return super().get_queryset().defer("thumbnail", "content")


class Attachment(models.Model):
    """A file that goes with a turn, or waits for one. Find it through `attachments.finding`."""

    COPIED_AT_ONCE = 2  # by a backup, which must not hold many in memory

    id = models.CharField(primary_key=True, max_length=32, default=new_file_id)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="attachments")
    uploader = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    uploaded = models.DateTimeField(default=timezone.now)
    enclosed = models.BooleanField(default=False, help_text="A turn has named it.")
    name = models.CharField(max_length=100)
    size = models.PositiveIntegerField()
    sha256 = models.CharField(max_length=64)
    picture_type = models.CharField(max_length=20, blank=True, help_text="Empty if it is no picture.")
    # These come last, since SQLite reads through a row's earlier columns to reach a later one.
    thumbnail = models.BinaryField()
    content = models.BinaryField()

    objects = WithoutContents()

    class Meta:
        ordering = ["uploaded"]
        indexes = [models.Index(fields=["uploaded"], condition=models.Q(enclosed=False), name="waiting_files")]

    def __str__(self) -> str:
        return self.name

    @property
    def details(self) -> FileDetails:
        return FileDetails(name=self.name, size=self.size, sha256=self.sha256, is_picture=bool(self.picture_type))


class OwnBoard(models.Model):
    """A picture of the group's own board. Each upload gets a new id, so a browser may keep its tiles for good."""

    id = models.CharField(primary_key=True, max_length=32, default=new_file_id)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="own_boards")
    uploaded = models.DateTimeField(default=timezone.now)
    in_use = models.BooleanField(default=False, help_text="Set once all its tiles are filed, until it is replaced.")
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    pins = models.JSONField(default=list, help_text="For each: the place's id, name, longitude and latitude, x and y.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign"], condition=models.Q(in_use=True), name="one_board_in_use")
        ]

    def __str__(self) -> str:
        return f"{self.width} by {self.height} pixels"

    @classmethod
    def prune(cls, now: datetime) -> None:
        """Deletes what an upload left behind when the server stopped in the middle of it."""
        cls.objects.filter(in_use=False, uploaded__lt=now - timedelta(days=1)).delete()


class BoardTile(models.Model):
    """A square of that picture, as a JPEG. Level 0 is one tile, and each further level is twice as wide."""

    COPIED_AT_ONCE = 50  # by a backup

    board = models.ForeignKey(OwnBoard, models.CASCADE, related_name="tiles", db_index=False)
    level = models.PositiveSmallIntegerField()
    column = models.PositiveSmallIntegerField()
    row = models.PositiveSmallIntegerField()
    content = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["board", "level", "column", "row"], name="one_tile_per_square")]

    def __str__(self) -> str:
        return f"{self.level}/{self.column}/{self.row}"


class RememberedFigure(models.Model):
    """A figure that a game master has read from his box. His later campaigns start with it."""

    account = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    game = models.CharField(max_length=30)
    key = models.CharField(max_length=80)
    value = models.CharField(max_length=150)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["account", "game", "key"], name="one_value_per_figure")]

    def __str__(self) -> str:
        return f"{self.key} = {self.value}"
