"""Turns entries into stories, each in the column of its kind.

An entry is told by its facts. One without any is told by its title and lines, so a new rule needs no word here.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from eia_campaign.engine.changes import Change
from eia_campaign.engine.entries import AGREED, LogEntry
from eia_campaign.engine.facts import read_fact
from eia_campaign.engine.state import TABLES
from eia_campaign.engine.undoing import EntryReversed
from eia_campaign.engine.words import counted, listed, sentence
from eia_campaign.rules.base.custom.rolls import OWN_RESULTS
from eia_campaign.rules.empires.facts import WarDeclared, news_in
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.amendments import AMENDMENTS
from eia_campaign.rules.empires.records.politics import CAMPS
from eia_campaign.rules.empires.records.positions import is_order
from eia_campaign.rules.empires.results import OUTCOMES, REPORTS
from eia_campaign.rules.empires.tables import ALLIANCES, CLOCK, DOMINANT, LEADERS, MINORS, STATUS, WARS, pair
from eia_campaign.web.gazette.commanders import leader_story
from eia_campaign.web.gazette.stories import Column, Story, Weight
from eia_campaign.web.gazette.wording import lead_story, line_of

COLUMNS = {
    "victory": Column.VICTORY,
    "diplomacy": Column.DIPLOMACY,
    "battles": Column.BATTLES,
    "leaders": Column.LEADERS,
    "status": Column.LEADERS,
    "minors": Column.MINORS,
}
# The titles of these say nothing new, though what they change may.
ROUTINE_KINDS = ("calendar", "sealed", "dice", "note", "ruling", "table")
ROUTINE_TYPES = (
    "quarter.", "setup.", "piece.", "forces.", "supply.", "losses.", "answer.", "round.", "access.",
    "orders.", "turn.", "turns.", "battle.retreat",
    "victory.lists", "envelope.seal", "envelope.adopt", "envelope.discard", "siege.forage", "siege.offer",
)  # fmt: skip
ROUTINE_TABLES = (
    "rounds", "order", "events", "reminders", "battles", "setting_up", "settlements", "provocations", "reputations",
    "council", "envelopes", "victory_lists", "siege_months",
)  # fmt: skip
# A command that changes one of these says so in its title.
TOLD_BY_TITLE = ("wars", "alliances", "minor_wars", "sieges", "alliance_offers", "peace_offers")
# These commands continue the paragraph of the diplomacy before them.
SEQUELS = ("war.answer", "war.reply", "war.excuse", "peace.pick")
ADOPTION = "rules.adopt"


class Reporter:
    def __init__(self, entries: Sequence[LogEntry], position: Position) -> None:
        """Takes the entries of one month that stand, oldest first, and the position after them."""
        self.entries = entries
        self.position = position
        self.decided: set[str] = set()  # the battles that end within the month
        for entry in entries:
            if _keys(entry, OUTCOMES.name):
                self.decided |= _keys(entry, REPORTS.name)

    def stories(self) -> Iterator[Story]:
        thread = ""
        for entry in self.entries:
            if entry.kind == "diplomacy" and entry.type not in SEQUELS:
                thread = str(entry.seq)
            if entry.kind == "correction":
                yield _correction(entry, self.position)
                continue
            for story in self._news(entry):
                if story.column is Column.DIPLOMACY:
                    if entry.kind != "diplomacy":
                        thread = str(entry.seq)
                    story = replace(story, thread=thread)
                yield story
            if entry.override:
                text = f"The game master sets a rule aside ({entry.title}). His reason: {entry.override}"
                yield Story(Column.CORRECTIONS, text, thread=str(entry.seq))

    def _news(self, entry: LogEntry) -> Iterator[Story]:
        if entry.type == "open":
            yield from self._opening(entry)
            return
        if entry.type == ADOPTION:  # the log has its many differences
            yield Story(Column.OTHER, entry.title, Weight.MINOR)
            return
        if any(each.table == CLOCK.name and CLOCK.read(each.after).finished for each in entry.changes):
            yield Story(Column.VICTORY, "The campaign is over", Weight.EPOCH)
        is_routine = entry.kind in ROUTINE_KINDS or entry.type.startswith(ROUTINE_TYPES)
        titled = not is_routine or bool(_keys(entry, OUTCOMES.name))  # any step may run a battle on to its end
        told = (self._line(change, entry, titled) for change in entry.lines)
        lines = [story for story in told if story]
        if titled and not (entry.kind == "leaders" and lines):
            yield from self._title(entry)
        yield from lines

    def _opening(self, entry: LogEntry) -> Iterator[Story]:
        for change in entry.lines:
            if change.table in TOLD_BY_TITLE:
                yield Story(COLUMNS.get(TABLES[change.table].kind, Column.OTHER), change.text)
        yield Story(Column.OTHER, "The campaign opens", Weight.SLIGHT)

    def _title(self, entry: LogEntry) -> Iterator[Story]:
        column = Column.BATTLES if _keys(entry, OUTCOMES.name) else COLUMNS.get(entry.kind, Column.OTHER)
        weight = max([Weight.SLIGHT, *map(_weight, entry.changes)])
        news = news_in(entry)
        if column is Column.BATTLES:
            yield from self._battle(entry)
        elif column is Column.VICTORY:
            told = [line_of(line, self.position) for line in entry.lines if _is_verdict(line)]
            text = " ".join(map(sentence, [entry.title, *told]))
            yield Story(column, text, weight, thread=str(entry.seq), headline=entry.title)
        elif news:
            yield from (lead_story(each, self.position, column, weight) for each in news)
        else:
            yield Story(column, entry.title, weight)

    def _battle(self, entry: LogEntry) -> Iterator[Story]:
        """Tells a battle's result. Its start is news only while it is undecided, and its rounds never are."""
        ends = bool(_keys(entry, OUTCOMES.name))
        thread = str(entry.seq)
        if entry.type in ("battle.begin", "siege.assault") and not ends:
            if self.decided.isdisjoint(_keys(entry, REPORTS.name)) and _keys(entry, REPORTS.name) == {thread}:
                yield Story(Column.BATTLES, f"Battle is joined: {entry.title}", Weight.MINOR, thread=thread)
        elif ends or not entry.type.startswith("battle.") or entry.type == "battle.call_off":
            points = self._political_points(entry)
            text = f"{sentence(entry.title)} {_stakes(points)}"
            yield Story(Column.BATTLES, text, _battle_weight(points), thread=thread, headline=entry.title)

    def _political_points(self, entry: LogEntry) -> Counter[str]:
        """Adds up what each power gains or loses in an entry, by its name."""
        points: Counter[str] = Counter()
        for change in entry.changes:
            if change.table == STATUS.name and change.amount:
                points[self.position.name(change.key)] += int(change.amount)
        return points

    def _line(self, change: Change, entry: LogEntry, titled: bool) -> Story | None:
        """Tells one line of an entry, if it is news. `titled` says that the entry's title is told too."""
        if is_order(change):  # the battles and sieges that a march began
            return Story(Column.BATTLES, change.text, Weight.SLIGHT)
        table = TABLES.get(change.table)
        if not table or change.amount is not None or table.name in ROUTINE_TABLES:
            return None
        if table is LEADERS:
            return leader_story(change, self.position, line_of(change, self.position))
        if table is AMENDMENTS:
            return Story(Column.OTHER, change.text, Weight.MINOR)
        if table is OWN_RESULTS:
            return self._own_result(change)
        column = COLUMNS.get(table.kind) or COLUMNS.get(entry.kind, Column.OTHER)
        if titled and table.name in TOLD_BY_TITLE and not _follows_from(change, entry):
            return None
        if table.name == "sieges" and any(map(is_order, entry.changes)):
            return None
        if entry.kind == "victory" and _is_verdict(change):
            return None
        if titled and table is MINORS and entry.type in ("minor.conquer", "minor.control"):
            return None
        if not titled and table.kind in ("money", "forces"):
            return None
        text = line_of(change, self.position)
        if table is WARS:
            text = self._declaration(change, entry) or text
        if titled and table.name not in (DOMINANT.name, "winners"):
            return Story(column, text)
        return Story(column, text, max(_weight(change), Weight.SLIGHT))

    def _own_result(self, change: Change) -> Story:
        """Tells the result of a group's own rule. What happens only once is greater news than what comes round."""
        row = self.position.rulebook.own_rule.get(change.key)
        once = row and row.definition.first and row.definition.first == row.definition.last
        text = line_of(change, self.position)
        weight = Weight.ALLIANCE if once else Weight.SLIGHT
        return Story(Column.OTHER, text, weight, thread=change.key, headline=row.name if row else "")

    def _declaration(self, war: Change, entry: LogEntry) -> str:
        """Tells who began a war in a sealed round, since the round's title does not. It is empty for other wars."""
        if entry.kind != "sealed" or not war.after:
            return ""
        begun = (each for each in entry.changes if each.table == CAMPS.name and each.after and not each.before)
        for change in begun:
            camps = CAMPS.read(change.after)
            aggressor = camps.aggressors[0]
            defender = camps.defenders[0]
            if pair(aggressor, defender) == war.key:
                declared = WarDeclared(power=aggressor, on=defender, mutual=len(camps.declarers) > 1)
                return declared.told(self.position)
        return ""


