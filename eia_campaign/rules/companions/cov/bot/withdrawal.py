"""Whether a French army under attack withdraws, in the article's five steps."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.buttons import Button
from eia_campaign.engine.calculators import Calculator, Worked
from eia_campaign.engine.commands import Request
from eia_campaign.engine.refusals import Impossible, Malformed
from eia_campaign.engine.words import listed, plain
from eia_campaign.rules.companions.aid import aid
from eia_campaign.rules.companions.cov.bot.armies import ARMIES, Armies, Army, LinkedArmy, Space, battles
from eia_campaign.rules.companions.cov.bot.steps import Count, Prompt, Step
from eia_campaign.rules.companions.panels import Panel
from eia_campaign.rules.companions.turn import Position, Turn
from eia_campaign.rules.companions.turns import TableCommand

NEVER_FROM_PARIS = "France never withdraws from Paris, so it fights."
Total = Annotated[int, Field(ge=-1000, le=1000)]


class Attack(Request):
    allied_drm: Total = Field(title="Allied modifier", description="Everything but military cards.")
    french_drm: Total = Field(title="French modifier", description="Everything but military cards.")
    napoleon_drm: Count = Field(0, title="Napoleon's modifier, if he is in the battle")
    berthier_drm: Count = Field(0, title="Berthier's modifier, if he is in the battle")
    key_space: bool = Field(False, title="A mountain space, or one whose loss costs France a card")


class DecideWithdrawal(TableCommand):
    """The bot goes by the army as you have entered it. Skip this where the boxed rules allow no withdrawal."""

    label = "Stand or withdraw"
    kind = "battles"
    rolls = {"withdrawal": 1}

    type: Literal["cov.bot.withdrawal"] = "cov.bot.withdrawal"
    army: LinkedArmy

    def run(self, turn: Turn) -> str:
        rule = turn.rule(Withdrawal)
        army = turn.state[ARMIES, self.army]
        if army.battle != "attacked":
            raise Impossible(f"{army.name} is not under attack.", field="army")
        if army.stands or army.draws:
            turn.forbid(f"{army.name} has already chosen to fight.", rule.source)
        withdraws, lines = self._decide(turn, rule, army)
        if withdraws:
            turn.set(ARMIES, army.key, army.but(battle="withdrawn"))
            title = f"{army.name} withdraws"
        else:
            turn.set(ARMIES, army.key, army.but(stands=True))
            title = f"{army.name} stands and fights"
        return rule.decide(turn, title, [f"{title}.", *lines])

    def _decide(self, turn: Turn, rule: "Withdrawal", army: Army) -> tuple[bool, list[str]]:
        if army.space == "paris":
            return False, [NEVER_FROM_PARIS]
        attack = Attack.model_construct(
            allied_drm=army.allied_drm,
            french_drm=turn.rule(Armies).french_drm(army),
            napoleon_drm=army.napoleon_drm,
            berthier_drm=army.berthier_drm,
            key_space=army.hard_to_leave or army.space in rule.hard_to_leave,
        )
        die = turn.roll("withdrawal", 1, "Withdrawal", power="france").total
        return rule.work(attack, die)


@aid("cov.bot.withdrawal")
class Withdrawal(Step):
    heading = "Bot: battles"
    commands = (DecideWithdrawal,)

    key_space: int
    hard_to_leave: tuple[Space, ...]

    def work(self, attack: Attack, die: int) -> tuple[bool, list[str]]:
        """Follows the five steps. Answers whether France withdraws, and a line for each step."""
        difference = attack.allied_drm - attack.french_drm
        lines = [f"1. Allied {plain(attack.allied_drm)} less French {plain(attack.french_drm)} is {plain(difference)}."]
        leaders = {"Napoleon": attack.napoleon_drm, "Berthier": attack.berthier_drm}
        present = [name for name, drm in leaders.items() if drm]
        for step, cause, amount in (
            (2, listed(present) or "Napoleon or Berthier", sum(leaders.values())),
            (3, "the space", self.key_space if attack.key_space else 0),
            (4, "the die", die),
        ):
            difference -= amount
            told = f"Less {amount} for {cause} is {plain(difference)}" if amount else f"Nothing comes off for {cause}"
            lines.append(f"{step}. {told}.")
        verdict = "above 0, so France withdraws" if difference > 0 else "not above 0, so France fights"
        return difference > 0, [*lines, f"5. That is {verdict}."]

    def _buttons(self, position: Position) -> list[Button]:
        return [
            Button(DecideWithdrawal, {"army": army.key}, text=f"{army.name}: stand or withdraw")
            for army in battles(position)
            if army.battle == "attacked" and not (army.stands or army.draws)
        ]

    def prompt(self, position: Position) -> Prompt | None:
        buttons = self._buttons(position)
        return Prompt("ask whether France withdraws.", buttons[0]) if buttons else None

    def panels(self, position: Position) -> Iterator[Panel]:
        yield self.panel(position, self._buttons(position))


class WithdrawalCalculator(Attack, Calculator):
    """Whether the French bot withdraws an army that the Allies attack."""

    slug = "cov-withdrawal"
    label = "The French bot's withdrawal"
    companion = "cov"

    paris: bool = Field(False, title="The battle is in Paris")
    die: Annotated[int, Field(ge=1, le=6)] | None = Field(None, description="Not needed in Paris.")

    def work(self, position: Position) -> Worked:
        rule = position.rule(Withdrawal)
        if self.paris:
            return Worked({"withdraw": False}, [rule.why(NEVER_FROM_PARIS)])
        if self.die is None:
            raise Malformed("Outside Paris, France rolls a die.", field="die")
        withdraws, lines = rule.work(self, self.die)
        return Worked({"withdraw": withdraws}, [rule.why(line) for line in lines])
