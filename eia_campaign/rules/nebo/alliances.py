"""Alliances (NEBO §5.5, §5.6): a breach costs more after a marriage, and delays war. §5.1 to §5.4 are figures."""

from typing import Annotated

from eia_campaign.engine.turn import Why
from eia_campaign.rules.base.diplomacy.treaties import MARRIAGE, WAR_BAN, bind, binding
from eia_campaign.rules.empires.rule import Rule, rule
from eia_campaign.rules.empires.settings import Setting
from eia_campaign.rules.empires.turn import Turn


@rule("nebo.alliances", title="Dearer breaches")
class Breaches(Rule):
    """A breach costs more after a marriage, and delays war."""

    marriage: Annotated[int, Setting("Further points for a breach after a marriage")]
    ban_months: Annotated[int, Setting("Months without war after a breach", least=0)]

    def after_breaking(self, turn: Turn, power: str, ally: str) -> None:
        if binding(turn, MARRIAGE, power, ally):
            turn.shift_status(power, self.marriage, Why("a royal marriage is in force", f"{self.source}.5"))
        why = Why(f"{turn.name(power)} may not declare war on its old ally {turn.name(ally)}", f"{self.source}.6")
        bind(turn, WAR_BAN, power, ally, why, until=turn.month.after_complete(self.ban_months), outlasts_war=True)

    def before_declaring(self, turn: Turn, power: str, on: str) -> None:
        if ban := binding(turn, WAR_BAN, power, on):
            turn.forbid(ban.written, ban.rule)
        if turn.allied(power, on):
            text = f"{turn.name(power)} must first break with {turn.name(on)}, and then wait {self.ban_months} months."
            turn.forbid(text, f"{self.source}.6")
