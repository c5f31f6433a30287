"""A moment as the board's page shows it: with its caption, its battles, and the steps before and after."""

from collections.abc import Mapping
from typing import TypeAlias

from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import Malformed, NotFound
from eia_campaign.ledger.reader import Reader
from eia_campaign.web.board.history import steps_of
from eia_campaign.web.board.moment import moment_of, step_asked
from eia_campaign.web.map.battles import Fight, being_fought, fought_in


class Present:
    """`query`, `earlier` and `later` each ask for a moment. The present's query is empty."""

    query = ""
    later: str | None = None

    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.moment = moment_of(reader, None)
        self.month = self.moment.position.month
        self.caption = f"{self.month.name}, as it stands"
        self.earlier: str | None = f"month={self.month}&ended"

    @property
    def fights(self) -> list[Fight]:
        """Last month's battles are among them, since a month may close the moment that its last battle ends."""
        return [*fought_in(self.reader, self.month.index - 1, months=2), *being_fought(self.moment.position)]


class Past:
    def __init__(self, reader: Reader, seq: int) -> None:
        self.reader = reader
        self.moment = moment_of(reader, seq)
        self.month = self.moment.position.month
        self.steps = steps_of(reader, self.month.index)
        self.index = sum(step.seq <= seq for step in self.steps[1:])
        self.query = self._query_for(self.index)

    @property
    def caption(self) -> str:
        if not self.index:
            return f"{self.month.name}, as the month opened"
        return f"{self.month.name}, step {self.index} of {len(self.steps) - 1}: {self.steps[self.index].title}"

    @property
    def fights(self) -> list[Fight]:
        ended = fought_in(self.reader, self.month.index, until=self.moment.seq)
        return [*ended, *being_fought(self.moment.position)]

    @property
    def earlier(self) -> str | None:
        if self.index:
            return self._query_for(self.index - 1)
        return f"month={Month(self.month.index - 1)}&ended" if self.month.index - 1 in self.reader.periods() else None

    @property
    def later(self) -> str | None:
        if self.index + 1 < len(self.steps):
            return self._query_for(self.index + 1)
        return f"month={self.month + 1}" if self.month.index < self.reader.campaign.period else ""

    def _query_for(self, index: int) -> str:
        return f"after={self.steps[index].seq}" if index else f"month={self.month}"


Shown: TypeAlias = Present | Past


def shown_for(reader: Reader, query: Mapping[str, object]) -> Shown:
    """Reads `month` or `after`. With `ended`, a month stands for its last step and not for its opening."""
    try:
        seq = step_asked(reader, query)
    except Malformed as refusal:
        raise NotFound(refusal.message) from None
    if "month" in query and "ended" in query:
        seq = steps_of(reader, Month.parse(str(query["month"])).index)[-1].seq
    return Present(reader) if seq is None else Past(reader, seq)
