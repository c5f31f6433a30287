"""The resolver of names for a variant that no campaign plays yet."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

import yaml
from django.conf import settings

from eia_campaign.engine.refusals import Malformed
from eia_campaign.engine.state import State
from eia_campaign.engine.text import quoted
from eia_campaign.engine.words import listed
from eia_campaign.rules.empires.map_rows import PlaceRow, RegionRow
from eia_campaign.rules.empires.notation.countries import name_hint
from eia_campaign.rules.empires.places.gazetteer import Gazetteer
from eia_campaign.rules.empires.places.place import Place
from eia_campaign.rules.empires.places.resolver import Places
from eia_campaign.rules.empires.places.spelling import spelled
from eia_campaign.rules.empires.rulebook import Rulebook
from variants.place_field import FORGIVEN_FROM


def resolver_of(places: Iterable[PlaceRow], regions: Iterable[RegionRow], countries: Mapping[str, str]) -> Places:
    """`countries` has the variant's names by key. A region that is a country goes by that country's name."""
    named = (row.model_copy(update={"name": countries[row.key]}) if row.key in countries else row for row in regions)
    return _resolver(tuple(places), tuple(named))


@lru_cache(maxsize=8)
def _resolver(places: tuple[PlaceRow, ...], regions: tuple[RegionRow, ...]) -> Places:
    """It is cached, since indexing the names is slow and most variants have the same map."""
    book = Rulebook.model_construct(
        powers=(), starts=(), minors=(), leaders=(), places=places, regions=regions, pins_map=True
    )  # type: ignore[call-arg]
    return Places(Gazetteer(book), State())


@cache
def shipped_resolver() -> Places:
    """Reads the fixtures, for a table that is read with no variant in view and perhaps no database."""

    def rows(*files: str) -> list[dict[str, object]]:
        texts = ((settings.VARIANT_FIXTURES / "base" / f"{file}.yaml").read_bytes() for file in files)
        found = (row["fields"] for text in texts for row in yaml.load(text, yaml.CSafeLoader))
        return [{name: value for name, value in fields.items() if name != "layer"} for fields in found]

    places = map(PlaceRow.model_validate, rows("towns", "seas", "spots"))
    return resolver_of(places, map(RegionRow.model_validate, rows("regions")), {})


def region_names(places: Places) -> dict[str, str]:
    """Gives the name of each region by its key, in alphabetical order."""
    rows = sorted(places.gazetteer.regions.values(), key=lambda row: spelled(row.name))
    return {row.key: row.name for row in rows}


def sea_names(places: Places) -> dict[str, str]:
    seas = [row for row in places.gazetteer.rows.values() if row.kind == "sea"]
    return {row.key: row.name for row in sorted(seas, key=lambda row: row.name)}


def region_named(places: Places, text: str) -> str:
    """Answers the key of the region that goes by this name."""
    found = places.find(f"{text} province")
    if found and found.is_region and found.region in places.gazetteer.regions:
        return found.region
    names = region_names(places)
    for key, name in names.items():  # the resolver knows no region that has lost its capital
        if spelled(text) in (spelled(key), spelled(name)):
            return key
    raise Malformed(f"{quoted(text)} is not a region of the map.{name_hint(text, names)}")


def sea_named(places: Places, text: str) -> str:
    found = places.find(text)
    if not found or found.kind != "sea":
        raise Malformed(f"{quoted(text)} is not a sea of the map.{name_hint(text, sea_names(places))}")
    return found.id


def forgiven(places: Places, text: str) -> Place | None:
    """Answers the place that a name with a slip surely means."""
    near = [] if places.fitting(text) else places.near(text)
    return near[0] if len(near) == 1 and len(text) >= FORGIVEN_FROM else None


def doubt_about(places: Places, text: str) -> str:
    """Tells in a sentence or two why a name means no one place, and what it may mean."""
    if fitting := places.fitting(text):
        return f"{quoted(text)} may be {listed(map(places.written, fitting), 'or')}. Say which."
    if near := places.near(text):
        return f"{quoted(text)} is not on the map. Do you mean {listed(map(places.written, near), 'or')}?"
    return f"{quoted(text)} is not on the map."
