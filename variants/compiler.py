"""Compiles base game + variant + house rules + options into one rulebook. Later layers win."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from eia_campaign.engine.refusals import Malformed
from eia_campaign.engine.state import State
from eia_campaign.engine.words import listed
from eia_campaign.rules.empires.figures import Sourced
from eia_campaign.rules.empires.game import EmpiresInArms
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rulebook import LayerRow, OptionRow, Rulebook, RuleRow
from variants.models import ROWS, Layer, Option, Part, Row

P = TypeVar("P", bound=Part)


def stack(variant: str, house_rules: Sequence[str] = ()) -> list[Layer]:
    """The current versions of the named layers, on top of the base game."""
    current = list(Layer.objects.current())

    def find(slug: str, kind: str, field: str) -> Layer:
        among = {layer.slug: layer for layer in current if layer.kind == kind}
        if slug not in among:
            raise Malformed(f"“{slug}” is not one of: {', '.join(among)}.", field=field)
        return among[slug]

    return [
        find("base", Layer.Kind.BASE, "variant"),
        find(variant, Layer.Kind.VARIANT, "variant"),
        *(find(slug, Layer.Kind.HOUSE_RULES, "house_rules") for slug in dict.fromkeys(house_rules)),
    ]


def parts(model: type[P], layers: Sequence[Layer]) -> list[P]:
    order = [layer.pk for layer in layers]
    return sorted(model._default_manager.filter(layer__in=layers), key=lambda part: order.index(part.layer_id))


def compile_rulebook(layers: Sequence[Layer], options: Mapping[str, object] | None = None) -> Rulebook:
    chosen = _choose(parts(Option, layers), options or {})
    conditions = {f"{option.key}={option.value}".lower() for option in chosen}
    # A variant's dates outrank those of house rules.
    dated = min((layer for layer in layers if layer.start), key=lambda layer: layer.kind != Layer.Kind.VARIANT)
    tables = {model.table: _merge(parts(model, layers), conditions) for model in ROWS}
    return Rulebook.model_validate(
        {
            "layers": [LayerRow.model_validate(layer, from_attributes=True) for layer in layers],
            "options": chosen,
            "start": dated.start,
            "end": dated.end,
            **tables,
            "rules": [_with_options(row, chosen) for row in tables["rules"] if isinstance(row, RuleRow)],
        }
    )


def rulebook_of(layer: Layer) -> Rulebook:
    """One layer on top of the base game, under its default options."""
    return compile_rulebook([Layer.objects.current().get(slug="base"), layer])


def layers_for(layer: Layer, under: Layer | None = None) -> list[Layer]:
    """A draft or a version with what it lies on. House rules lie on a variant, by default the first that is shipped."""
    current = Layer.objects.current()
    if layer.kind == Layer.Kind.VARIANT:
        return [current.get(slug="base"), layer]
    under = under or current.filter(kind=Layer.Kind.VARIANT).exclude(fixture_digest="")[0]
    return [layer, under] if layer.kind == Layer.Kind.BASE else [current.get(slug="base"), under, layer]


def _choose(offered: list[Option], asked: Mapping[str, object]) -> list[OptionRow]:
    options = {option.key: option for option in offered}
    if unknown := sorted(asked.keys() - options.keys()):
        raise Malformed(f"There is no option “{unknown[0]}”. There are: {', '.join(options)}.", field="options")
    chosen = []
    for key, option in options.items():
        value = asked.get(key, option.default_value)
        if not isinstance(value, bool | str) or value not in option.labels:
            allowed = listed(map(str, option.labels), "or") if option.choices else "true or false"
            raise Malformed(f"The option “{key}” must be {allowed}.", field="options")
        chosen.append(OptionRow(key=key, label=option.label, value=value, value_label=option.labels[value]))
    return chosen


def _with_options(row: RuleRow, chosen: list[OptionRow]) -> RuleRow:
    values = {f"${option.key}": option.value for option in chosen}
    settings = {
        name: values.get(value, value) if isinstance(value, str) else value for name, value in row.settings.items()
    }
    return row.model_copy(update={"settings": settings})


def _merge(rows: Sequence[Row], conditions: set[str]) -> list[Sourced]:
    merged: dict[object, Sourced] = {}
    for row in rows:
        option, _, values = row.when.lower().partition("=")
        if not option or any(f"{option}={value}" in conditions for value in values.split("|")):
            identity = tuple(getattr(row, name) for name in row.identity) or row.pk
            if row.dropped:
                merged.pop(identity, None)
            else:
                merged[identity] = row.compiled()
    return list(merged.values())


def shipped_position(variant: str, *house_rules: str, options: tuple[tuple[str, bool], ...] = ()) -> Position:
    """The rules with no campaign, for the table aids."""
    return _game_of(tuple(stack(variant, house_rules)), options).position(State())


@lru_cache(maxsize=8)
def _game_of(layers: tuple[Layer, ...], options: tuple[tuple[str, bool], ...]) -> EmpiresInArms:
    """Published layers never change, so this can be kept."""
    return EmpiresInArms(compile_rulebook(layers, dict(options)).model_dump(mode="json"))
