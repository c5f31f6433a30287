"""What a game master may write as a rule of his own. It is data from a fixed vocabulary, and is never run as code."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, StringConstraints, model_validator

from eia_campaign.engine.month import Month
from eia_campaign.engine.values import Money, Name, Record, Sentence
from eia_campaign.engine.words import listed, plain

MOST_RULES = 100
MOST_DICE = 10
MOST_RESULTS = 40
MOST_MODIFIERS = 30

Moment: TypeAlias = Literal[
    "month_opens", "month_closes", "quarter_ends", "levy",
    "land_battle", "naval_battle", "siege", "declaration", "control", "called",
]  # fmt: skip
Whom: TypeAlias = Literal["each", "nobody", "involved", "victor", "loser", "declarer", "target"]
ModifierKind: TypeAlias = Literal[
    "constant", "power", "status", "at_war", "allied", "dominant", "winter", "controls", "sphere", "typed"
]

MOMENTS: dict[Moment, str] = {
    "month_opens": "As the month opens",
    "month_closes": "As the month closes",
    "quarter_ends": "At a quarter's end",
    "levy": "At the December levy",
    "land_battle": "At a land battle's end",
    "naval_battle": "At a naval battle's end",
    "siege": "At the end of a siege or an assault",
    "declaration": "At a declaration of war",
    "control": "At the roll for control of a minor",
    "called": "When the game master calls for it",
}
WHOM: dict[Whom, str] = {
    "each": "each power",
    "nobody": "no power in particular",
    "involved": "each power that takes part",
    "victor": "the victor",
    "loser": "the loser",
    "declarer": "the power that declares war",
    "target": "the power on which war is declared",
}
CONTEST: tuple[Whom, ...] = ("involved", "victor", "loser")
# Whom a rule can be for at each moment, besides "each" and "nobody".
PARTS: dict[Moment, tuple[Whom, ...]] = {
    "land_battle": CONTEST,
    "naval_battle": CONTEST,
    "siege": CONTEST,
    "control": CONTEST,
    "declaration": ("involved", "declarer", "target"),
}

Key = Annotated[str, StringConstraints(pattern=r"^[-\w]{1,50}$")]
Small = Annotated[int, Field(strict=True, ge=-999, le=999)]


def span(low: int, high: int) -> str:
    return plain(low) if low == high else f"{plain(low)} to {plain(high)}"


def _ways_to_roll(dice: int) -> Counter[int]:
    """Counts the ways in which so many dice can make each total."""
    ways = Counter({0: 1})
    for _ in range(dice):
        with_one_more: Counter[int] = Counter()
        for total, count in ways.items():
            for face in range(1, 7):
                with_one_more[total + face] += count
        ways = with_one_more
    return ways


class Modifier(Record):
    kind: ModifierKind
    amount: Small = 0
    power: Key | None = None
    minors: Annotated[tuple[Key, ...], Field(max_length=100)] = ()
    label: Name | None = None

    @model_validator(mode="after")
    def has_what_its_kind_needs(self) -> Self:
        if self.kind in ("status", "typed") and self.amount:
            raise ValueError("This kind of modifier brings its own number. Leave the amount empty.")
        if self.kind not in ("status", "typed") and not self.amount:
            raise ValueError("Give the modifier an amount, such as 1 or -2.")
        if self.kind in ("power", "sphere") and not self.power:
            raise ValueError("Say which power the modifier is for.")
        if self.power and self.kind not in ("power", "sphere", "at_war", "allied"):
            raise ValueError("This kind of modifier names no power. Leave the power empty.")
        if self.kind in ("controls", "sphere") and not self.minors:
            raise ValueError("Choose the minors that the modifier is about.")
        if self.minors and self.kind not in ("controls", "sphere"):
            raise ValueError("This kind of modifier names no minors. Choose none.")
        return self


class Consequence(Record):
    """One row of a table, or all that an event does."""

    low: Small | None = None
    high: Small | None = None
    """The highest total that gives this row, or None if only `low` does."""
    text: Sentence
    status: Small = 0
    money: Money | None = None
    vp: Small = 0
    remind: Annotated[bool, Field(strict=True)] = False

    @property
    def totals(self) -> tuple[int, int]:
        """The lowest and the highest total that give this row."""
        low = self.low or 0
        high = low if self.high is None else self.high
        return low, high

    @model_validator(mode="after")
    def runs_upward(self) -> Self:
        if self.high is not None and self.low is None:
            raise ValueError("Give the lowest total of this result as well as the highest.")
        low, high = self.totals
        if high < low:
            raise ValueError(f"The totals {span(low, high)} run backwards. Put the lower first.")
        return self


class Definition(Record):
    """With dice it is a roll table, and without them an event. With nothing to do it is a slot that waits."""

    moment: Moment = "called"
    whom: Whom = "each"
    powers: Annotated[tuple[Key, ...], Field(max_length=12)] = ()
    """The only powers for which the rule is made. Empty means all."""
    months: Annotated[tuple[Annotated[int, Field(strict=True, ge=1, le=12)], ...], Field(max_length=12)] = ()
    first: Month | None = None
    last: Month | None = None
    every: Annotated[int, Field(strict=True, ge=1, le=240)] | None = None
    dice: Annotated[int, Field(strict=True, ge=0, le=MOST_DICE)] = 0
    modifiers: Annotated[tuple[Modifier, ...], Field(max_length=MOST_MODIFIERS)] = ()
    results: Annotated[tuple[Consequence, ...], Field(max_length=MOST_RESULTS)] = ()
    note: Sentence | None = None

    @model_validator(mode="after")
    def has_a_time_and_a_subject(self) -> Self:
        allowed: tuple[Whom, ...] = (*PARTS.get(self.moment, ()), "each", "nobody")
        if self.whom not in allowed:
            choices = listed((WHOM[whom] for whom in allowed), "or")
            raise ValueError(f"{MOMENTS[self.moment]}, a rule can be for {choices}, but not for {WHOM[self.whom]}.")
        if self.first and self.last and self.last < self.first:
            raise ValueError(f"It would end in {self.last.name}, before it begins in {self.first.name}.")
        if self.every and not self.first:
            raise ValueError("Give the first month, from which to count the repeats.")
        if self.whom == "nobody" and (self.powers or any(row.status or row.money or row.vp for row in self.results)):
            raise ValueError("A rule for no power in particular can name none, and can give no points or money.")
        return self

    @model_validator(mode="after")
    def has_one_result_for_each_total(self) -> Self:
        if not self.dice:
            if len(self.results) > 1 or any(row.low is not None for row in self.results):
                raise ValueError("Without dice there is one result, and it has no totals. Say how many dice to roll.")
            return self
        if missing := [row for row in self.results if row.low is None]:
            raise ValueError(f"Say which totals give “{missing[0].text}”.")
        for lower, upper in pairwise(self.table):
            _, end = lower.totals
            start, stop = upper.totals
            if start <= end:
                shared = span(start, min(end, stop))
                raise ValueError(f"A total of {shared} gives both “{lower.text}” and “{upper.text}”. Give it to one.")
            if start > end + 1:
                raise ValueError(f"No result is given for a total of {span(end + 1, start - 1)}.")
        return self

    @model_validator(mode="after")
    def has_a_roll_to_modify(self) -> Self:
        kinds = [modifier.kind for modifier in self.modifiers]
        if kinds and not self.dice and self.moment != "control":
            raise ValueError("Modifiers need a roll. Say how many dice, or attach the rule to the roll for control.")
        if kinds and not self.dice and self.whom not in ("each", "involved"):
            raise ValueError("Modifiers to the roll for control are for each power that takes part.")
        if kinds.count("typed") > (1 if self.dice else 0):
            raise ValueError("A rule can ask for one typed number, and only if it rolls dice of its own.")
        if "sphere" in kinds and self.moment not in ("control", "declaration"):
            raise ValueError("A sphere counts only at the roll for control of a minor, or at a declaration of war.")
        if self.whom == "nobody" and set(kinds) - {"constant", "winter", "typed"}:
            raise ValueError("Those modifiers depend on a power, so the rule must be made for one.")
        return self

    @property
    def table(self) -> list[Consequence]:
        """The results, from the lowest total to the highest."""
        return sorted(self.results, key=lambda row: row.totals)

    @property
    def modifies_control(self) -> bool:
        return self.moment == "control" and not self.dice and bool(self.modifiers)

    @property
    def empty(self) -> bool:
        return not (self.results or self.modifies_control)

    @property
    def typed(self) -> Modifier | None:
        return next((modifier for modifier in self.modifiers if modifier.kind == "typed"), None)

    def holds_in(self, month: Month) -> bool:
        if (self.first and month < self.first) or (self.last and self.last < month):
            return False
        if self.every and self.first and (month - self.first) % self.every:
            return False
        return not self.months or month.number in self.months

    def place_of(self, total: int) -> int:
        """Answers the index of the row of `table` that a total gives. A total off either end gives the end row."""
        return sum(row.totals[1] < total for row in self.table[:-1])

    def odds(self, modifier: int = 0) -> list[Fraction]:
        """Lists the chance of each row of `table`."""
        rows: Counter[int] = Counter()
        for total, count in _ways_to_roll(self.dice).items():
            rows[self.place_of(total + modifier)] += count
        return [Fraction(rows[place], 6**self.dice) for place in range(len(self.results))]
