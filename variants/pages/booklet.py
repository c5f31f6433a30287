"""A variant or a set of house rules, arranged for paper."""

from dataclasses import dataclass

from eia_campaign.rules.empires.figures import Figure, by_source
from eia_campaign.rules.empires.rule import title_of
from eia_campaign.rules.empires.rulebook import Rulebook
from variants.checking.stored import option_faults
from variants.comparing.comparison import condition, rows_by_condition, rulebook_if_whole, stored_differences
from variants.comparing.differences import between
from variants.compiling.compiler import parts
from variants.models import ROWS, Layer, Option, Rule, Section
from variants.pages import sheets


@dataclass(frozen=True)
class Chapter:
    key: str
    title: str
    rows: object

    @property
    def template(self) -> str:
        return f"variants/booklet/{self.key}.html"


@dataclass(frozen=True)
class Offer:
    option: Option
    brings: list[tuple[str, list[str]]]
    """For each of its values, what is tied to it."""


@dataclass(frozen=True)
class Booklet:
    layer: Layer
    rulebook: Rulebook
    chapters: list[Chapter]


def booklet(layer: Layer, *, with_base: bool = False) -> Booklet | None:
    """Under the default options. None for a draft that cannot be compiled yet."""
    book = rulebook_if_whole(layer)
    if not book:
        return None
    rows = rows_by_condition(layer)
    own = _own_part(book, layer)
    shown = book if layer.kind == Layer.Kind.VARIANT else own
    offers = [
        Offer(
            option,
            [
                (
                    condition(when, {option.key.lower(): option}),
                    [each.text for each in stored_differences(book, [], book, tied)],
                )
                for when, tied in rows.items()
                if when.partition("=")[0] == option.key.lower()
            ],
        )
        for option in parts(Option, [layer])
        if not any(option_faults(option))
    ]
    figures: dict[str, list[Figure]] = by_source((book if with_base else own).figures)
    chapters = [
        Chapter("start", "The start", sheets.starts(book, shown.starts)),
        Chapter("leaders", "Leaders", sheets.careers(book, shown.leaders)),
        Chapter("corps", "Corps", sheets.corps(book, shown.corps)),
        Chapter("units", "Unit types", shown.units),
        Chapter("minors", "Minor countries", [(row, book.name(row.controller)) for row in shown.minors]),
        Chapter("provinces", "Provinces", [(row, book.name(row.owner)) for row in shown.provinces]),
        Chapter("hulks", "Hulks", [(book.name(row.minor), row) for row in shown.hulks]),
        Chapter("setup", "Set-up", sheets.placings(book, shown.setup)),
        Chapter("dates", "Dated values", sheets.dated_tables(book, shown.values)),
        Chapter("figures", "Prices and charts", figures),
        Chapter("terms", "Peace terms", (book if with_base else own).terms),
        Chapter("own_rules", "Rules of our own", sheets.own_rules(book, own.own_rules)),
        Chapter("rules", "Rules and their settings", _rules(book, own, layer)),
        Chapter("options", "Options", offers),
        Chapter("reference", "The rules explained", parts(Section, [layer])),
    ]
    return Booklet(layer, book, [chapter for chapter in chapters if chapter.rows])


def _own_part(book: Rulebook, layer: Layer) -> Rulebook:
    """The rows in force that this layer brought."""
    tables = {}
    for model in ROWS:
        brought = [row for row in parts(model, [layer]) if not row.dropped]
        if model.identity:
            keys = {tuple(getattr(row, name) for name in (*model.identity, "source")) for row in brought}
            names = (*model.identity, "source")
            tables[model.table] = tuple(
                each for each in getattr(book, model.table) if tuple(getattr(each, name) for name in names) in keys
            )
        else:
            sources = {row.source for row in brought}
            tables[model.table] = tuple(each for each in getattr(book, model.table) if each.source in sources)
    return book.model_copy(update=tables)


def _rules(book: Rulebook, own: Rulebook, layer: Layer) -> list[tuple[str, str]]:
    on = [(each.subject, "; ".join(each.details)) for each in between("rules", book, [], book, own.rules)]
    off = [row.rule for row in parts(Rule, [layer]) if row.dropped and not row.when]
    return [*on, *((title_of(rule), "switched off") for rule in off)]
