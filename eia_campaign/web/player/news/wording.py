"""How a fact or a changed row is told to the power that it touches. No sentence of the log is read here."""

from decimal import Decimal

from eia_campaign.engine.changes import Change
from eia_campaign.engine.facts import Fact, read_fact
from eia_campaign.engine.words import dollars, listed
from eia_campaign.rules.base.deals.facts import DealNews, PromiseNews, PromiseSettled
from eia_campaign.rules.base.economy.plan import PROVINCES
from eia_campaign.rules.empires import facts
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.tables import (
    ALLIANCES,
    CLOCK,
    DOMINANT,
    LEADERS,
    MINORS,
    MONEY,
    STATUS,
    WARS,
    pair,
)
from eia_campaign.rules.empires.track import Square
from eia_campaign.web.gazette.wording import SURRENDERS
from eia_campaign.web.player.news.bargains import Bargains
from eia_campaign.web.player.news.items import Point, Weight

AMONG_OTHERS = (facts.WarDeclared, facts.PeaceMade, facts.AllianceMade, facts.AllianceBroken)
OUT_OF_PLAY = ("wounded", "removed", "eliminated")


def holders_in(change: Change) -> tuple[str | None, str | None]:
    """Answers who held a minor or a province before a change, and who holds it after. Other rows have no holder."""
    rows = (change.before, change.after)
    if change.table == MINORS.name:
        before, after = (MINORS.read(row).controller if row else None for row in rows)
        return before, after
    if change.table == PROVINCES.name and any(rows):
        home = PROVINCES.read(change.before or change.after).home
        before, after = (PROVINCES.read(row).holder if row else home for row in rows)
        return before, after
    return None, None


