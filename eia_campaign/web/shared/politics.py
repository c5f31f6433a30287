"""Diplomacy arranged for templates: the picture of relations, camps, treaties and sealed rounds."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations

from eia_campaign.engine.month import Month
from eia_campaign.engine.receipts import choice_in
from eia_campaign.rules.base.diplomacy.access import ACCESS
from eia_campaign.rules.base.diplomacy.treaties import TRUCE, binding
from eia_campaign.rules.base.diplomacy.victory import BIDS, WINNERS, QuarterlyVictory
from eia_campaign.rules.base.minors.war import MINOR_WARS
from eia_campaign.rules.base.turns.sealed_rounds import ROUNDS, Round, asker
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.politics import CAMPS, TREATIES, Camps, Treaty
from eia_campaign.rules.empires.rulebook import PowerRow
from eia_campaign.rules.empires.tables import ALLIANCES, VICTORY_POINTS, WARS, pair

CENTRE, RADIUS = 150, 122


@dataclass(frozen=True)
class Node:
    power: PowerRow
    x: int
    y: int


@dataclass(frozen=True)
class Tie:
    kind: str
    first: Node
    second: Node
    since: Month | None = None
    until: Month | None = None

    @property
    def told(self) -> str:
        state = {"war": "at war", "alliance": "allied", "truce": "under an enforced peace"}[self.kind]
        when = f"until {self.until.name} opens" if self.until else f"since {self.since.name}" if self.since else ""
        return f"{self.first.power.name} and {self.second.power.name} are {state} {when}."


@dataclass(frozen=True)
class Target:
    power: PowerRow
    vp: int
    bid: int | None
    target: int | None


class Politics:
    def __init__(self, position: Position) -> None:
        self.position = position
        powers = list(position.rulebook.power.values())
        angles = [2 * math.pi * index / len(powers) for index in range(len(powers))]
        self.nodes = [
            Node(power, round(CENTRE + RADIUS * math.sin(angle)), round(CENTRE - RADIUS * math.cos(angle)))
            for power, angle in zip(powers, angles, strict=True)
        ]

    @property
    def ties(self) -> list[Tie]:
        ties, state = [], self.position.state
        for first, second in combinations(self.nodes, 2):
            one, other = first.power.key, second.power.key
            if war := state.get(WARS, pair(one, other)):
                ties.append(Tie("war", first, second, war.since))
            if alliance := state.get(ALLIANCES, pair(one, other)):
                ties.append(Tie("alliance", first, second, alliance.since, alliance.until))
            both_ways = [binding(self.position, TRUCE, *way) for way in ((one, other), (other, one))]
            if ends := [treaty.until for treaty in both_ways if treaty and treaty.until]:
                ties.append(
                    Tie("truce", first, second, until=min(ends))
                )  # a longer term of one side shows once this is past
        return sorted(ties, key=lambda tie: ("war", "alliance", "truce").index(tie.kind))

    @property
    def treaties(self) -> list[Treaty]:
        return [*self.position.state.rows(TREATIES).values(), *self.position.state.rows(ACCESS).values()]

    def treaties_of(self, power: str) -> list[Treaty]:
        return [treaty for treaty in self.treaties if power in (treaty.power, treaty.other)]

    @property
    def camps(self) -> list[Camps]:
        """Without those who have since made their peace."""

        def fighting(camps: Camps, side: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(
                each for each in side if any(self.position.at_war(each, rival) for rival in camps.rivals_of(each))
            )

        return [
            each.model_copy(update={side: fighting(each, getattr(each, side)) for side in ("aggressors", "defenders")})
            for each in sorted(self.position.state.rows(CAMPS).values(), key=lambda camps: camps.month)
        ]

    @property
    def minor_wars(self) -> list[tuple[str, list[str]]]:
        wars = self.position.state.rows(MINOR_WARS)
        return [(self.position.name(key), list(map(self.position.name, war.attackers))) for key, war in wars.items()]

    @property
    def targets(self) -> list[Target]:
        position, victory = self.position, self.position.find(QuarterlyVictory)
        return [
            Target(
                row, position.state[VICTORY_POINTS, key], position.state.get(BIDS, key), victory.target(position, key)
            )
            for key, row in position.rulebook.power.items()
            if victory
        ]

    @property
    def winners(self) -> list[str]:
        return [self.position.name(power) for power in self.position.state.rows(WINNERS)]


@dataclass(frozen=True)
class OwnAnswer:
    key: str
    round: Round
    type_name: str
    told: str | None
    """None if someone else sealed it for this seat."""


def own_answers(position: Position, power: str, receipt_for: Callable[[str], str | None]) -> list[OwnAnswer]:
    answers = []
    for key, round in position.state.rows(ROUNDS).items():
        if power in round.commitments:
            command, receipt = asker(position, round).answer, receipt_for(round.commitments[power])
            told = command.parse(choice_in(receipt)).told(position) if receipt else None
            answers.append(OwnAnswer(key, round, command.type_name(), told))
    return answers