def _keys(entry: LogEntry, table: str) -> set[str]:
    return {change.key for change in entry.changes if change.table == table}


def _is_verdict(line: Change) -> bool:
    """Tells whether a line gives a power's conditions, whether it met them, or its place in the ranking."""
    return bool(line.powers) and line.table in ("", "winners")


def _follows_from(change: Change, entry: LogEntry) -> bool:
    """Tells whether the title leaves this war or broken alliance unsaid, as when a call is answered or refused."""
    if change.table == ALLIANCES.name:
        return not entry.type.startswith(("alliance.", AGREED["type"]))
    return change.table == WARS.name and entry.type == "war.answer"


def _weight(change: Change) -> int:
    if change.table == WARS.name:
        return Weight.PEACE if change.op == "remove" else Weight.WAR
    weights = {
        DOMINANT.name: Weight.WAR,
        ALLIANCES.name: Weight.ALLIANCE,
        MINORS.name: Weight.MINOR,
        "minor_wars": Weight.MINOR,
        "winners": Weight.EPOCH + 1,
    }
    return weights.get(change.table, Weight.NONE)


def _battle_weight(points: Counter[str]) -> int:
    """Weighs a battle by the political points that it moved, though never as much as a peace."""
    if not points:
        return Weight.MINOR
    moved = sum(abs(amount) for amount in points.values())
    return Weight.BATTLE + min(moved, 15)


def _stakes(points: Counter[str]) -> str:
    """Tells the points, as in "France gains 2 political points and Austria loses 2"."""
    told: list[str] = []
    for power, moved in points.most_common():
        if moved:
            verb = "gains" if moved > 0 else "loses"
            amount = str(abs(moved)) if told else counted(abs(moved), "political point")
            told.append(f"{power} {verb} {amount}")
    return listed(told)


def _correction(entry: LogEntry, position: Position) -> Story:
    facts = (read_fact(change.fact) for change in entry.changes)
    reversal = next((fact for fact in facts if isinstance(fact, EntryReversed)), None)
    if entry.type == "rewind":
        text = "The game master takes the game back to an earlier point, and what had followed is struck out."
    elif reversal:
        text = f"An earlier report is withdrawn: “{reversal.title}”."
    else:
        cause = sentence(f": {entry.reason}")
        changed = [line_of(line, position).removesuffix(cause) for line in entry.lines if line.table]
        first = f"{entry.title}: {changed[0]}" if changed else entry.title
        text = " ".join(map(sentence, [first, *changed[1:]]))
    reason = entry.reason or entry.override
    if reason:
        text += f" The reason: {reason}"
    return Story(Column.CORRECTIONS, text, thread=str(entry.seq))
