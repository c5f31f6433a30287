"""The state of a battle that is being fought here. Strengths stay in the powers' private pieces."""

from collections import Counter
from decimal import Decimal
from typing import Any, Literal, TypeAlias

from eia_campaign.engine.state import Table
from eia_campaign.engine.turn import Why
from eia_campaign.engine.values import Amount, Record, round_half_up
from eia_campaign.engine.words import counted, listed
from eia_campaign.rules.empires.in_force import VALUES, value_key
from eia_campaign.rules.empires.notation.ratings import Ratings
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.armies import PIECES, Piece, factors_in
from eia_campaign.rules.empires.results import Army
from eia_campaign.rules.empires.turn import Turn

ROLES = ("attacker", "defender")
Terrain: TypeAlias = Literal["clear", "forest", "mountain", "desert", "marsh"]
Stage: TypeAlias = Literal["muster", "tactics", "fighting", "nightfall", "pursuit", "ending"]


class Contingent(Record):
    """What the map shows of one power's troops."""

    power: str
    corps: int
    leaders: tuple[str, ...]
    landed: bool = False


class Troops(Record):
    """What it does not show."""

    power: str
    pieces: tuple[str, ...]
    large_corps: int = 0
    cavalry_corps: int = 0
    flank: int = 0


class Force(Record):
    powers: tuple[str, ...]
    contingents: tuple[Contingent, ...] = ()
    tactic: str | None = None
    morale: Amount | None = None
    morale_lost: Amount = Decimal(0)
    flank_arrived: bool = False
    guard: int = 0
    ready: bool = False
    tried_reinforcing: bool = False
    choosing_losses: tuple[str, ...] = ()

    @property
    def corps(self) -> int:
        return sum(each.corps for each in self.contingents)

    @property
    def chief(self) -> str:
        """The power with the most corps, which supplies the commander and makes the side's choices."""
        return max(self.powers, key=lambda power: sum(each.corps for each in self.contingents if each.power == power))


class Battle(Record):
    place: str
    kind: Literal["field", "trivial", "assault"]
    terrain: Terrain = "clear"
    river: bool = False
    attacker: Force
    defender: Force
    stage: Stage = "muster"
    day: int = 1
    round: int = 1
    winner: str | None = None

    def force(self, role: str) -> Force:
        return self.attacker if role == "attacker" else self.defender

    def role_of(self, power: str) -> str | None:
        return next((role for role in ROLES if power in self.force(role).powers), None)


BATTLES: Table[Battle] = Table(
    "battles", Battle, powers=lambda key, row: (*row.attacker.powers, *row.defender.powers), kind="battles"
)
TROOPS: Table[Troops] = Table("troops", Troops, topic="forces", powers=lambda key, row: (row.power,))


def engaged(position: Position) -> set[str]:
    """The pieces and leaders that are in some battle."""
    forces = [battle.force(role) for battle in position.state.rows(BATTLES).values() for role in ROLES]
    leaders = {key for force in forces for each in force.contingents for key in each.leaders}
    return leaders | {key for troops in position.state.rows(TROOPS).values() for key in troops.pieces}


def other(role: str) -> str:
    return ROLES[role == "attacker"]


class Field:
    """One battle, read from a position."""

    def __init__(self, position: Position, key: str) -> None:
        self.position = position
        self.key = key

    @property
    def battle(self) -> Battle:
        return self.position.state[BATTLES, self.key]

    def name(self, role: str) -> str:
        leader = self.commander(role)
        return self.position.leader(leader).name if leader else self.position.name(self.battle.force(role).chief)

    def troops(self, role: str) -> dict[str, Troops]:
        powers, rows = self.battle.force(role).powers, self.position.state.rows(TROOPS)
        return {key: row for key, row in rows.items() if key.startswith(f"{self.key}/") and row.power in powers}

    def pieces(self, role: str) -> dict[str, Piece]:
        keys = [key for troops in self.troops(role).values() for key in troops.pieces]
        return {key: piece for key in keys if (piece := self.position.state.get(PIECES, key))}

    def factors(self, role: str) -> Counter[str]:
        return factors_in(self.pieces(role).values())

    def flank(self, role: str) -> int:
        return sum(troops.flank for troops in self.troops(role).values())

    def leaders(self, role: str) -> list[str]:
        """Those who are still in the field, the commander first."""
        force = self.battle.force(role)
        rows = [(each.power, key, self.position.leader(key)) for each in force.contingents for key in each.leaders]
        fit = [
            (power != force.chief, Ratings.read(row.ratings).seniority, key)
            for power, key, row in rows
            if row.state == row.fit_state
        ]
        return [key for *_, key in sorted(fit, key=lambda each: each[:2])]

    def commander(self, role: str) -> str | None:
        return next(iter(self.leaders(role)), None)

    def ratings(self, role: str) -> Ratings:
        if leader := self.commander(role):
            return Ratings.read(self.position.leader(leader).ratings)
        power, figures = self.battle.force(role).chief, self.position.figures
        strategic, tactical = (figures[f"leaderless.{power}.{each}"].whole for each in ("strategic", "tactical"))
        return Ratings(strategic, tactical, maximum=self.battle.force(role).corps)

    def morale(self, role: str) -> tuple[Decimal, Why]:
        """The average of its factors, to one decimal."""
        values: Counter[Decimal] = Counter()
        for piece in self.pieces(role).values():
            shift = self.position.state.get(VALUES, value_key("morale_shift", piece.power))
            for unit, count in piece.factors.items():
                values[self._morale_of(piece, unit) + (shift.total if shift else 0)] += count
        total = sum((value * count for value, count in values.items()), Decimal(0))
        morale = Decimal(round_half_up(total * 10 / max(values.total(), 1))) / 10
        parts = listed(
            f"{counted(count, 'factor')} of {value:.1f}" for value, count in sorted(values.items(), reverse=True)
        )
        return morale, Why(f"Their morale is {morale:.1f}, from {parts}.", "Base game: forces")

    def _morale_of(self, piece: Piece, unit: str) -> Decimal:
        figures = self.position.figures
        # A variant's own unit fights as infantry, unless the variant gives it a morale.
        if unit not in ("infantry", "cavalry", "artillery") and f"morale.{unit}" in figures:
            dominant = unit == "feudal" and self.position.is_dominant(piece.power)
            return figures[f"morale.{unit}{'.dominant' * dominant}"].number
        return self.position.morale(piece.power, piece.minor, "cavalry" if unit == "cavalry" else "infantry")

    def army(self, role: str) -> Army:
        force, leaders = self.battle.force(role), self.leaders(role)
        return Army(
            role,
            (force.chief, *(power for power in force.powers if power != force.chief)),
            self.commander(role),
            tuple(leaders[1:]),
            force.corps,
            sum(troops.large_corps for troops in self.troops(role).values()),
            tuple(each.power for each in force.contingents if each.landed),
        )


class Fight(Field):
    """One battle, in a turn that can change it."""

    def __init__(self, turn: Turn, key: str) -> None:
        super().__init__(turn, key)
        self.turn = turn

    def update(self, **fields: Any) -> None:
        self.turn.set(BATTLES, self.key, self.battle.model_copy(update=fields))

    def update_force(self, role: str, **fields: Any) -> None:
        self.update(**{role: self.battle.force(role).model_copy(update=fields)})

    def say(self, role: str, why: Why) -> None:
        self.turn.note(why, powers=self.battle.force(role).powers)
