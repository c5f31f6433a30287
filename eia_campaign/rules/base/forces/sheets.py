"""Each power's private sheet of corps, garrisons, fleets, depots and hulks. Keeping one is optional."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.commands import FROM_LINK, Choice, Command, Pick
from eia_campaign.engine.picks import ACTING_POWER
from eia_campaign.engine.refusals import Impossible, Malformed
from eia_campaign.engine.turn import Why
from eia_campaign.engine.values import Name
from eia_campaign.rules.base.combat.state import engaged
from eia_campaign.rules.base.forces.corps import counters_of
from eia_campaign.rules.base.forces.losses import LOSSES
from eia_campaign.rules.empires.hooks.forces import BeforeMilitiaLeave
from eia_campaign.rules.empires.notation.force_lines import FORCE_LINE, forces_given, unit_choices
from eia_campaign.rules.empires.picks import leader_who_is
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.armies import (
    PIECES,
    POSTS,
    Piece,
    PieceKind,
    Post,
    factors_in,
    fits,
    held_by,
    sheet_of,
)
from eia_campaign.rules.empires.rule import Rule, rule
from eia_campaign.rules.empires.tables import FORCES, MINORS, Strength
from eia_campaign.rules.empires.turn import Turn


def _pieces(position: Position) -> Iterator[Choice]:
    pieces = position.state.rows(PIECES).items()
    return (Choice(key, piece.told, piece.power) for key, piece in pieces if not piece.typed)


PIECE = Pick("piece", _pieces)
LinkedPower = Annotated[str, ACTING_POWER, FROM_LINK]
Factors = Annotated[
    dict[str, Annotated[int, Field(ge=0, le=1000)]] | str,
    Pick("kind of unit", lambda position: unit_choices(position.rulebook), strict=False),
    FORCE_LINE,
]


def own_pieces(position: Position, given: Mapping[str, str], *kinds: str) -> list[Choice]:
    """For a form: those of the power that the link names, at its place if it names one."""
    return [
        Choice(key, piece.told)
        for key, piece in sorted(sheet_of(position.state, given.get("power", "")).items(), key=lambda row: row[1].place)
        if (not kinds or piece.kind in kinds) and piece.is_at(given.get("at") or piece.place)
    ]


class SheetCommand(Command):
    kind = "forces"
    for_players = direct = True

    power: LinkedPower

    def reads_secrets(self) -> bool:
        return True

    def own(self, turn: Turn, key: str, field: str) -> Piece:
        if key not in sheet_of(turn.state, self.power):
            raise Impossible(f"That is not on {turn.name(self.power)}'s sheet.", field=field)
        if key in engaged(turn) or any(key in loss.pieces for loss in turn.state.rows(LOSSES).values()):
            raise Impossible("That piece is in a battle or has losses to take, and must wait until that is done.")
        return turn.state[PIECES, key]


class SetPiece(SheetCommand):
    """Put a piece on the sheet, or change one. With nothing in it, it is taken off."""

    label = "Save the piece"

    type: Literal["piece.set"] = "piece.set"
    piece: Annotated[str | None, PIECE, FROM_LINK] = None
    what: Annotated[PieceKind, FROM_LINK]
    counter: Annotated[str | None, Pick("counter", lambda position: (), strict=False)] = Field(
        None, description="Leave this empty for a counter that is not listed. Its size is then not checked."
    )
    minor: Annotated[str | None, Pick("free state", lambda position: (), strict=False)] = Field(
        None, title="Free state"
    )
    place: Name
    factors: Factors = Field({}, title="Strength")

    def run(self, turn: Turn) -> str:
        old, key = self.own(turn, self.piece, "piece") if self.piece else None, self.piece or str(turn.seq)
        factors = +Counter(forces_given(turn.rulebook, self.factors, "factors"))
        if factors[counter := {"corps": "corps", "fleet": "fleets"}.get(self.what, "")] == 1:
            del factors[counter]  # as in “13 ships, 1 fleet”, which is this piece itself
        if stray := sorted(factors.keys() - set(held_by(self.what, turn.rulebook))):
            raise Malformed(f"That kind of piece holds no {stray[0]}.", field="factors")
        if factors:
            piece = Piece(
                power=self.power, kind=self.what, place=self.place, factors=dict(factors), minor=self.minor,
                counter=self.counter if self.what == "corps" else None, landed=old.landed if old else None,
            )  # fmt: skip
            turn.rule(Sheets).check(turn, key, piece)
            turn.set(PIECES, key, piece, Why(f"{piece.told}."))
        elif old:
            turn.remove(PIECES, key, Why(f"{old.placed} is taken off the sheet."))
        else:
            raise Malformed("Give it some strength.", field="factors")
        return f"{turn.name(self.power)} updates its sheet"


class Move(SheetCommand):
    """Move pieces and leaders to a place. With no place, leaders are taken off the map."""

    label = "Move"

    type: Literal["forces.move"] = "forces.move"
    at: Annotated[Name | None, FROM_LINK] = Field(None, description="Where the form starts. It changes nothing.")
    pieces: Annotated[list[str], PIECE] = []
    leaders: Annotated[list[str], replace(leader_who_is("in_play", "transferred"), acts=False)] = []
    to: Name | None = None
    landed: bool = Field(False, title="They come ashore there")
    abroad: bool = Field(False, title="They leave the home nation")

    def run(self, turn: Turn) -> str:
        if not (self.pieces or self.leaders):
            raise Malformed("Tick what moves.")
        for each in turn.rules.having(BeforeMilitiaLeave) if self.abroad else ():
            each.before_militia_leave(
                turn, self.power, factors_in(self.own(turn, key, "pieces") for key in self.pieces)["militia"]
            )
        for key in self.pieces:
            piece = self.own(turn, key, "pieces")
            if not self.to:
                raise Malformed("Say where they go.", field="to")
            moved = piece.model_copy(update={"place": self.to, "landed": turn.month if self.landed else piece.landed})
            turn.set(PIECES, key, moved, Why(f"{piece.name} goes from {piece.place} to {self.to}."))
        for key in self.leaders:
            leader = turn.leader(key)
            if turn.master_of(leader) != self.power or leader.state != leader.fit_state or key in engaged(turn):
                raise Impossible(f"{leader.name} is not free to move for {turn.name(self.power)}.", field="leaders")
            if self.to:
                turn.set(POSTS, key, Post(power=self.power, place=self.to), Why(f"{leader.name} is at {self.to}."))
            else:
                turn.remove(POSTS, key, Why(f"{leader.name} is off the map."))
        return f"{turn.name(self.power)} moves forces"


def totals(pieces: Iterable[Piece]) -> dict[str, int]:
    """The power's own, without its free states'."""
    own = [piece for piece in pieces if not piece.minor]
    counters = Counter(
        {"corps": "corps", "fleet": "fleets"}[piece.kind] for piece in own if piece.kind in ("corps", "fleet")
    )
    return dict(factors_in(own) + counters)


@rule("base.sheets", title="Force sheets", essential=True)
class Sheets(Rule):
    """Each power keeps a private sheet of its corps, garrisons and fleets."""

    commands = (SetPiece, Move)
    reports = (PIECES, POSTS)

    def check(self, turn: Turn, key: str, piece: Piece) -> None:
        minor = turn.state.get(MINORS, piece.minor or "")
        if piece.minor and not (minor and (minor.controller, minor.status) == (piece.power, "free_state")):
            raise Impossible(f"That is not a free state of {turn.name(piece.power)}.", field="minor")
        if piece.kind == "fleet" and piece.factors.get("ships", 0) > (most := turn.figures["size.fleet"].whole):
            turn.forbid(f"A fleet holds at most {most} ships.", self.source)
        if piece.kind != "corps":
            return
        counters = counters_of(turn, piece.minor or piece.power)
        if piece.counter and piece.counter not in counters:
            raise Malformed(f"{turn.name(piece.minor or piece.power)} has no such counter.", field="counter")
        corps = counters.get(piece.counter or "") or (next(iter(counters.values()), None) if piece.minor else None)
        others = [each for other, each in sheet_of(turn.state, piece.power).items() if other != key]
        if piece.counter and any((each.minor, each.counter) == (piece.minor, piece.counter) for each in others):
            raise Impossible(f"{piece.name} is already on the sheet.", field="counter")
        if corps and not corps.available:
            turn.forbid("That corps is not available yet.", corps.rule)
        if corps and corps.size and not fits(piece.factors, corps.size, turn.rulebook.units):
            turn.forbid("That is more than the corps can hold this month.", corps.rule)

    def open(self, turn: Turn) -> None:
        for row in turn.rulebook.setup:
            for key in row.leaders:
                turn.set(POSTS, key, Post(power=row.power, place=row.place))

    def settle(self, turn: Turn) -> None:
        for key, post in turn.state.rows(POSTS).items():
            leader = turn.leader(key)
            if leader.state != leader.fit_state or turn.master_of(leader) != post.power:
                turn.remove(POSTS, key)
        changed = [PIECES.read(each.before or each.after) for each in turn.draft.changes if each.table == PIECES.name]
        for power in sorted({piece.power for piece in changed if not piece.typed}):
            units = totals(sheet_of(turn.state, power).values())
            # A rewind or a reversal that empties the sheet has put the paper totals back itself.
            put_back = any((each.table, each.key) == (FORCES.name, power) for each in turn.draft.changes)
            if units != turn.state[FORCES, power].units and (sheet_of(turn.state, power) or not put_back):
                turn.set(FORCES, power, Strength(units=units, as_of=turn.month))
