"""A row in the words of the page that previews it."""

from eia_campaign.engine.month import Month
from eia_campaign.engine.words import counted, dollars
from eia_campaign.rules.empires.units import spelled
from variants.models import Corps, Hulk, Leader, Minor, Province, Row
from variants.reading.names import Names


def _dated(word: str, month: str) -> str:
    return month and f"{word} {Month.parse(month).short_name}"


def told(row: Row, names: Names) -> tuple[str, str]:
    """What it is called, and the rest of it."""
    match row:
        case Leader():
            called = row.name
            arrival = _dated("from", row.arrival) or ("by promotion" if row.rank > 1 else "at the start")
            leaving = _dated("special rule in" if row.special else "until", row.elimination)
            after = row.transfer_to and f"then to {names.name(row.transfer_to)}"
            facts = [names.name(row.power), row.ratings, arrival, leaving, after, row.note]
        case Corps():
            called = f"{row.numbers} {row.kind}".strip()
            size = row.size if row.available else "not available"
            facts = [names.name(row.owner), size, _dated("from", row.first), _dated("through", row.last)]
        case Minor():
            called = row.name
            held = "free state of" if row.status == "free_state" else "conquered by"
            forces = {unit: count for unit in ("infantry", "cavalry", "ships") if (count := getattr(row, unit))}
            status = f"{held} {names.name(row.controller)}" if row.controller else "neutral"
            facts = [status, spelled(forces) if forces else "", row.kingdom]
        case Hulk():
            called = names.name(row.minor)
            facts = [f"{counted(row.count, 'hulk')} at {row.port}", _dated("from", row.appears)]
        case _:
            assert isinstance(row, Province)
            called = row.name
            values = f"{dollars(row.money)} and {row.manpower} manpower"
            facts = [row.owner and names.name(row.owner), values, row.capital and f"capital {row.capital}"]
    return called, ", ".join(filter(None, facts))
