"""Each power's private sheet of corps, garrisons, fleets, depots and hulks. Keeping one is optional."""

from collections.abc import Container, Iterator, Mapping
from contextlib import nullcontext
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from eia_campaign.engine.audiences import Viewer
from eia_campaign.engine.commands import FROM_LINK, RARE, Choice, Command, Pick
from eia_campaign.engine.picks import ACTING_POWER
from eia_campaign.engine.refusals import Impossible, Malformed
from eia_campaign.engine.turn import SILENTLY, Why
from eia_campaign.engine.values import Name, Sentence
from eia_campaign.rules.base.combat.state import engaged
from eia_campaign.rules.base.forces.abroad import SAID_ABROAD, forget_the_moved, is_abroad, militia_abroad, own_militia
from eia_campaign.rules.base.forces.editing import Edit, edit_sheet, in_place_of, read_strength
from eia_campaign.rules.base.forces.limits import agreeing, free_piece, within_capacity
from eia_campaign.rules.base.forces.marches import check_moves
from eia_campaign.rules.base.forces.strength import COUNTER_UNITS, totals
from eia_campaign.rules.base.forces.waiting import charge_for, depots_laid
from eia_campaign.rules.base.geography.moves_seen import tell_moves
from eia_campaign.rules.base.geography.moving_anything import MoveAnything
from eia_campaign.rules.base.geography.positions import keep_positions, positions_reported
from eia_campaign.rules.base.geography.whereabouts import STANCES, check_stance, located
from eia_campaign.rules.base.orders.queries import (
    DismissQuery,
    WithdrawQuery,
    close_queries_of_the_reversed,
    queries_due,
)
from eia_campaign.rules.base.sieges.cities import siege_at
from eia_campaign.rules.empires.hooks.forces import BeforeMilitiaLeave
from eia_campaign.rules.empires.hooks.moving import AfterMoving
from eia_campaign.rules.empires.notation.force_lines import (
    FORCE_LINE,
    unit_choices,
)
from eia_campaign.rules.empires.notation.forces import NOTHING
from eia_campaign.rules.empires.picks import leader_who_is
from eia_campaign.rules.empires.places.marks import OptionalPlaceName, PlaceName
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.armies import (
    ON_LAND,
    PIECES,
    POSTS,
    Piece,
    PieceKind,
    Post,
    Stance,
    sheet_of,
)
from eia_campaign.rules.empires.records.queries import QUERIES
from eia_campaign.rules.empires.rule import Due, Rule, rule
from eia_campaign.rules.empires.tables import Leader
from eia_campaign.rules.empires.turn import Turn

__all__ = ["PIECE", "Factors", "LinkedPower", "Move", "SetPiece", "SheetCommand", "Sheets", "own_pieces", "totals"]

USUAL_STANCE = "Left empty, a corps is in the field, a garrison in the city and a fleet in port."
REASON = Field(None, description="Only if factors come or go in a way that the record does not know of.")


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
    """Offers a form the pieces of the power that its link names: of these kinds, and at the link's place, if given."""
    sheet = sheet_of(position.state, given.get("power", ""))
    place = given.get("at")
    choices = []
    for key, piece in sorted(sheet.items(), key=lambda row: row[1].place):
        of_the_kind = not kinds or piece.kind in kinds
        at_the_place = not place or position.places.same_area(piece.place, place)
        if of_the_kind and at_the_place:
            choices.append(Choice(key, piece.told))
    return choices


class SheetCommand(Command):
    kind = "forces"
    for_players = True
    direct = True

    power: LinkedPower

    def reads_secrets(self) -> bool:
        return True

    def public_reason(self) -> str:
        return ""  # it may tell a strength, so it is logged as a line that is as secret as the sheet

    def own(self, turn: Turn, key: str, field: str) -> Piece:
        """Answers one of the power's own pieces, if it is free to be changed."""
        return free_piece(turn, self.power, key, field)


