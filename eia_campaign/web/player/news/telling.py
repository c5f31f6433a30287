"""Turns one entry into a power's news. An entry that gives none is routine."""

from collections.abc import Iterator
from dataclasses import replace

from eia_campaign.engine.changes import Change
from eia_campaign.engine.entries import LogEntry
from eia_campaign.engine.month import Month
from eia_campaign.engine.undoing import EntryReversed
from eia_campaign.engine.words import dollars, sentence, signed
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.results import OUTCOMES
from eia_campaign.rules.empires.tables import MONEY, STATUS
from eia_campaign.web.gazette.old_entries import OldEntries
from eia_campaign.web.gazette.reporter import ADOPTION, ROUTINE_KINDS, ROUTINE_TYPES
from eia_campaign.web.gazette.wording import line_of
from eia_campaign.web.player.news.items import Item, Point, Weight
from eia_campaign.web.player.news.wording import Wording, holders_in

UNDOING = ("rewind", "reverse")
QUERYING = ("move.query", "query.withdraw", "query.dismiss")
FOR_EVERYONE = ("ruling", ADOPTION)
# Lines of these tables are news in the log's own words, where the entry's title would not tell them.
LINES = {
    "winners": Weight.THE_END,
    "sieges": Weight.BATTLE,
    "access": Weight.NOTABLE,
    "treaties": Weight.NOTABLE,
    "events": Weight.NOTABLE,
    "own_results": Weight.NOTABLE,
    "reparations": Weight.SLIGHT,
}


class Teller:
    def __init__(self, position: Position, power: str, player: str, seen: int) -> None:
        """`player` names the seat's holder, and `seen` is the last entry that he knows of."""
        self.position = position
        self.power = power
        self.player = player
        self.seen = seen
        self.old_entries = OldEntries(position.rulebook)

    def items(self, entry: LogEntry) -> list[Item]:
        if entry.type == "open":
            return []
        entry = self.old_entries.with_facts(entry)
        wording = Wording(self.position, self.power, entry.changes)
        if entry.type in UNDOING:
            offers = wording.bargains.brought_back(entry.changes)
            return [*(_item(entry, point) for point in offers), *self._undoing(entry, wording)]
        points = sorted(self._points(entry, wording), key=lambda point: -point.weight)
        if self._is_own_doing(entry):
            points = [replace(point, weight=Weight.OWN_DOING) for point in points if point.weight >= Weight.GAIN]
        items = [_item(entry, point) for point in points]
        if items and entry.kind != "calendar":  # a month's drift does not follow from its news
            items[0] = replace(items[0], detail=self._detail(entry, wording))
        return items

    def _touches(self, change: Change) -> bool:
        return self.power in change.powers or self.power in holders_in(change)

    def _is_own_doing(self, entry: LogEntry) -> bool:
        """Tells whether he gave the command and knew what would come of it. His answer may open a sealed round."""
        is_his = (entry.actor, entry.power) == (self.player, self.power)
        return is_his and entry.kind != "sealed" and not _ends_a_battle(entry)

    def _points(self, entry: LogEntry, wording: Wording) -> list[Point]:
        points = wording.points()
        touching = [change for change in entry.changes if self._touches(change)]
        if entry.type in FOR_EVERYONE:
            return [*points, Point(Weight.NOTABLE, entry.title)]
        if not touching:
            return points
        if _ends_a_battle(entry):
            cost_him_points = wording.moved(STATUS.name) < 0
            return [Point(Weight.LOSS if cost_him_points else Weight.BATTLE, entry.title), *points]
        if entry.type in QUERYING:
            return [Point(Weight.WORD, entry.title)]
        if entry.type == "note":
            return [Point(Weight.WORD, f"A note from {entry.actor}: {line.text}") for line in entry.lines]
        if entry.kind in ROUTINE_KINDS or entry.type.startswith(ROUTINE_TYPES):
            return [*points, *self._lines(touching), *self._income(entry, touching)]
        is_a_step_in_battle = entry.type.startswith("battle.") and entry.type != "battle.begin"
        is_told = any(point.weight > Weight.ELSEWHERE and point.subject != STATUS.name for point in points)
        if is_a_step_in_battle or is_told:
            return points
        return [Point(Weight.NOTABLE, entry.title), *points]  # so a new rule needs no word here

    def _lines(self, touching: list[Change]) -> Iterator[Point]:
        for change in touching:
            if change.text and change.table in LINES:
                yield Point(LINES[change.table], line_of(change, self.position).removesuffix("."))

    def _income(self, entry: LogEntry, touching: list[Change]) -> Iterator[Point]:
        if entry.type not in ("advance", "quarter.post"):
            return
        if not self.position.keeps_money:  # he must write these in his own accounts
            lines = (change.text for change in touching if change.text and change.topic == MONEY.topic)
            yield from (Point(Weight.NOTABLE, line.removesuffix(".")) for line in lines)
            return
        moves = [change for change in touching if change.table == MONEY.name and change.key == self.power]
        if amount := sum(change.amount or 0 for change in moves):
            moved = "rose" if amount > 0 else "fell"
            treasury = dollars(MONEY.read(moves[-1].after))
            yield Point(Weight.SLIGHT, f"Your treasury {moved} by {dollars(abs(amount))}, to {treasury}", MONEY.name)

    def _detail(self, entry: LogEntry, wording: Wording) -> str:
        told = []
        if points := wording.moved(STATUS.name):
            told.append(f"{signed(points)} PP for you")
        if reason := entry.reason or entry.override:
            told.append(f"The reason: {reason}")
        return " ".join(map(sentence, told))

    def _undoing(self, entry: LogEntry, wording: Wording) -> Iterator[Item]:
        """Tells of a rewind or a reversal that touched the power. It weighs little if he knew nothing of what went."""
        if not any(map(self._touches, entry.changes)):
            return
        reversal = next((fact for fact in wording.facts if isinstance(fact, EntryReversed)), None)
        if reversal:
            text = "An entry that touched you was reversed"
            he_knew = reversal.seq <= self.seen
        else:
            text = f"The game was rewound to {Month(entry.period).name}, and that touched you"
            he_knew = entry.parent < self.seen
        told = [f"The reason: {entry.reason}"]
        if he_knew:
            results = sorted(wording.of_rows(), key=lambda point: -point.weight)
            told = [*(point.text for point in results), *told]
            if reversal:
                text = f"{text}: {reversal.title}"
        weight = Weight.UNDONE if he_knew else Weight.NOTABLE
        yield Item(entry.seq, entry.period, weight, text, " ".join(map(sentence, told)))


def _item(entry: LogEntry, point: Point) -> Item:
    return Item(
        entry.seq, entry.period, point.weight, point.text, subject=point.subject, deal=point.deal, lasts=point.lasts
    )


def _ends_a_battle(entry: LogEntry) -> bool:
    return any(change.table == OUTCOMES.name for change in entry.changes)
