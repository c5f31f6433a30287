"""Which corps counters each power has this month, and how large they are."""

from collections.abc import Iterator

from eia_campaign.engine.month import Month
from eia_campaign.engine.words import listed
from eia_campaign.rules.empires.in_force import Corps, InForce
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rule import Event, Rule, rule
from eia_campaign.rules.empires.rulebook import CorpsRow


@rule("base.corps")
class CorpsSizes(Rule):
    def in_force(self, position: Position, in_force: InForce) -> None:
        for row in position.rulebook.corps:
            if row.covers(position.month):
                size = position.figures.get(row.figure_key) if row.trust != "printed" else None
                corps = Corps(
                    kind=row.kind,
                    numbers="",
                    size=(size.value if size else row.size) or None,
                    available=row.available,
                    rule=row.source,
                    provisional=(size or row).provisional,
                )
                counters = in_force.counters.setdefault(row.owner, {})
                counters.update({(row.kind, numeral): corps for numeral in row.counters})

    def events(self, position: Position, first: Month, last: Month) -> Iterator[Event]:
        lapsing: dict[tuple[Month, str], list[CorpsRow]] = {}
        for row in position.rulebook.corps:
            if row.last and first <= row.last + 1 <= last:
                lapsing.setdefault((row.last + 1, row.source), []).append(row)
        for (month, _), rows in lapsing.items():
            owners = tuple(dict.fromkeys(row.owner for row in rows))
            yield Event(month, rows[0].why("Reduced corps return to their full size."), owners)
            for owner in owners:
                if new := [row.name for row in rows if row.owner == owner and not row.available]:
                    yield Event(month, rows[0].why(f"{position.name(owner)} gains its {listed(new)}."), (owner,))
