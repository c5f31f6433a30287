"""Every roll of a campaign beside the secret that it was made under, and checked. All of it is public."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Literal, TypeAlias

from pydantic import BaseModel, Field

from eia_campaign.engine.dice.fairness import faces_from, hash_of
from eia_campaign.engine.dice.luck import Luck, luck_of
from eia_campaign.engine.dice.rolling import Roll
from eia_campaign.ledger.reader import Reader

Verdict: TypeAlias = Literal["confirmed", "wrong", "waiting", "unchecked", "early", "table"]


class CheckedRoll(Roll):
    entry: int
    struck: bool
    verdict: Verdict = Field(
        description="`waiting`: its secret is live. `unchecked`: its secret is lost, or stayed with the campaign of "
        "which this is a copy. `early`: it was made before checking began."
    )


class Batch(BaseModel):
    """One secret and the rolls made in its time."""

    hash: str | None = Field(None, description="Null for the time before checking began.")
    secret: str | None = Field(None, description="Null until it is shown.")
    published_in: int = Field(0, description="The entry that holds the hash.")
    retired_in: int | None = Field(None, description="The entry that ended its use, and that holds the secret.")
    rolls: list[CheckedRoll] = []

    @property
    def is_false(self) -> bool:
        return self.secret is not None and hash_of(self.secret) != self.hash

    def judge(self, roll: Roll) -> Verdict:
        if roll.by == "table":
            return "table"
        if self.hash is None:
            return "early"
        if self.secret is None:
            return "unchecked" if self.retired_in else "waiting"
        follows = roll.faces == faces_from(self.secret, roll.number, len(roll.faces))
        return "confirmed" if follows and not self.is_false else "wrong"


class PowerLuck(Luck):
    power: str = Field(description="Empty for rolls that were no one power's.")
    by: Literal["server", "table"]


class DiceRecord(BaseModel):
    campaign: str
    rolls_made: int
    batches: list[Batch] = Field(description="Oldest first.")
    luck: list[PowerLuck] = []

    @property
    def rolls(self) -> list[CheckedRoll]:
        return [roll for batch in self.batches for roll in batch.rolls]

    @property
    def verdicts(self) -> Counter[Verdict]:
        return Counter(roll.verdict for roll in self.rolls)

    def faults(self) -> Iterator[str]:
        for batch in self.batches:
            if batch.is_false:
                yield f"the dice secret shown in entry {batch.retired_in} does not match its hash"
            else:
                wrong = (roll.number for roll in batch.rolls if roll.verdict == "wrong")
                yield from (f"roll {number} does not follow from its secret" for number in wrong)
        if [roll.number for roll in self.rolls] != list(range(1, self.rolls_made + 1)):
            yield "a roll is missing or out of order"


def dice_record(reader: Reader) -> DiceRecord:
    campaign = reader.campaign
    batches = [Batch(), *_batches(reader)]
    published = [batch.published_in for batch in batches]
    for seq, struck, roll in reader.rolls():
        # An entry's own rolls come before the hash that it publishes.
        batch = batches[bisect_left(published, seq) - 1]
        batch.rolls.append(CheckedRoll(**vars(roll), entry=seq, struck=struck, verdict=batch.judge(roll)))
    kept = [batch for batch in batches if batch.hash or batch.rolls]
    record = DiceRecord(campaign=campaign.name, rolls_made=campaign.rolls_made, batches=kept)
    record.luck = list(_luck(record.rolls, [*reader.game.power_names, ""]))
    return record


def _batches(reader: Reader) -> Iterator[Batch]:
    """Lists the campaign's secrets as they stood at the head that was read, without their rolls."""
    head = reader.campaign.seq
    rows = reader.campaign.dice_secrets.filter(published_in__lte=head).order_by("published_in")
    for hash, secret, published, retired in rows.values_list("hash", "secret", "published_in", "retired_in"):
        if retired and retired <= head:
            yield Batch(hash=hash, secret=secret or None, published_in=published, retired_in=retired)
        else:
            yield Batch(hash=hash, published_in=published)


def _luck(rolls: list[CheckedRoll], powers: list[str]) -> Iterator[PowerLuck]:
    """Works out each power's luck. Struck rolls count too, or a rewind would hide bad luck."""
    faces: dict[tuple[str, str], list[int]] = defaultdict(list)
    for roll in rolls:
        faces[roll.by, roll.power] += roll.faces
    for by in ("server", "table"):
        for power in powers:
            if thrown := faces.get((by, power)):
                yield PowerLuck(**vars(luck_of(thrown)), power=power, by=by)
