"""The reader of entries that were written before entries held facts.

It finds their facts in their words. Those words are stored and hashed, so these patterns never follow a rewording.
"""

import re

from eia_campaign.engine.changes import Change
from eia_campaign.engine.entries import LogEntry
from eia_campaign.engine.facts import Fact
from eia_campaign.engine.month import NAMES, Month
from eia_campaign.engine.undoing import EntryReversed
from eia_campaign.rules.base.custom.rolls import OWN_RESULTS
from eia_campaign.rules.empires import facts
from eia_campaign.rules.empires.rulebook import Rulebook
from eia_campaign.rules.empires.tables import WARS

DECLARATION = re.compile(r"(.+) declares war on ([^:]+?)(?: over ([^:]+))?")
CONQUEST = re.compile(r"(.+) conquers ([^:]+)")
CONTROL = re.compile(r"(.+) takes control of ([^:]+)")
GIFT = re.compile(r"(.+) gives money to ([^:]+)")
PEACE = re.compile(r"(.+) makes peace with (.+): (informal peace|(?:un)?conditional surrender)")
TERM = re.compile(r"(.+) picks (\S+) against (.+?): (.+)")
ROUND = re.compile(r"A sealed round begins: (.+)")
REVERSAL = re.compile(r"Entry (\d+) is reversed: (.+)")

WAR = re.compile(r"(.+) and (.+) are at war\.")
ROLL = re.compile(r"(.+?), a roll of \d+(?: modified to \S+)?: (.+)")
PLACE = re.compile(r"(\d+)\. ([^:]+): (\d+) VP(?: and (\d+) votes?)?\.")
TREATY = re.compile(rf"(.+?),? until ({'|'.join(NAMES)}) (\d{{4}}) opens(?: \(.*\))?\.?")


class UnknownCountry(Exception):
    """The words name no country of the rulebook. It may have been renamed since."""


class OldEntries:
    def __init__(self, rulebook: Rulebook) -> None:
        self._keys = {rulebook.name(key): key for key in (*rulebook.minor, *rulebook.power)}

    def with_facts(self, entry: LogEntry) -> LogEntry:
        """The entry as it would be written today. One that holds a fact is left as it is."""
        if any(change.fact for change in entry.changes):
            return entry
        try:
            changes = [_with(change, self._behind_line(change)) for change in entry.changes]
            changes.append(_with(Change(op="note"), self._behind_title(entry)))
        except UnknownCountry:
            return entry  # it is printed in its own words
        return entry.model_copy(update={"changes": tuple(changes)})

    def _behind_title(self, entry: LogEntry) -> Fact | None:
        if found := REVERSAL.fullmatch(entry.title):
            return EntryReversed(seq=int(found[1]), title=found[2])
        if found := ROUND.fullmatch(entry.title):
            return facts.RoundBegun(title=found[1])
        if entry.kind == "diplomacy":
            return self._diplomacy(entry.title)
        if found := CONQUEST.fullmatch(entry.title):
            return facts.MinorConquered(power=self._key(found[1]), minor=self._key(found[2]))
        if found := CONTROL.fullmatch(entry.title):
            return facts.MinorControlled(power=self._key(found[1]), minor=self._key(found[2]))
        if found := GIFT.fullmatch(entry.title):
            return facts.MoneyGiven(power=self._key(found[1]), to=self._key(found[2]))
        return None

    def _diplomacy(self, title: str) -> Fact | None:
        if found := PEACE.fullmatch(title):
            power, enemies, name = found.groups()
            peace = name.split()[0]
            return facts.PeaceMade(power=self._key(power), enemies=self._several(enemies), peace=peace, name=name)
        if found := TERM.fullmatch(title):
            power, term, against, name = found.groups()
            return facts.TermPicked(power=self._key(power), against=self._several(against), term=term, name=name)
        if found := DECLARATION.fullmatch(title):
            over = self._key(found[3]) if found[3] else None
            return facts.WarDeclared(power=self._key(found[1]), on=self._key(found[2]), over=over)
        return None

    def _behind_line(self, change: Change) -> Fact | None:
        if change.table == OWN_RESULTS.name:
            found = ROLL.fullmatch(change.text)
            return facts.OwnResult(heading=found[1], result=found[2]) if found else None
        if change.table == WARS.name:
            found = WAR.fullmatch(change.text)
            return facts.WarBegun(first=self._key(found[1]), second=self._key(found[2])) if found else None
        if found := PLACE.fullmatch(change.text):
            votes = int(found[4]) if found[4] else None
            return facts.Ranked(place=int(found[1]), power=self._key(found[2]), points=int(found[3]), votes=votes)
        if found := TREATY.fullmatch(change.text):
            return facts.TreatyMade(terms=found[1], until=Month.of(int(found[3]), NAMES.index(found[2]) + 1))
        return None

    def _key(self, name: str) -> str:
        if name not in self._keys:
            raise UnknownCountry(name)
        return self._keys[name]

    def _several(self, names: str) -> tuple[str, ...]:
        if names in self._keys:
            return (self._keys[names],)
        return tuple(map(self._key, re.split(", | and ", names)))


def _with(change: Change, fact: Fact | None) -> Change:
    return change.model_copy(update={"fact": fact.stored()}) if fact else change
