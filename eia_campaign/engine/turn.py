"""One command in progress: the rules write to it, and the ledger stores what it gathered."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Literal, TypeVar

from pydantic import JsonValue

from eia_campaign.engine.audiences import Viewer
from eia_campaign.engine.changes import PRIVATE, PUBLIC, Change
from eia_campaign.engine.dice.rolling import Dice, Roll
from eia_campaign.engine.entries import Veil
from eia_campaign.engine.facts import Fact
from eia_campaign.engine.files import FileDetails
from eia_campaign.engine.refusals import Forbidden, Refusal
from eia_campaign.engine.state import TABLES, State, Table
from eia_campaign.engine.vault import Vault, Withheld

T = TypeVar("T")


@dataclass(frozen=True)
class Why:
    """The reason for a change: the line that the log shows, and the rule behind it."""

    text: str = ""
    rule: str = ""
    provisional: bool = False
    fact: Fact | None = None

    def stored(self) -> dict[str, Any]:
        """This reason as the fields of a `Change`."""
        fact = self.fact.stored() if self.fact else None
        return {"text": self.text, "rule": self.rule, "provisional": self.provisional, "fact": fact}


SILENTLY = Why()


@dataclass(frozen=True)
class Moment:
    period: int
    """Months since the year 0, or a turn's number: the game decides."""
    phase: str
    code: str
    """The period as programs write it."""


@dataclass
class Draft:
    """An entry before it has a number."""

    title: str = ""
    moment: Moment = Moment(0, "", "")
    changes: list[Change] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)
    parent: int | None = None
    snapshot: bytes | None = None
    veil: Veil | None = None


@dataclass(frozen=True)
class Context:
    """What a command brings with it. The defaults are those of a trial, which can neither roll nor seal."""

    dice: Dice = field(default_factory=lambda: Dice({}, rolls_so_far=0, source=None))
    after_seq: int = 0
    override: str = ""
    sender: Viewer = field(default_factory=Viewer)
    vault: Vault | None = None
    files: Mapping[str, FileDetails] = field(default_factory=dict)
    """The files that the command names, by id."""


