"""Changing a running campaign's rules: choose, see every difference, confirm."""

from typing import Any

from django import forms
from django.http import QueryDict

from eia_campaign.ledger.commands.adopting import AdoptRules, months_left, slugs_of
from eia_campaign.rules.empires.position import Position
from eia_campaign.web.actions.action_form import ActionForm
from eia_campaign.web.actions.page import ActionPage, page_of
from eia_campaign.web.shared.rules_form import RulesForm
from variants.compiling.estimates import OPTION, uses_estimates
from variants.models import Layer


class AdoptionForm(RulesForm, ActionForm):
    month = forms.ChoiceField(label="From")
    reason = forms.CharField(required=False, help_text="Every player will see this.")

    def __init__(self, data: QueryDict | None, position: Position) -> None:
        super().__init__(data)
        book = self.rulebook = position.rulebook
        self.offer("month", [(choice.key, choice.label) for choice in months_left(position)])
        self.initial["variant"] = slugs_of(book, Layer.Kind.VARIANT)[0]
        self.initial["house_rules"] = slugs_of(book, Layer.Kind.HOUSE_RULES)
        standing = {option.key: option.value for option in book.options} | {OPTION: uses_estimates(book)}
        self.initial.update({self._name(each): standing[each.key] for each in self.options if each.key in standing})

    @property
    def newer(self) -> list[Layer]:
        versions = {layer.slug: layer.version for layer in self.rulebook.layers}
        return [layer for layer in self.layers if layer.version > versions.get(layer.slug, layer.version)]

    @property
    def gone(self) -> list[str]:
        offered = {layer.slug for layer in self.layers}
        return [layer.name for layer in self.rulebook.layers if layer.slug not in offered]

    def build(self, values: dict[str, Any]) -> AdoptRules:
        return AdoptRules.parse({"month": values["month"], "reason": values["reason"] or None, **self.rules})

    def depends_on(self) -> str:
        """A new version may be published between the preview and the confirmation."""
        return " ".join(str(layer.pk) for layer in self.layers)


@page_of(AdoptRules)
class ChangeRulesPage(ActionPage):
    template = "actions/change_rules.html"

    def form(self) -> AdoptionForm:
        return AdoptionForm(self.request.POST or None, self.page.position)

    def way_back(self) -> str:
        return self.page.url("players:rules")
