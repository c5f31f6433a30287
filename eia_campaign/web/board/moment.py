"""The board at the moment that an address asks for: now, as a month opened, or after a step."""

from collections.abc import Mapping
from dataclasses import dataclass

from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import Malformed
from eia_campaign.ledger.reader import Reader
from eia_campaign.rules.empires.position import Position
from eia_campaign.web.board.history import Arrow, arrows_of, last_arrows, opening_seq, period_of_step, rebuilt
from eia_campaign.web.shared.page import position_of, whole_number


@dataclass(frozen=True)
class Moment:
    position: Position
    seq: int
    """The last entry that it takes in."""
    arrows: list[Arrow]


def step_asked(reader: Reader, query: Mapping[str, object]) -> int | None:
    """Reads `month` or `after` as one of this viewer's steps. It answers None for the present."""
    if "month" in query and "after" in query:
        raise Malformed("Ask for a month or for a step, and not both.", field="after")
    if "month" in query:
        try:
            month = Month.parse(str(query["month"]))
        except ValueError as error:
            raise Malformed(str(error), field="month") from None
        return opening_seq(reader, month.index)
    if "after" not in query:
        return None
    seq = whole_number(query["after"])
    if seq is None:
        raise Malformed("A step is the number of an entry, such as 12.", field="after")
    period_of_step(reader, seq)
    return seq


def moment_of(reader: Reader, seq: int | None) -> Moment:
    """Answers the board after an entry with that entry's arrows, or else the present with the last turns'."""
    if seq is None:
        position = position_of(reader)
        return Moment(position, reader.campaign.seq, last_arrows(reader, position))
    position = rebuilt(reader, seq)
    return Moment(position, seq, arrows_of(reader, position, seq))
