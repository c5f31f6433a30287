"""A position arranged for templates. It is given only what has passed the view function."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from itertools import groupby

from eia_campaign.engine.audiences import Viewer
from eia_campaign.engine.month import Month
from eia_campaign.rules.base.calendar.mid_game_state import UNREPORTED
from eia_campaign.rules.base.calendar.months import Months, Phase
from eia_campaign.rules.base.diplomacy.status import UNCOUNTED, keeps_score, treasury_is_known
from eia_campaign.rules.base.economy.plan import POSTED
from eia_campaign.rules.base.forces.strength import starting_army
from eia_campaign.rules.base.turns.order import Order
from eia_campaign.rules.empires.due import told_once
from eia_campaign.rules.empires.hooks.victory import HoldsCouncil
from eia_campaign.rules.empires.in_force import CORPS, VALUES, Corps, Value
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.armies import sheet_of
from eia_campaign.rules.empires.records.envelopes import LISTS
from eia_campaign.rules.empires.rule import Due, Event
from eia_campaign.rules.empires.rulebook import PowerRow
from eia_campaign.rules.empires.tables import (
    FORCES,
    MANPOWER,
    MINORS,
    MONEY,
    VICTORY_POINTS,
    Leader,
    Minor,
    Strength,
)
from eia_campaign.rules.empires.track import SQUARES, ZONE_LENGTH, Square
from eia_campaign.rules.empires.units import spelled
from eia_campaign.web.shared.politics import Politics

ONLOOKER = Viewer()


@dataclass(frozen=True)
class Career:
    key: str
    leader: Leader
    leaves: Month | None
    arrives: Month | None
    promotable: bool


@dataclass(frozen=True)
class Holding:
    key: str
    name: str
    minor: Minor
    assumed: bool
    """Nothing has changed since the start, and who held it then is only our estimate."""
    army: str = ""
    """What it starts with, if it can raise one."""
    army_is_estimated: bool = False


@dataclass(frozen=True)
class Zone:
    key: str
    squares: list[tuple[int, int, list[PowerRow]]]
    """Each with its victory points, its drift and the markers on it."""


@dataclass(frozen=True)
class Summary:
    """A power's row in the table of standings."""

    power: PowerRow
    holder: str
    square: str
    vp: int
    money: Decimal | None
    money_unknown: bool
    incomplete: bool
    enemies: list[str]
    allies: list[str]


@dataclass(frozen=True)
class Standing:
    """One power."""

    position: Position
    power: PowerRow
    holder: str
    """Empty if nobody has the seat."""

    @property
    def summary(self) -> Summary:
        money = (self.money, self.money_unknown, self.incomplete)
        return Summary(self.power, self.holder, self.square.name, self.vp, *money, self.enemies, self.allies)

    @cached_property
    def square(self) -> Square:
        return self.position.square(self.power.key)

    @property
    def vp(self) -> int:
        return self.position.state[VICTORY_POINTS, self.power.key]

    @property
    def dominant(self) -> bool:
        return self.position.is_dominant(self.power.key)

    @cached_property
    def money(self) -> Decimal | None:
        """None if it is secret, or kept on paper."""
        return self.position.state.get(MONEY, self.power.key) if self.position.keeps_money else None

    @property
    def incomplete(self) -> bool:
        return self.money is not None and not treasury_is_known(self.position, self.power.key)

    @property
    def money_unknown(self) -> bool:
        return bool(self.position.state.get(UNCOUNTED, self.power.key))

    @property
    def forces_unknown(self) -> bool:
        return bool(self.position.state.get(UNREPORTED, self.power.key))

    @property
    def manpower(self) -> int | None:
        return self.position.state.get(MANPOWER, self.power.key)

    @property
    def forces(self) -> Strength | None:
        return self.position.state.get(FORCES, self.power.key)

    @property
    def shows_forces(self) -> bool:
        """Without a sheet, the totals serve only to work out the upkeep."""
        return bool(self.forces and (self.position.keeps_money or sheet_of(self.position.state, self.power.key)))

    @cached_property
    def enemies(self) -> list[str]:
        return [self.position.name(power) for power in self.position.enemies(self.power.key)]

    @cached_property
    def allies(self) -> list[str]:
        return [self.position.name(power) for power in self.position.allies(self.power.key)]

    @cached_property
    def careers(self) -> list[Career]:
        position = self.position
        return [
            Career(
                key,
                leader,
                None if ranks[0].special else ranks[0].elimination,
                ranks[0].arrival,
                leader.rank < len(ranks),
            )
            for key, ranks in position.rulebook.ranks.items()
            if self.power.key in ((leader := position.leader(key)).power, position.master_of(leader))
        ]

    @property
    def serving(self) -> list[Career]:
        """In play or able to come back."""
        return [career for career in self.careers if career.leader.state not in ("waiting", "eliminated")]

    @property
    def waiting(self) -> list[Career]:
        return [career for career in self.careers if career.leader.state == "waiting"]

    @property
    def gone(self) -> list[Career]:
        return [career for career in self.careers if career.leader.state == "eliminated"]

    @property
    def minors(self) -> list[Holding]:
        return holdings(self.position, self.power.key)

    @property
    def values(self) -> list[Value]:
        return [value for value in self.position.state.rows(VALUES).values() if value.power == self.power.key]

    @property
    def corps(self) -> tuple[Corps, ...]:
        return self.position.state.get(CORPS, self.power.key) or ()


