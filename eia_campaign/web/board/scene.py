"""What the board's script draws, as JSON. `static/eia/board/types.js` describes the same shapes."""

import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TypeAlias

from eia_campaign.rules.base.geography.positions import STANCE_WORDS
from eia_campaign.rules.base.sieges.cities import SIEGES
from eia_campaign.rules.empires.notation.forces import write_forces
from eia_campaign.rules.empires.places.place import Place
from eia_campaign.rules.empires.position import Position
from eia_campaign.web.board.counters import Counter, Pile, piles_of
from eia_campaign.web.board.ground import Ground
from eia_campaign.web.board.history import Arrow
from eia_campaign.web.board.stepping import Shown
from eia_campaign.web.map.picture import Holding, picture_of
from variants.addresses import address

Drawn: TypeAlias = dict[str, object]

USUAL_STANCES = {"garrison": "city", "fleet": "port", "hulks": "port"}
LONGEST_IDENTITY = 4  # the letters that fit on a counter


def point_drawn(ground: Ground, place: Place) -> list[float]:
    x, y = ground.point_of(place)
    return [round(x, 1), round(y, 1)]


def site_drawn(ground: Ground, position: Position, place: Place) -> Drawn:
    return {"key": place.id, "name": position.places.written(place), "point": point_drawn(ground, place)}


def counter_drawn(position: Position, counter: Counter) -> Drawn:
    drawn: Drawn = {"id": counter.id, "power": counter.power, "kind": counter.kind, "count": counter.count}
    if counter.kind == "leader":
        return drawn | {"name": position.leader(counter.id).name}
    kind = "depot" if counter.kind == "depots" and counter.count == 1 else counter.kind
    drawn["name"] = f"{position.name(counter.minor)} {kind}" if counter.minor else kind.title()
    if counter.minor:
        drawn["minor"] = position.name(counter.minor)
    if counter.stance and counter.stance != USUAL_STANCES.get(counter.kind, "field"):
        drawn["stance"] = STANCE_WORDS[counter.stance]
    if piece := counter.piece:
        drawn["name"] = piece.name if piece.counter else drawn["name"]
        drawn["identity"] = _identity(piece.counter or "")
        drawn["size"] = piece.size
        drawn["holds"] = write_forces(piece.factors, position.rulebook.units)
    return drawn


def _identity(counter: str) -> str:
    """Shortens a counter's name, so that “IV Corps” is IV and “II Cavalry” is IIC."""
    first, *rest = counter.removesuffix(" Corps").split() or [""]
    return (first + "".join(word[0] for word in rest))[:LONGEST_IDENTITY]


def towns_drawn(ground: Ground, position: Position) -> list[Drawn]:
    """Lists the places to label, the weightiest first, since a label is left out where an earlier one lies."""
    places = sorted(position.places.all(), key=lambda place: (place.kind != "spot", -place.spires - 2 * place.capital))
    return [
        site_drawn(ground, position, place) | {"kind": "capital" if place.capital else place.kind} for place in places
    ]


def powers_drawn(position: Position) -> Drawn:
    powers = position.rulebook.power.items()
    return {key: {"name": row.name, "code": row.code, "colour": row.colour, "ink": row.ink} for key, row in powers}


class Scene:
    """One moment, as its reader may see it."""

    def __init__(self, shown: Shown, ground: Ground) -> None:
        self.shown = shown
        self.ground = ground
        self.position = shown.moment.position
        self.campaign = shown.reader.campaign

    def drawn(self) -> Drawn:
        shown = self.shown
        piles = piles_of(self.position).values()
        return {
            "caption": shown.caption,
            "month": str(shown.month) if shown.query else "",
            "query": shown.query,
            "earlier": shown.earlier,
            "later": shown.later,
            "colours": self._colours(),
            "piles": [self._pile(pile) for pile in piles],
            "marks": [*self._blockades(piles), *self._sieges(), *self._battles()],
            "arrows": [self._arrow(arrow) for arrow in shown.moment.arrows],
        }

    def _colours(self) -> int:
        """Changes when the map under the counters does."""
        picture = picture_of(self.position, "", self.shown.month, "")
        return _checksum(picture.holdings, picture.wars)

    def _pile(self, pile: Pile) -> Drawn:
        point = point_drawn(self.ground, pile.place) if pile.place else None
        counters = [counter_drawn(self.position, counter) for counter in pile.counters]
        return {"site": {"key": pile.key, "name": pile.name, "point": point}, "counters": counters}

    def _mark(self, kind: str, place: Place | None, told: str, url: str = "") -> Drawn:
        return {"kind": kind, "point": point_drawn(self.ground, place) if place else None, "told": told, "url": url}

    def _blockades(self, piles: Iterable[Pile]) -> Iterator[Drawn]:
        for pile in piles:
            for power in dict.fromkeys(each.power for each in pile.counters if each.stance == "blockade"):
                yield self._mark("blockade", pile.place, f"{self.position.name(power)} blockades {pile.name}")

    def _sieges(self) -> Iterator[Drawn]:
        position = self.position
        for key, siege in position.state.rows(SIEGES).items():
            told = f"{position.name(siege.besieging_minor or siege.besieger)} besieges {siege.place}"
            url = "" if self.shown.query else address("players:siege", self.campaign.pk, key)
            yield self._mark("siege", position.places.find(siege.place), told, url)

    def _battles(self) -> Iterator[Drawn]:
        for fight in self.shown.fights:
            url = address("players:report", self.campaign.pk, fight.key)
            yield self._mark("battle", self.position.places.find(fight.place), fight.told, url)

    def _arrow(self, arrow: Arrow) -> Drawn:
        route = "players:turn_report" if arrow.has_report else "players:entry"
        return {
            "power": arrow.power,
            "points": [point_drawn(self.ground, place) for place in arrow.places],
            "told": arrow.told,
            "url": address(route, self.campaign.pk, arrow.seq),
        }


@lru_cache(maxsize=32)
def _checksum(holdings: tuple[Holding, ...], wars: tuple[tuple[str, str], ...]) -> int:
    return zlib.crc32(ascii((holdings, wars)).encode())
