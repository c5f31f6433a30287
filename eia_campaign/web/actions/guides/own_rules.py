"""Guides to the forms of a group's own rules."""

from collections.abc import Iterable, Mapping

from eia_campaign.engine.commands import Choice
from eia_campaign.engine.picks import powers
from eia_campaign.rules.base.custom.rules import SettleOwnRule, UseOwnRule, subjects, waiting
from eia_campaign.rules.base.custom.words import describe
from eia_campaign.rules.empires.position import Position
from eia_campaign.web.actions.guide import Guide, guides


@guides(UseOwnRule)
class UseOwnRuleGuide(Guide):
    def explain(self, position: Position, given: Mapping[str, str]) -> Iterable[str]:
        row = position.rulebook.own_rule.get(given.get("rule", ""))
        return describe(row, position.rulebook) if row else ()

    def narrow(self, position: Position, given: Mapping[str, str]) -> Mapping[str, Iterable[Choice] | None]:
        row = position.rulebook.own_rule.get(given.get("rule", ""))
        if not row:
            return {}
        covered = [choice for choice in powers(position) if choice.key in subjects(position, row, {})]
        narrowed = {"power": covered or None}
        if not row.definition.typed:
            narrowed["number"] = None
        return narrowed


@guides(SettleOwnRule)
class SettleOwnRuleGuide(Guide):
    def narrow(self, position: Position, given: Mapping[str, str]) -> Mapping[str, None]:
        occasion = waiting(position).get(given.get("occasion", ""))
        if occasion and not position.rulebook.own_rule[occasion.rule].definition.typed:
            return {"number": None}
        return {}
