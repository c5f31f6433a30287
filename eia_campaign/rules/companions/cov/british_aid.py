"""British financial aid (CoV 15.12): resources and points, by where its two markers end the diplomacy phase."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.buttons import Button
from eia_campaign.engine.commands import Labels
from eia_campaign.engine.state import Table
from eia_campaign.rules.companions.aid import Aid, aid
from eia_campaign.rules.companions.cov.record import ALLIES, DIPLOMACY, gain
from eia_campaign.rules.companions.panels import Panel
from eia_campaign.rules.companions.turn import Position, Turn
from eia_campaign.rules.companions.turns import TableCommand

SETTLED: Table[int] = Table("cov_aid_settled", int)  # the last turn in which aid was settled
Marker = Annotated[
    Literal["austria", "britain", "france", "russia", "table", "unused"],
    Labels(
        austria="Won by Austria", britain="Won by Britain", france="Won by France", russia="Won by Russia",
        table="Still on the negotiating table", unused="Not in play this turn",
    ),
]  # fmt: skip


class SettleAid(TableCommand):
    """Where the two British Financial Aid markers are as the diplomacy phase ends."""

    label = "Settle British aid"
    kind = "money"
    direct = True

    type: Literal["cov.aid"] = "cov.aid"
    first: Marker = Field(title="One marker")
    second: Marker = Field(title="The other")

    def run(self, turn: Turn) -> str:
        rule = turn.rule(BritishAid)
        markers: list[str] = sorted((self.first, self.second))
        if rule.is_settled(turn):
            turn.forbid("British aid has been settled this turn.", rule.source)
        turn.set(SETTLED, "last", turn.number)
        if markers == ["table", "table"]:
            for power in ALLIES:
                gain(turn, power, rule.resources, rule.why("both aid markers are still on the table"))
        for power in ("austria", "france", "russia"):
            gain(turn, power, rule.resources * markers.count(power), rule.why("it won British aid"))
        if markers == ["austria", "russia"]:
            turn.score("britain", rule.points, rule.why("its aid reaches both Austria and Russia"))
        if "france" in markers:
            turn.score("britain", -rule.points, rule.why("France won British aid"))
        if markers == ["france", "france"]:
            turn.score("france", rule.points, rule.why("it won both aid markers"))
        return "British aid is settled"


@aid("cov.british-aid")
class BritishAid(Aid):
    commands = (SettleAid,)

    resources: int
    points: int

    def is_settled(self, position: Position) -> bool:
        return position.state.get(SETTLED, "last") == position.number

    def panels(self, position: Position) -> Iterator[Panel]:
        if self.is_settled(position):
            yield Panel(DIPLOMACY, [("British aid", "settled")])
        else:
            yield Panel(DIPLOMACY, [("British aid", "not settled yet")], buttons=[Button(SettleAid)])
