"""The real-time side of a campaign. None of it is game state, so none of it rewinds."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import models
from django.utils import dateformat, timezone

from eia_campaign.accounts.models import User
from eia_campaign.engine.words import counted
from eia_campaign.ledger.models import Campaign


class Schedule(models.Model):
    class Pace(models.TextChoices):
        OFF = "off"
        QUESTIONS = "questions"
        MONTHS = "months"
        PHASES = "phases"

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="schedule")
    pace = models.CharField(max_length=10, choices=Pace, default=Pace.OFF)
    zone = models.CharField(max_length=64, default="UTC")
    # A local date and time, not an instant, so that the hour holds when the clocks change.
    first_day = models.DateField(null=True)
    local_time = models.TimeField(null=True)
    days = models.PositiveSmallIntegerField(default=7)
    phase_hours = models.PositiveSmallIntegerField(default=48)
    answer_hours = models.PositiveSmallIntegerField(default=48)
    remind_hours = models.PositiveSmallIntegerField(default=12)
    early = models.BooleanField(default=False)
    declarations = models.BooleanField(default=False)
    paused = models.BooleanField(default=False)
    stirs = models.PositiveIntegerField(default=0, help_text="Counts what open pages should show but no entry tells.")

    def __str__(self) -> str:
        if self.pace == self.Pace.MONTHS and self.first:
            every = {1: "day", 7: dateformat.format(self.first, "l")}.get(self.days, f"{self.days} days")
            return f"A month ends every {every} at {self.first:%H:%M}, {self.zone_name} time."
        if self.pace == self.Pace.PHASES:
            return f"Each phase lasts {counted(self.phase_hours, 'hour')}."
        return "The game master ends each month himself." if self.running else "The clock is off."

    @classmethod
    def of(cls, campaign: Campaign) -> "Schedule":
        """Unsaved and off, if the campaign has never had one."""
        return next(iter(cls.objects.filter(pk=campaign.pk)), None) or cls(campaign=campaign)

    def stir(self) -> None:
        Schedule.objects.filter(pk=self.pk).update(stirs=models.F("stirs") + 1)

    @property
    def running(self) -> bool:
        return self.pace != self.Pace.OFF

    @property
    def ends_steps(self) -> bool:
        return self.pace in (self.Pace.MONTHS, self.Pace.PHASES)

    @property
    def zone_name(self) -> str:
        return self.zone.rpartition("/")[2].replace("_", " ")

    @property
    def first(self) -> datetime | None:
        return datetime.combine(self.first_day, self.local_time) if self.first_day and self.local_time else None

    def instant(self, moment: datetime) -> datetime:
        """A time without an offset is the campaign's local time."""
        return moment.replace(tzinfo=moment.tzinfo or ZoneInfo(self.zone)).astimezone(UTC)

    def local(self, moment: datetime) -> datetime:
        return moment.astimezone(ZoneInfo(self.zone))

    def written(self, moment: datetime) -> str:
        return f"{dateformat.format(self.local(moment), 'l j F Y, H:i')} {self.local(moment).tzname()}"

    def slot_after(self, moment: datetime) -> datetime:
        """The first of the recurring times that is later than that."""
        assert self.first
        count = max((self.local(moment).date() - self.first.date()).days // self.days - 1, 0)
        while (slot := self.instant(self.first + timedelta(days=count * self.days))) <= moment:
            count += 1
        return slot

    def deadline_from(self, now: datetime, *, question: bool) -> datetime:
        """For what begins now. It counts from now, so that no month is ever over before anyone could play it."""
        if question or self.pace == self.Pace.PHASES:
            return now + timedelta(hours=self.answer_hours if question else self.phase_hours)
        return self.slot_after(now + timedelta(days=self.days) / 2)


class Deadline(models.Model):
    """For the month or phase in hand, or for one open question. It is deleted once that is over."""

    STEP = "step-"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="deadlines", db_index=False)
    key = models.CharField(max_length=64)
    title = models.TextField()
    due_at = models.DateTimeField()
    look_at = models.DateTimeField(null=True, db_index=True, help_text="When the sweep next has work here.")
    reminded = models.BooleanField(default=False)
    called = models.BooleanField(default=False, help_text="The log has said for whom it waits.")
    ready = models.JSONField(default=list)
    fault = models.TextField(blank=True)

    class Meta:
        ordering = ["due_at", "pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_deadline_per_subject")]

    def __str__(self) -> str:
        return self.title

    @property
    def is_step(self) -> bool:
        return self.key.startswith(self.STEP)

    @property
    def passed(self) -> bool:
        return self.due_at <= timezone.now()

    def move(self, due_at: datetime) -> None:
        self.due_at, self.reminded, self.called = due_at, False, False
        self.save()


class StandingOrders(models.Model):
    """They count only while their author answers for that power."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="standing_orders", db_index=False)
    power = models.CharField(max_length=50)
    author = models.ForeignKey(User, models.CASCADE, related_name="+")
    ciphertext = models.TextField(help_text="The defaults, which would give sealed answers away.")
    deputy = models.ForeignKey(User, models.SET_NULL, null=True, related_name="deputy_for")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "power"], name="one_set_of_orders_per_power")]

    def __str__(self) -> str:
        return f"{self.author}'s orders for {self.power}"


class HeldAnswer(models.Model):
    """A deputy's answer. It is given at the deadline, unless the player has answered by then."""

    deadline = models.ForeignKey(Deadline, models.CASCADE, related_name="held", db_index=False)
    power = models.CharField(max_length=50)
    deputy = models.ForeignKey(User, models.CASCADE, related_name="+")
    ciphertext = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["deadline", "power"], name="one_held_answer_per_power")]

    def __str__(self) -> str:
        return f"{self.deputy}'s answer for {self.power}"


class Pulse(models.Model):
    """One row, which says when a sweep last ran."""

    NOTED_EVERY = timedelta(seconds=60)
    MISSED_AFTER = timedelta(minutes=5)

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"A sweep at {self.at}"

    @classmethod
    def note(cls, now: datetime) -> None:
        if not cls.objects.filter(at__range=(now - cls.NOTED_EVERY, now + cls.NOTED_EVERY)).exists():
            cls.objects.update_or_create(pk=1, defaults={"at": now})

    @classmethod
    def is_missed(cls) -> bool:
        return not cls.objects.filter(at__gt=timezone.now() - cls.MISSED_AFTER).exists()
