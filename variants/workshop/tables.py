"""The workshop's tables: what each is called, its form, and how a row of it reads."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from eia_campaign.engine.refusals import NotFound, Refusal
from eia_campaign.engine.words import dollars, listed, plain
from eia_campaign.rules.empires.notation import write_forces, write_status
from eia_campaign.rules.empires.rule import title_of
from variants import models
from variants.compiling.compiler import compile_rulebook
from variants.compiling.fitting import label_of
from variants.workshop.bench import Bench, Entry
from variants.workshop.forms import forces, lands, numbers, powers, texts
from variants.workshop.forms.base import PartForm
from variants.workshop.forms.fields import written_month
from variants.workshop.forms.rules import RuleForm


@dataclass(frozen=True)
class Table:
    title: str
    noun: str
    """As in “Add a leader”. Empty if rows cannot be added."""
    about: str
    form: type[PartForm]
    heads: Sequence[str]
    cells: Callable[[Bench, Any], Sequence[object]]
    group: Callable[[Bench, Any], str] = lambda bench, row: ""
    goes_with_it: str = ""

    def entries(self, bench: Bench) -> list[Entry[Any]]:
        entries = bench.entries(self.form._meta.model)
        if self.form is not numbers.FigureForm:
            return entries
        # A key with braces is the pattern from which the compiler makes up a figure for each country.
        for entry in entries:
            entry.part.label = label_of(entry.part.key, entry.part.label, bench.countries)
        return [*_made_up(bench, entries), *(entry for entry in entries if "{" not in entry.part.key)]

    def entry(self, bench: Bench, handle: str) -> Entry[Any]:
        found = next((entry for entry in self.entries(bench) if entry.handle == handle), None)
        if not found:
            raise NotFound("That row is no longer there.")
        return found


def _made_up(bench: Bench, stored: list[Entry[models.Figure]]) -> list[Entry[models.Figure]]:
    """The figures that the compiler adds for a new power or minor, so that they can be given here."""
    try:
        compiled = compile_rulebook(bench.layers).figures
    except (ValueError, KeyError, Refusal):  # the checker says why
        return []
    keys = {entry.part.key for entry in stored}
    return [Entry(models.Figure(**each.model_dump()), own=False) for each in compiled if each.key not in keys]


def _dates(row: Any) -> str:
    ends = [f"{word} {written_month(month)}" for word, month in (("from", row.first), ("through", row.last)) if month]
    return " ".join(ends)


def _power(bench: Bench, row: models.Start) -> Sequence[object]:
    known = bench.known_powers.get(row.power)
    purse = dollars(row.money) + (f", {row.manpower} manpower" if row.manpower else "")
    status = write_status(row.status) + (", a dominant power" if row.dominant else "")
    return known.name if known else bench.name(row.power), status, purse


def _leader(bench: Bench, row: models.Leader) -> Sequence[object]:
    arrives = (
        "by promotion" if row.rank > 1 and not row.arrival else f"from {written_month(row.arrival) or 'the start'}"
    )
    how = f", then {bench.name(row.transfer_to)}" if row.transfer_to else " (special)" if row.special else ""
    return row.name, row.ratings, arrives, row.elimination and f"to {written_month(row.elimination)}{how}"


def _corps(bench: Bench, row: models.Corps) -> Sequence[object]:
    return f"{row.numbers} {row.kind}", (row.size or "size unknown") if row.available else "not available", _dates(row)


def _minor(bench: Bench, row: models.Minor) -> Sequence[object]:
    held = f"{row.get_status_display()} ({bench.name(row.controller)})" if row.controller else "Neutral"
    units = {unit: count for unit in ("infantry", "cavalry", "ships") if (count := getattr(row, unit))}
    return row.name, held if row.exists else "Yet to be formed", write_forces(units) if units else ""


def _setup(bench: Bench, row: models.SetupLine) -> Sequence[object]:
    whose = f" of {bench.name(row.minor)}" if row.minor else ""
    leaders = ", ".join(bench.leaders.get(key, key.capitalize()) for key in row.leaders)
    return row.place, write_forces(row.forces, bench.units) + whose, leaders


def _value(bench: Bench, row: models.DatedValue) -> Sequence[object]:
    return listed(map(bench.name, row.powers)) if row.powers else "Everyone", _dates(row), plain(row.value)


TABLES = {
    "powers": Table(
        "Powers", "a power", "From 2 to 12, each with its status and money at the start. They set up in this order.",
        powers.PowerForm, ("Power", "Status", "Treasury"), _power,
        goes_with_it="Its leaders, corps, set-up, provinces and relations go with it, and its minors turn neutral.",
    ),
    "relations": Table(
        "Wars and alliances", "a war or an alliance", "As they stand at the start.",
        powers.RelationForm, ("Powers", "At the start"),
        lambda bench, row: (f"{bench.name(row.first)} and {bench.name(row.second)}", row.get_kind_display()),
    ),
    "leaders": Table(
        "Leaders", "a leader", "Their ratings, and when each arrives and leaves.",
        forces.LeaderForm, ("Leader", "Ratings", "Arrives", "Leaves"), _leader,
        lambda bench, row: bench.name(row.power),
        goes_with_it="He is also taken out of the set-up.",
    ),
    "corps": Table(
        "Corps", "corps", "The counters and their sizes. A row with dates holds between them, in place of one without.",
        forces.CorpsForm, ("Corps", "Size", "Dates"), _corps, lambda bench, row: bench.name(row.owner),
    ),
    "units": Table(
        "Unit types", "a unit type", "Kinds of factor that the boxed game lacks, such as frigates.",
        forces.UnitForm, ("Unit", "Letters", "Serves"),
        lambda bench, row: (row.name, row.letters, row.compiled().serves),
    ),
    "setup": Table(
        "Set-up", "a line", "Each power's forces at the start, place by place.",
        forces.SetupForm, ("Place", "Forces", "Leaders"), _setup, lambda bench, row: bench.name(row.power),
    ),
    "minors": Table(
        "Minors", "a minor", "Who holds each at the start, and its forces.",
        lands.MinorForm, ("Minor", "At the start", "Forces"), _minor,
        goes_with_it="Its hulks, corps, provinces and lines of the set-up go with it.",
    ),
    "provinces": Table(
        "Provinces", "a province", "Their money, manpower and capitals.",
        lands.ProvinceForm, ("Province", "Money/manpower", "Capital"),
        lambda bench, row: (row.name, f"{plain(row.money)}/{row.manpower}", row.capital),
        lambda bench, row: bench.name(row.owner),
    ),
    "hulks": Table(
        "Hulks", "hulks", "The hulks in the minors' ports.", lands.HulkForm, ("Minor", "Hulks", "From"),
        lambda bench, row: (bench.name(row.minor), f"{row.count} at {row.port}", written_month(row.appears)),
    ),
    "values": Table(
        "Dated values", "a dated value", "Morale, foraging, income and the like, as they change over the years.",
        numbers.DatedValueForm, ("For", "Dates", "Value"), _value,
        lambda bench, row: numbers.MEASURE_NAMES[row.measure],
    ),
    "figures": Table(
        "Prices and charts", "", "Political points, prices, incomes, the status track and the combat tables.",
        numbers.FigureForm, ("Figure", "Value"), lambda bench, row: (row.label, row.value or "unknown"),
        lambda bench, row: row.source.removeprefix("Base game: ").capitalize(),
    ),
    "terms": Table(
        "Peace terms", "a peace term", "What a victor can pick.", numbers.TermForm, ("Term", "What it does"),
        lambda bench, row: (f"{row.key} {row.name}", numbers.EFFECT_NAMES.get(row.effect, "")),
    ),
    "rules": Table(
        "Rules", "", "Switch each on or off, and set its numbers.", RuleForm, ("Rule",),
        lambda bench, row: (title_of(row.rule),),
    ),
    "options": Table(
        "Options", "an option", "What a group chooses as it starts a campaign. Any row or rule can be tied to one.",
        texts.OptionForm, ("Option", "By default"), lambda bench, row: (row.label, row.default_label),
    ),
    "reference": Table(
        "Rules text", "a section", "Your rules in words, as the players read them.",
        texts.SectionForm, ("Section", "Number"), lambda bench, row: (row.title, row.source),
    ),
}  # fmt: skip


def table_named(name: str) -> Table:
    if name not in TABLES:
        raise NotFound(f"There is no such table. There are: {', '.join(TABLES)}.")
    return TABLES[name]
