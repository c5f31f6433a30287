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
from variants.comparing.differences import LAYERS, Difference, between, differences
from variants.compiling.compiler import compile_rulebook, layers_for, parts
from variants.models import Layer, Option, Row, Rule, Section
from variants.registry import TABLES, row_models

# It stands in for the rulebook of a draft that cannot be compiled, so that rows are called by their keys.
NAMELESS = Rulebook.model_construct(powers=(), starts=(), minors=(), leaders=(), corps=(), figures=())  # type: ignore[call-arg]


@dataclass(frozen=True)
class Group:
    title: str
    differences: list[Difference]


def rulebook_if_whole(layer: Layer, under: Layer | None = None) -> Rulebook | None:
    """Compiles a layer, or gives None for a draft that is too far from finished."""
    if layer.kind == Layer.Kind.VARIANT and not (layer.start and layer.end):
        return None
    try:
        return compile_rulebook(layers_for(layer, under))
    except (ValueError, TypeError, KeyError, Refusal):
        return None


def compare(old: Layer, new: Layer) -> list[Group]:
    old_book = rulebook_if_whole(old)
    new_book = rulebook_if_whole(new)
    books = (old_book, new_book)
    both_whole = all(books)
    in_play = differences(old_book, new_book) if old_book and new_book else []
    found = [
        *_named("Name and dates", _heading(old, dates=not both_whole), _heading(new, dates=not both_whole)),
        *(each for each in in_play if each.table not in (LAYERS.title, "Options")),
        *_named("Rules", _switched_off(old, books), _switched_off(new, books)),
        *_named("Options", _options(old), _options(new)),
        *_reference(old, new),
    ]
    groups: dict[str, list[Difference]] = {}
    for each in found:
        groups.setdefault(each.table, []).append(each)

    # The stored rows show what the default options hide. Whatever has been told above is not told again.
    told_subjects = {(each.table, each.subject) for each in in_play}
    told_texts = {each.text for each in in_play}
    before = rows_by_condition(old)
    after = rows_by_condition(new)
    options = {option.key.lower(): option for option in parts(Option, [old, new])}
    for when in before | after:
        stored = stored_differences(
            old_book or NAMELESS,
            before.get(when, []),
            new_book or NAMELESS,
            after.get(when, []),
            with_dropped=bool(when) or not both_whole,
        )
        for each in stored:
            if when and each.text not in told_texts:
                groups.setdefault(condition(when, options), []).append(each)
            elif not when and (each.table, each.subject) not in told_subjects:
                groups.setdefault(each.table, []).append(each)
    return [Group(title, each) for title, each in groups.items()]


def rows_by_condition(layer: Layer) -> dict[str, list[Row]]:
    """Sorts a layer's rows by the choice that they are tied to. Those that always hold are under the empty one."""
    rows: dict[str, list[Row]] = {}
    for model in row_models():
        for row in parts(model, [layer]):
            if row.dropped and not row.when:  # it takes out the earlier rows under every option
                for when in rows.keys() - {""}:
                    rows[when] = [each for each in rows[when] if not _alike(each, row)]
            rows.setdefault(row.when.lower(), []).append(row)
    return rows


def _alike(one: Row, other: Row) -> bool:
    return one.table == other.table and one.identifying_values == other.identifying_values


def _switched_off(layer: Layer, books: Sequence[Rulebook | None]) -> dict[str, dict[str, str]]:
    """Finds the rules that a layer switches off although only an option brings them, which no rulebook shows."""
    if not all(books):
        return {}
    rows = parts(Rule, [layer])
    shown = {row.rule for row in rows if not row.dropped}
    for book in filter(None, books):
        shown |= {row.rule for row in book.rules}
    off = [row.rule for row in rows if row.rule not in shown and not row.when]
    return {f"A switch that keeps “{title_of(rule)}” off under every option": {} for rule in off}


def condition(when: str, options: Mapping[str, Option]) -> str:
    """Puts a row's condition, such as “hoche=eliminate”, in the words of its option."""
    key, _, values = when.partition("=")
    option = options.get(key)
    if not option or any(option_faults(option)):
        return f"If “{key}” is “{values}”"
    labels = {str(value).lower(): label for value, label in option.labels.items()}
    choices = [f"“{labels.get(each, each)}”" for each in values.split("|")]
    return f"If “{option.label}” is {listed(choices, 'or')}"


