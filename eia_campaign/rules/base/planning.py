"""The commands with which players and the game master fill in the coming quarter."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.commands import FROM_LINK, Choice, Command, Labels, Pick, Reason
from eia_campaign.engine.picks import ANY_POWER
from eia_campaign.engine.refusals import Impossible, Malformed
from eia_campaign.engine.turn import Why
from eia_campaign.engine.values import Money, Name
from eia_campaign.engine.words import counted, dollars, plain
from eia_campaign.rules.base.drafting import MONEY_RULE, draw_up
from eia_campaign.rules.base.months import Months
from eia_campaign.rules.base.overrides import overrides_of
from eia_campaign.rules.base.plans import (
    FOR_SALE,
    PLANS,
    POSTED,
    PROVINCES,
    TRADE,
    Account,
    Manipulation,
    Override,
    Province,
    for_sale,
    plan_of,
)
from eia_campaign.rules.base.provinces import LISTED_PROVINCE, listed_provinces, province_key
from eia_campaign.rules.base.relations import two_different
from eia_campaign.rules.base.sheets import LinkedPower
from eia_campaign.rules.base.standing import treasury_is_known
from eia_campaign.rules.empires.books import Sheet
from eia_campaign.rules.empires.force_lines import FORCE_LINE, forces_given
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rulebook import ProvinceRow
from eia_campaign.rules.empires.tables import MONEY
from eia_campaign.rules.empires.turn import Turn

MOST_BOUGHT = 1000
Count = Annotated[int, Field(ge=0, le=MOST_BOUGHT)]
Manpower = Annotated[int, Field(ge=-1000, le=1000)]


def coming_sheet(position: Position, account: str) -> Sheet:
    posted = position.state.get(POSTED, "last") == position.month
    return draw_up(position, account, position.rule(Months).next_quarter_end(position.month + int(posted)))


def balance(position: Position, account: str) -> tuple[Decimal, Decimal] | None:
    """The money and manpower that the coming sheet would leave, if they can be known."""
    reckoning = coming_sheet(position, account).reckon(position.figures)
    if not (reckoning.complete and treasury_is_known(position, account)):
        return None
    return (position.state.get(MONEY, account) or 0) + reckoning.money, reckoning.manpower


class PlanCommand(Command):
    kind = "money"
    for_players = direct = True

    def reads_secrets(self) -> bool:
        return True


class Buy(PlanCommand):
    """What you buy this quarter. You can change it until the quarter is posted."""

    label = "Save the purchases"

    type: Literal["quarter.buy"] = "quarter.buy"
    account: Account
    purchases: Annotated[
        dict[str, Count] | str,
        Pick(
            "thing to buy",
            lambda position: [Choice(*each) for each in for_sale(position).items()],
            strict=False,
        ),
        FORCE_LINE,
    ] = {}
    fleets_at_sea: Count = Field(0, description="They cost more to keep than those in port.")

    @classmethod
    def prefill(cls, position: Position, given: Mapping[str, str]) -> Mapping[str, object]:
        return plan_of(position, given.get("account", "")).model_dump(include={"purchases", "fleets_at_sea"})

    @classmethod
    def explain(cls, position: Position, given: Mapping[str, str]) -> Iterator[str]:
        if position.state.get(MONEY, given.get("account", "")) is not None and (
            left := balance(position, given["account"])
        ):
            yield f"As the sheet stands, {dollars(left[0])} and {plain(left[1])} manpower are left."
        for unit in FOR_SALE[:-1]:
            price, men, months = (position.figures[f"{what}.{unit}"].value for what in ("price", "manpower", "months"))
            yield f"{unit.title()}: usually ${price} and {men} manpower, ready in {counted(int(months), 'month')}."

    def wanted(self, turn: Turn) -> dict[str, int]:
        if not isinstance(self.purchases, str):
            return forces_given(turn.rulebook, self.purchases, "purchases", among=for_sale(turn), most=MOST_BOUGHT)
        sold_as = {each: each for each in for_sale(turn) if each not in FOR_SALE[-2:]}
        sold_as |= {"ships": "ship", "corps": "counter", "fleets": "counter"}
        wanted: Counter[str] = Counter()
        for unit, count in forces_given(
            turn.rulebook, self.purchases, "purchases", among=sold_as, most=MOST_BOUGHT
        ).items():
            wanted[sold_as[unit]] += count
        return wanted

    def run(self, turn: Turn) -> str:
        purchases, old = (
            {unit: count for unit, count in self.wanted(turn).items() if count},
            plan_of(turn, self.account),
        )
        for unit in purchases.keys() - {"counter"}:
            _ = turn.figures[f"months.{unit}"].whole  # asked for now, since nothing may stop the quarter later
        # An override was given for the old number, and must not cover a new one.
        changed = {f"buy-{unit}" for unit in for_sale(turn) if purchases.get(unit) != old.purchases.get(unit)}
        overrides = {key: each for key, each in old.overrides.items() if key not in changed}
        turn.set(
            PLANS,
            self.account,
            old.model_copy(
                update={"purchases": purchases, "fleets_at_sea": self.fleets_at_sea, "overrides": overrides}
            ),
        )
        left = balance(turn, self.account)
        if left and min(left) < 0 and any(count > old.purchases.get(unit, 0) for unit, count in purchases.items()):
            turn.forbid(f"That takes more {'money' if left[0] < 0 else 'manpower'} than there is.", MONEY_RULE)
        told = (
            f"That leaves {dollars(left[0])} and {plain(left[1])} manpower."
            if left
            else "A figure is lacking, so nobody can say whether that is affordable."
        )
        turn.note(Why(told), topic="money", powers=(self.account.partition("/")[0],))
        return f"{turn.name(self.account)} enters its purchases"


class SetTrade(PlanCommand):
    """What trade brings each quarter. It is remembered until you change it."""

    label = "Save the trade"

    type: Literal["quarter.trade"] = "quarter.trade"
    power: LinkedPower
    american: Annotated[Money, Field(ge=0)] = Decimal(0)
    british: Annotated[Money, Field(ge=0)] = Field(Decimal(0), description="An embargo cuts this by itself.")
    other: Annotated[Money, Field(ge=0)] = Field(Decimal(0), description="Such as Britain's own, or colonial trade.")

    @classmethod
    def prefill(cls, position: Position, given: Mapping[str, str]) -> Mapping[str, object]:
        return position.state.get(TRADE, given.get("power", "")) or {}

    def run(self, turn: Turn) -> str:
        turn.set(
            TRADE,
            self.power,
            {name: getattr(self, name) for name in ("american", "british", "other") if getattr(self, name)},
        )
        return f"{turn.name(self.power)} enters its trade"


class Manipulate(PlanCommand):
    """Copy the setting from your national card. It is paid and gained in the quarter after this one."""

    label = "Save the manipulation"

    type: Literal["quarter.manipulate"] = "quarter.manipulate"
    power: LinkedPower
    points: Annotated[int, Field(ge=-5, le=5)] = Field(0, title="Political points")
    money: Money = Field(Decimal(0), description="With a minus if it is paid.")
    manpower: Manpower = 0

    def run(self, turn: Turn) -> str:
        for each in turn.rules:
            if "manipulation" in each.abolishes:
                turn.forbid("There is no economic manipulation.", each.source)
        setting = Manipulation(money=self.money, manpower=self.manpower, points=self.points)
        turn.set(PLANS, self.power, plan_of(turn, self.power).model_copy(update={"manipulation": setting}))
        return f"{turn.name(self.power)} sets its manipulation"


class OverrideLine(PlanCommand):
    """Put your own amounts on a line, with a minus for what is paid. Leave both empty to undo that."""

    label = "Override the line"
    for_players = False

    type: Literal["quarter.override"] = "quarter.override"
    account: Account
    line: Annotated[Name, FROM_LINK]
    money: Money | None = None
    manpower: Manpower | None = None
    reason: Reason

    @classmethod
    def explain(cls, position: Position, given: Mapping[str, str]) -> Iterable[str]:
        account = given.get("account", "")
        seen = position.state.get(MONEY, account) is not None
        return (
            [item.text for item in coming_sheet(position, account).items if item.is_called(given.get("line", ""))]
            if seen
            else []
        )

    def run(self, turn: Turn) -> str:
        plan = plan_of(turn, self.account)
        lines = {
            line.item.key: line
            for line in coming_sheet(turn, self.account).reckon(turn.figures).lines
            if line.item.step != "note"
        }
        old = next((line for line in lines.values() if line.item.is_called(self.line)), None)
        if self.line != "other" and (not old or self.line == "loss"):
            raise Malformed(
                f"The sheet's lines are: {', '.join(key for key in lines if key != 'loss')}, other.", field="line"
            )
        fixed_key = old.item.fixed_key if old else self.line
        overrides = overrides_of(turn, self.account)
        overrides.pop(fixed_key, None)
        if (self.money, self.manpower) != (None, None):
            money = self.money if self.money is not None else old.money if old else Decimal(0)
            manpower = self.manpower if self.manpower is not None else old.manpower if old else 0
            if money is None or manpower is None:
                raise Malformed("That line lacks a figure, so give both amounts.")
            overrides[fixed_key] = Override(money=money, manpower=Decimal(manpower), reason=self.reason)
        turn.set(PLANS, self.account, plan.model_copy(update={"overrides": overrides}))
        return f"The game master overrides a line of {turn.name(self.account)}'s sheet"


class SetProvince(Command):
    """A province counts only once it changes hands. If the variant does not list it, read its values from the map."""

    label = "A province changes hands"
    kind = "money"

    type: Literal["province.set"] = "province.set"
    province: Annotated[str | None, LISTED_PROVINCE] = Field(
        None, description="Its name, nation and values then need no typing."
    )
    name: Name | None = None
    home: Annotated[str | None, ANY_POWER] = Field(None, title="Of the home nation of")
    fate: Annotated[Literal["ceded", "occupied", "restored"], Labels(restored="Back with its home nation")]
    holder: Annotated[str | None, ANY_POWER] = Field(None, title="To, or by")
    money: Annotated[Money, Field(ge=0)] | None = None
    manpower: Count | None = None

    @classmethod
    def narrow(cls, position: Position, given: Mapping[str, str]) -> Mapping[str, None]:
        return {} if any(listed_provinces(position)) else {"province": None}

    def _listed(self, position: Position) -> ProvinceRow | None:
        rows = [row for row in position.rulebook.provinces if row.owner not in position.rulebook.minor]
        if self.province:
            return next(row for row in rows if row.key == self.province)
        return next((row for row in rows if province_key(row.name) == province_key(self.name or "")), None)

    def run(self, turn: Turn) -> str:
        row = self._listed(turn)
        name, home = row.name if row else self.name, self.home or (row.owner if row else None)
        if not (name and home):
            raise Malformed("This is required.", field="home" if name else "name")
        if self.fate == "restored":
            province = turn.state.get(PROVINCES, province_key(name))
            if not province or province.home != home:
                raise Impossible("No such province of that nation has changed hands.", field="name")
            turn.remove(PROVINCES, province_key(name))
            return f"{name} is restored to {turn.name(home)}"
        money = row.money if row and self.money is None else self.money
        manpower = row.manpower if row and self.manpower is None else self.manpower
        if not self.holder or money is None or manpower is None:
            raise Malformed("Say who has it." if row else "Say who has it, and give its money and its manpower.")
        two_different(home, self.holder, "holder")
        ceded = self.fate == "ceded"
        province = Province(name=name, home=home, holder=self.holder, ceded=ceded, money=money, manpower=manpower)
        turn.set(PROVINCES, province_key(name), province, Why(f"It is worth {dollars(money)} and {manpower} manpower."))
        return f"{name} is {'ceded to' if ceded else 'occupied by'} {turn.name(self.holder)}"
