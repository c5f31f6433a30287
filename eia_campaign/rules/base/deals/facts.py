"""What happens to offers and promises. Only the parties see these facts."""

from typing import Literal, TypeAlias

from eia_campaign.engine.words import listed
from eia_campaign.rules.empires.facts import Names, News

Ending: TypeAlias = Literal["struck", "countered", "declined", "withdrawn", "lapsed", "war", "failed"]
Outcome: TypeAlias = Literal["kept", "broken", "missed", "war"]


class DealNews(News):
    deal: str
    parties: tuple[str, ...]
    power: str = ""
    """The party that acted, if one did."""

    @property
    def powers(self) -> tuple[str, ...]:
        return self.parties

    def others(self, names: Names) -> str:
        return listed(names.name(each) for each in self.parties if each != self.power)


class DealOffered(DealNews):
    kind = "deal-offered"

    replaces: str | None = None

    def told(self, names: Names) -> str:
        if self.replaces:
            return f"{names.name(self.power)} makes {self.others(names)} a new offer"
        return f"{names.name(self.power)} offers {self.others(names)} a deal"


class DealAccepted(DealNews):
    """A party accepts, and the deal still waits for another party or for its phase."""

    kind = "deal-accepted"

    def told(self, names: Names) -> str:
        return f"{names.name(self.power)} accepts a deal with {self.others(names)}"


class DealEnded(DealNews):
    """An offer is no longer open."""

    kind = "deal-ended"

    how: Ending

    def told(self, names: Names) -> str:
        parties = listed(map(names.name, self.parties))
        power = names.name(self.power) if self.power else ""
        return {
            "struck": f"{parties} strike a deal",
            "countered": f"The earlier offer between {parties} is replaced",
            "declined": f"{power} declines a deal with {self.others(names)}",
            "withdrawn": f"{power} withdraws from a deal with {self.others(names)}",
            "lapsed": f"An offer between {parties} lapses",
            "war": f"War ends an offer between {parties}",
            "failed": f"The deal between {parties} could not be carried out",
        }[self.how]


class PromiseNews(News):
    deal: str
    power: str
    to: str
    payment: bool = False

    @property
    def powers(self) -> tuple[str, ...]:
        return self.power, self.to

    @property
    def what(self) -> str:
        return "subsidy" if self.payment else "promise"


class PromiseDue(PromiseNews):
    kind = "promise-due"

    def told(self, names: Names) -> str:
        return f"{names.name(self.power)}'s {self.what} to {names.name(self.to)} falls due"


class PromiseSettled(PromiseNews):
    """A promise, or one payment of a subsidy, is no longer owed."""

    kind = "promise-settled"

    outcome: Outcome

    def told(self, names: Names) -> str:
        power = names.name(self.power)
        to = names.name(self.to)
        if self.outcome == "war":
            return f"War ends {power}'s {self.what} to {to}"
        if self.outcome == "missed":
            return f"{power}'s {self.what} to {to} has gone {'unpaid' if self.payment else 'unanswered'}"
        if self.payment:
            return f"{power} {'pays' if self.outcome == 'kept' else 'does not pay'} its subsidy to {to}"
        return f"{power} has {self.outcome} a promise to {to}"
