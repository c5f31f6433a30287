"""The game master moves any counter, in the open. One who plays may do so too, so it tells him no secret."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from eia_campaign.engine.audiences import view
from eia_campaign.engine.commands import FROM_LINK, Command, Pick, Reason
from eia_campaign.engine.picks import ActingPower
from eia_campaign.engine.refusals import Impossible, Malformed
from eia_campaign.engine.turn import Why
from eia_campaign.engine.values import Name
from eia_campaign.rules.base.combat.state import BATTLES
from eia_campaign.rules.base.forces.limits import FORCES_RULE, agreeing
from eia_campaign.rules.base.geography.looks import ids_by_look
from eia_campaign.rules.base.geography.positions import ONE_FACTOR_EACH, UNCOUNTED, Onlooker, Site, positions_seen
from eia_campaign.rules.base.geography.whereabouts import AFLOAT, STANCES, check_stance, stance_of
from eia_campaign.rules.base.sea.fleets import carry_along
from eia_campaign.rules.base.sea.state import engaged_at_sea
from eia_campaign.rules.base.sieges.cities import battle_at, siege_at
from eia_campaign.rules.empires.places.marks import PlaceName
from eia_campaign.rules.empires.records.armies import PIECES, POSTS, Piece, Post, Stance, sheet_of
from eia_campaign.rules.empires.records.positions import Counters, Stack
from eia_campaign.rules.empires.turn import Turn

MOST_COUNTERS = 100
CounterId = Annotated[str, StringConstraints(max_length=300)]


class MoveAnything(Command):
    """Put counters anywhere, at any time. It costs nothing and begins no battle. Everyone reads your reason."""

    label = "Move counters"
    kind = "correction"

    type: Literal["board.move"] = "board.move"
    power: Annotated[ActingPower, FROM_LINK]
    origin: Annotated[PlaceName, Field(alias="from", title="From"), FROM_LINK]
    pieces: Annotated[list[CounterId], Pick("counter", lambda position: (), strict=False)] = Field(
        [], title="Counters", max_length=MOST_COUNTERS
    )
    leaders: Annotated[list[Name], Pick("leader", lambda position: (), strict=False)] = Field(
        [], max_length=MOST_COUNTERS
    )
    to: PlaceName
    stance: Annotated[Stance | None, STANCES] = Field(
        None, description="Left empty, a corps is in the field, a garrison in the city and a fleet in port."
    )
    reason: Reason

    def run(self, turn: Turn) -> str:
        if not (self.pieces or self.leaders):
            raise Malformed("Tick what moves.", field="pieces")
        goal = Onlooker(turn).site(self.to)
        if not goal:
            raise Malformed("Name a place on the board.", field="to")
        pile = Pile(turn, self.power, self.origin)
        if not set(self.leaders) <= set(pile.stack.leaders):
            raise Impossible(f"One of those leaders is not at {pile.site.name}.", field="leaders")
        pieces = pile.pieces_meant(set(self.pieces))
        pile.check_no_battle()
        moved = {key: self._moved(turn, piece, goal) for key, piece in pieces.items() if piece.aboard not in pieces}
        stances = [(stance_of(turn.places, pieces[key]), stance_of(turn.places, moved[key])) for key in moved]
        if goal.key == pile.site.key and all(old == new for old, new in stances):
            raise Impossible("They stand there already.", field="to")
        for key, piece in moved.items():
            check_stance(turn, piece, FORCES_RULE)
            text = f"{piece.name} {agreeing(piece, 'goes', 'go')} from {pile.site.name} to {goal.name}."
            turn.set(PIECES, key, piece, Why(text))
        for key in self.leaders:
            turn.set(POSTS, key, Post(power=self.power, place=goal.name), Why(f"{turn.name(key)} is at {goal.name}."))
        carry_along(turn, {key: piece for key, piece in pieces.items() if piece.kind == "fleet"})
        return f"The game master moves {turn.name(self.power)}'s counters"

    def _moved(self, turn: Turn, piece: Piece, goal: Site) -> Piece:
        """Troops that are moved without their fleet come ashore, and halt outside a besieged city."""
        is_afloat = piece.kind in AFLOAT
        stance = self.stance
        if not (stance or is_afloat or piece.kind == "garrison") and siege_at(turn, goal.name):
            stance = "field"
        moved = piece.model_copy(update={"place": goal.name, "stance": stance, "aboard": None})
        if not is_afloat and stance_of(turn.places, moved) == "sea":
            raise Impossible("Troops go to sea only aboard a fleet.", field="to")
        return moved


class Pile:
    """What one power has at one place. Every refusal rests only on what the sender sees of it."""

    def __init__(self, turn: Turn, power: str, place: str) -> None:
        seen = turn.with_state(view(turn.state, turn.sender))
        onlooker = Onlooker(turn)
        site = onlooker.site(place)
        stack = positions_seen(seen).get(f"{power}/{site.key}") if site else None
        if not (site and stack):
            raise Impossible(f"You see no counter of {turn.name(power)} at that place.", field="from")
        self.turn = turn
        self.site: Site = site
        self.stack: Stack = stack
        sites = {key: onlooker.site_of(piece) for key, piece in sheet_of(turn.state, power).items()}
        self.pieces = {key: turn.state[PIECES, key] for key, at in sites.items() if at and at.key == site.key}
        self.known = self.pieces.keys() & seen.state.table(PIECES.name).keys()

    def pieces_meant(self, ids: set[str]) -> dict[str, Piece]:
        """Reads the keys of pieces that the sender knows, and ids that are made from a look."""
        looks = {alike: ids.intersection(self._ids(alike)) for alike in self.stack.counters}
        if ids.difference(self.known, *looks.values()):
            raise Impossible(f"One of those counters is not at {self.site.name}.", field="pieces")
        chosen = {key: self.pieces[key] for key in sorted(ids & self.known)}
        with_cargo = any(named and alike.stance == "sea" and alike.kind not in AFLOAT for alike, named in looks.items())
        for alike in sorted(looks, key=lambda alike: alike.kind != "fleet"):
            keys = self._drawn(alike, chosen, with_cargo=with_cargo)
            is_one_counter = alike.kind in (*UNCOUNTED, *ONE_FACTOR_EACH)
            count = len(keys) if looks[alike] and is_one_counter else len(looks[alike])
            chosen |= {key: self.pieces[key] for key in keys[:count]}
        return chosen

    def check_no_battle(self) -> None:
        turn = self.turn
        battle = turn.state.get(BATTLES, battle_at(turn, self.site.name) or "")
        fights_ashore = battle and battle.role_of(self.stack.power)
        if fights_ashore or not engaged_at_sea(turn).isdisjoint(self.pieces):
            raise Impossible("A battle is being fought there. End it or call it off first.", field="from")

    def _ids(self, alike: Counters) -> list[str]:
        return ids_by_look(self.stack.power, self.site.key, alike)

    def _drawn(self, alike: Counters, chosen: Mapping[str, Piece], *, with_cargo: bool) -> list[str]:
        """Puts the pieces of one look in an order that the sender cannot work out, as if by lot.

        Fleets and the troops aboard come first if both were picked, and empty fleets otherwise.
        """
        turn = self.turn
        carriers = {piece.aboard for piece in self.pieces.values()}
        lots = {}
        for key, piece in self.pieces.items():
            look = (piece.kind, piece.minor, stance_of(turn.places, piece))
            if key not in chosen and look == (alike.kind, alike.minor, alike.stance):
                suits = (key in carriers) == with_cargo if piece.kind == "fleet" else piece.aboard in chosen
                lots[key] = (not suits, sha256(f"{turn.seq} {key} {piece!r}".encode()).digest())
        return sorted(lots, key=lots.__getitem__)
