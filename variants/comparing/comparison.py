"""What differs between two versions or drafts: in play under the default options, and in all that those hide."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from django.core.exceptions import ValidationError

from eia_campaign.engine.refusals import Refusal
from eia_campaign.engine.words import listed
from eia_campaign.rules.empires.figures import Sourced
from eia_campaign.rules.empires.rule import title_of
from eia_campaign.rules.empires.rulebook import Rulebook
from variants.checking.stored import option_faults
from variants.comparing.differences import TABLES, Difference, between, differences
from variants.compiling.compiler import compile_rulebook, layers_for, parts
from variants.models import ROWS, Layer, Option, Row, Rule, Section

NAMELESS = Rulebook.model_construct(powers=(), starts=(), minors=(), leaders=(), corps=(), figures=())  # type: ignore[call-arg]


@dataclass(frozen=True)
class Group:
    title: str
    differences: list[Difference]


def rulebook_if_whole(layer: Layer, under: Layer | None = None) -> Rulebook | None:
    """None for a draft that is too far from finished to be compiled."""
    if layer.kind == Layer.Kind.VARIANT and not (layer.start and layer.end):
        return None
    try:
        return compile_rulebook(layers_for(layer, under))
    except (ValueError, TypeError, KeyError, Refusal):
        return None


def compare(old: Layer, new: Layer) -> list[Group]:
    books = rulebook_if_whole(old), rulebook_if_whole(new)
    in_play = differences(books[0], books[1]) if books[0] and books[1] else []
    found = [
        *_named("Name and dates", *({"The heading": _heading(layer, dates=not all(books))} for layer in (old, new))),
        *(each for each in in_play if each.table not in (TABLES["layers"].title, "Options")),
        *_named("Rules", _switched_off(old, books), _switched_off(new, books)),
        *_named("Options", _options(old), _options(new)),
        *_reference(old, new),
    ]
    groups: dict[str, list[Difference]] = {}
    for each in found:
        groups.setdefault(each.table, []).append(each)
    told, texts = {(each.table, each.subject) for each in in_play}, {each.text for each in in_play}
    before, after = rows_by_condition(old), rows_by_condition(new)
    options = {option.key.lower(): option for option in parts(Option, [old, new])}
    for when in before | after:
        sides = books[0] or NAMELESS, before.get(when, []), books[1] or NAMELESS, after.get(when, [])
        for each in stored_differences(*sides, with_dropped=bool(when) or not all(books)):
            if not (each.text in texts if when else (each.table, each.subject) in told):
                groups.setdefault(condition(when, options) if when else each.table, []).append(each)
    return [Group(title, each) for title, each in groups.items()]


def rows_by_condition(layer: Layer) -> dict[str, list[Row]]:
    rows: dict[str, list[Row]] = {}
    for row in (row for model in ROWS for row in parts(model, [layer])):
        if row.dropped and not row.when:  # it takes out the earlier rows under every option
            rows = {when: [each for each in kept if not (when and _alike(each, row))] for when, kept in rows.items()}
        rows.setdefault(row.when.lower(), []).append(row)
    return rows


def _alike(one: Row, other: Row) -> bool:
    return one.table == other.table and all(getattr(one, name) == getattr(other, name) for name in one.identity)


def _switched_off(layer: Layer, books: Sequence[Rulebook | None]) -> dict[str, dict[str, str]]:
    """Rules underneath that only an option brings, so that their loss shows in neither rulebook."""
    rows = parts(Rule, [layer])
    shown = {row.rule for book in books if book for row in book.rules} | {row.rule for row in rows if not row.dropped}
    off = [row.rule for row in rows if row.rule not in shown and not row.when] if all(books) else []
    return {f"A switch that keeps “{title_of(rule)}” off under every option": {} for rule in off}


def condition(when: str, options: Mapping[str, Option]) -> str:
    key, _, values = when.partition("=")
    option = options.get(key)
    if not option or any(option_faults(option)):
        return f"If “{key}” is “{values}”"
    labels = {str(value).lower(): label for value, label in option.labels.items()}
    return f"If “{option.label}” is {listed((f'“{labels.get(each, each)}”' for each in values.split('|')), 'or')}"


def stored_differences(
    old: Rulebook, old_rows: Sequence[Row], new: Rulebook, new_rows: Sequence[Row], *, with_dropped: bool = True
) -> Iterator[Difference]:
    for model in ROWS:
        (records, others), (new_records, new_others) = (
            _sorted_out([row for row in rows if isinstance(row, model) and (with_dropped or not row.dropped)])
            for rows in (old_rows, new_rows)
        )
        yield from between(model.table, old, records, new, new_records)
        yield from _named(TABLES[model.table].title, others, new_others)


def _sorted_out(rows: Sequence[Row]) -> tuple[list[Sourced], dict[str, dict[str, str]]]:
    """The records, and a name for each row that makes none."""
    records, others = [], dict[str, dict[str, str]]()
    for row in rows:
        if row.dropped:
            others[f"A row that takes out {' '.join(str(getattr(row, name)) for name in row.identity)}"] = {}
            continue
        try:
            records.append(row.compiled())
        except (ValueError, ValidationError):
            others[f"A row that cannot be read, {row}"] = {}
    return records, others


def _named(
    table: str, before: Mapping[str, Mapping[str, str]], after: Mapping[str, Mapping[str, str]]
) -> Iterator[Difference]:
    """Of things by their keys, each with its facts in words. A fact named "label" is what the thing is called."""
    for key, facts in after.items():
        subject = facts.get("label", key)
        if key not in before:
            yield Difference(table, "added", subject)
        elif changed := [name for name, now in facts.items() if before[key].get(name, "") != now]:
            changes = (_change(name, before[key].get(name, ""), facts[name]) for name in changed)
            yield Difference(table, "changed", subject, tuple(changes))
    yield from (
        Difference(table, "removed", facts.get("label", key)) for key, facts in before.items() if key not in after
    )


def _change(name: str, before: str, now: str) -> str:
    old, new = before.split(), now.split()
    if old == new:
        return f"the {name} is laid out differently"
    if max(len(old), len(new)) > 20:
        old, new = _where_they_differ(old, new)
    return f"the {name} now reads “{' '.join(new)}” (it was “{' '.join(old)}”)"


def _where_they_differ(old: list[str], new: list[str]) -> tuple[list[str], list[str]]:
    """The changed passages of two long texts, each with a few words around it."""
    before, after = ["…"], ["…"]
    for passage in SequenceMatcher(None, old, new).get_grouped_opcodes(4):
        before += [*old[passage[0][1] : passage[-1][2]], "…"]
        after += [*new[passage[0][3] : passage[-1][4]], "…"]
    return before, after


def _heading(layer: Layer, *, dates: bool) -> dict[str, str]:
    facts = {"name": layer.name, "kind": layer.get_kind_display(), "summary": layer.summary, "credit": layer.credit}
    # The dates of house rules never reach a rulebook.
    told = dates or layer.kind != Layer.Kind.VARIANT
    return facts | ({"first month": layer.start, "last month": layer.end} if told else {})


def _options(layer: Layer) -> dict[str, dict[str, str]]:
    return {
        option.key: {"label": option.label, "help": option.help, "source": option.source}
        | ({} if any(option_faults(option)) else _choices(option))
        for option in parts(Option, [layer])
    }


def _choices(option: Option) -> dict[str, str]:
    return {"list of choices": "; ".join(option.labels.values()), "default": option.default_label}


def rewritten(old: Sequence[Layer], new: Sequence[Layer]) -> Iterator[Difference]:
    """How the rules reference differs, wherever a layer gives way to its next version or to a copy of it."""

    def sources(layer: Layer) -> set[str]:
        return {section.source for section in parts(Section, [layer])}

    gone = {layer: sources(layer) for layer in old if layer not in new and not layer.deleted}
    for layer in (each for each in new if each not in old):
        own = sources(layer)
        if before := next((each for each, its in gone.items() if each.slug == layer.slug or its & own), None):
            yield from _reference(before, layer)


def _reference(old: Layer, new: Layer) -> Iterator[Difference]:
    def sections(layer: Layer) -> dict[str, dict[str, str]]:
        found: dict[str, dict[str, str]] = {}
        for section in parts(Section, [layer]):
            found[str(section) if section.source in found else section.source] = {
                "label": str(section),
                "text": section.text,
                "reading": " ".join(map(str, section.rulings)),
                "handling": f"{section.get_handling_display()}. {section.handling_note}",
                "list of rules": ", ".join(map(str, section.rules)),
            }
        return found

    return _named("Rules reference", sections(old), sections(new))
