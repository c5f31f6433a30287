"""A position arranged for templates. It is given only what has passed the view function."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from eia_campaign.engine.audiences import Viewer
from eia_campaign.engine.month import Month
from eia_campaign.rules.base.calendar.months import Months, Phase
from eia_campaign.rules.base.combat.state import BATTLES, Battle
from eia_campaign.rules.base.diplomacy.status import keeps_score
from eia_campaign.rules.base.economy.plan import POSTED
from eia_campaign.rules.base.turns.order import Order
from eia_campaign.rules.base.turns.progress import progress_of
from eia_campaign.rules.base.turns.running import Turns
from eia_campaign.rules.base.turns.telling import whose_turn
from eia_campaign.rules.empires.due import told_once
from eia_campaign.rules.empires.hooks.victory import HoldsCouncil
from eia_campaign.rules.empires.in_force import CORPS, VALUES, Corps, Value
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.envelopes import LISTS
from eia_campaign.rules.empires.records.queries import QUERIES, Query
from eia_campaign.rules.empires.rule import Answer, Due, Event
from eia_campaign.rules.empires.rulebook import PowerRow
from eia_campaign.rules.empires.track import SQUARES, ZONE_LENGTH, Square
from eia_campaign.web.shared.politics import Politics
from eia_campaign.web.shared.standings import Holding, Standing, holdings

ONLOOKER = Viewer()
# The kinds of due item that a move brings on.
OF_FIGHTING = ("interception", "sea-battle", "battle", "tactics", "retreat", "loss")


@dataclass(frozen=True)
class Zone:
    """One zone of the status track."""

    key: str
    squares: list[tuple[int, int, list[PowerRow]]]
    """Each square's victory points, its drift and the markers on it."""


def by_month(events: list[Event]) -> list[tuple[Month, list[Event]]]:
    """Groups events by month. It drops their `fire` functions, so that they are plain data for a page to list."""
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
        """Lists the steps of the present phase."""
        order = self.position.find(Order)
        if order and self.clock.phase in order.sequences:
            return order.told(self.position, self.clock.phase)
        present = [phase for phase in self.phases if phase.key == self.clock.phase]
        steps = [step for phase in present for step in phase.steps]
        return [step for step in steps if not self.position.has_abolished(step)]

    @cached_property
    def whose_turn(self) -> str:
        """Says who is up and who is next. It is empty if nobody has a turn."""
        progress = progress_of(self.position)
        if not progress or self.position.stoppage:
            return ""
        return "Play waits for the game master to go on." if self.halted_step else whose_turn(self.position, progress)

    @cached_property
    def halted_step(self) -> dict[str, object] | None:
        """Finds the step that the site would have taken by itself, had a correction not halted it."""
        progress = progress_of(self.position)
        if not progress or progress.up:
            return None
        return self.position.rule(Turns).automatic_step(self.position)

    @property
    def track(self) -> list[Zone]:
        """Lists the zones of the status track, highest first."""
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
        """Keeps of each due item the answers that this viewer can give.

        What only a seat's player can do waits for no empty seat.
        """
        items = []
        for item in due:
            if item.kind == "figure":
                continue
            unseated = {each.power for each in item.answers if each.command.holder_only} - self.holders.keys()
            powers = tuple(power for power in item.powers if power not in unseated)
            answers = [each for each in item.answers if self._can_give(each)]
            if powers or not unseated:
                items.append(replace(item, powers=powers, answers=answers))
        return items

    def _can_give(self, answer: Answer) -> bool:
        if answer.power in self.viewer.powers:
            return True
        return self.viewer.is_game_master and not (answer.command.holder_only or answer.own_seat)

    @cached_property
    def _all_due(self) -> list[Due]:
        return self.position.due()

    @property
    def figures_awaited(self) -> int:
        """Counts the figures still to be entered. There can be dozens, so a page shows them as one item."""
        return sum(item.kind == "figure" for item in self._all_due)

    @property
    def has_posted_a_quarter(self) -> bool:
        return bool(self.position.state.rows(POSTED))

    def due_from(self, power: str) -> list[Due]:
        items = [replace(item, answers=[each for each in item.answers if each.power == power]) for item in self.due]
        items = [item for item in items if item.kind != "query"]  # it can be withdrawn, but awaits no player
        own = [item for item in items if item.answers or power in item.powers]
        return sorted(own, key=lambda item: item.kind != "turn")

    def due_in_a_turn(self, power: str, *kinds: str) -> list[Due]:
        """Lists what a power's fighting asks of it, and its due items of these kinds."""
        return [item for item in self.due_from(power) if item.kind in (*OF_FIGHTING, *kinds)]

    @property
    def battles(self) -> Mapping[str, Battle]:
        return self.position.state.rows(BATTLES)

    @property
    def queries(self) -> dict[str, Query]:
        """The open queries, by the ids of their due items."""
        return {query.due_id: query for query in self.position.state.rows(QUERIES).values()}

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
