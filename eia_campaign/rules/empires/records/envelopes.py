"""Secret victory conditions: the lists that players choose from, and the envelopes that they seal."""

from typing import Annotated

from pydantic import StringConstraints

from eia_campaign.engine.commands import Request
from eia_campaign.engine.receipts import choice_in
from eia_campaign.engine.state import Table, by_key
from eia_campaign.engine.values import Name, Record, Sentence
from eia_campaign.rules.empires.position import Position

TIERS = ("primary", "secondary", "tertiary")
COMMON = "common"  # the key of the lists for every power that has none of its own


class Condition(Request):
    id: Annotated[Name, StringConstraints(max_length=60)]
    text: Sentence


class Lists(Record):
    primary: list[Condition]
    secondary: list[Condition]
    tertiary: list[Condition]

    def of(self, tier: str) -> list[Condition]:
        return list(getattr(self, tier))


class Envelope(Record):
    commitment: str
    receipt: str | None = None
    """The sealed choice, once the envelope has been opened."""


# What was promised and what was shown cannot be taken back, so no rewind touches these.
LISTS: Table[Lists] = Table("victory_lists", Lists, kind="victory", lasting=True)
ENVELOPES: Table[Envelope] = Table("envelopes", Envelope, powers=by_key, kind="victory", lasting=True)


def contents(receipt: str) -> dict[str, Condition]:
    choice = choice_in(receipt)
    return {tier: Condition.model_validate(choice[tier]) for tier in TIERS}


def opened_conditions(position: Position, power: str) -> dict[str, Condition]:
    """Answers the conditions in a power's envelope, by list. There are none to read until it is opened."""
    envelope = position.state.get(ENVELOPES, power)
    return contents(envelope.receipt) if envelope and envelope.receipt else {}


def lists_for(position: Position, power: str) -> Lists | None:
    return position.state.get(LISTS, power) or position.state.get(LISTS, COMMON)
