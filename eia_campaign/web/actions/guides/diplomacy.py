"""Guides to the forms of war, peace, status and sealed rounds."""

from collections.abc import Iterable, Mapping

from eia_campaign.engine.commands import Choice
from eia_campaign.engine.picks import powers
from eia_campaign.rules.base.diplomacy.calls import AnswerCall
from eia_campaign.rules.base.diplomacy.status import Adjust, keeps_score
from eia_campaign.rules.base.diplomacy.war import SealDeclarations, countries
from eia_campaign.rules.base.geography.provinces import LISTED_PROVINCE
from eia_campaign.rules.base.minors.holdings import minor_that_is
from eia_campaign.rules.base.minors.national_modifiers import NationalModifiers
from eia_campaign.rules.base.minors.war import MINOR_WARS, RollForControl
from eia_campaign.rules.base.peace.picking_terms import DETAILS, SETTLEMENTS, PickTerm
from eia_campaign.rules.base.peace.terms import EFFECTS
from eia_campaign.rules.base.turns.sealed_rounds import ROUNDS, OpenRound
from eia_campaign.rules.empires.picks import leader_who_is
from eia_campaign.rules.empires.position import Position
from eia_campaign.web.actions.guide import Guide, guides


@guides(AnswerCall)
class AnswerCallGuide(Guide):
    def narrow(self, position: Position, given: Mapping[str, str]) -> Mapping[str, None]:
        return {} if given.get("war") else {"war": None}


@guides(Adjust)
class AdjustGuide(Guide):
    def narrow(self, position: Position, given: Mapping[str, str]) -> Mapping[str, None]:
        return {
            name: None for name, kept in (("money", position.keeps_money), ("vp", keeps_score(position))) if not kept
        }


@guides(SealDeclarations)
class SealDeclarationsGuide(Guide):
    def narrow(self, position: Position, given: Mapping[str, str]) -> Mapping[str, Iterable[Choice]]:
        power = given.get("power", "")
        return {
            "on": [each for each in countries(position) if each.key != power and not position.at_war(power, each.key)]
        }


@guides(RollForControl)
class RollForControlGuide(Guide):
    def narrow(self, position: Position, given: Mapping[str, str]) -> Mapping[str, Iterable[Choice] | None]:
        war = position.state.get(MINOR_WARS, given.get("minor", ""))
        others = [choice for choice in powers(position) if not (war and choice.key in war.attackers)]
        chart = position.find(NationalModifiers)
        charted = chart and all(
            chart.modifier(position, each.key, given.get("minor", "")) is not None for each in others
        )
        return {"powers": others, "modifiers": None if charted else others}


@guides(PickTerm)
class PickTermGuide(Guide):
    def narrow(self, position: Position, given: Mapping[str, str]) -> Mapping[str, Iterable[Choice] | None]:
        settlement = position.state.get(SETTLEMENTS, given.get("settlement", ""))
        asks = [
            name for row in position.rulebook.terms if row.key == given.get("term") for name in EFFECTS[row.effect].asks
        ]
        narrowed: dict[str, Iterable[Choice] | None] = {name: None for name in DETAILS if name not in asks}
        offered = {
            "leader": leader_who_is("in_play", "wounded", "transferred"),
            "minors": minor_that_is("conquered", "free_state"),
            "provinces": LISTED_PROVINCE,
        }
        for name in offered.keys() & asks if settlement else ():
            narrowed[name] = [
                each for each in offered[name].choices(position) if settlement and each.power in settlement.next.against
            ]
        return {name: choices or None for name, choices in narrowed.items()}


@guides(OpenRound)
class OpenRoundGuide(Guide):
    def narrow(self, position: Position, given: Mapping[str, str]) -> Mapping[str, None]:
        round = position.state.get(ROUNDS, given.get("round", ""))
        return {"without_the_rest": None} if round and not round.awaited else {}
