"""The terms that a deal can hold. An act is written as the command that would give it alone, and runs the same code."""

from typing import Annotated, ClassVar, Literal, Self, TypeAlias

from pydantic import AliasChoices, ConfigDict, Field, model_validator

from eia_campaign.engine.commands import Request
from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import Impossible, Malformed
from eia_campaign.engine.turn import Why
from eia_campaign.engine.values import Money, Name, Sentence
from eia_campaign.engine.words import counted, dollars, listed
from eia_campaign.rules.base.calendar.months import Months
from eia_campaign.rules.base.deals.promises import make_promise
from eia_campaign.rules.base.diplomacy.access import GrantAccess
from eia_campaign.rules.base.diplomacy.alliances import Alliances, BreakAlliance
from eia_campaign.rules.base.economy.gifts import Gifts
from eia_campaign.rules.base.geography.cedable import cedable_province
from eia_campaign.rules.base.geography.provinces import cede, holder_of
from eia_campaign.rules.base.minors.holdings import Cede
from eia_campaign.rules.base.minors.kingdoms import name_in_full
from eia_campaign.rules.base.peace.making import kinds_in_force, make_peace
from eia_campaign.rules.base.peace.offers import informal_peace, name_of_peace
from eia_campaign.rules.empires.facts import MoneyGiven
from eia_campaign.rules.empires.hooks.minors import BeforeCeding
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.tables import MINORS
from eia_campaign.rules.empires.turn import Turn

MOST_QUARTERS = 100

Sum = Annotated[Money, Field(gt=0)]
Payer = Annotated[Name, Field(validation_alias=AliasChoices("from", "power"), serialization_alias="from")]
Holder = Annotated[Name | None, Field(description="Who gives it up. It is filled in if you leave it out.")]


class BaseTerm(Request):
    """One term of a deal. Terms are stored with their offer, so a field that is added later needs a default."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    rank: ClassVar[int]
    """Terms are carried out in the order of the month's steps, so that a peace comes before an alliance."""
    needs: ClassVar[str] = ""
    """The command that the campaign's rules must have."""

    type: str

    @property
    def powers(self) -> tuple[str, ...]:
        """The powers that must be parties to the deal. The first is the one that acts, gives or promises."""
        raise NotImplementedError

    def pinned(self, position: Position) -> Self:
        """Checks what the term names, and fills in what must not change between the offer and its acceptance."""
        return self

    def told(self, position: Position) -> str:
        raise NotImplementedError

    def carry_out(self, turn: Turn, deal: str) -> str:
        """Does what the term says, and answers what the public is told. A promise answers nothing."""
        raise NotImplementedError


class FromOneToAnother(BaseTerm):
    power: Name
    to: Name

    @property
    def powers(self) -> tuple[str, ...]:
        return self.power, self.to


class InformalPeaceTerm(FromOneToAnother):
    """Two enemies make an informal peace."""

    rank = 1
    needs = "peace.offer"

    type: Literal["peace.offer"] = "peace.offer"

    def told(self, position: Position) -> str:
        return f"{position.name(self.power)} and {position.name(self.to)} make an informal peace"

    def carry_out(self, turn: Turn, deal: str) -> str:
        peace = informal_peace(turn)
        if not peace:
            raise Impossible("This campaign's rules have no informal peace.")
        return make_peace(turn, peace, self.to, [self.power])


class PeaceTerm(BaseTerm):
    """A peace of any kind. Its own terms are picked afterwards, as usual."""

    rank = 1

    type: Literal["peace.make"] = "peace.make"
    power: Name = Field(description="In a surrender, the loser.")
    enemies: list[Name] = Field(alias="with", min_length=1, max_length=20)
    peace: Name

    @property
    def powers(self) -> tuple[str, ...]:
        return self.power, *self.enemies

    def pinned(self, position: Position) -> Self:
        if self.peace not in kinds_in_force(position):
            raise Malformed(f"This campaign has no kind of peace “{self.peace}”.")
        return self

    def told(self, position: Position) -> str:
        kind = name_of_peace(position, self.peace) if self.peace in kinds_in_force(position) else self.peace
        return f"{position.name(self.power)} makes peace with {listed(map(position.name, self.enemies))}: {kind}"

    def carry_out(self, turn: Turn, deal: str) -> str:
        return make_peace(turn, self.peace, self.power, self.enemies)


