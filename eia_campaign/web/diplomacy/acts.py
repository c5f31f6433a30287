"""The acts that a power can take toward another, each filled in, and when its step comes."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import BaseModel, Field

from eia_campaign.accounts.access import Member
from eia_campaign.engine.buttons import Button
from eia_campaign.rules.base.diplomacy.access import (
    ACCESS,
    COMBINED,
    COMBINING,
    CombineMovement,
    GrantAccess,
    WithdrawAccess,
)
from eia_campaign.rules.base.diplomacy.alliances import OFFERS, BreakAlliance, OfferAlliance
from eia_campaign.rules.base.diplomacy.treaties import binding
from eia_campaign.rules.base.diplomacy.war import DeclareWar, SealDeclarations
from eia_campaign.rules.base.economy.gifts import Give
from eia_campaign.rules.base.minors.holdings import Cede
from eia_campaign.rules.base.peace.offers import OfferInformalPeace, informal_peace
from eia_campaign.rules.base.peace.suing import SueForPeace
from eia_campaign.rules.base.turns.passing import declarations_round
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.tables import MINORS
from eia_campaign.web.diplomacy.costs import CitedLine, Cost, Step
from eia_campaign.web.shared.page import offered


class Act(BaseModel):
    label: str
    type: str = Field(description="The command's type.")
    fields: dict[str, str | bool | int | list[str]] = Field(description="Its fields, as far as they are known.")
    not_yet: CitedLine | None = Field(None, description="When its step comes, if that is not now.")

    @property
    def query(self) -> dict[str, object]:
        """Its fields, as a link to its form carries them."""
        return {name: value[0] if isinstance(value, list) else value for name, value in self.fields.items()}


def acts(member: Member, position: Position, power: str, other: str, costs: Sequence[Cost]) -> list[Act]:
    """Lists the acts that no rule forbids, with those that are open now first."""
    allowed = {cost.step for cost in costs if not cost.forbidden}
    buttons = list(_buttons(position, power, other, allowed))
    in_use = offered(member, position, [button.type_name for button in buttons])
    found = []
    for button in buttons:
        act = Act(label=button.label, type=button.type_name, fields=dict(button.fields))
        if button.command is SealDeclarations:
            act.fields["on"] = [other]
        known: dict[str, Any] = act.fields
        command = button.command.model_construct(**known)  # it cannot be validated, since the form asks for the rest
        if act.type not in in_use or command.is_blind(member.viewer, power):
            continue
        if hindrance := command.hindrance(position, member.viewer):
            act.not_yet = CitedLine(text=hindrance)
        elif not member.viewer.is_game_master and (why := position.out_of_turn(command, power)):
            act.not_yet = CitedLine(text=why.text, rule=why.rule)
        found.append(act)
    return sorted(found, key=lambda act: bool(act.not_yet))


def _buttons(position: Position, power: str, other: str, allowed: set[Step]) -> Iterator[Button]:
    if position.at_war(power, other):
        yield from _toward_an_enemy(position, power, other)
    else:
        yield from _in_peace(position, power, other, allowed)
    yield Button(Give, {"from": power, "to": other})
    if any(each.controller == power for each in position.state.rows(MINORS).values()):
        yield Button(Cede, {"to": other})
    if "breach" in allowed:
        yield Button(BreakAlliance, {"power": power, "with": other}, text="Break the alliance")
    if "war" in allowed:
        yield _declaring(position, power, other)


def _toward_an_enemy(position: Position, power: str, other: str) -> Iterator[Button]:
    if informal_peace(position):
        yield Button(OfferInformalPeace, {"power": power, "to": other})
    yield Button(SueForPeace, {"power": power})


def _in_peace(position: Position, power: str, other: str, allowed: set[Step]) -> Iterator[Button]:
    """An offer that is open already has its answers, so it is not made again here."""
    both_ways = {f"{power}/{other}", f"{other}/{power}"}
    if "alliance" in allowed and both_ways.isdisjoint(position.state.rows(OFFERS)):
        yield Button(OfferAlliance, {"power": power, "to": other})
    is_proposed = not both_ways.isdisjoint(position.state.rows(COMBINING))
    if position.allied(power, other) and not (is_proposed or binding(position, COMBINED, power, other)):
        yield Button(CombineMovement, {"power": power, "with": other})
    if position.state.get(ACCESS, f"{power}/{other}"):
        yield Button(WithdrawAccess, {"power": power, "from": other})
    else:
        yield Button(GrantAccess, {"power": power, "to": other})


def _declaring(position: Position, power: str, other: str) -> Button:
    if round_key := declarations_round(position):
        return Button(SealDeclarations, {"round": round_key, "power": power}, text="Declare war in secret")
    return Button(DeclareWar, {"power": power, "on": other})
