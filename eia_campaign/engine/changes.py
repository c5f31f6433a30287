"""A change: one thing that happened, with its reason. The ledger stores these, never commands."""

from typing import Literal

from pydantic import JsonValue

from eia_campaign.engine.facts import StoredFact
from eia_campaign.engine.values import Amount, Record

# A topic says what a change is about. Who may see it is worked out on reading.
PUBLIC = "public"
PRIVATE = "private"  # for the owning powers, and a game master who sees all
GAME_MASTER_ONLY = "referee"  # the stored name cannot change


class Change(Record):
    op: Literal["set", "remove", "transfer", "note"]
    topic: str = PUBLIC
    powers: tuple[str, ...] = ()
    """Those whom it concerns. If the topic is a secret, they own it."""
    table: str = ""
    key: str = ""
    before: JsonValue = None
    after: JsonValue = None
    amount: Amount | None = None
    """What a running total moved by."""
    counterpart: str = ""
    """The other side of a transfer, which has a change of its own. Empty means the bank."""
    text: str = ""
    """Empty for bookkeeping that the log need not mention."""
    rule: str = ""
    provisional: bool = False
    """True if a figure behind it is only an estimate."""
    fact: StoredFact | None = None
    """What the text says, as data whose `kind` names its fields. A note may hold a fact and no text."""