class BreakAllianceTerm(BaseTerm):
    """A party breaks an alliance. Its ally need not be a party."""

    rank = 2

    type: Literal["alliance.break"] = "alliance.break"
    power: Name
    ally: Name = Field(alias="with")

    @property
    def powers(self) -> tuple[str, ...]:
        return (self.power,)

    def pinned(self, position: Position) -> Self:
        if self.ally not in position.power_names:
            raise Malformed(f"This campaign has no power “{self.ally}”.")
        return self

    def told(self, position: Position) -> str:
        return f"{position.name(self.power)} breaks its alliance with {position.name(self.ally)}"

    def carry_out(self, turn: Turn, deal: str) -> str:
        return BreakAlliance.parse(self.model_dump()).run(turn)


class AllianceTerm(FromOneToAnother):
    """Two parties become allies. In a deal, the offer needs no answer of its own."""

    rank = 3

    type: Literal["alliance.offer"] = "alliance.offer"

    def told(self, position: Position) -> str:
        return f"{position.name(self.power)} and {position.name(self.to)} become allies"

    def carry_out(self, turn: Turn, deal: str) -> str:
        return turn.rule(Alliances).make(turn, self.power, self.to)


class AccessTerm(FromOneToAnother):
    """One party lets another's forces into its territory."""

    rank = 4
    needs = "access.grant"

    type: Literal["access.grant"] = "access.grant"
    conditions: Sentence | None = None

    def told(self, position: Position) -> str:
        text = f"{position.name(self.power)} grants access to {position.name(self.to)}"
        return f"{text} ({self.conditions})" if self.conditions else text

    def carry_out(self, turn: Turn, deal: str) -> str:
        return GrantAccess.parse(self.model_dump()).run(turn)


class Cession(BaseTerm):
    """Land that changes hands. Its holder is pinned, so that it cannot be taken from a later one."""

    rank = 5
    needs = "minor.cede"

    power: Holder = None
    to: Name

    @property
    def powers(self) -> tuple[str, ...]:
        return self.power or "", self.to

    def land(self, position: Position) -> str:
        raise NotImplementedError

    def holder(self, position: Position) -> str:
        raise NotImplementedError

    def pinned(self, position: Position) -> Self:
        holder = self.holder(position)
        if self.power not in (None, holder):
            raise Impossible(f"{position.name(self.power or '')} does not hold {self.land(position)}.")
        return self.model_copy(update={"power": holder})

    def told(self, position: Position) -> str:
        return f"{position.name(self.power or '')} cedes {self.land(position)} to {position.name(self.to)}"


class MinorTerm(Cession):
    """One party cedes a minor to another."""

    type: Literal["minor.cede"] = "minor.cede"
    minor: Name

    def land(self, position: Position) -> str:
        return name_in_full(position, self.minor) if position.state.get(MINORS, self.minor) else self.minor

    def holder(self, position: Position) -> str:
        minor = position.state.get(MINORS, self.minor)
        if not minor:
            raise Malformed(f"This campaign has no minor “{self.minor}”.")
        if not minor.controller:
            raise Impossible(f"{position.name(self.minor)} is neutral.")
        return minor.controller

    def carry_out(self, turn: Turn, deal: str) -> str:
        return Cede(minor=self.minor, to=self.to).run(turn)


class ProvinceTerm(Cession):
    """One party cedes a province to another, which then has its income and its ports."""

    type: Literal["province.cede"] = "province.cede"
    province: Name

    def land(self, position: Position) -> str:
        row = cedable_province(position, self.province)
        return row.name if row else self.province

    def holder(self, position: Position) -> str:
        row = cedable_province(position, self.province)
        if not row:
            raise Malformed(f"This campaign has no province “{self.province}” that can be ceded.")
        return holder_of(position, row)

    def carry_out(self, turn: Turn, deal: str) -> str:
        row = cedable_province(turn, self.province)
        assert row
        for each in turn.rules.having(BeforeCeding):
            each.before_ceding(turn, row.key)
        cede(turn, row, self.to, Why(f"{row.name} is ceded to {turn.name(self.to)}."))
        return self.told(turn)


