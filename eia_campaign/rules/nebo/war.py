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
        power = declaration.power
        if rivals := self._new_rivals_of_france(declaration):
            why = Why(f"{listed(map(turn.name, rivals))} in the rival camp", f"{self.source}.4")
            turn.shift_status(self.france, self.gain * len(rivals), why)
        for target in declaration.on:
            if power == self.britain and target != self.france:
                turn.shift_status(power, self.loss, Why(f"declaring war on {turn.name(target)}", f"{self.source}.5"))
            if declaration.unprovoked:
                attacked = Why(f"{turn.name(power)}'s unprovoked attack", f"{self.source}.6")
                turn.shift_status(target, self.unprovoked, attacked)

    def _new_rivals_of_france(self, declaration: Declaration) -> tuple[str, ...]:
        """Lists those for whom France gains: the rival camp as it declares, and then each power that joins it."""
        camps = declaration.camps
        if declaration.power == self.france:
            return camps.rivals_of(self.france)
        against_france = self.france in camps.rivals_of(declaration.power)
        if declaration.answers_call and self.france in camps.declarers and against_france:
            return (declaration.power,)
        return ()
