"""Turns entries into stories, each in the column of its kind.

An entry is told by its facts. One without any is told by its title and lines, so a new rule needs no word here.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from eia_campaign.engine.changes import Change
from eia_campaign.engine.entries import LogEntry
from eia_campaign.engine.facts import read_fact
from eia_campaign.engine.state import TABLES
from eia_campaign.engine.undoing import EntryReversed
from eia_campaign.engine.words import counted, listed, sentence
from eia_campaign.rules.base.custom.rolls import OWN_RESULTS
from eia_campaign.rules.empires.facts import WarDeclared, news_in
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.amendments import AMENDMENTS
from eia_campaign.rules.empires.records.politics import CAMPS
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
    "victory.lists", "envelope.seal", "envelope.adopt", "envelope.discard",
)  # fmt: skip
ROUTINE_TABLES = (
    "rounds", "order", "events", "reminders", "battles", "setting_up", "settlements", "provocations", "reputations",
    "council", "envelopes", "victory_lists",
)  # fmt: skip
# A command that changes one of these says so in its title.
TOLD_BY_TITLE = ("wars", "alliances", "minor_wars", "sieges", "alliance_offers", "peace_offers")
SEQUELS = ("war.answer", "war.reply", "war.excuse", "peace.pick")
ADOPTION = "rules.adopt"


class Reporter:
    def __init__(self, entries: Sequence[LogEntry], position: Position) -> None:
        """The entries of one month that stand, oldest first, and the position after them."""
        self.entries = entries
        self.position = position
        self.decided = {key for entry in entries if _keys(entry, OUTCOMES.name) for key in _keys(entry, REPORTS.name)}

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
                    thread = thread if entry.kind == "diplomacy" else str(entry.seq)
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
        titled = not (entry.kind in ROUTINE_KINDS or entry.type.startswith(ROUTINE_TYPES))
        lines = [story for change in entry.lines if (story := self._line(change, entry, titled))]
        if titled and not (entry.kind == "leaders" and lines):
            yield from self._title(entry)
        yield from lines

    def _opening(self, entry: LogEntry) -> Iterator[Story]:
        for change in entry.lines:
            if change.table in TOLD_BY_TITLE:
                yield Story(COLUMNS.get(TABLES[change.table].kind, Column.OTHER), change.text)
        yield Story(Column.OTHER, "The campaign opens", Weight.SLIGHT)

    def _title(self, entry: LogEntry) -> Iterator[Story]:
        column, weight = COLUMNS.get(entry.kind, Column.OTHER), max(map(_weight, entry.changes), default=0)
        weight = max(weight, Weight.SLIGHT)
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
        reports, thread = _keys(entry, REPORTS.name), str(entry.seq)
        if entry.type in ("battle.begin", "siege.assault") and not _keys(entry, OUTCOMES.name):
            if not reports & self.decided:
                yield Story(Column.BATTLES, f"Battle is joined: {entry.title}", Weight.MINOR, thread=thread)
        elif _keys(entry, OUTCOMES.name) or not entry.type.startswith("battle.") or entry.type == "battle.call_off":
            points: Counter[str] = Counter()
            for change in entry.changes:
                if change.table == STATUS.name and change.amount:
                    points[self.position.name(change.key)] += int(change.amount)
            weight = Weight.BATTLE + min(sum(map(abs, points.values())), 15) if points else Weight.MINOR
            text = f"{sentence(entry.title)} {_stakes(points)}"
            yield Story(Column.BATTLES, text, weight, thread=thread, headline=entry.title)

    def _line(self, change: Change, entry: LogEntry, titled: bool) -> Story | None:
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
        """What happens only once is greater news than what comes round."""
        row = self.position.rulebook.own_rule.get(change.key)
        once = row and row.definition.first and row.definition.first == row.definition.last
        text, weight = line_of(change, self.position), Weight.ALLIANCE if once else Weight.SLIGHT
        return Story(Column.OTHER, text, weight, thread=change.key, headline=row.name if row else "")

    def _declaration(self, war: Change, entry: LogEntry) -> str:
        """The title of an opened round does not say who began each war."""
        begun = (each for each in entry.changes if each.table == CAMPS.name and each.after and not each.before)
        for camps in (CAMPS.read(each.after) for each in begun if entry.kind == "sealed" and war.after):
            if pair(camps.aggressors[0], camps.defenders[0]) == war.key:
                mutual = len(camps.declarers) > 1
                declared = WarDeclared(power=camps.aggressors[0], on=camps.defenders[0], mutual=mutual)
                return declared.told(self.position)
        return ""


def _keys(entry: LogEntry, table: str) -> set[str]:
    return {change.key for change in entry.changes if change.table == table}


def _is_verdict(line: Change) -> bool:
    """A power's conditions, whether it met them, or its place in the ranking."""
    return bool(line.powers) and line.table in ("", "winners")


def _follows_from(change: Change, entry: LogEntry) -> bool:
    """A war or a broken alliance that the title leaves unsaid, as when a call is answered or refused."""
    if change.table == ALLIANCES.name:
        return not entry.type.startswith("alliance.")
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


def _stakes(points: Counter[str]) -> str:
    moves = [(power, moved) for power, moved in points.most_common() if moved]
    told = [
        f"{power} {'gains' if moved > 0 else 'loses'} {abs(moved) if later else counted(abs(moved), 'political point')}"
        for later, (power, moved) in enumerate(moves)
    ]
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
        text = " ".join(map(sentence, [f"{entry.title}: {changed[0]}", *changed[1:]] if changed else [entry.title]))
    reason = entry.reason or entry.override
    return Story(Column.CORRECTIONS, f"{text} The reason: {reason}" if reason else text, thread=str(entry.seq))
