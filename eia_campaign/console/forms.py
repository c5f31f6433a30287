"""Starting a campaign: a name is all that it needs."""

from typing import Any

from django import forms
from django.http import QueryDict

from eia_campaign.accounts.models import User
from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import Malformed
from eia_campaign.ledger.founding import NewCampaign
from eia_campaign.ledger.models import Campaign
from variants.compiler import parts
from variants.models import Layer, Option


class NewCampaignForm(forms.Form):
    name = forms.CharField(label="Name of the campaign", max_length=150)
    variant = forms.ChoiceField(widget=forms.RadioSelect)
    house_rules = forms.MultipleChoiceField(widget=forms.CheckboxSelectMultiple, required=False)
    start = forms.ChoiceField(
        label="First month",
        required=False,
        help_text="Leaders and dated rules are worked out for that month. You then set the rest as it stands.",
    )
    also_plays = forms.BooleanField(
        label="I also play",
        required=False,
        help_text="You then see only what your own seat sees, until the end. If you change that, everyone is told.",
    )

    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data, label_suffix="")
        self.layers = list(Layer.objects.current())
        self.options = parts(Option, self.layers)
        variants = [layer for layer in self.layers if layer.kind == Layer.Kind.VARIANT]
        first, last = min(layer.start for layer in variants), max(layer.end for layer in variants)
        fields: dict[str, Any] = self.fields
        fields["variant"].choices = [(layer.slug, layer) for layer in variants]
        fields["variant"].initial = variants[0].slug
        fields["house_rules"].choices = [
            (layer.slug, layer) for layer in self.layers if layer.kind == Layer.Kind.HOUSE_RULES
        ]
        fields["start"].choices = [
            ("", "The variant's own"),
            *((str(month), month.name) for month in Month.parse(first).through(Month.parse(last))),
        ]
        for option in self.options:
            settings: dict[str, Any] = {
                "label": option.label,
                "help_text": option.help,
                "initial": option.default_value,
            }
            fields[self._name(option)] = (
                forms.ChoiceField(choices=option.choices, required=False, **settings)
                if option.choices
                else forms.BooleanField(required=False, **settings)
            )

    @staticmethod
    def _name(option: Option) -> str:
        return f"option-{option.layer_id}-{option.key}"

    @property
    def option_groups(self) -> list[tuple[Layer, list[forms.BoundField]]]:
        groups = [
            (layer, [self[self._name(option)] for option in self.options if option.layer_id == layer.pk])
            for layer in self.layers
        ]
        return sorted((group for group in groups if group[1]), key=lambda group: group[0].kind != Layer.Kind.VARIANT)

    def start_campaign(self, game_master: User) -> Campaign | None:
        """None if it is refused, with the cause among the form's errors."""
        data = self.cleaned_data
        slugs = {"base", data["variant"], *data["house_rules"]}
        chosen = {layer.pk for layer in self.layers if layer.slug in slugs}
        values = {option.key: data[self._name(option)] for option in self.options if option.layer_id in chosen}
        request = {name: data[name] for name in ("name", "variant", "house_rules", "start") if data[name]}
        options = {key: value for key, value in values.items() if value != ""}
        try:
            return NewCampaign.parse(
                request | {"options": options, "game_master_sees_all": not data["also_plays"]}
            ).found(game_master)
        except Malformed as fault:
            self.add_error(fault.field if fault.field in self.fields else None, fault.message)
            return None
