"""Supply for a stack of corps: from depots for money, or by foraging for losses."""

from decimal import Decimal
from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.commands import FROM_LINK, Choice, Pick
from eia_campaign.engine.refusals import Malformed
from eia_campaign.engine.turn import Why
from eia_campaign.engine.values import Name
from eia_campaign.engine.words import counted, signed
from eia_campaign.rules.base.diplomacy.status import check_funds
from eia_campaign.rules.base.forces.corps import CorpsSizes
from eia_campaign.rules.base.forces.losses import Loss, inflict
from eia_campaign.rules.base.forces.sheets import PIECE, SheetCommand
from eia_campaign.rules.empires.hooks.forces import CostsCavalry
from eia_campaign.rules.empires.in_force import VALUES, Value, value_key
from eia_campaign.rules.empires.picks import ANY_MINOR
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.armies import Piece
from eia_campaign.rules.empires.rule import Rule, rule
from eia_campaign.rules.empires.settings import Setting
from eia_campaign.rules.empires.turn import Turn

Few = Annotated[int, Field(ge=0, le=30)]
DISTANCES = ("In the depot's area", "One area away", "Two areas away", "Three areas away")


def _distances(position: Position) -> list[Choice]:
    return [Choice(str(areas), name) for areas, name in enumerate(DISTANCES)]


class SupplyFromDepots(SheetCommand):
    """Pay for the corps that draw on depots this month."""

    label = "Supply from depots"
    direct = False

    type: Literal["supply.depot"] = "supply.depot"
    corps: Annotated[dict[str, Few], Pick("distance", _distances)] = Field(title="Corps supplied")
    depots: Annotated[Few, Field(ge=1)] = Field(1, title="Depots that they draw on")

    def run(self, turn: Turn) -> str:
        supply = turn.rule(Supply)
        number = sum(self.corps.values())
        if not number:
            raise Malformed("Say how many corps are supplied.", field="corps")
        limit = turn.state.get(VALUES, "depot_limit")
        if limit and number > limit.total * self.depots:
            turn.forbid(f"One depot supplies at most {limit.written} corps.", limit.lines[-1].rule)
        prices = {distance: turn.figures[f"supply.{distance}"] for distance in self.corps}
        cost = sum((prices[distance].number * count for distance, count in self.corps.items()), Decimal(0))
        text = f"supply for {counted(number, 'corps', 'corps')}"
        if turn.month.number in supply.winter:
            cost *= turn.figures["supply.winter"].whole
            text += " in winter"
        check_funds(turn, self.power, cost)
        provisional = any(price.provisional for price in prices.values())
        turn.collect(self.power, -cost, Why(text, supply.source, provisional))
        return f"{turn.name(self.power)} pays for supply"


class Forage(SheetCommand):
    """Roll for each corps that lives off one area. It loses what the roll exceeds the area's value by."""

    label = "Forage"
    direct = False

    type: Literal["supply.forage"] = "supply.forage"
    at: Annotated[Name | None, FROM_LINK] = Field(None, title="Place")
    pieces: Annotated[list[str], PIECE] = Field([], title="Who forages", max_length=20)
    corps: Annotated[Few, Field(le=20)] = Field(0, title="Or, if they are on paper, how many corps")
    minor: Annotated[str | None, ANY_MINOR] = Field(None, title="If those are a minor's, whose")
    value: Few = Field(title="The area's forage value", description="Under siege, the city's.")
    others: Few = Field(0, title="Other corps in the area, not foraging now")
    unused: Few = Field(0, title="Unused movement points")
    forced_march: bool = Field(False, title="They made a forced march")
    at_home: bool = Field(False, title="They are in their home nation")
    rough: bool = Field(False, title="They moved through rough country")
    besieged: bool = Field(False, title="They are besieged")

    def run(self, turn: Turn) -> str:
        foragers: dict[str, Piece | None] = {key: self.own(turn, key, "pieces") for key in self.pieces}
        foragers |= {f"Corps {number + 1}": None for number in range(self.corps)}
        if not foragers:
            raise Malformed("Say who forages.")
        for key, piece in foragers.items():
            self._forage(turn, key, piece, len(foragers))
        return f"{turn.name(self.power)} forages"

    def _forage(self, turn: Turn, key: str, piece: Piece | None, foragers: int) -> None:
        """Rolls for one corps. One that is kept on paper has no piece, and its loss is only noted."""
        source = turn.rule(Supply).source
        modifiers = self._modifiers(turn, piece.minor if piece else self.minor, foragers)
        die = turn.roll("forage", 1, "Foraging", power=self.power).total
        lost = max(die + sum(modifiers.values()) - self.value, 0)
        cavalry_rule = self._rule_that_costs_cavalry(turn, lost)
        name = piece.name if piece else key
        told = "".join(f", {signed(points)} {cause}" for cause, points in modifiers.items() if points)
        text = f"{name}: a {die}{told}, against {self.value}. It loses {lost}"
        if cavalry_rule:
            text += f", one of them cavalry if it has any ({cavalry_rule.source})"
        why = Why(f"{text}.", source, turn.figures["forage.winter"].provisional)
        turn.note(why, topic="forces", powers=(self.power,))
        if not piece:
            return
        loss = Loss(power=self.power, pieces=(key,), count=lost, cause="foraging", rule=source)
        if cavalry_rule:
            loss = loss.model_copy(update={"rule": cavalry_rule.source, "must": {"cavalry": 1}})
        inflict(turn, loss)

    def _rule_that_costs_cavalry(self, turn: Turn, lost: int) -> CostsCavalry | None:
        for each in turn.rules.having(CostsCavalry):
            if each.costs_cavalry(lost, besieged=self.besieged, rough=self.rough):
                return each
        return None

    def _modifiers(self, turn: Turn, minor: str | None, foragers: int) -> dict[str, int]:
        """Lists what is added to the die, by its cause."""
        # All are read, whether or not they apply, so that an unknown figure is asked for before the first roll.
        other_corps = turn.figures["forage.other-corps"].whole
        most_for_others = turn.figures["forage.other-corps-most"].whole
        forced_march = turn.figures["forage.forced-march"].whole
        winter = turn.figures["forage.winter"].whole
        unused_movement = turn.figures["forage.unused-movement"].whole
        home = turn.figures["forage.home"].whole

        modifiers = {}
        if dated := self._value_for_the_year(turn, minor):
            modifiers[f"for the year ({dated.lines[-1].rule})"] = int(dated.total)
        modifiers["for other corps"] = min((foragers - 1 + self.others) * other_corps, most_for_others)
        if self.forced_march:
            modifiers["for the forced march"] = forced_march
        if turn.month.number in turn.rule(Supply).winter:
            modifiers["for winter"] = winter
        modifiers["for unused movement"] = unused_movement * self.unused
        if self.at_home:
            modifiers["at home"] = home
        return modifiers

    def _value_for_the_year(self, turn: Turn, minor: str | None) -> Value | None:
        if not minor:
            return turn.state.get(VALUES, value_key("forage", self.power))
        if turn.rule(CorpsSizes).is_european(minor):
            return turn.state.get(VALUES, "minor_forage")
        return None


@rule("base.supply", title="Supply", needs=("base.corps",))
class Supply(Rule):
    """Corps draw on depots for money, or forage and risk losses."""

    commands = (SupplyFromDepots, Forage)

    winter: Annotated[tuple[int, ...], Setting("Winter months", names="month")]