class SetPiece(SheetCommand):
    """Add one piece to the sheet, or correct one. To take a piece off, clear its strength."""

    label = "Save the piece"

    type: Literal["piece.set"] = "piece.set"
    piece: Annotated[str | None, PIECE, FROM_LINK] = None
    what: Annotated[PieceKind, FROM_LINK]
    counter: Annotated[str | None, Pick("counter", lambda position: (), strict=False)] = Field(
        None, description="A corps with no counter has no size to be checked. A fleet gets the next free number."
    )
    minor: Annotated[str | None, Pick("free state", lambda position: (), strict=False)] = Field(
        None, title="Free state"
    )
    place: PlaceName
    stance: Annotated[Stance | None, STANCES] = Field(None, description=USUAL_STANCE)
    factors: Factors = Field({}, title="Strength")
    reason: Annotated[Sentence | None, RARE] = REASON

    def admit(self, position: object, viewer: Viewer) -> str:
        assert isinstance(position, Position)
        if self._clears_what_is_placed(position):
            return self.model_copy(update={"piece": None}).admit(position, viewer)
        return super().admit(position, viewer)

    def _clears_what_is_placed(self, position: Position) -> bool:
        """A program may add arrivals to a piece and then clear their row, which the first step has used up."""
        is_gone = self.piece and self.piece not in sheet_of(position.state, self.power)
        is_empty = self.factors in NOTHING if isinstance(self.factors, str) else not any(self.factors.values())
        return bool(is_gone) and is_empty and self.what == "reinforcements"

    def run(self, turn: Turn) -> str:
        if not self._clears_what_is_placed(turn):
            edit_sheet(turn, self.power, [Edit(self.piece or str(turn.seq), self._piece(turn))], self.reason)
        return f"{turn.name(self.power)} updates its sheet"

    def _piece(self, turn: Turn) -> Piece | None:
        old = self.own(turn, self.piece, "piece") if self.piece else None
        factors = read_strength(turn, self.power, self.what, self.factors)
        if not (factors or old):
            raise Malformed("Give it some strength.", field="factors")
        if not factors:
            return None
        piece = Piece(
            power=self.power,
            kind=self.what,
            place=self.place,
            factors=factors,
            minor=self.minor,
            counter=self.counter if self.what in COUNTER_UNITS else None,
            stance=self.stance,
        )
        return in_place_of(old, piece)


def _serves(position: Position, leader: Leader, power: str) -> bool:
    """Says whether a leader is fit, and in this power's service."""
    return leader.state == leader.fit_state and position.master_of(leader) == power


