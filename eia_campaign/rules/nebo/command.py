"""Command capacity (NEBO §9): subordinates and one free cavalry corps raise it, and going over it costs more."""

import math
from typing import Annotated

from eia_campaign.engine.turn import Why
from eia_campaign.engine.words import counted
from eia_campaign.rules.base.leaders.command_capacity import CommandCapacity
from eia_campaign.rules.empires.notation.ratings import Ratings
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rule import rule
from eia_campaign.rules.empires.settings import Setting


@rule("nebo.command", title="Larger commands", replaces=("base.command",))
class Subordinates(CommandCapacity):
    """Subordinates and a free cavalry corps raise a leader's capacity."""

    most_subordinates: Annotated[dict[str, int], Setting("Subordinates that count", key="seniority", least=0)]
    corps_each: Annotated[int, Setting("Corps that each subordinate adds", least=0)]
    free_cavalry: Annotated[int, Setting("Free cavalry corps", least=0)]
    corps_a_point: Annotated[int, Setting("Corps over the limit for each point lost", least=1)]

    def tactical(
        self, position: Position, ratings: Ratings, corps: int, cavalry_corps: int, subordinates: int
    ) -> tuple[int, list[Why]]:
        helping = min(subordinates, self.most_subordinates[ratings.seniority])
        capacity = ratings.maximum + self.corps_each * helping
        free = min(cavalry_corps, self.free_cavalry)
        over = max(corps - free - capacity, 0)
        rating = max(ratings.tactical - math.ceil(over / self.corps_a_point), 0)

        lines = []
        if subordinates:
            present = counted(subordinates, "subordinate")
            lines.append(self._item(4, f"Under seniority {ratings.seniority}, {helping} of {present} can help."))
        text = f"With a maximum of {ratings.maximum} and {self.corps_each} for each of them, he commands {capacity}."
        lines.append(self._item(3, text))
        if free:
            spared = "one of cavalry does" if free == 1 else f"{free} of cavalry do"
            lines.append(self._item(2, f"Of his {corps} corps, {spared} not count."))
        lines.append(self._item(1, f"He is {over} over, so his rating is {rating}."))
        return rating, lines

    def _item(self, number: int, text: str) -> Why:
        """Makes a reason that cites one numbered item of the section."""
        return Why(text, f"{self.source}.{number}")
