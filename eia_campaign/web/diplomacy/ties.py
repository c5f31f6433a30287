"""Where two powers stand: all that binds them, and the offers that are open between them."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from pydantic import BaseModel, Field

from eia_campaign.engine.month import Month
from eia_campaign.rules.base.diplomacy.access import COMBINED
from eia_campaign.rules.base.diplomacy.treaties import MARRIAGE, TRUCE, WAR_BAN
from eia_campaign.rules.base.peace.offers import OFFERS as PEACE_OFFERS
from eia_campaign.rules.base.peace.reparations import DEBTS, Reparations
from eia_campaign.rules.empires.due import Due
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.showing import SHOWN
from eia_campaign.rules.empires.tables import ALLIANCES, WARS, pair
from eia_campaign.web.shared.politics import Politics, minor_wars

Footing: TypeAlias = Literal["war", "alliance", "peace"]

# The kinds of due item that one power puts to another.
BETWEEN_POWERS = ("offer", "call", "peace", "informal-peace", "debt")
TIE_NAMES = {
    TRUCE: "an enforced peace",
    MARRIAGE: "a royal marriage",
    WAR_BAN: "a ban on war",
    COMBINED: "combined movement",
    "access": "access",
    "forced-alliance": "a forced alliance",
    "minor-war": "a war over a minor",
    "reparations": "reparations",
    "shown": "a sheet shown",
}


class Tie(BaseModel):
    """One thing that binds two powers."""

    kind: str = Field(
        description="`war`, `alliance`, `minor-war`, `reparations`, `shown`, or a treaty's kind, such as `truce`, "
        "`access` or `combined`."
    )
    text: str
    rule: str = ""
    provisional: bool = False
    since: Month | None = None
    until: Month | None = Field(None, description="It lapses as this month opens.")


def footing(position: Position, power: str, other: str) -> Footing:
    if position.at_war(power, other):
        return "war"
    return "alliance" if position.allied(power, other) else "peace"


def ties_between(position: Position, power: str, other: str) -> list[Tie]:
    both = {power, other}
    return [
        *_war_or_alliance(position, power, other),
        *_wars_over_minors(position, both),
        *_treaties(position, both),
        *_reparations(position, both),
        *_sheets_shown(position, both),
    ]


def _war_or_alliance(position: Position, power: str, other: str) -> Iterator[Tie]:
    if war := position.state.get(WARS, pair(power, other)):
        yield Tie(kind="war", text=f"At war since {war.since.name}.", since=war.since)
    if alliance := position.state.get(ALLIANCES, pair(power, other)):
        yield Tie(kind="alliance", text=f"Allied since {alliance.since.name}.", since=alliance.since)


def _wars_over_minors(position: Position, both: set[str]) -> Iterator[Tie]:
    for war in minor_wars(position):
        if war.controller in both and (both - {war.controller}) & set(war.attackers):
            yield Tie(kind="minor-war", text=f"{position.name(war.controller)} plays {war.name} against {war.against}.")


def _treaties(position: Position, both: set[str]) -> Iterator[Tie]:
    for treaty in Politics(position).treaties:
        if {treaty.power, treaty.other} == both:
            yield Tie(
                kind=treaty.kind,
                text=treaty.written,
                rule=treaty.rule,
                provisional=treaty.provisional,
                since=treaty.since,
                until=treaty.until,
            )


def _reparations(position: Position, both: set[str]) -> Iterator[Tie]:
    for debt in position.state.rows(DEBTS).values():
        if {debt.payer, debt.payee} == both:
            text = f"{debt.told(position)} in {debt.month.name}."
            yield Tie(kind="reparations", text=text, rule=position.rule(Reparations).source)


def _sheets_shown(position: Position, both: set[str]) -> Iterator[Tie]:
    for row in position.state.rows(SHOWN).values():
        if {row.power, row.to} == both:
            yield Tie(kind="shown", text=f"{position.name(row.power)} shows its {row.what} to {position.name(row.to)}.")


def open_questions(position: Position, power: str) -> list[Due]:
    """Lists the offers, calls and debts between a power and any other."""
    return [item for item in position.due() if item.kind in BETWEEN_POWERS and power in parties_to(position, item)]


def parties_to(position: Position, item: Due) -> set[object]:
    """Finds the powers that a due item concerns: those that its answers name, and those of its offer or its debt."""
    parties: set[object] = set()
    for answer in item.answers:
        parties |= {answer.power, *answer.fields.values()}
        if offer := position.state.get(PEACE_OFFERS, str(answer.fields.get("offer"))):
            parties |= {offer.to, *offer.enemies}
        if debt := position.state.get(DEBTS, str(answer.fields.get("debt"))):
            parties |= {debt.payer, debt.payee}
    return parties