class Move(SheetCommand):
    """Move pieces and leaders to a place. With no place, leaders are taken off the map."""

    label = "Move"

    type: Literal["forces.move"] = "forces.move"
    at: Annotated[Name | None, FROM_LINK] = Field(None, description="Where the form starts. It changes nothing.")
    pieces: Annotated[list[str], PIECE] = []
    leaders: Annotated[list[str], replace(leader_who_is("in_play", "transferred"), acts=False)] = []
    to: OptionalPlaceName = None
    stance: Annotated[Stance | None, STANCES] = Field(None, description=USUAL_STANCE)
    landed: bool = Field(False, title="They come ashore there")
    abroad: Annotated[bool, RARE] = Field(
        False, title="They leave the home nation", description="Tick this only for a place that is not on the map."
    )

    def run(self, turn: Turn) -> str:
        return self.carry_out(turn)

    def carry_out(self, turn: Turn, untold: Container[str] = ()) -> str:
        """The `untold` pieces get no line in the log."""
        if not (self.pieces or self.leaders):
            raise Malformed("Tick what moves.")
        moved = {key: self._moved(turn, key) for key in self.pieces}
        check_moves(turn, moved)
        self._leave_home(turn, moved)
        before = {key: turn.state[PIECES, key] for key in moved}
        for key, piece in moved.items():
            with within_capacity(turn, self.power, piece.place) if self.stance == "city" else nullcontext():
                self._move_piece(turn, key, piece, is_told=key not in untold)
        for key, piece in moved.items():
            charge_for(turn, piece.account, "depots", depots_laid(turn, [before[key]], [piece]), on_credit=True)
        for key in self.leaders:
            self._move_leader(turn, key)
        for each in turn.rules.having(AfterMoving):
            each.after_moving(turn, before)
        return f"{turn.name(self.power)} moves forces"

    def _moved(self, turn: Turn, key: str) -> Piece:
        """Answers a piece as it will be after the move."""
        piece = self.own(turn, key, "pieces")
        if not self.to:
            raise Malformed("Say where they go.", field="to")
        landed = turn.month if self.landed else piece.landed
        return piece.model_copy(
            update={"place": self.to, "landed": landed, "stance": self._stance(turn, piece, self.to)}
        )

    def _stance(self, turn: Turn, piece: Piece, to: str) -> Stance | None:
        """A player's troops halt before a besieged city, so that they are not taken for some of the besieged."""
        if self.stance or turn.sender.is_game_master or piece.kind not in ON_LAND or piece.kind == "garrison":
            return self.stance
        arrives = not turn.places.same_area(piece.place, to)
        return "field" if arrives and siege_at(turn, to) else None

    def _leave_home(self, turn: Turn, moved: Mapping[str, Piece]) -> None:
        abroad_already = militia_abroad(turn, self.power)
        leaving = 0
        for key, piece in moved.items():
            if key not in abroad_already and (self.abroad or is_abroad(turn, key, piece)):
                leaving += own_militia(piece)
        if leaving:
            for each in turn.rules.having(BeforeMilitiaLeave):
                each.before_militia_leave(turn, self.power, leaving)

    def _move_piece(self, turn: Turn, key: str, moved: Piece, *, is_told: bool) -> None:
        check_stance(turn, moved, turn.rule(Sheets).source)
        goes = agreeing(moved, "goes", "go")
        why = Why(f"{moved.name} {goes} from {turn.state[PIECES, key].place} to {self.to}.")
        turn.set(PIECES, key, moved, why if is_told else SILENTLY)
        if self.abroad and not is_abroad(turn, key, moved):
            turn.set(SAID_ABROAD, key, Post(power=self.power, place=moved.place))

    def _move_leader(self, turn: Turn, key: str) -> None:
        leader = turn.leader(key)
        if not _serves(turn, leader, self.power) or key in engaged(turn):
            raise Impossible(f"{leader.name} is not free to move for {turn.name(self.power)}.", field="leaders")
        if self.to:
            turn.set(POSTS, key, Post(power=self.power, place=self.to), Why(f"{leader.name} is at {self.to}."))
        else:
            turn.remove(POSTS, key, Why(f"{leader.name} is off the map."))


@rule("base.sheets", title="Force sheets", essential=True)
class Sheets(Rule):
    """Each power keeps a private sheet of its corps, garrisons and fleets."""

    commands = (SetPiece, Move, MoveAnything, DismissQuery, WithdrawQuery)
    reports = (PIECES, POSTS, QUERIES)

    def due(self, position: Position) -> Iterator[Due]:
        return queries_due(position)

    def reported(self, position: Position) -> Mapping[str, JsonValue]:
        return located(position) | positions_reported(position)

    def after_settling(self, turn: Turn) -> None:
        tell_moves(turn)
        keep_positions(turn)

    def open(self, turn: Turn) -> None:
        for row in turn.rulebook.setup:
            for key in row.leaders:
                turn.set(POSTS, key, Post(power=row.power, place=row.place))

    def settle(self, turn: Turn) -> None:
        for key, post in turn.state.rows(POSTS).items():
            if not _serves(turn, turn.leader(key), post.power):
                turn.remove(POSTS, key)
        forget_the_moved(turn)
        close_queries_of_the_reversed(turn)