class Turn:
    def __init__(self, state: State, context: Context) -> None:
        self.state = state
        self.dice = context.dice
        self.after_seq = context.after_seq
        self.override = context.override
        self.sender = context.sender
        self.files = context.files
        self._vault = context.vault
        self._disclosed = False
        self.drafts: list[Draft] = []
        self.draft = Draft()
        self._opens_period = False
        self.failure: Refusal | None = None
        """Set by a command that is refused and stored all the same, because the attempt must have its price."""

    @property
    def seq(self) -> int:
        """The number that the entry in hand will get. No rewind reuses one, so it makes a lasting key."""
        return self.after_seq + len(self.drafts) + 1

    @property
    def is_preview(self) -> bool:
        """Whether nothing will be stored. That is true of a trial too."""
        return not self.dice.source

    def free_key(self, table: Table[Any], prefix: str = "") -> str:
        """Makes a lasting key from the entry's number. Its later rows in that table are told apart, as in 12-2."""
        first = f"{prefix}{self.seq}"
        keys = itertools.chain([first], (f"{first}-{number}" for number in itertools.count(2)))
        return next(key for key in keys if key not in self.state.table(table.name))

    @property
    def moment(self) -> Moment:
        raise NotImplementedError

    @property
    def vault(self) -> Vault:
        if not self._vault:
            raise RuntimeError("A trial has no vault.")
        return self._vault

    def disclose(self, purpose: str, commitments: Mapping[str, str]) -> dict[str, str]:
        """Opens sealed choices for everyone, and answers their receipts by power."""
        self._disclosed = True
        return self.vault.open(purpose, commitments)

    def name(self, key: str) -> str:
        raise NotImplementedError

    def settle(self) -> None:
        """Lets the rules draw whatever follows from the state as it now stands."""

    def undo(self, changes: Sequence[Change], period: int) -> None:
        """Compensates for the changes of one old entry of that period, leaving what has happened since."""
        raise NotImplementedError

    def set(self, table: Table[T], key: str, row: T, why: Why = SILENTLY) -> None:
        self.store(table.name, key, table.write(row), why)

    def remove(self, table: Table[Any], key: str, why: Why = SILENTLY) -> None:
        self.store(table.name, key, None, why)

    def store(self, table: str, key: str, stored: JsonValue, why: Why = SILENTLY) -> None:
        """Sets a row to a stored value, or removes it if that is None."""
        if stored != self.state.stored(table, key):
            self._change("remove" if stored is None else "set", TABLES[table], key, stored, why)

    def add(self, table: Table[int], key: str, amount: int, why: Why) -> None:
        total = (self.state.get(table, key) or 0) + amount
        self._change("set", table, key, total, why, Decimal(amount))

    def transfer(self, table: Table[Decimal], amount: Decimal, why: Why, *, payer: str = "", payee: str = "") -> None:
        """Moves money, which moves in no other way. An empty side is the bank. Each side gets a change of its own."""
        for key, other, moved in ((payer, payee, -amount), (payee, payer, amount)):
            if key:
                balance = (self.state.get(table, key) or 0) + moved
                self._change("transfer", table, key, table.write(balance), why, moved, other)

    def note(self, why: Why, *, topic: str = PUBLIC, powers: tuple[str, ...] = ()) -> None:
        self.draft.changes.append(Change(op="note", topic=topic, powers=powers, **why.stored()))

    def tell(self, powers: tuple[str, ...], why: Why) -> None:
        """Adds a line that only these powers see."""
        self.note(why, topic=PRIVATE, powers=powers)

    def keep_private(self, powers: tuple[str, ...], public_title: str = "") -> None:
        """Keeps the heading of the entry in hand to these powers. Others get `public_title`, or no entry at all."""
        self.draft.veil = Veil(powers, public_title)

    def mention(self, table: Table[Any], key: str, why: Why = SILENTLY, powers: tuple[str, ...] = ()) -> None:
        """Adds a public note about a row without changing it. In an indexed table, the entry is filed under its key."""
        self.draft.changes.append(Change(op="note", table=table.name, key=key, powers=powers, **why.stored()))

    def file(self, table: Table[T], key: str, row: T, why: Why = SILENTLY) -> None:
        """Keeps a document in the log, under a key of an indexed table, and not in the state."""
        topic = table.topic_of(row)
        powers = table.powers(key, row)
        stored = table.write(row)
        self.draft.changes.append(
            Change(op="note", topic=topic, powers=powers, table=table.name, key=key, after=stored, **why.stored())
        )

    def unveil(self) -> None:
        """Ends a preview that would give away a secret. A rule calls it before it shows one to everyone."""
        if self.is_preview and not self.sender.sees_all:
            raise Withheld

    def roll(self, purpose: str, count: int, label: str, odds: str = "", *, power: str = "") -> Roll:
        roll = self.dice.roll(purpose, count, label, self.moment.code, odds, power)
        self.draft.rolls.append(roll)
        return roll

    def forbid(self, message: str, rule: str) -> None:
        """Refuses, unless the game master overrides. Then the players are told what was set aside."""
        if not self.override:
            if self.dice.made or self._disclosed:
                raise RuntimeError(f"{rule} refuses after a roll or a disclosure, which would allow a second try.")
            raise Forbidden(message, rule=rule)
        self.note(Why(f"Overridden: {message}", rule))

    def open_period(self) -> None:
        """Marks the entry in hand as a period's first, so that the state after it is kept."""
        self._opens_period = True

    def cut(self, title: str) -> None:
        """Ends the entry in hand. A command that spans months writes several."""
        self.settle()
        self.draft.title = title
        self.draft.moment = self.moment
        if self._opens_period:
            self.draft.snapshot = self.state.packed()
        self.drafts.append(self.draft)
        self.draft = Draft()
        self._opens_period = False

    def break_off(self) -> None:
        """Ends a preview at the roll that it lacks, keeping what there is to show so far."""
        if self.draft.rolls or any(change.text for change in self.draft.changes):
            self.draft.title = "So far"
            self.draft.moment = self.moment
            self.drafts.append(self.draft)

    def _change(
        self,
        op: Literal["set", "remove", "transfer"],
        table: Table[Any],
        key: str,
        after: JsonValue,
        why: Why,
        amount: Decimal | None = None,
        counterpart: str = "",
    ) -> None:
        before = self.state.stored(table.name, key)
        row = table.read(before if after is None else after)
        topic = table.topic_of(row)
        powers = table.powers(key, row)
        if before is not None and after is not None and table.topic != PUBLIC:
            old = table.read(before)
            if topic != table.topic_of(old) or powers != table.powers(key, old):
                # The row changes hands, and its new audience may not see what it held before.
                self._change("remove", table, key, None, SILENTLY)
                before = None
        change = Change(
            op=op,
            topic=topic,
            powers=powers,
            table=table.name,
            key=key,
            before=before,
            after=after,
            amount=amount,
            counterpart=counterpart,
            **why.stored(),
        )
        self.state.apply(change)
        self.draft.changes.append(change)
