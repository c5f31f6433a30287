"""The state that several rules share. A rule declares what it alone needs in its own module."""

from decimal import Decimal
from typing import Literal, TypeAlias

from eia_campaign.engine.month import Month
from eia_campaign.engine.state import Table, by_key
from eia_campaign.engine.values import Amount, Record
from eia_campaign.rules.empires.rulebook import MinorStatus

LeaderState: TypeAlias = Literal["waiting", "in_play", "wounded", "removed", "transferred", "eliminated"]
Cause: TypeAlias = Literal["peace", "disgrace", "banishment", "killed", "vacancy", "illness"]

CLOSED = "closed"  # the phase of a month whose closing has been dealt with


class Clock(Record):
    month: Month
    phase: str
    finished: bool = False


class Leader(Record):
    name: str
    power: str
    ratings: str
    state: LeaderState
    rank: int = 1
    cause: Cause | None = None
    back: Month | None = None
    """The month in which his wound is healed. It goes on healing while he is removed."""
    serves: str | None = None
    """The minor to which he has been transferred."""
    promotion_earned: bool | None = None

    @property
    def leads_cavalry(self) -> bool:
        return self.ratings.endswith("*")

    @property
    def fit_state(self) -> LeaderState:
        """The state that he has when nothing keeps him out of play."""
        return "transferred" if self.serves else "in_play"

    @property
    def condition(self) -> str:
        """His state in a player's words, such as “in disgrace”."""
        if self.state == "wounded" and self.back:
            out = {"vacancy": "office vacant", "illness": "ill"}.get(self.cause or "", "wounded")
            return f"{out} until {self.back.name}"
        if self.state == "removed":
            how = {"peace": "removed by a peace", "disgrace": "in disgrace", "banishment": "banished"}
            return how.get(self.cause or "", "removed")
        if self.state == "eliminated" and self.cause == "killed":
            return "dead"
        return {"waiting": "yet to arrive", "in_play": "in play"}.get(self.state, self.state)


class Minor(Record):
    status: MinorStatus
    controller: str | None = None
    hulks: int = 0
    kingdom: str | None = None


class War(Record):
    since: Month


class Alliance(Record):
    since: Month
    until: Month | None = None
    """Only a forced alliance has this. It cannot be broken, and ends as this month opens."""
    rule: str | None = None


class Strength(Record):
    """A power's forces in total, as last reported."""

    units: dict[str, int]
    as_of: Month


def pair(first: str, second: str) -> str:
    """Makes the key of a war or an alliance, which is the same in either order."""
    return "/".join(sorted((first, second)))


def _controller(key: str, row: Minor) -> tuple[str, ...]:
    return (row.controller,) if row.controller else ()


CLOCK: Table[Clock] = Table("clock", Clock)
STATUS: Table[int] = Table("status", int, powers=by_key, kind="status")
VICTORY_POINTS: Table[int] = Table("vp", int, powers=by_key, kind="status")
DOMINANT: Table[bool] = Table("dominant", bool, powers=by_key, kind="status")
MONEY: Table[Decimal] = Table("money", Amount, topic="money", powers=by_key, kind="money")
MANPOWER: Table[int] = Table("manpower", int, topic="money", powers=by_key, kind="money")
FORCES: Table[Strength] = Table("forces", Strength, topic="forces", powers=by_key, kind="forces", indexed=True)
LEADERS: Table[Leader] = Table("leaders", Leader, powers=lambda key, row: (row.power,), kind="leaders", indexed=True)
MINORS: Table[Minor] = Table("minors", Minor, powers=_controller, kind="minors")
WARS: Table[War] = Table("wars", War, powers=by_key, kind="diplomacy")
ALLIANCES: Table[Alliance] = Table("alliances", Alliance, powers=by_key, kind="diplomacy")
