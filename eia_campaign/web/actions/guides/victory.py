"""Guides to the forms of victory conditions and the Council. A variant brings these commands, so they go by id."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from eia_campaign.engine.commands import COMMANDS, Choice
from eia_campaign.engine.picks import powers
from eia_campaign.rules.empires.hooks.victory import HoldsCouncil, OpenedCondition, SuggestsConditions
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.envelopes import TIERS, lists_for
from eia_campaign.web.actions.guide import Guide, guides


@guides(COMMANDS["answer.vote"])
class SealVoteGuide(Guide):
    def narrow(self, position: Position, given: Mapping[str, str]) -> Mapping[str, Iterable[Choice]]:
        return {"vote": [choice for choice in powers(position) if choice.key != given.get("power")]}


@guides(COMMANDS["council.verdict"])
class GiveVerdictGuide(Guide):
    def prefill(self, position: Position, given: Mapping[str, str]) -> Mapping[str, object]:
        return {each.tier: each.proposal.met for each in self._conditions(position, given) if each.proposal}

    def explain(self, position: Position, given: Mapping[str, str]) -> Iterator[str]:
        for each in self._conditions(position, given):
            because = each.proposal.because if each.proposal else "The record cannot tell."
            yield f"{each.tier.title()}: {each.text.rstrip('.')}. {because}"

    def _conditions(self, position: Position, given: Mapping[str, str]) -> Sequence[OpenedCondition]:
        for council in position.rules.having(HoldsCouncil):
            for delegate in council.council_room(position).delegates:
                if delegate.power.key == given.get("power"):
                    return delegate.conditions
        return ()


@guides(COMMANDS["victory.lists"])
class WriteListsGuide(Guide):
    def prefill(self, position: Position, given: Mapping[str, str]) -> Mapping[str, object]:
        lists = lists_for(position, given.get("power", ""))
        if lists:
            return {tier: "\n".join(each.text for each in lists.of(tier)) for tier in TIERS}
        samples = {}
        for rule in position.rules.having(SuggestsConditions):
            for tier, texts in rule.samples.items():
                samples[tier] = "\n".join(texts)
        return samples


@guides(COMMANDS["envelope.seal"])
class SealEnvelopeGuide(Guide):
    def narrow(self, position: Position, given: Mapping[str, str]) -> Mapping[str, Iterable[Choice]]:
        lists = lists_for(position, given.get("power", ""))
        if not lists:
            return {}
        return {tier: [Choice(each.id, each.text) for each in lists.of(tier)] for tier in TIERS}
