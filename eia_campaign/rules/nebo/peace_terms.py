"""Peace terms (NEBO §12): the endless Continental System and the forced alliance. The marriage is a figure."""

from eia_campaign.engine.state import Table
from eia_campaign.rules.base.diplomacy.treaties import end
from eia_campaign.rules.base.peace.terms import Demand, Effect, Embargo, effect
from eia_campaign.rules.empires.facts import TreatyMade
from eia_campaign.rules.empires.records.politics import TREATIES
from eia_campaign.rules.empires.rule import Rule, rule
from eia_campaign.rules.empires.tables import ALLIANCES, Alliance, pair
from eia_campaign.rules.empires.turn import Turn

SYSTEM = "continental-system"

# The treaties of the System that France has surrendered under. Each ends once Napoleon is gone too.
SHAKEN: Table[bool] = Table("shaken", bool)


@rule("nebo.continental-system", title="The Continental System")
class ContinentalSystem(Rule):
    """A peace term can impose an endless embargo."""

    power: str
    leader: str

    def after_surrender(self, turn: Turn, loser: str) -> None:
        if loser != self.power:
            return
        for key, treaty in turn.state.rows(TREATIES).items():
            if treaty.kind == SYSTEM:
                turn.set(SHAKEN, key, True)

    def settle(self, turn: Turn) -> None:
        for key in turn.state.rows(SHAKEN):
            napoleon = turn.leader(self.leader)
            gone = napoleon.cause == "peace" or napoleon.state == "eliminated"
            if gone and turn.state.get(TREATIES, key) is not None:
                end(turn, key)
            if not turn.state.get(TREATIES, key):
                turn.remove(SHAKEN, key)


@effect("nebo.continental-system")
class EndlessEmbargo(Embargo):
    """B.6 (NEBO §12.1): France's embargo has no time limit. Any other victor imposes the usual one."""

    def apply(self, turn: Turn, demand: Demand) -> None:
        if demand.victor != turn.rule(ContinentalSystem).power:
            super().apply(turn, demand)
            return
        turn.remove(SHAKEN, f"{SYSTEM}/{demand.loser}/{demand.victor}")
        text = f"{turn.name(demand.loser)} is in the Continental System"
        if demand.details:
            text += f": {demand.details}"
        self.impose(turn, demand, SYSTEM, text, None, outlasts_war=True)


@effect("nebo.forced-alliance")
class ForcedAlliance(Effect):
    """C.10 (NEBO §12.3): the loser must be the victor's ally, and for longer after an unconditional peace."""

    def apply(self, turn: Turn, demand: Demand) -> None:
        peace = "unconditional" if demand.unconditional else "conditional"
        months = turn.figures[f"peace.forced-alliance.{peace}"]
        until = demand.made.after_complete(months.whole)
        if until > turn.month:
            terms = f"{turn.name(demand.loser)} is {turn.name(demand.victor)}'s ally"
            why = demand.why(f"{terms} until {until.name} opens", TreatyMade(terms=terms, until=until))
            alliance = Alliance(since=turn.month, until=until, rule=demand.term.source)
            turn.set(ALLIANCES, pair(demand.victor, demand.loser), alliance, why)