class Wording:
    """Words the changes of one entry for one power."""

    def __init__(self, position: Position, power: str, changes: tuple[Change, ...]) -> None:
        self.position = position
        self.name = position.name
        self.power = power
        self.changes = changes
        self.bargains = Bargains(position, power)
        self.facts = [fact for change in changes if (fact := read_fact(change.fact))]

    def points(self) -> list[Point]:
        """Lists what the entry means. Where a fact and a row have one subject, the fact says more."""
        of_facts = [point for fact in self.facts if (point := self._of_fact(fact))]
        told = {point.subject for point in of_facts if point.subject}
        return [*of_facts, *(point for point in self.of_rows() if point.subject not in told)]

    def of_rows(self) -> list[Point]:
        rows = (change for change in self.changes if change.op != "note")
        return [point for change in rows if (point := self._of_row(change))]

    def moved(self, table: str) -> int:
        """Adds up what one of the power's running totals moved by, in whole points."""
        return int(sum(change.amount or 0 for change in self._own(table)))

    def _own(self, table: str) -> list[Change]:
        return [change for change in self.changes if change.table == table and change.key == self.power]

    def _of_fact(self, fact: Fact) -> Point | None:
        match fact:
            case facts.LeaderArrives() if fact.power == self.power:
                return Point(Weight.NOTABLE, f"{fact.name} entered your service")
            case DealNews() if self.power in fact.powers:
                return self.bargains.of_deal(fact)
            case PromiseNews() if self.power in fact.powers:
                return self.bargains.of_promise(fact, self._received())
            case facts.News() if self.power in fact.powers:
                return self._of_news(fact)
            case facts.WarDeclared(on_a_minor=True):
                return None
            case facts.News() if isinstance(fact, AMONG_OTHERS):
                return Point(Weight.ELSEWHERE, fact.told(self.position))
        return None

    def _of_news(self, news: facts.News) -> Point | None:
        name = self.name
        is_own = news.powers[0] == self.power
        match news:
            case facts.WarDeclared():
                return self._war(news)
            case facts.PeaceMade():
                return self._peace(news)
            case facts.CallAnswered(joins=True) if not is_own:
                return Point(Weight.TREATY, f"{name(news.power)} answered your call to war")
            case facts.CallAnswered() if not (is_own or self._ends_alliance(news.power)):
                return Point(Weight.LOSS, f"{name(news.power)} refused your call to war")
            case facts.SuitRefused() if is_own:
                return Point(Weight.TREATY, f"{listed(map(name, news.enemies))} refused you peace")
            case facts.TermPicked() if not is_own:
                return Point(Weight.GAIN, f"{name(news.power)} picked a peace term: {news.name}")
            case facts.MoneyGiven() if self._settles_a_subsidy(news.power):
                return None  # the subsidy's news has the sum
            case facts.MoneyGiven() if not is_own:
                amount = self._received()
                return Point(Weight.GAIN, f"{name(news.power)} gave you {dollars(amount) if amount > 0 else 'money'}")
            case facts.CallAnswered() | facts.AllianceMade() | facts.AllianceBroken():
                return None  # the rows of wars and alliances tell these, in old entries too
            case facts.MinorConquered() | facts.MinorControlled():
                return None  # as the rows of minors do these
        return Point(Weight.NOTABLE, news.told(self.position))

    def _war(self, war: facts.WarDeclared) -> Point:
        subject = f"{WARS.name}/{pair(war.power, war.on)}"
        other = self.name(war.on if war.power == self.power else war.power)
        cause = f" over {self.name(war.over)}" if war.over else ""
        if war.mutual:
            return Point(Weight.WAR, f"You and {other} declared war on each other", subject)
        if war.power == self.power:
            return Point(Weight.WAR, f"You declared war on {other}{cause}", subject)
        return Point(Weight.WAR, f"{other} declared war on you{cause}", subject)

    def _peace(self, peace: facts.PeaceMade) -> Point:
        others = peace.enemies if peace.power == self.power else (peace.power,)
        subject = f"{WARS.name}/{pair(self.power, others[0])}"
        names = listed(map(self.name, others))
        if peace.peace not in SURRENDERS:
            return Point(Weight.WAR, f"You made peace with {names}: {peace.name}", subject)
        if peace.power == self.power:
            return Point(Weight.WAR, f"You surrendered {SURRENDERS[peace.peace]} to {names}", subject)
        return Point(Weight.WAR, f"{names} surrendered {SURRENDERS[peace.peace]} to you", subject)

    def _received(self) -> Decimal:
        return Decimal(sum(change.amount or 0 for change in self._own(MONEY.name)))

    def _settles_a_subsidy(self, giver: str) -> bool:
        settled = (fact for fact in self.facts if isinstance(fact, PromiseSettled))
        return any(fact.payment and fact.outcome == "kept" and fact.powers == (giver, self.power) for fact in settled)

    def _ends_alliance(self, ally: str) -> bool:
        key = pair(self.power, ally)
        return any((each.table, each.key, each.op) == (ALLIANCES.name, key, "remove") for each in self.changes)

    def _of_row(self, change: Change) -> Point | None:
        if change.table == CLOCK.name and change.after and CLOCK.read(change.after).finished:
            return Point(Weight.THE_END, "The campaign is over", CLOCK.name)
        if self.power in holders_in(change):
            return self._land(change)
        if self.power not in change.powers:
            return None
        if change.table in (WARS.name, ALLIANCES.name):
            return self._relation(change)
        if change.table == LEADERS.name:
            return self._leader(change)
        if change.table == STATUS.name:
            return self._zone(change)
        if change.table == DOMINANT.name:
            text = "You became a dominant power" if change.after else "You ceased to be a dominant power"
            return Point(Weight.TREATY, text, DOMINANT.name)
        return None

    def _relation(self, change: Change) -> Point | None:
        if change.before and change.after:
            return None
        other = next(power for power in change.powers if power != self.power)
        name = self.name(other)
        subject = f"{change.table}/{change.key}"
        if change.table == WARS.name:
            text = f"You are now at war with {name}" if change.after else f"Your war with {name} ended"
            return Point(Weight.WAR, text, subject)
        if change.after:
            return Point(Weight.TREATY, f"You and {name} became allies", subject)
        return Point(Weight.ALLY_LOST, f"You lost your alliance with {name}{self._why_lost(other)}", subject)

    def _why_lost(self, ally: str) -> str:
        for fact in self.facts:
            match fact:
                case facts.CallAnswered(joins=False) if fact.powers == (ally, self.power):
                    return ", which refused your call"
                case facts.CallAnswered(joins=False) if fact.powers == (self.power, ally):
                    return " by refusing its call"
                case facts.AllianceBroken() if fact.powers == (ally, self.power):
                    return ", which broke it"
                case facts.AllianceBroken() if fact.powers == (self.power, ally):
                    return " by breaking it"
        return ""

    def _land(self, change: Change) -> Point | None:
        before, after = holders_in(change)
        if before == after:
            return None
        is_minor = change.table == MINORS.name
        land = self.name(change.key) if is_minor else PROVINCES.read(change.before or change.after).name
        subject = f"{change.table}/{change.key}"
        if after == self.power:
            source = f" from {self.name(before)}" if before else ""
            return Point(Weight.GAIN, f"You gained {land}{source}", subject)
        taker = f" to {self.name(after)}" if after else ""
        return Point(Weight.LOSS, f"You lost {land}{taker}", subject)

    def _leader(self, change: Change) -> Point | None:
        if not (change.before and change.after):
            return None
        before = LEADERS.read(change.before)
        after = LEADERS.read(change.after)
        subject = f"{LEADERS.name}/{change.key}"
        if after.state != before.state and after.state in OUT_OF_PLAY:
            return Point(Weight.LOSS, f"Your leader {after.name} is {after.condition}", subject)
        if before.state in OUT_OF_PLAY and after.state == after.fit_state:
            return Point(Weight.NOTABLE, f"Your leader {after.name} is back", subject)
        return None

    def _zone(self, change: Change) -> Point | None:
        """Tells of a move into another zone of the track, once for all the entry's moves."""
        moves = self._own(STATUS.name)
        if change is not moves[-1] or moves[0].before is None:
            return None
        before = Square(STATUS.read(moves[0].before), self.position.figures)
        after = Square(STATUS.read(change.after), self.position.figures)
        if before.zone == after.zone:
            return None
        moved = "rose" if after.status > before.status else "fell"
        return Point(Weight.NOTABLE, f"Your status {moved} into the {after.zone.title()} zone", STATUS.name)
