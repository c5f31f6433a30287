"""A campaign as one viewer may know it. Every page and every route reads through this."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Case, Q, QuerySet, When

from eia_campaign.engine.audiences import Viewer, view
from eia_campaign.engine.changes import Change
from eia_campaign.engine.dice.rolling import Roll
from eia_campaign.engine.entries import PRIVATE_KIND, LogEntry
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


class Ranked(NamedTuple):
    """An entry that has not been opened, with the index of the first of some filters that it passes."""

    seq: int
    hash: str
    type: str
    rank: int


def _read(entries: QuerySet[Entry], table: str = "") -> Iterator[LogEntry]:
    """Reads entries in batches. Given a table, it keeps only the changes to that, which saves time and memory."""
    for row in entries.values(*LogEntry.model_fields).iterator(chunk_size=100):
        if table:
            row["changes"] = [change for change in row["changes"] if change.get("table") == table]
        yield LogEntry.model_validate(row)


def _mentions(entry: LogEntry, words: list[str]) -> bool:
    """Tells whether the entry's title and lines hold all the words. An entry with no line to see never matches."""
    if not entry.lines:
        return False
    lines = " ".join(f"{line.text} {line.rule}" for line in entry.lines)
    text = f"{entry.title} {lines}".casefold()
    return all(word in text for word in words)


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
        """Answers the number of the entry that opened a period, and the state after it."""
        snapshots = Snapshot.objects.filter(campaign=self.campaign, period=period, entry__struck=False)
        found = snapshots.values_list("entry__seq", "packed").first()
        if not found:
            raise NotFound(f"This campaign has no record of {self.game.period_name(period)}.", field="month")
        seq, packed = found
        return seq, view(Snapshot(packed=packed).unpack(), self.viewer)

    def periods(self) -> range:
        first = self.campaign.entries.values_list("period", flat=True).get(seq=1)
        return range(first, self.campaign.period + 1)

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
        """Answers one page of the log, newest first."""
        entries = self._entries(power=power, kind=kind)
        if after:
            entries = entries.filter(seq__gt=after)
        if period is not None:
            entries = entries.filter(period=period)
        if before is not None:
            entries = entries.filter(seq__lt=before)
        found = self.seen(_read(entries.order_by("-seq")[: size + 1]))
        has_more = len(found) > size
        return LogPage(found[:size], found[size - 1].seq if has_more else None)

    def last_entry_like(self, seq: int) -> int:
        """Answers the head if nothing since that entry has changed the game, and otherwise that entry."""
        since = self._entries().filter(seq__gt=seq).exclude(kind__in=("note", "ruling", "dice", PRIVATE_KIND))
        return seq if since.exclude(type__startswith="answer.").exists() else self.campaign.seq

    def has_moved_on_from(self, seq: int) -> bool:
        """Tells whether the head is another than that entry, leaving aside what is private to others."""
        if seq >= self.campaign.seq:
            return seq > self.campaign.seq
        return self._entries().filter(seq__gt=seq).exists()

    def since(self, seq: int, **which: object) -> list[LogEntry]:
        """Lists the last ten entries after that one, oldest first. `which` filters the rows of `Entry`."""
        latest = self._entries().filter(seq__gt=seq, **which).order_by("-seq")[:10]
        return self.seen(_read(latest))[::-1]

    def ranked(self, filters: Sequence[Q], *, after: int, reach: int) -> list[Ranked]:
        """Ranks the latest entries that stand by the first filter that each passes, newest first.

        One that passes none gets the number of filters. A rewind is listed even if a later one struck it out.
        """
        reversed_since = [seq for seq in map(int, self.state.rows(REVERSED)) if seq > after]
        standing = self._entries().filter(Q(struck=False) | Q(type="rewind"), seq__gt=after)
        rank = Case(*(When(each, then=index) for index, each in enumerate(filters)), default=len(filters))
        latest = standing.exclude(seq__in=reversed_since).annotate(rank=rank).order_by("-seq")
        return [Ranked(*row) for row in latest.values_list("seq", "hash", "type", "rank")[:reach]]

    def entries(self, seqs: Iterable[int]) -> list[LogEntry]:
        return self.seen(_read(self._entries().filter(seq__in=seqs).order_by("seq")))

    def entry(self, seq: int) -> LogEntry:
        found = self.seen(entry.read() for entry in self.campaign.entries.filter(seq=seq))
        if not found:
            raise NotFound(f"There is no entry {seq}.")
        return found[0]

    def search(self, kinds: Iterable[str], words: str = "") -> list[LogEntry]:
        """Finds the entries that hold every word. It matches after the view function, so it finds no hidden word."""
        entries = self.seen(_read(self._entries().filter(kind__in=kinds).order_by("-seq")))
        wanted = words.casefold().split()
        return [entry for entry in entries if _mentions(entry, wanted)]

    def about(self, table: str, key: str = "", *, whole: bool = True) -> list[LogEntry]:
        """Lists the entries that concern an indexed table, or one key of it, oldest first.

        Unless `whole` is set, each has only its changes to that table.
        """
        entries = self._entries(about=f"{table}/{key}" if key else table).order_by("seq")
        return self.seen(_read(entries, "" if whole else table))

    def matching(self, which: Q, *, before: int | None, most: int) -> Iterator[LogEntry]:
        """Reads at most so many entries that a filter finds, newest first, one by one. Build it with `tagged`."""
        entries = self._entries().filter(which)
        if before is not None:
            entries = entries.filter(seq__lt=before)
        for entry in _read(entries.order_by("-seq")[:most]):
            yield from self.seen([entry])

    def movements(self, table: str, power: str = "") -> list[tuple[LogEntry, Change]]:
        """Lists the changes that add up to a table's running totals, or to one power's, oldest first."""
        entries = self._entries(total=table, power=power).filter(struck=False).order_by("seq")
        movements = []
        for entry in self.seen(_read(entries, table)):
            for change in entry.changes:
                if change.amount is not None and power in ("", change.key):
                    movements.append((entry, change))
        return movements

    def rolls(self) -> Iterator[tuple[int, bool, Roll]]:
        """Lists every roll, with its entry's number and whether that is struck out. Everyone sees every roll."""
        reversals = self.state.rows(REVERSED)
        entries = self._entries().exclude(rolls=[]).order_by("seq")
        for seq, struck, type, power, rolls in entries.values_list("seq", "struck", "type", "power", "rolls"):
            for roll in rolls:
                # Older rolls name no power, though some have one in their purpose.
                named = power if type == "roll" else roll["purpose"].partition("-")[2]
                whose = {"power": named if named in self.game.power_names else ""}
                yield seq, struck or str(seq) in reversals, Roll.model_validate(whose | roll)

    def seen(self, entries: Iterable[LogEntry]) -> list[LogEntry]:
        """Passes entries through the view function, and marks those that have been reversed as struck out."""
        reversals = self.state.rows(REVERSED)
        seen = []
        for entry in entries:
            if str(entry.seq) in reversals:
                entry = entry.model_copy(update={"struck": True})
            seen.append(view(entry, self.viewer))
        return seen

    def _entries(self, **tags: str) -> QuerySet[Entry]:
        wanted = (tagged(name, value, self.viewer) for name, value in tags.items() if value)
        listed = ~Q(kind=PRIVATE_KIND) | tagged("kind", PRIVATE_KIND, self.viewer)
        # Bounded by the head that was read, so that the log never runs ahead of the state beside it.
        return Entry.objects.filter(listed, *wanted, campaign=self.campaign, seq__lte=self.campaign.seq)
