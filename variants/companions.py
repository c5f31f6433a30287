"""The companion games' rules as data: each folder of the fixtures that has a game.yaml."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path

import yaml
from django.conf import settings
from django.utils.text import slugify
from pydantic import JsonValue

from eia_campaign.engine.calculators import Calculator
from eia_campaign.engine.refusals import Malformed, NotFound
from eia_campaign.engine.state import State
from eia_campaign.engine.values import Record
from eia_campaign.engine.words import listed
from eia_campaign.rules.companions.game import ChosenRule, Companion, CompanionRules
from variants.compiling.estimates import shipped_position


class Entry(Record):
    """A row of a game's rules reference."""

    rule: str
    source: str
    title: str
    text: str
    rulings: tuple[str, ...] = ()
    optional: bool = False
    """It has a box in the picker. Otherwise it is in force whenever what it needs is."""
    needs: tuple[str, ...] = ()
    not_with: tuple[str, ...] = ()
    lean: str = ""
    settings: dict[str, JsonValue] = {}

    @property
    def anchor(self) -> str:
        return slugify(self.rule.replace(".", "-"))


class Catalogue(Record):
    slug: str
    name: str
    summary: str
    credit: str
    powers: dict[str, str]
    turns: tuple[str, ...] = ()
    sides: tuple[str, ...] = ()
    """The two leans that weigh against each other."""
    entries: tuple[Entry, ...]

    @property
    def options(self) -> dict[str, Entry]:
        return {entry.rule: entry for entry in self.entries if entry.optional}

    def cited(self, citation: str) -> Entry | None:
        return next((entry for entry in self.entries if entry.source == citation), None)

    def in_force(self, chosen: Collection[str]) -> list[Entry]:
        options = self.options
        for rule in chosen:
            if rule not in options:
                raise Malformed(f"The options are: {', '.join(options)}.", field="options")
            option = options[rule]
            lacking = [options[each].title for each in option.needs if each not in chosen]
            if lacking:
                raise Malformed(f"“{option.title}” needs “{listed(lacking)}” too.", field="options")
            clashing = [options[each].title for each in option.not_with if each in chosen]
            if clashing:
                raise Malformed(f"“{option.title}” cannot be used with “{listed(clashing)}”.", field="options")
        return [
            each
            for each in self.entries
            if each.rule in chosen or (not each.optional and set(each.needs) <= set(chosen))
        ]

    def balance(self, entries: Iterable[Entry]) -> str:
        """Says which side these rules favour, if the game has sides. It counts, since the text gives no weights."""
        if not self.sides:
            return ""
        leans = Counter(entry.lean for entry in entries if entry.lean)
        favoured, other = sorted(self.sides, key=lambda side: -leans[side])
        lead = leans[favoured] - leans[other]
        verdict = f"On balance {favoured}, by {lead}" if lead else "Evenly balanced"
        if not leans:
            return f"{verdict}."
        counts = listed(f"{count} {lean}" for lean, count in sorted(leans.items()))
        return f"{verdict} ({counts})."

    def pin(self, entries: Iterable[Entry]) -> CompanionRules:
        rules = [ChosenRule(rule=each.rule, source=each.source, settings=each.settings) for each in entries]
        return CompanionRules(game=self.slug, powers=tuple(self.powers.items()), turns=self.turns, rules=tuple(rules))


@cache
def catalogues() -> dict[str, Catalogue]:
    """Loads every companion game. Its game.yaml names the files that hold its rows, in the order in which they act."""
    found = {}
    for file in sorted(Path(settings.VARIANT_FIXTURES).glob("*/game.yaml")):
        heading = yaml.safe_load(file.read_text("utf-8"))
        rows = []
        for name in heading.pop("files"):
            rows += yaml.safe_load((file.parent / name).read_text("utf-8"))
        found[file.parent.name] = Catalogue(slug=file.parent.name, entries=tuple(rows), **heading)
    return found


def catalogue(slug: str) -> Catalogue:
    if slug not in catalogues():
        raise NotFound(f"There is no such game. There are: {', '.join(catalogues())}.")
    return catalogues()[slug]


def position_for(calculator: type[Calculator]) -> object:
    if not calculator.companion:
        return shipped_position(*calculator.layers, options=calculator.options)
    game = catalogue(calculator.companion)
    return Companion(game.pin(game.entries).model_dump()).position(State())