def stored_differences(
    old: Rulebook, old_rows: Sequence[Row], new: Rulebook, new_rows: Sequence[Row], *, with_dropped: bool = True
) -> Iterator[Difference]:
    """Compares rows as they are stored, table by table."""
    if not with_dropped:
        old_rows = [row for row in old_rows if not row.dropped]
        new_rows = [row for row in new_rows if not row.dropped]
    for model in row_models():
        old_records, old_others = _records_and_others([row for row in old_rows if isinstance(row, model)])
        new_records, new_others = _records_and_others([row for row in new_rows if isinstance(row, model)])
        yield from between(model.table, old, old_records, new, new_records)
        yield from _named(TABLES[model.table].title, old_others, new_others)


def _records_and_others(rows: Sequence[Row]) -> tuple[list[Sourced], dict[str, dict[str, str]]]:
    """Compiles the rows that make a record, and names each of the others."""
    records = []
    others: dict[str, dict[str, str]] = {}
    for row in rows:
        if row.dropped:
            taken_out = " ".join(map(str, row.identifying_values))
            others[f"A row that takes out {taken_out}"] = {}
            continue
        try:
            records.append(row.compiled())
        except (ValueError, ValidationError):
            others[f"A row that cannot be read, {row}"] = {}
    return records, others


def _named(
    table: str, before: Mapping[str, Mapping[str, str]], after: Mapping[str, Mapping[str, str]]
) -> Iterator[Difference]:
    """Compares things that are given by key, each with its values in words. The value "label" names the thing."""
    for key, values in after.items():
        subject = values.get("label", key)
        if key not in before:
            yield Difference(table, "added", subject)
            continue
        changed = [name for name, now in values.items() if before[key].get(name, "") != now]
        if changed:
            changes = (_change(name, before[key].get(name, ""), values[name]) for name in changed)
            yield Difference(table, "changed", subject, tuple(changes))
    for key, values in before.items():
        if key not in after:
            yield Difference(table, "removed", values.get("label", key))


def _change(name: str, before: str, now: str) -> str:
    old = before.split()
    new = now.split()
    if old == new:
        return f"the {name} is laid out differently"
    if max(len(old), len(new)) > 20:
        old, new = _where_they_differ(old, new)
    return f"the {name} now reads “{' '.join(new)}” (it was “{' '.join(old)}”)"


def _where_they_differ(old: list[str], new: list[str]) -> tuple[list[str], list[str]]:
    """Cuts two long texts down to their changed passages, each with a few words around it."""
    before = ["…"]
    after = ["…"]
    for passage in SequenceMatcher(None, old, new).get_grouped_opcodes(4):
        before += [*old[passage[0][1] : passage[-1][2]], "…"]
        after += [*new[passage[0][3] : passage[-1][4]], "…"]
    return before, after


def _heading(layer: Layer, *, dates: bool) -> dict[str, dict[str, str]]:
    values = {"name": layer.name, "kind": layer.get_kind_display(), "summary": layer.summary, "credit": layer.credit}
    if dates or layer.kind != Layer.Kind.VARIANT:  # the dates of house rules never reach a rulebook
        values |= {"first month": layer.start, "last month": layer.end}
    return {"The heading": values}


def _options(layer: Layer) -> dict[str, dict[str, str]]:
    options = {}
    for option in parts(Option, [layer]):
        values = {"label": option.label, "help": option.help, "source": option.source}
        if not any(option_faults(option)):
            values |= {"list of choices": "; ".join(option.labels.values()), "default": option.default_label}
        options[option.key] = values
    return options


def rewritten(old: Sequence[Layer], new: Sequence[Layer]) -> Iterator[Difference]:
    """Compares the rules reference, wherever a layer gives way to its next version or to a copy of it."""

    def sources(layer: Layer) -> set[str]:
        return {section.source for section in parts(Section, [layer])}

    gone = {layer: sources(layer) for layer in old if layer not in new and not layer.deleted}
    for layer in new:
        if layer in old:
            continue
        own = sources(layer)
        replaced = [each for each, its in gone.items() if each.slug == layer.slug or its & own]
        if replaced:
            yield from _reference(replaced[0], layer)


def _reference(old: Layer, new: Layer) -> Iterator[Difference]:
    def sections(layer: Layer) -> dict[str, dict[str, str]]:
        found: dict[str, dict[str, str]] = {}
        for section in parts(Section, [layer]):
            key = str(section) if section.source in found else section.source
            found[key] = {
                "label": str(section),
                "text": section.text,
                "reading": " ".join(map(str, section.rulings)),
                "handling": f"{section.get_handling_display()}. {section.handling_note}",
                "list of rules": ", ".join(map(str, section.rules)),
            }
        return found

    return _named("Rules reference", sections(old), sections(new))