def holdings(position: Position, controller: str | None) -> list[Holding]:
    minors = position.state.rows(MINORS).items()
    return [_holding(position, key, minor) for key, minor in minors if minor.controller == controller]


def _holding(position: Position, key: str, minor: Minor) -> Holding:
    row = position.rulebook.minor[key]
    assumed = bool(minor.controller) and row.provisional and row.controller == minor.controller
    army = starting_army(position, key)
    factors = {unit: army[unit] for unit in ("infantry", "cavalry", "ships") if army[unit]}
    if minor.status == "conquered" or not factors:
        return Holding(key, row.name, minor, assumed)
    estimated = not row.has_army and position.figures[f"army.{key}"].provisional
    return Holding(key, row.name, minor, assumed, spelled(factors), estimated)


def by_month(events: list[Event]) -> list[tuple[Month, list[Event]]]:
    """Without their acts, since a page only lists them."""
    listed = (replace(event, fire=None) for event in events)
    return [(month, list(group)) for month, group in groupby(listed, lambda event: event.month)]


class Board:
    def __init__(self, position: Position, holders: Mapping[str, str], viewer: Viewer = ONLOOKER) -> None:
        self.holders = holders
        self.viewer = viewer
        self.position = position
        self.clock = position.clock
        self.powers = position.rulebook.power
        self.standing = {key: Standing(position, row, holders.get(key, "")) for key, row in self.powers.items()}

    @property
    def standings(self) -> list[Standing]:
        return list(self.standing.values())

    @property
    def phases(self) -> list[Phase]:
        return self.position.rule(Months).phases_of(self.clock.month)

    @property
    def steps(self) -> list[str]:
        """Of the present phase."""
        if (order := self.position.find(Order)) and self.clock.phase in order.sequences:
            return order.told(self.position, self.clock.phase)
        return [
            step
            for phase in self.phases
            if phase.key == self.clock.phase
            for step in phase.steps
            if not self.position.has_abolished(step)
        ]

    @property
    def track(self) -> list[Zone]:
        """From the top down."""
        markers: dict[int, list[PowerRow]] = {}
        for standing in self.standings:
            markers.setdefault(standing.square.status, []).append(standing.power)
        zones = []
        for lowest in reversed(range(1, SQUARES, ZONE_LENGTH)):
            square = Square(lowest, self.position.figures)
            held = [markers.get(status, []) for status in range(lowest, lowest + ZONE_LENGTH)]
            squares = zip(square.figure("vp").row, square.figure("drift").row, held, strict=True)
            zones.append(Zone(square.zone, list(squares)))
        return zones

    @property
    def shows_money(self) -> bool:
        return any(standing.money is not None for standing in self.standings)

    @property
    def shows_vp(self) -> bool:
        return keeps_score(self.position)

    @cached_property
    def due(self) -> list[Due]:
        return self._answerable(told_once(self._all_due))

    @property
    def openly_due(self) -> list[Due]:
        return self._answerable([item for item in self._all_due if not item.secret])

    def _answerable(self, due: list[Due]) -> list[Due]:
        """Each with the answers that this viewer can give. What only a seat's player can do waits for no empty seat."""
        items = []
        for item in due:
            if item.kind == "figure":
                continue
            unseated = {each.power for each in item.answers if each.command.holder_only} - self.holders.keys()
            powers = tuple(power for power in item.powers if power not in unseated)
            answers = [
                each
                for each in item.answers
                if each.power in self.viewer.powers
                or (self.viewer.is_game_master and not (each.command.holder_only or each.own_seat))
            ]
            if powers or not unseated:
                items.append(replace(item, powers=powers, answers=answers))
        return items

    @cached_property
    def _all_due(self) -> list[Due]:
        return self.position.due()

    @property
    def figures_awaited(self) -> int:
        """There can be dozens, so a page shows them as one."""
        return sum(item.kind == "figure" for item in self._all_due)

    @property
    def has_posted_a_quarter(self) -> bool:
        return bool(self.position.state.rows(POSTED))

    def due_from(self, power: str) -> list[Due]:
        items = [replace(item, answers=[each for each in item.answers if each.power == power]) for item in self.due]
        return [item for item in items if item.answers or power in item.powers]

    @cached_property
    def politics(self) -> Politics:
        return Politics(self.position)

    @property
    def has_council(self) -> bool:
        return bool(self.position.rules.having(HoldsCouncil))

    @property
    def lacks_victory_lists(self) -> bool:
        return self.has_council and not self.position.state.rows(LISTS)

    @property
    def coming_up(self) -> list[tuple[Month, list[Event]]]:
        return by_month(self.position.coming_up())

    @property
    def common_values(self) -> list[Value]:
        return [value for value in self.position.state.rows(VALUES).values() if not value.power]

    @property
    def neutral_minors(self) -> list[Holding]:
        return holdings(self.position, None)

    @property
    def minor_corps(self) -> list[tuple[str, tuple[Corps, ...]]]:
        owners = self.position.state.rows(CORPS)
        return [(self.position.name(owner), corps) for owner, corps in owners.items() if owner not in self.powers]
