"""A campaign as one viewer may know it. Every page and every route reads through this."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from eia_campaign.engine.audiences import Viewer, view
from eia_campaign.engine.changes import Change
from eia_campaign.engine.dice.rolling import Roll
from eia_campaign.engine.entries import LogEntry
from eia_campaign.engine.game import Game
from eia_campaign.engine.refusals import NotFound
from eia_campaign.engine.state import State
from eia_campaign.ledger.history import REVERSED
from eia_campaign.ledger.models import Campaign, Entry, Snapshot
from eia_campaign.ledger.tags import tagged

PAGE = 50


@dataclass(frozen=True)
class LogPage:
    entries: list[LogEntry]
    before: int | None
    """What to ask for to get the next, older page."""


def _read(entries: QuerySet[Entry], table: str = "") -> Iterator[LogEntry]:
    """Given a table, each has only its changes to that, which over twenty years saves much time and memory."""
    for row in entries.values(*LogEntry.model_fields).iterator(chunk_size=100):
        if table:
            row["changes"] = [change for change in row["changes"] if change.get("table") == table]
        yield LogEntry.model_validate(row)


class Reader:
    def __init__(self, campaign: Campaign, viewer: Viewer) -> None:
        self.campaign = campaign
        self.viewer = viewer

    @cached_property
    def game(self) -> Game:
        return self.campaign.in_play()

    @cached_property
    def state(self) -> State:
        return view(State(self.campaign.state), self.viewer)

    def opening_of(self, period: int) -> tuple[int, State]:
        """The entry that opened a period, and the state after it."""
        snapshots = Snapshot.objects.filter(campaign=self.campaign, period=period, entry__struck=False)
        found = snapshots.values_list("entry__seq", "packed").first()
        if not found:
            raise NotFound(f"This campaign has no record of {self.game.period_name(period)}.", field="month")
        return found[0], view(Snapshot(packed=found[1]).unpack(), self.viewer)

    def periods(self) -> range:
        return range(self.campaign.entries.values_list("period", flat=True).get(seq=1), self.campaign.period + 1)

    def log(
        self,
        *,
        power: str = "",
        kind: str = "",
        period: int | None = None,
        before: int | None = None,
        after: int = 0,
        size: int = PAGE,
    ) -> LogPage:
        """Newest first."""
        entries = self._entries(power=power, kind=kind)
        if after:
            entries = entries.filter(seq__gt=after)
        if period is not None:
            entries = entries.filter(period=period)
        if before is not None:
            entries = entries.filter(seq__lt=before)
        found = self.seen(_read(entries.order_by("-seq")[: size + 1]))
        return LogPage(found[:size], found[size - 1].seq if len(found) > size else None)

    def last_entry_like(self, seq: int) -> int:
        """The head, if nothing since that entry has changed the game. Otherwise that entry."""
        since = self._entries().filter(seq__gt=seq).exclude(kind__in=("note", "ruling", "dice"))
        return seq if since.exclude(type__startswith="answer.").exists() else self.campaign.seq

    def entry(self, seq: int) -> LogEntry:
        found = self.seen(entry.read() for entry in self.campaign.entries.filter(seq=seq))
        if not found:
            raise NotFound(f"There is no entry {seq}.")
        return found[0]

    def search(self, kinds: Iterable[str], words: str = "") -> list[LogEntry]:
        """Matches after the view function, so that a search cannot probe for hidden words."""
        entries = self.seen(_read(self._entries().filter(kind__in=kinds).order_by("-seq")))
        wanted = words.casefold().split()
        return [
            entry
            for entry in entries
            if (text := " ".join(f"{line.text} {line.rule}" for line in entry.lines).casefold())
            and all(word in f"{entry.title.casefold()} {text}" for word in wanted)
        ]

    def about(self, table: str, key: str = "", *, whole: bool = True) -> list[LogEntry]:
        """The entries that concern an indexed table, or one key of it, oldest first. Whole, or that table's part."""
        entries = self._entries(about=f"{table}/{key}" if key else table).order_by("seq")
        return self.seen(_read(entries, "" if whole else table))

    def movements(self, table: str, power: str = "") -> list[tuple[LogEntry, Change]]:
        """The lines that add up to a table's running totals, or to one power's, oldest first."""
        entries = self._entries(total=table, power=power).filter(struck=False).order_by("seq")
        return [
            (entry, change)
            for entry in self.seen(_read(entries, table))
            for change in entry.changes
            if change.amount is not None and power in ("", change.key)
        ]

    def rolls(self) -> Iterator[tuple[int, bool, Roll]]:
        """Each with its entry, and whether that is struck out. Rolls are in the heading, which everyone sees."""
        reversed_ = self.state.rows(REVERSED)
        entries = self._entries().exclude(rolls=[]).order_by("seq")
        for seq, struck, type, power, rolls in entries.values_list("seq", "struck", "type", "power", "rolls"):
            for roll in rolls:
                # Older rolls name no power, though some have one in their purpose.
                named = power if type == "roll" else roll["purpose"].partition("-")[2]
                whose = {"power": named if named in self.game.power_names else ""}
                yield seq, struck or str(seq) in reversed_, Roll.model_validate(whose | roll)

    def seen(self, entries: Iterable[LogEntry]) -> list[LogEntry]:
        reversed_ = self.state.rows(REVERSED)
        return [
            view(
                entry.model_copy(update={"struck": True}) if str(entry.seq) in reversed_ else entry,
                self.viewer,
            )
            for entry in entries
        ]

    def _entries(self, **tags: str) -> QuerySet[Entry]:
        wanted = (tagged(name, value, self.viewer) for name, value in tags.items() if value)
        # Bounded by the head that was read, so that the log never runs ahead of the state beside it.
        return Entry.objects.filter(*wanted, campaign=self.campaign, seq__lte=self.campaign.seq)
