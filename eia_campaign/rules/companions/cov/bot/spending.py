"""The Government Phase: France spends its resources down a list of priorities."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.buttons import Button
from eia_campaign.engine.commands import Choice, Pick
from eia_campaign.engine.words import counted, plain
from eia_campaign.rules.companions.aid import aid
from eia_campaign.rules.companions.cov.bot.armies import ARMIES, WAR_OF_1812
from eia_campaign.rules.companions.cov.bot.charts import chart, refer
from eia_campaign.rules.companions.cov.bot.steps import Count, Prompt, Step, latest, restock, stock
from eia_campaign.rules.companions.cov.record import ALLIES, RESOURCES, gain, held
from eia_campaign.rules.companions.cov.replacements import Replacements
from eia_campaign.rules.companions.panels import Panel
from eia_campaign.rules.companions.turn import Position, Turn
from eia_campaign.rules.companions.turns import TableCommand


def _lower_priorities(position: Position) -> Iterator[Choice]:
    return (Choice(str(number), line) for number, line in enumerate(chart(position, "spending"), 1))


@dataclass
class Budget:
    """What France has left and what it has bought, as it goes down the list."""

    left: int
    force_pool: int
    recruits: int = 0
    doubled: bool = False
    militia: int = 0
    markers: int = 0
    minors: int = 0
    lines: list[str] = field(default_factory=list)

    def pay(self, wanted: int) -> int:
        """Spends as many of the wanted resources as are left, and answers how many that was."""
        paid = min(wanted, self.left)
        self.left -= paid
        return paid


class Spend(TableCommand):
    """Say what France holds and has won. Bring the victory points up to date first, since its lead counts."""

    label = "Spend French resources"
    kind = "money"

    type: Literal["cov.bot.spend"] = "cov.bot.spend"
    resources: Count = Field(title="French resources")
    mandatory: Count = Field(0, title="Mandatory issues to fund")
    recruitment: bool = Field(False, title="France won French Recruitment")
    force_pool: Count = Field(title="Units in the French Force Pool")
    war_of_1812: bool = Field(False, title="The War of 1812 is being fought")
    battles: Count = Field(title="Battles to come this turn", description="Count none that an armistice prevents.")
    minor_countries: Count = Field(
        0, title="Minor country issues won", description="Only those that give a unit and a VP. Leave out Poland."
    )
    lower: Annotated[list[str], Pick("priority", _lower_priorities)] = Field(
        [], title="Lower priorities that France could fund"
    )

    def run(self, turn: Turn) -> str:
        rule = turn.rule(Spending)
        rule.once(turn)
        lead = turn.points("france") - max(turn.points(power) for power in ALLIES)
        lower = [choice.label for choice in _lower_priorities(turn) if choice.key in self.lower]
        budget = rule.budget(self, lead, lower)
        by_front = budget.minors if turn.find(Replacements) else 0
        if by_front:
            budget.lines.append("2c. Under 15.8, add those units to the armies on their own fronts, not to Paris.")
        if budget.left:
            rest = "Nothing more on your list applies." if chart(turn, "spending") else refer(turn, "spending")
            budget.lines.append(f"2d to 2f. {counted(budget.left, 'resource')} left for lower priorities. {rest}")
        title = f"France spends {self.resources - budget.left} of {counted(self.resources, 'resource')}"
        rule.decide(turn, title, budget.lines or ["France has no resources to spend."])
        self._carry_out(turn, rule, budget, by_front)
        return title

    def _carry_out(self, turn: Turn, rule: "Spending", budget: Budget, by_front: int) -> None:
        """Writes the budget to the record. `by_front` units go to their own fronts, and not to Paris."""
        turn.set(RESOURCES, "france", self.resources)
        gain(turn, "france", budget.left - self.resources, rule.why("the bot's priorities"))
        if budget.doubled:
            turn.score("france", rule.doubling_vp, rule.why("double recruitment"))
        turn.score("france", budget.minors, rule.why("minor countries"))
        box = turn.state[ARMIES, WAR_OF_1812]
        turn.set(ARMIES, WAR_OF_1812, box.but(units=box.units + budget.militia))
        reserve = stock(turn).reserve + budget.recruits + budget.minors - by_front
        restock(
            turn, force_pool=budget.force_pool, war_of_1812=self.war_of_1812, markers=budget.markers, reserve=reserve
        )


@aid("cov.bot.spending")
class Spending(Step):
    heading = "Bot: resources"
    commands = (Spend,)

    usual_resources: int
    recruits: int
    doubling_lead: int
    doubling_vp: int
    large_pool_above: int
    militia: int
    most_markers: int

    def at_hand(self, position: Position) -> int:
        """Answers France's resources: those entered this turn, or else its usual income and what it saved."""
        holds = held(position, "france")
        saved = stock(position).saved
        return holds if holds > saved else saved + self.usual_resources

    def budget(self, told: Spend, lead: int, lower: Sequence[str] = ()) -> Budget:
        """Goes down the article's priorities. `lead` is France's lead in victory points over the best Ally."""
        budget = Budget(told.resources, told.force_pool)
        if paid := budget.pay(told.mandatory):
            budget.lines.append(f"1. France funds {counted(paid, 'mandatory issue')} of {told.mandatory}.")
        if told.recruitment and budget.pay(1):
            self._recruit(budget, lead, told.war_of_1812)
        if budget.force_pool > self.large_pool_above:
            self._minors(budget, told.minor_countries, f", ahead of support as the Force Pool has {budget.force_pool}")
            self._support(budget, told.battles)
        else:
            self._support(budget, told.battles)
            self._minors(budget, told.minor_countries)
            if budget.minors < told.minor_countries and not budget.left:
                pool = f"the Force Pool now has {budget.force_pool}, which is not above {self.large_pool_above}"
                budget.lines.append(f"2c. Nothing is left for more minor countries. Support came first, as {pool}.")
        for line in lower:
            if budget.pay(1):
                budget.lines.append(f"2d to 2f. From your list, France funds: {line}")
        return budget

    def _recruit(self, budget: Budget, lead: int, war_of_1812: bool) -> None:
        budget.doubled = lead >= self.doubling_lead and budget.force_pool > self.large_pool_above
        wanted = 2 * self.recruits if budget.doubled else self.recruits
        budget.recruits = min(wanted, budget.force_pool)
        facts = f"its lead is {plain(lead)} VP and its Force Pool has {budget.force_pool}"
        if budget.doubled:
            cause = f"It doubles, for {plain(self.doubling_vp)} VP, since {facts}."
        else:
            cause = f"Doubling needs a lead of {self.doubling_lead} and a pool above {self.large_pool_above}; {facts}."
        budget.force_pool -= budget.recruits
        budget.lines.append(f"2a. France recruits {counted(budget.recruits, 'unit')}. {cause}")
        if war_of_1812:
            budget.militia = self.militia
            budget.lines.append(f"2a. The War of 1812 box also gets {counted(self.militia, 'US militia unit')}.")

    def _support(self, budget: Budget, battles: int) -> None:
        budget.markers = budget.pay(min(battles, self.most_markers))
        if budget.markers:
            bought = counted(budget.markers, "support marker")
            budget.lines.append(f"2b. France buys {bought}, with {counted(battles, 'battle')} to come.")

    def _minors(self, budget: Budget, issues: int, order: str = "") -> None:
        budget.minors = budget.pay(min(issues, budget.force_pool))
        budget.force_pool -= budget.minors
        if budget.minors:
            funded = counted(budget.minors, "minor country issue")
            budget.lines.append(f"2c. France funds {funded}, for a unit and a VP each{order}.")

    def prompt(self, position: Position) -> Prompt | None:
        text = "play the Diplomacy Phase, and then let France spend its resources."
        return None if self.decision(position) else Prompt(text, Button(Spend))

    def panels(self, position: Position) -> Iterator[Panel]:
        if latest(position) is not self:
            buttons = [] if self.decision(position) else [Button(Spend)]
            yield self.panel(position, buttons)
