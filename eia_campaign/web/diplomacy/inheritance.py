"""What stays with the account that left a seat, and so does not pass to whoever takes it."""

from collections.abc import Iterator

from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.envelopes import ENVELOPES


def not_inherited(position: Position, power: str) -> Iterator[str]:
    if position.state.get(ENVELOPES, power):
        yield (
            "An envelope that an earlier player sealed. It counts until you seal a new one, "
            "and you can read it only if he gives you its receipt."
        )
    yield "His private letters. You get the table's thread, and what was written to the seat while it was empty."
    yield "His sealed answers. One in a round that is still open counts until you change it, but you cannot read it."
    yield "His standing orders and his deputy, which lapsed as he left."
    yield "His drafts of turns, and any orders that he left for a turn to come."
    yield "His channels for notices."
