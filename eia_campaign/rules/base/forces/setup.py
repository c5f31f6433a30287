"""Guided set-up: each power in its turn takes a proposed split into corps, adjusts it, and has it checked."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import Literal

from eia_campaign.engine.commands import Command
from eia_campaign.engine.refusals import Impossible
from eia_campaign.engine.state import Table, by_key
from eia_campaign.engine.turn import Why
from eia_campaign.rules.base.forces.corps import counters_of
from eia_campaign.rules.base.forces.sheets import LinkedPower, totals
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.armies import (
    PIECES,
    ROOM,
    TROOPS,
    Piece,
    PieceKind,
    fits,
    room_for,
    room_in,
    sheet_of,
)
from eia_campaign.rules.empires.rule import Answer, Due, Rule, rule
from eia_campaign.rules.empires.rulebook import SetupRow, UnitRow
from eia_campaign.rules.empires.turn import Turn
from eia_campaign.rules.empires.units import UNITS

SETTING_UP: Table[bool] = Table("setting_up", bool, powers=by_key, kind="forces")  # whether it has the proposal yet

NEED_A_CORPS = ("cavalry", "guard", "artillery")
RAISED_IN_PLAY = ("Feudal", "Insurrection")  # such corps hold none of the forces that a set-up counts


def _is_raised(counter: str | None) -> bool:
    return any(kind in (counter or "") for kind in RAISED_IN_PLAY)


def _fill(sizes: list[str], troops: Counter[str], own: Sequence[UnitRow]) -> tuple[list[Counter[str]], Counter[str]]:
    """Deals the factors round, so that no corps is left empty. Answers what did not fit too."""
    corps: list[Counter[str]] = [Counter() for _ in sizes]
    left = Counter(troops)
    for unit in (*(row.key for row in own), *TROOPS):
        for _ in range(left[unit]):
            roomy = [each for each, size in zip(corps, sizes, strict=True) if fits(each + Counter([unit]), size, own)]
            if roomy:
                min(roomy, key=Counter.total)[unit] += 1
                left[unit] -= 1
    return corps, +left


def _choose(free: dict[str, str], troops: Counter[str], number: int, own: Sequence[UnitRow]) -> list[str]:
    """With as few cavalry corps as leave no cavalry over, since each takes the place of one that holds more."""
    mounted = [name for name in free if room_in(free[name]).keys() == {"c"}]
    attempts = [_add_best(mounted[:count], free, troops, number, own) for count in range(min(len(mounted), number) + 1)]
    for chosen in attempts:
        left = _fill([free[name] for name in chosen], troops, own)[1]
        if not any(left[unit] for unit in NEED_A_CORPS):
            return chosen
    return attempts[0]


def _add_best(
    first: list[str], free: dict[str, str], troops: Counter[str], number: int, own: Sequence[UnitRow]
) -> list[str]:
    """Counters one by one, each the one that takes most of what must be in a corps, and then most of the rest."""
    chosen = list(first)
    left = _fill([free[name] for name in chosen], troops, own)[1]
    while len(chosen) < number and (others := [name for name in free if name not in chosen]):

        def takes(name: str, left: Counter[str] = left) -> list[int]:
            taken = room_for(left, own) & Counter(room_in(free[name]))
            return [taken[ROOM[unit]] for unit in ("guard", "infantry", "cavalry")]

        chosen.append(max(others, key=takes))
        left = _fill([free[name] for name in chosen], troops, own)[1]
    return chosen


def _land_forces(
    row: SetupRow, free: dict[str, str], own: Sequence[UnitRow]
) -> Iterator[tuple[PieceKind, str | None, Counter[str]]]:
    units = (*TROOPS, *(each.key for each in own))
    troops = Counter({unit: count for unit, count in row.forces.items() if unit in units})
    number = row.forces.get("corps", len(free) + 1 if troops["cavalry"] else 0)
    for unlisted in range(number + 1):
        names = _choose(free, troops, number - unlisted, own)
        corps, left = _fill([free[name] for name in names], troops, own)
        homeless = [unit for unit in NEED_A_CORPS if left[unit]]
        if len(homeless) <= number - len(names):
            break
    for name, factors in zip(names, corps, strict=True):
        del free[name]
        yield "corps", name, factors
    # Without the estimates some counters are lacking, such as most powers' cavalry corps.
    spare: list[Counter[str]] = [
        Counter() for _ in range(number - len(names) if "corps" in row.forces else len(homeless))
    ]
    for factors, unit in zip(cycle(spare), homeless if names else list(left), strict=False):
        factors[unit] = left.pop(unit)
    yield from (("corps", None, factors) for factors in spare)
    yield "garrison", None, left


def proposal(position: Position, power: str) -> Iterator[Piece]:
    def listed(owner: str) -> dict[str, str]:
        counters = counters_of(position, owner).items()
        return {name: each.size for name, each in counters if each.available and each.size and not _is_raised(name)}

    free, own = listed(power), [unit for unit in position.rulebook.units if unit.key not in UNITS]
    troops = [unit for unit in own if not unit.naval]
    for row in position.rulebook.setup:
        if row.power != power:
            continue
        parts = list(_land_forces(row, listed(row.minor) if row.minor else free, troops))
        fleets = row.forces.get("fleets", 0)
        parts += [
            ("fleet", None, Counter(ships=(row.forces.get("ships", 0) + each) // fleets)) for each in range(fleets)
        ]
        loose: tuple[PieceKind, ...] = ("cossacks", "depots") if row.minor else ("cossacks", "depots", "hulks")
        parts += [(kind, None, Counter({kind: row.forces.get(kind, 0)})) for kind in loose]
        ships = Counter({unit.key: row.forces.get(unit.key, 0) for unit in own if unit.naval})
        if fleets:
            next(factors for kind, _, factors in parts if kind == "fleet").update(ships)
        else:
            parts.append(("reinforcements", None, ships))
        for kind, counter, factors in parts:
            if +factors:
                yield Piece(
                    power=power, kind=kind, place=row.place, factors=+factors, minor=row.minor or None, counter=counter
                )


def faults(position: Position, power: str) -> Iterator[str]:
    """Where the sheet differs from the printed set-up: in all, and at each place that the set-up fixes."""
    rows = [row for row in position.rulebook.setup if row.power == power and not row.minor]
    pieces = [piece for piece in sheet_of(position.state, power).values() if not _is_raised(piece.counter)]
    checks = [("In all", rows, pieces)]
    checks += [
        (row.place, [row], [each for each in pieces if each.is_at(row.place)]) for row in rows if not row.anywhere
    ]
    for where, printed_rows, placed in checks:
        printed: Counter[str] = sum((Counter(row.forces) for row in printed_rows), Counter())
        found = totals(placed)
        for unit in sorted(printed.keys() | found.keys()):
            has, should = found.get(unit, 0), printed[unit]
            free = unit == "corps" and (
                (has < should and any(row.corps_at_most for row in printed_rows)) or (where == "In all" and not should)
            )
            if has != should and not free:
                yield f"{where}: {has} {unit}, where the set-up has {should}."


class BeginSetup(Command):
    """Keep the forces on sheets here. Each power is asked in its turn, and may stay on paper instead."""

    label = "Set up the forces"
    kind = "forces"

    type: Literal["setup.begin"] = "setup.begin"

    def run(self, turn: Turn) -> str:
        if turn.state.rows(SETTING_UP):
            raise Impossible("The set-up has begun already.")
        if turn.month != turn.rulebook.start:
            turn.forbid(f"The printed set-up is for {turn.rulebook.start.name}.", turn.rule(Setup).source)
        for power in turn.rulebook.power:
            turn.set(SETTING_UP, power, False)
        return "The set-up begins"


class SetupStep(Command):
    kind = "forces"
    for_players = True

    power: LinkedPower

    def in_its_turn(self, turn: Turn) -> None:
        setup = turn.rule(Setup)
        if turn.state.get(SETTING_UP, self.power) is None:
            raise Impossible(f"{turn.name(self.power)} is not setting up.", rule=setup.source)
        if (first := setup.next_power(turn)) != self.power:
            turn.forbid(f"{turn.name(first or '')} sets up first.", setup.source)


class TakeProposal(SetupStep):
    """Fill the sheet with the printed forces, split into corps. You can then move and change them."""

    label = "Start from our proposal"

    type: Literal["setup.propose"] = "setup.propose"

    def run(self, turn: Turn) -> str:
        self.in_its_turn(turn)
        for key in sheet_of(turn.state, self.power):
            turn.remove(PIECES, key)
        for number, piece in enumerate(proposal(turn, self.power)):
            turn.set(PIECES, f"{turn.seq}-{number:02}", piece, Why(f"{piece.told}."))
        turn.set(SETTING_UP, self.power, True)
        return f"{turn.name(self.power)} lays out its forces"


class FinishSetup(SetupStep):
    """Check the sheet against the printed set-up, and pass the turn on. An empty sheet means that it stays on paper."""

    label = "Finish setting up"

    type: Literal["setup.finish"] = "setup.finish"

    def run(self, turn: Turn) -> str:
        self.in_its_turn(turn)
        turn.remove(SETTING_UP, self.power)
        # A game master who plays may act for an empty seat, and the check would tell him what is on its sheet.
        if not all(turn.sender.sees(topic, (self.power,)) for topic in PIECES.topics):
            return f"{turn.name(self.power)} passes the set-up on, unchecked"
        kept = sheet_of(turn.state, self.power)
        if kept and (found := list(faults(turn, self.power))):
            # An override repeats the message to everyone, so only the refusal itself may give figures.
            turn.forbid(
                "The sheet differs from the set-up." if turn.override else " ".join(found), turn.rule(Setup).source
            )
        return f"{turn.name(self.power)} {'has set up' if kept else 'keeps its forces on paper'}"


@rule("base.setup", title="Guided set-up", essential=True, needs=("base.corps", "base.sheets"))
class Setup(Rule):
    """Each power in turn splits its forces into corps."""

    commands = (BeginSetup, TakeProposal, FinishSetup)

    def next_power(self, position: Position) -> str | None:
        waiting = position.state.rows(SETTING_UP)
        return next((start.power for start in position.rulebook.starts if start.power in waiting), None)

    def due(self, position: Position) -> Iterator[Due]:
        if power := self.next_power(position):
            fields, name = {"power": power}, position.name(power)
            answers = [Answer(TakeProposal, fields, power), Answer(FinishSetup, fields, power, text="Stay on paper")]
            text = f"{name} sets up."
            if position.state[SETTING_UP, power]:
                answers, text = (
                    [Answer(FinishSetup, fields, power)],
                    f"{name} adjusts its sheet, and then has it checked.",
                )
            yield Due("setup", self.why(text), (power,), answers, kind="setup")
