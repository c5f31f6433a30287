"""Doubts about an order's marches. We do not have the printed areas, so they warn and never refuse."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from eia_campaign.engine.changes import PRIVATE
from eia_campaign.engine.turn import Why
from eia_campaign.rules.base.geography.lands import Land, Lands
from eia_campaign.rules.base.geography.whereabouts import stance_of
from eia_campaign.rules.base.minors.sides import Side, are_enemies, attackers_of
from eia_campaign.rules.base.orders.rows import MOVERS, March, Order
from eia_campaign.rules.base.peace.repatriation import has_access
from eia_campaign.rules.empires.places.place import Place
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.armies import MOUNTED, Piece, sheet_of
from eia_campaign.rules.empires.turn import Turn

ACCESS_RULE = "Base game: war and alliances"
ARMS = {"infantry": "infantry", "cavalry": "cavalry", "cossacks": "Cossacks", "fleet": "a fleet"}


def warnings_for(position: Position, power: str, order: Order) -> dict[str, list[str]]:
    """Answers the warnings by the piece's key. Give it the position before anything has moved."""
    return {key: [why.text for why in whys] for key, whys in _doubts(position, power, order).items()}


def remark_on_warnings(turn: Turn, power: str, order: Order) -> None:
    """Tells only the power itself, since a warning names a counter and shows whether it has infantry."""
    sheet = sheet_of(turn.state, power)
    for key, whys in _doubts(turn, power, order).items():
        for why in whys:
            named = replace(why, text=f"Warning for {sheet[key].placed}: {why.text}")
            turn.note(named, topic=PRIVATE, powers=(power,))


def _doubts(position: Position, power: str, order: Order) -> dict[str, list[Why]]:
    sheet = sheet_of(position.state, power)
    lands = Lands(position)
    taken_aboard = {key for row in order.rows for key in row.carries}
    doubts = {}
    for row in order.rows:
        piece = sheet.get(row.piece)
        if not (piece and piece.kind in MOVERS and row.to):
            continue
        # Troops that land begin their march on the shore, wherever their fleet has brought them.
        start = None if piece.aboard or row.piece in taken_aboard else position.places.find(piece.place)
        if whys := [*_too_far(position, piece, row, start), *_trespasses(lands, piece, row, start)]:
            doubts[row.piece] = whys
    return doubts


def _too_far(position: Position, piece: Piece, row: March, start: Place | None) -> Iterator[Why]:
    """Measures from stop to stop. It passes over one that the map cannot pin down, which only shortens the way."""
    stops = (start, *map(position.places.find, (*row.via, row.to)))
    way = [stop for stop in stops if stop and not stop.is_region]
    km = round(sum(one.km_to(other) for one, other in pairwise(way)), -1)
    arm = _arm_of(piece)
    is_forced = row.forced_march and piece.kind == "corps"
    figures = [position.figures[f"march.{arm}"]]
    if is_forced:
        figures.append(position.figures["march.forced"])
    if not all(figure.known for figure in figures):
        return
    most = sum(figure.whole for figure in figures)
    if km <= most:
        return
    provisional = any(figure.provisional for figure in figures)
    who = f"{ARMS[arm]} on a forced march" if is_forced else ARMS[arm]
    limit = f"{most:,} km, by our estimate" if provisional else f"{most:,} km"
    text = f"That is about {km:,.0f} km. The most for {who} in a month is {limit}."
    yield Why(text, figures[0].source, provisional)


def _arm_of(piece: Piece) -> str:
    if piece.kind in ("fleet", "cossacks"):
        return piece.kind
    return "cavalry" if piece.factors.keys() <= set(MOUNTED) else "infantry"


def _trespasses(lands: Lands, piece: Piece, row: March, start: Place | None) -> Iterator[Why]:
    """Warns once for each country, at the first stop in it."""
    position = lands.position
    warned = set()
    for stop in _stops_ashore(lands, piece, row, start):
        land = lands.of(stop.region)
        country = _country(land)
        if not country or country in warned or _may_enter(position, piece, land):
            continue
        warned.add(country)
        power = position.name(piece.power)
        where = position.places.written(stop)
        if land.controller:
            host = position.name(country)
            text = f"{where} is on {host}'s soil. {power} is not at war with {host}, and has no access."
        else:
            text = f"{where} is in neutral {position.name(country)}, on which {power} has not declared war."
        yield Why(text, ACCESS_RULE)


def _stops_ashore(lands: Lands, piece: Piece, row: March, start: Place | None) -> list[Place]:
    """A fleet enters a country only by a port. Troops may cross the one that they stand in, as after a peace."""
    places = lands.position.places
    end = places.find(row.to)
    is_where_it_was = bool(start and end and start.area == end.area)
    if piece.kind == "fleet":
        arrived = piece.model_copy(update={"place": row.to, "stance": row.stance})
        stays_in_port = is_where_it_was and stance_of(places, piece) == "port"
        puts_in = stance_of(places, arrived) == "port" and not stays_in_port
        return [end] if end and end.region and puts_in else []
    standing_in = _country(lands.of(start.region)) if start and start.region else ""
    stops = [stop for stop in map(places.find, row.via) if stop and stop.region]
    stops = [stop for stop in stops if _country(lands.of(stop.region)) != standing_in]
    return [*stops, end] if end and end.region and not is_where_it_was else stops


def _country(land: Land) -> str:
    return land.controller or land.minor


def _may_enter(position: Position, piece: Piece, land: Land) -> bool:
    """An alliance gives no access by itself."""
    if land.controller == piece.power or (land.minor and piece.power in attackers_of(position, land.minor)):
        return True
    if not land.controller:
        return False
    at_war = are_enemies(position, Side(piece.power, piece.minor), Side(land.controller))
    return at_war or has_access(position, piece.power, land.controller)
