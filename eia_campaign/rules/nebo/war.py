"""Warring camps (NEBO §6): every ally is called, and declaring is free but for France's gain and Britain's loss."""

from typing import Annotated

from eia_campaign.engine.turn import Why
from eia_campaign.engine.words import listed
from eia_campaign.rules.base.diplomacy.calls import Calls
from eia_campaign.rules.empires.records.politics import Declaration
from eia_campaign.rules.empires.rule import Rule, rule
from eia_campaign.rules.empires.settings import Setting
from eia_campaign.rules.empires.turn import Turn


@rule("nebo.general-call", title="Warring camps", replaces=("base.calls",))
class GeneralCall(Calls):
    """Every ally is called."""

    general = True


@rule("nebo.declarations", title="Points for declarations")
class DeclarationPoints(Rule):
    """One power gains by declaring war, and another loses."""

    france: Annotated[str, Setting("The power that gains by declaring", names="power", dispensable=True)]
    gain: Annotated[int, Setting("Its points")]
    britain: Annotated[str, Setting("The power that loses by declaring", names="power", dispensable=True)]
    loss: Annotated[int, Setting("Its points")]
    unprovoked: Annotated[int, Setting("Points for the victim of an unprovoked declaration")]

    def after_declaring(self, turn: Turn, declaration: Declaration) -> None:
        power, camps = declaration.power, declaration.camps
        rivals: tuple[str, ...] = ()
        if power == self.france:
            rivals = camps.rivals_of(power)
        elif declaration.answers_call and self.france in camps.declarers and self.france in camps.rivals_of(power):
            rivals = (power,)
        why = Why(f"{listed(map(turn.name, rivals))} in the rival camp", f"{self.source}.4")
        if rivals:
            turn.shift_status(self.france, self.gain * len(rivals), why)
        for target in declaration.on:
            if power == self.britain and target != self.france:
                turn.shift_status(power, self.loss, Why(f"declaring war on {turn.name(target)}", f"{self.source}.5"))
            if declaration.unprovoked:
                attacked = Why(f"{turn.name(power)}'s unprovoked attack", f"{self.source}.6")
                turn.shift_status(target, self.unprovoked, attacked)
