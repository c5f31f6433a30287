"""Losses are chosen by their owner. They are taken for him only when there is nothing to choose."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.commands import FROM_LINK, Choice, Command, Pick
from eia_campaign.engine.refusals import Impossible, Malformed
from eia_campaign.engine.state import Table
from eia_campaign.engine.turn import Why
from eia_campaign.engine.values import Record
from eia_campaign.engine.words import counted
from eia_campaign.rules.empires.notation.force_lines import FORCE_LINE, forces_given
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.armies import PIECES
from eia_campaign.rules.empires.rule import Answer, Due, Rule, rule
from eia_campaign.rules.empires.turn import Turn
from eia_campaign.rules.empires.units import spelled

# A variant's own units come after these.
CHEAPEST_FIRST = ("militia", "feudal", "infantry", "cossacks", "guard", "artillery", "cavalry")


class Loss(Record):
    power: str
    pieces: tuple[str, ...]
    count: int
    cause: str
    rule: str
    must: dict[str, int] = {}
    """The least of each unit that must be among them, as far as there are any."""
    per_loss: dict[str, int] = {}
    """In a pursuit, the factors of a unit that make one loss."""
    battle: str = ""
    engaged_fleets: int = 0
    engaged_ships: int = 0
    """At sea, these go before any others."""


LOSSES: Table[Loss] = Table("losses", Loss, topic="forces", powers=lambda key, row: (row.power,), kind="forces")


def cells(position: Position, loss: Loss) -> dict[str, int]:
    """What could be lost, by piece and unit."""
    pieces = {key: piece for key in loss.pieces if (piece := position.state.get(PIECES, key))}
    return {f"{key}.{unit}": count for key, piece in pieces.items() for unit, count in piece.factors.items()}


def by_unit(taken: Mapping[str, int]) -> Counter[str]:
    units: Counter[str] = Counter()
    for cell, count in taken.items():
        units[cell.partition(".")[2]] += count
    return units


def worth(loss: Loss, taken: Mapping[str, int]) -> int:
    """In whole losses. Factors that are as dear as each other add up."""
    rates: Counter[int] = Counter()
    for unit, count in by_unit(taken).items():
        rates[loss.per_loss.get(unit, 1)] += count
    return sum(count // rate for rate, count in rates.items())


def shares(count: int, sizes: Counter[str]) -> dict[str, int]:
    """Among powers by their strength. The largest remainders take what is left over."""
    whole = {power: count * size // sizes.total() for power, size in sizes.items()}
    lucky = sorted(sizes, key=lambda power: -(count * sizes[power] % sizes.total()))[: count - sum(whole.values())]
    return {power: share + (power in lucky) for power, share in whole.items()}


def inflict(turn: Turn, loss: Loss) -> None:
    there = cells(turn, loss)
    if not (loss.count and there):
        return
    if worth(loss, there) < loss.count or (not loss.per_loss and sum(there.values()) == loss.count):
        take(turn, loss, there)
    elif len(there) == 1:
        (cell,) = there
        take(turn, loss, {cell: loss.count * loss.per_loss.get(cell.partition(".")[2], 1)})
    else:
        turn.set(LOSSES, f"{turn.seq}-{len(turn.draft.changes)}", loss)


def take(turn: Turn, loss: Loss, taken: Mapping[str, int]) -> None:
    for key in loss.pieces:
        lost = by_unit({cell: count for cell, count in taken.items() if cell.partition(".")[0] == key})
        if +lost:
            piece = turn.state[PIECES, key]
            why = Why(f"{piece.placed} loses {spelled(lost)}: {loss.cause}.", loss.rule)
            if left := Counter(piece.factors) - lost:
                turn.set(PIECES, key, piece.model_copy(update={"factors": dict(left)}), why)
            else:
                turn.remove(PIECES, key, why)


def cheapest(loss: Loss, there: Mapping[str, int]) -> dict[str, int]:
    """What must be lost, and then the cheapest, each factor from the piece with the most of them left."""
    taken: Counter[str] = Counter()

    def lose_one(unit: str) -> bool:
        left = Counter({cell: count - taken[cell] for cell, count in there.items() if cell.endswith(f".{unit}")})
        taken.update(cell for cell, _ in (+left).most_common(1))
        return bool(+left)

    for unit in Counter(loss.must).elements():
        lose_one(unit)
    for unit in (*CHEAPEST_FIRST, *sorted(by_unit(there))):
        while worth(loss, taken) < loss.count and lose_one(unit):
            pass
    # In a pursuit, odd factors that make no whole loss are spared, unless even all of them are too few.
    for cell in reversed(list(taken.elements())) if loss.per_loss else ():
        if worth(loss, taken - Counter([cell])) >= loss.count:
            taken[cell] -= 1
    return dict(+taken)


def _losses(position: Position) -> Iterator[Choice]:
    return (Choice(key, _told(position, loss), loss.power) for key, loss in position.state.rows(LOSSES).items())


def _told(position: Position, loss: Loss) -> str:
    verb, nouns = ("takes", ("loss", "losses")) if loss.per_loss else ("loses", ("factor", "factors"))
    there = by_unit(cells(position, loss))
    must = {unit: min(count, there[unit]) for unit, count in loss.must.items() if there[unit]}
    rates = "; ".join(f"{loss.per_loss.get(unit, 1)} {unit}" for unit in there)
    terms = (
        f" One loss is any of: {rates}."
        if loss.per_loss
        else f" At least {spelled(must)} must be among them."
        if must
        else ""
    )
    return f"{position.name(loss.power)} {verb} {counted(loss.count, *nouns)}: {loss.cause}.{terms}"


LossKey = Annotated[str, Pick("loss to take", _losses, acts=True), FROM_LINK]


class TakeLosses(Command):
    """Choose which factors are lost."""

    label = "Take the losses"
    kind = "forces"
    for_players = direct = True

    type: Literal["losses.take"] = "losses.take"
    loss: LossKey
    take: Annotated[
        dict[str, Annotated[int, Field(ge=0, le=1000)]] | str,
        Pick("unit", lambda position: (), strict=False),
        FORCE_LINE,
    ] = Field({}, title="Lost")

    def reads_secrets(self) -> bool:
        return True

    def taken(self, turn: Turn, there: Mapping[str, int]) -> dict[str, int]:
        """A line names no piece, so it will do only where the choice of pieces is no choice."""
        if not isinstance(self.take, str):
            return {cell: count for cell, count in self.take.items() if count}
        taken: dict[str, int] = {}
        for unit, count in (+Counter(forces_given(turn.rulebook, self.take, "take"))).items():
            holding = {cell: held for cell, held in there.items() if cell.partition(".")[2] == unit}
            if count > sum(holding.values()):
                raise Malformed(f"That is more {unit} than is there.", field="take")
            if len(holding) > 1 and count < sum(holding.values()):
                raise Malformed(f"Several pieces hold {unit}. Give the number that each of them loses.", field="take")
            taken |= {cell: min(held, count) for cell, held in holding.items()}
        return taken

    def run(self, turn: Turn) -> str:
        loss = turn.state[LOSSES, self.loss]
        there = cells(turn, loss)
        taken = self.taken(turn, there)
        if any(count > there.get(cell, 0) for cell, count in taken.items()):
            raise Malformed("That is more than is there.", field="take")
        spare = any(worth(loss, taken | {cell: count - 1}) >= loss.count for cell, count in taken.items())
        if spare or (worth(loss, taken) < loss.count and taken != there):
            raise Impossible(f"These must make exactly {loss.count}.", rule=loss.rule, field="take")
        for unit, least in loss.must.items():
            if by_unit(taken)[unit] < min(least, by_unit(there)[unit]):
                turn.forbid(f"More of the losses must be {unit}.", loss.rule)
        emptied = sum(count == there[cell] for cell, count in taken.items())
        overflows = loss.count > loss.engaged_ships
        if loss.engaged_fleets and (emptied < loss.engaged_fleets if overflows else len(taken) > loss.engaged_fleets):
            turn.forbid("Losses fall on the engaged fleets first.", loss.rule)
        turn.remove(LOSSES, self.loss)
        take(turn, loss, taken)
        return f"{turn.name(loss.power)} takes its losses"


class TakeCheapest(Command):
    """After any that the rules demand, lose militia first, then infantry, and guard, guns and cavalry last."""

    label = "Lose the cheapest"
    kind = "forces"
    for_players = True

    type: Literal["losses.cheapest"] = "losses.cheapest"
    loss: LossKey

    def reads_secrets(self) -> bool:
        return True

    def run(self, turn: Turn) -> str:
        loss = turn.state[LOSSES, self.loss]
        return TakeLosses(loss=self.loss, take=cheapest(loss, cells(turn, loss))).run(turn)


@rule("base.losses", title="Taking losses", essential=True)
class Losses(Rule):
    """The owner of the troops chooses which are lost."""

    commands = (TakeLosses, TakeCheapest)
    reports = (LOSSES,)

    def settle(self, turn: Turn) -> None:
        for key, loss in turn.state.rows(LOSSES).items():
            if not cells(turn, loss):
                turn.remove(LOSSES, key)

    def due(self, position: Position) -> Iterator[Due]:
        for key, loss in position.state.rows(LOSSES).items():
            answers = [Answer(TakeLosses, {"loss": key}, loss.power)]
            if not loss.engaged_fleets:
                answers += [Answer(TakeCheapest, {"loss": key}, loss.power)]
            why, battle = Why(_told(position, loss), loss.rule), loss.battle and f"battle/{loss.battle}"
            yield Due(
                f"loss/{key}",
                why,
                (loss.power,),
                answers,
                secret=True,
                part_of=battle,
                kind="loss",
                about=loss.battle or "",
            )
