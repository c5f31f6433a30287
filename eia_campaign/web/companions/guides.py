"""Guides to the forms of the club's other games."""

from collections.abc import Iterable, Mapping

from eia_campaign.engine.commands import Choice
from eia_campaign.rules.companions.aid import Question
from eia_campaign.rules.companions.cov.bot.armies import (
    STANDING,
    EnterArmy,
    RemoveArmy,
    armies,
    army_choices,
    battles,
    named,
)
from eia_campaign.rules.companions.cov.bot.cards import AddCard, coming
from eia_campaign.rules.companions.cov.bot.charts import EnterChart, chart
from eia_campaign.rules.companions.cov.bot.difficulty import LEVEL, SetDifficulty
from eia_campaign.rules.companions.cov.bot.fog import DrawFog
from eia_campaign.rules.companions.cov.bot.reserve import MoveReserve
from eia_campaign.rules.companions.cov.bot.spending import Spend, Spending
from eia_campaign.rules.companions.cov.bot.steps import stock
from eia_campaign.rules.companions.cov.bot.support import PlaceSupport
from eia_campaign.rules.companions.turn import Position
from eia_campaign.rules.companions.turns import Asking
from eia_campaign.web.actions.guide import Guide, guides


@guides(EnterArmy)
class EnterArmyGuide(Guide):
    def prefill(self, position: Position, given: Mapping[str, str]) -> Mapping[str, object]:
        army = named(given.get("name", ""), armies(position))
        if not army:
            return {}
        return army.model_dump(include=set(EnterArmy.own_fields()), exclude_defaults=not army.entered_on)


@guides(RemoveArmy)
class RemoveArmyGuide(Guide):
    def narrow(self, position: Position, given: Mapping[str, str]) -> Mapping[str, Iterable[Choice] | None]:
        return {"army": [choice for choice in army_choices(position) if choice.key not in STANDING]}


@guides(AddCard)
class AddCardGuide(Guide):
    def narrow(self, position: Position, given: Mapping[str, str]) -> Mapping[str, Iterable[Choice] | None]:
        return {"worth": [Choice(army.key, army.name) for army in coming(position)]}


@guides(EnterChart)
class EnterChartGuide(Guide):
    def prefill(self, position: Position, given: Mapping[str, str]) -> Mapping[str, object]:
        return {"priorities": "\n".join(chart(position, given.get("chart", "")))}


@guides(SetDifficulty)
class SetDifficultyGuide(Guide):
    def prefill(self, position: Position, given: Mapping[str, str]) -> Mapping[str, object]:
        return position.state[LEVEL, "now"].model_dump()


@guides(DrawFog)
class DrawFogGuide(Guide):
    def narrow(self, position: Position, given: Mapping[str, str]) -> Mapping[str, Iterable[Choice] | None]:
        later = [Choice(army.key, army.name) for army in coming(position) if army.key != given.get("army")]
        return {"later": later or None}


@guides(MoveReserve)
class MoveReserveGuide(Guide):
    def prefill(self, position: Position, given: Mapping[str, str]) -> Mapping[str, object]:
        has_berthier = any(army.berthier_drm for army in armies(position))
        return {"waiting": stock(position).reserve, "berthier": has_berthier}


@guides(Spend)
class SpendGuide(Guide):
    def prefill(self, position: Position, given: Mapping[str, str]) -> Mapping[str, object]:
        known = stock(position)
        return {
            "force_pool": known.force_pool,
            "war_of_1812": known.war_of_1812,
            "resources": position.rule(Spending).at_hand(position),
            "battles": len(battles(position)) or None,
        }

    def narrow(self, position: Position, given: Mapping[str, str]) -> Mapping[str, Iterable[Choice] | None]:
        return {} if chart(position, "spending") else {"lower": None}


@guides(PlaceSupport)
class PlaceSupportGuide(Guide):
    def prefill(self, position: Position, given: Mapping[str, str]) -> Mapping[str, object]:
        return {"markers": stock(position).markers}


@guides(Asking)
class AskingGuide(Guide):
    def _questions(self, position: Position) -> list[Question]:
        assert issubclass(self.declared, Asking)
        return self.declared.questions(position)

    def narrow(self, position: Position, given: Mapping[str, str]) -> Mapping[str, Iterable[Choice] | None]:
        boxes = [Choice(each.key, each.label) for each in self._questions(position)]
        return {"numbers": boxes or None}

    def prefill(self, position: Position, given: Mapping[str, str]) -> Mapping[str, object]:
        return {"numbers": {each.key: position.state.get(each.table, each.row) for each in self._questions(position)}}