class GiftTerm(FromOneToAnother):
    """Money that changes hands as the deal is struck."""

    rank = 6
    needs = "gift"

    type: Literal["gift"] = "gift"
    power: Payer
    amount: Sum

    def told(self, position: Position) -> str:
        return f"{position.name(self.power)} gives {dollars(self.amount)} to {position.name(self.to)}"

    def carry_out(self, turn: Turn, deal: str) -> str:
        turn.rule(Gifts).give(turn, self.power, self.to, self.amount)
        return turn.report(MoneyGiven(power=self.power, to=self.to))


class SubsidyTerm(FromOneToAnother):
    """Money promised for the end of each quarter, from this one on. Give `quarters` or `until`."""

    rank = 7
    needs = "gift"

    type: Literal["subsidy"] = "subsidy"
    power: Payer
    amount: Sum
    quarters: Annotated[int, Field(ge=1, le=MOST_QUARTERS)] | None = None
    until: Month | None = Field(None, description="The last month in which a payment can fall due.")

    @model_validator(mode="after")
    def _has_one_end(self) -> Self:
        if (self.quarters is None) == (self.until is None):
            raise ValueError("Say either for how many quarters it is paid, or until when.")
        return self

    def months(self, position: Position) -> list[Month]:
        """Lists the months in which it would fall due, if the deal were struck now."""
        last = min(self.until or position.rulebook.end, position.rulebook.end)
        ends_quarter = position.rule(Months).ends_quarter
        return [month for month in position.month.through(last) if ends_quarter(month)][: self.quarters]

    def told(self, position: Position) -> str:
        how_long = f"until {self.until.name}" if self.until else f"for {counted(self.quarters or 0, 'quarter')}"
        return f"{position.name(self.power)} pays {position.name(self.to)} {dollars(self.amount)} a quarter {how_long}"

    def carry_out(self, turn: Turn, deal: str) -> str:
        months = self.months(turn)
        if not months:
            raise Impossible("No quarter ends in the time for which that subsidy would be paid.")
        make_promise(turn, deal, self.power, self.to, months[0], amount=self.amount, payments=len(months))
        return ""


class PromiseTerm(FromOneToAnother):
    """Anything else, in your own words. It comes up as due in its month, and the site never enforces it."""

    rank = 8

    type: Literal["promise"] = "promise"
    text: Sentence
    by: Month = Field(description="The month in which it falls due.")

    def told(self, position: Position) -> str:
        return f"{position.name(self.power)} promises {position.name(self.to)}, by {self.by.name}: “{self.text}”"

    def carry_out(self, turn: Turn, deal: str) -> str:
        make_promise(turn, deal, self.power, self.to, max(self.by, turn.month), text=self.text)
        return ""


Term: TypeAlias = Annotated[
    GiftTerm
    | SubsidyTerm
    | AllianceTerm
    | BreakAllianceTerm
    | AccessTerm
    | MinorTerm
    | ProvinceTerm
    | InformalPeaceTerm
    | PeaceTerm
    | PromiseTerm,
    Field(discriminator="type"),
]


class BothAllies(Request):
    """Another way to write `alliance.offer`."""

    type: Literal["alliance.create"]
    powers: list[Name] = Field(min_length=2, max_length=2)

    def as_term(self) -> AllianceTerm:
        first, second = self.powers
        return AllianceTerm(power=first, to=second)


class ProvinceSet(Request):
    """Another way to write `province.cede`."""

    type: Literal["province.set"]
    province: Name
    fate: Literal["ceded"]
    holder: Name

    def as_term(self) -> ProvinceTerm:
        return ProvinceTerm(province=self.province, to=self.holder)


SentTerm: TypeAlias = Annotated[Term | BothAllies | ProvinceSet, Field(discriminator="type")]
