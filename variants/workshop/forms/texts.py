"""Options, and the sections of the rules reference."""

from typing import Any

from django import forms

from eia_campaign.engine.refusals import Malformed
from variants.models import Option, Rule, Section
from variants.registry import row_models
from variants.workshop.bench import free_key
from variants.workshop.forms.base import PartForm
from variants.workshop.forms.fields import Written, key_of, lines_field

MOST_CHOICES = 20


class OptionForm(PartForm):
    choices = lines_field("Choices", "One to a line. With none, it is a switch.")
    default = forms.CharField(
        label="By default", required=False, max_length=300, help_text="One of the choices, or On or Off for a switch."
    )

    class Meta:
        model = Option
        fields = ["label", "help", "choices", "default", "source"]
        labels = {"label": "Name", "help": "What it is about"}

    def prepare(self) -> None:
        self.initial["choices"] = "\n".join(label for _, label in self.instance.choices)
        self.initial["default"] = self.instance.default_label if self.entry else ""

    def complete(self, data: dict[str, Any]) -> None:
        labels = list(dict.fromkeys(data["choices"] or ()))
        if len(labels) == 1 or len(labels) > MOST_CHOICES:
            self.add_error("choices", f"Give 2 to {MOST_CHOICES} choices, or none for a switch.")
            return
        names = self._values(labels) or {"false": "Off", "true": "On"}
        before = {str(value).lower(): label for value, label in self.instance.labels.items()}
        if lost := sorted(self._values_in_use() - {value.lower() for value in names}):
            self.add_error(
                "choices", f"A row or a rule depends on “{before.get(lost[0], lost[0])}”. Change that first."
            )
            return
        default = key_of(data["default"], names) if data["default"] else next(iter(names))
        if default is None and "default" not in self.changed_data and self.instance.default in names:
            default = self.instance.default
        if default is None:
            self.add_error("default", f"Write one of: {', '.join(names.values())}.")
            return
        data["choices"] = [list(pair) for pair in names.items()] if labels else []
        data["default"] = default
        self.instance.key = self.instance.key or free_key(data["label"], self.bench.options)

    def _values(self, labels: list[str]) -> dict[str, str]:
        """Gives each label its value. A choice keeps its value when moved or reworded, since rows are tied to that."""
        before: dict[str, str] = dict(self.instance.choices)
        gone = [value for value, label in before.items() if label not in labels]
        reworded = gone if len(labels) == len(before) else []
        names: dict[str, str] = {}
        for label in labels:
            value = next((value for value, each in before.items() if each == label), None)
            taken = {each.lower() for each in (*before, *names)}
            if not value:
                value = reworded.pop(0) if reworded else free_key(label[:30], taken)
            names[value] = label
        return names

    def _values_in_use(self) -> set[str]:
        key = self.instance.key
        layers = self.bench.layers
        if not key:
            return set()
        if any(f"${key}" in row.settings.values() for row in self.bench.standing(Rule)):
            return {str(value).lower() for value in self.instance.labels}
        in_use: set[str] = set()
        for model in row_models():
            for row in model._default_manager.filter(layer__in=layers, when__istartswith=f"{key}="):
                _, _, values = row.when.lower().partition("=")
                in_use.update(values.split("|"))
        return in_use

    def remove(self) -> None:
        if self.entry and self.entry.own and self._values_in_use():
            raise Malformed("Rows or rules depend on this option. Untie or remove them first, or change its default.")
        super().remove()


class SectionForm(PartForm):
    text = Written(str, max_length=20_000, widget=forms.Textarea({"rows": 10}))
    rulings = lines_field("Our readings", "Where the text is unclear. One to a line.")

    class Meta:
        model = Section
        fields = ["source", "title", "text", "rulings", "handling", "handling_note"]
        labels = {"source": "Number", "handling": "On this site", "handling_note": "A note on that"}
        help_texts = {"source": "As rows and the log cite it, such as Ours §4.2."}

    def prepare(self) -> None:
        self.initial["rulings"] = "\n".join(self.instance.rulings)
        if not self.entry:
            self.initial["source"] = f"{self.bench.draft.name[:90]} §{len(self.others()) + 1}"

    def complete(self, data: dict[str, Any]) -> None:
        data["rulings"] = data["rulings"] or []
