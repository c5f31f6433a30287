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
from eia_campaign.rules.empires.in_force import VALUES, value_key
from eia_campaign.rules.empires.picks import ANY_MINOR
from eia_campaign.rules.empires.records.armies import Piece
from eia_campaign.rules.empires.rule import Rule, rule
from eia_campaign.rules.empires.settings import Setting
from eia_campaign.rules.empires.turn import Turn

Few = Annotated[int, Field(ge=0, le=30)]
DISTANCES = ("In the depot's area", "One area away", "Two areas away", "Three areas away")


class SupplyFromDepots(SheetCommand):
    """Pay for the corps that draw on depots this month."""

    label = "Supply from depots"
    direct = False

    type: Literal["supply.depot"] = "supply.depot"
    corps: Annotated[
        dict[str, Few], Pick("distance", lambda position: [Choice(str(at), name) for at, name in enumerate(DISTANCES)])
    ] = Field(title="Corps supplied")
    depots: Annotated[Few, Field(ge=1)] = Field(1, title="Depots that they draw on")

    def run(self, turn: Turn) -> str:
        supply, number = turn.rule(Supply), sum(self.corps.values())
        if not number:
            raise Malformed("Say how many corps are supplied.", field="corps")
        limit = turn.state.get(VALUES, "depot_limit")
        if limit and number > limit.total * self.depots:
            turn.forbid(f"One depot supplies at most {limit.written} corps.", limit.lines[-1].rule)
        figures = {at: turn.figures[f"supply.{at}"] for at in self.corps}
        cost = sum((figures[at].number * count for at, count in self.corps.items()), Decimal(0))
        winter = turn.month.number in supply.winter
        cost *= turn.figures["supply.winter"].whole if winter else 1
        check_funds(turn, self.power, cost)
        text = f"supply for {counted(number, 'corps', 'corps')}{' in winter' if winter else ''}"
        turn.collect(self.power, -cost, Why(text, supply.source, any(each.provisional for each in figures.values())))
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
        supply = turn.rule(Supply)
        for key, piece in foragers.items():
            parts = self._modifiers(turn, piece.minor if piece else self.minor, len(foragers))
            die = turn.roll("forage", 1, "Foraging", power=self.power).total
            lost = max(die + sum(parts.values()) - self.value, 0)
            cavalry = [
                each
                for each in turn.rules.having(CostsCavalry)
                if each.costs_cavalry(lost, besieged=self.besieged, rough=self.rough)
            ]
            told = "".join(f", {signed(points)} {cause}" for cause, points in parts.items() if points)
            text = f"{piece.name if piece else key}: a {die}{told}, against {self.value}. It loses {lost}"
            text += f", one of them cavalry if it has any ({cavalry[0].source})." if cavalry else "."
            turn.note(
                Why(text, supply.source, turn.figures["forage.winter"].provisional),
                topic="forces",
                powers=(self.power,),
            )
            if piece:
                must = {"cavalry": 1} if cavalry else {}
                cite = cavalry[0].source if cavalry else supply.source
                inflict(turn, Loss(power=self.power, pieces=(key,), count=lost, cause="foraging", rule=cite, must=must))
        return f"{turn.name(self.power)} forages"

    def _modifiers(self, turn: Turn, minor: str | None, foragers: int) -> dict[str, int]:
        def figure(name: str) -> int:
            return turn.figures[f"forage.{name}"].whole

        key = (
            value_key("forage", self.power)
            if not minor
            else "minor_forage"
            if turn.rule(CorpsSizes).is_european(minor)
            else ""
        )
        dated = turn.state.get(VALUES, key)
        return {
            f"for the year ({dated.lines[-1].rule if dated else ''})": int(dated.total) if dated else 0,
            "for other corps": min((foragers - 1 + self.others) * figure("other-corps"), figure("other-corps-most")),
            "for the forced march": figure("forced-march") * self.forced_march,
            "for winter": figure("winter") * (turn.month.number in turn.rule(Supply).winter),
            "for unused movement": figure("unused-movement") * self.unused,
            "at home": figure("home") * self.at_home,
        }


@rule("base.supply", title="Supply", needs=("base.corps",))
class Supply(Rule):
    """Corps draw on depots for money, or forage and risk losses."""

    commands = (SupplyFromDepots, Forage)

    winter: Annotated[tuple[int, ...], Setting("Winter months", names="month")]
