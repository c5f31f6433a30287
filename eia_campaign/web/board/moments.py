"""The moment that the board shows: the present, or one step of a month."""

from dataclasses import dataclass
from functools import cached_property

from django.http import QueryDict

from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import NotFound
from eia_campaign.ledger.reader import Reader
from eia_campaign.rules.empires.position import Position
from eia_campaign.web.board.history import Arrow, Step, arrows_of, last_arrows, position_after, steps_of
from eia_campaign.web.map.battles import Fight, being_fought, fought_in
from eia_campaign.web.shared.page import position_of, whole_number


class Present:
    is_past = False

    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.position = position_of(reader)
        self.month = self.position.month
        self.query = ""
        self.caption = f"{self.month.name}, as it stands"

    @property
    def arrows(self) -> list[Arrow]:
        return last_arrows(self.reader, self.position)

    @property
    def fights(self) -> list[Fight]:
        """Last month's battles are among them, since a month may close the moment that its last battle ends."""
        return [*fought_in(self.reader, self.month.index - 1, months=2), *being_fought(self.position)]

    @property
    def earlier(self) -> str | None:
        return f"month={self.month}&ended"

    @property
    def later(self) -> str | None:
        return None


@dataclass
class Past:
    reader: Reader
    month: Month
    steps: list[Step]
    index: int
    is_past = True

    @property
    def step(self) -> Step:
        return self.steps[self.index]

    @cached_property
    def position(self) -> Position:
        return position_after(self.reader, self.step.seq)

    @property
    def query(self) -> str:
        return self._query_for(self.index)

    @property
    def caption(self) -> str:
        if not self.index:
            return f"{self.month.name}, as the month opened"
        return f"{self.month.name}, step {self.index} of {len(self.steps) - 1}: {self.step.title}"

    @property
    def arrows(self) -> list[Arrow]:
        return arrows_of(self.reader, self.position, self.step.seq)

    @property
    def fights(self) -> list[Fight]:
        return [*fought_in(self.reader, self.month.index, until=self.step.seq), *being_fought(self.position)]

    @property
    def earlier(self) -> str | None:
        if self.index:
            return self._query_for(self.index - 1)
        return f"month={self.month - 1}&ended" if self.month.index - 1 in self.reader.periods() else None

    @property
    def later(self) -> str | None:
        """Answers the query for the next step. That of the present is empty."""
        if self.index + 1 < len(self.steps):
            return self._query_for(self.index + 1)
        return f"month={self.month + 1}" if self.month.index < self.reader.campaign.period else ""

    def _query_for(self, index: int) -> str:
        return f"month={self.month}&after={self.steps[index].seq}" if index else f"month={self.month}"


Moment = Present | Past


def moment_asked(reader: Reader, query: QueryDict) -> Moment:
    """Reads `month`, and with it `after` for one of its steps or `ended` for its last."""
    if not query.get("month"):
        return Present(reader)
    try:
        month = Month.parse(str(query["month"]))
    except ValueError as error:
        raise NotFound(str(error)) from None
    steps = steps_of(reader, month.index)
    if "ended" in query:
        return Past(reader, month, steps, len(steps) - 1)
    after = whole_number(query.get("after")) or 0
    reached = [index for index, step in enumerate(steps) if step.seq <= after]
    return Past(reader, month, steps, max(reached, default=0))
