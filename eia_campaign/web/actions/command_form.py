"""The form for any command, with the dice and the override that it turns out to need."""

import hashlib
import re
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import pydantic
from django import forms
from django.http import QueryDict
from pydantic.fields import FieldInfo

from eia_campaign.engine.audiences import Viewer
from eia_campaign.engine.commands import FROM_LINK, RARE, Choice, Command
from eia_campaign.engine.dice.rolling import WantedRoll
from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import Malformed, Refusal
from eia_campaign.engine.words import counted
from eia_campaign.web.actions.fields import form_field

DICE, ABOUT = "dice-", "about-"


def new_key() -> str:
    return secrets.token_urlsafe(12)


class DiceField(forms.CharField):
    def __init__(self, label: str) -> None:
        widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off", "class": "dice"})
        super().__init__(label=label, required=False, widget=widget)

    def clean(self, value: Any) -> list[int]:
        faces = re.sub(r"[\s,+.;-]", "", super().clean(value))
        if not re.fullmatch("[1-6]*", faces):
            raise forms.ValidationError("Type each die as a digit from 1 to 6, such as 2 5.")
        return [int(face) for face in faces]


@dataclass(frozen=True)
class Section:
    title: str
    usual: list[forms.BoundField]
    rare: list[forms.BoundField]

    @property
    def rare_in_use(self) -> bool:
        return any(
            field.errors or (field.form.is_bound and field.name in field.form.changed_data) for field in self.rare
        )


class CommandForm(forms.Form):
    def __init__(
        self,
        declared: type[Command],
        position: object,
        viewer: Viewer,
        *,
        data: QueryDict | None,
        initial: Mapping[str, object],
    ) -> None:
        super().__init__(data, initial=dict(initial), label_suffix="")
        self.declared = declared
        self.command: Command | None = None
        self.subjects: list[str] = []
        self.hindrance = "" if self.is_bound else declared.hindrance(position, viewer)
        given = {name: value for name, value in (data or initial).items() if isinstance(value, str)}
        narrowed = declared.narrow(position, given)
        for name, field in declared.own_fields().items():
            if narrowed.get(name, ()) is not None:
                self._add(name, field, position, viewer, given, narrowed.get(name))
        self.notes = list(declared.explain(position, given)) if self.subjects else []
        for name in data or ():
            if name.startswith(DICE):
                self._add_dice(name.removeprefix(DICE), self.data.get(name.replace(DICE, ABOUT, 1)) or "Dice")
        if self.data.get("override"):
            self.offer_override()

    def _add(
        self,
        name: str,
        field: FieldInfo,
        position: object,
        viewer: Viewer,
        given: Mapping[str, str],
        narrowed: Iterable[Choice] | None,
    ) -> None:
        pick = self.declared.picks().get(name)
        if not pick:
            self.fields[name] = form_field(name, field, None)
        else:
            choices = [
                choice
                for choice in (pick.choices(position) if narrowed is None else narrowed)
                if (choice.offered or choice.key == given.get(name))
                and (not pick.acts or viewer.acts_for(choice.power))
            ]
            self.fields[name] = form_field(name, field, choices)
            if pick.acts and (
                own := given.get("seat") or (not viewer.is_game_master and len(choices) == 1 and choices[0].key)
            ):
                self.initial.setdefault(name, own)
            self.fields[name].required |= pick.acts and not viewer.is_game_master
            if FROM_LINK in field.metadata:
                self.subjects += [choice.label for choice in choices if choice.key == given.get(name)]
            if not choices and field.is_required():
                self.hindrance = f"There is no {pick.noun} that this could apply to just now."
        if FROM_LINK in field.metadata and given.get(name):
            self.fields[name].widget = forms.HiddenInput()

    def _add_dice(self, purpose: str, label: str) -> None:
        self.fields[DICE + purpose] = DiceField(label)
        about = forms.CharField(required=False, widget=forms.HiddenInput)
        self.fields[ABOUT + purpose] = about
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.data[ABOUT + purpose] = label

    def ask_for(self, wanted: WantedRoll) -> None:
        month = wanted.purpose.partition("@")[2]
        when = f", {Month.parse(month).name}" if month else ""
        self._add_dice(wanted.purpose, f"{wanted.label}{when}: {counted(wanted.dice, 'die', 'dice')}")

    def offer_override(self) -> None:
        self.fields["override"] = forms.CharField(
            label="Override the rule, because", required=False, help_text="Every player will see this reason."
        )

    @property
    def main_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if not field.name.startswith((DICE, "override"))]

    @property
    def as_link(self) -> dict[str, object]:
        """What a link back to this form can carry, which a row of boxes is not."""
        single = (field for field in self.main_fields if not isinstance(field.field, forms.MultiValueField))
        return {field.name: field.value() or "" for field in single}

    @property
    def sections(self) -> list[Section]:
        """A nested part of the command, such as one side of a battle, gets a heading of its own."""
        declared, sections = self.declared.own_fields(), []
        for title, grouped in groupby(self.main_fields, lambda field: field.name.rpartition(".")[0]):
            fields = list(grouped)
            rare = [field for field in fields if RARE in declared[field.name].metadata]
            sections.append(Section(title, [field for field in fields if field not in rare], rare))
        return sections

    @property
    def dice_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name.startswith(DICE)]

    def clean(self) -> None:
        if self.errors:
            return
        given = {name: value for name, value in self.cleaned_data.items() if value not in (None, "", [], {})}
        dice = {name.removeprefix(DICE): faces for name, faces in given.items() if name.startswith(DICE)}
        values: dict[str, Any] = {}
        for name in given.keys() & {*self.declared.own_fields(), "override"}:
            outer, _, inner = name.rpartition(".")
            (values.setdefault(outer, {}) if outer else values)[inner] = given[name]
        try:
            self.command = self.declared.model_validate({**values, "dice": dice})
        except pydantic.ValidationError as error:
            for fault in Malformed.each_of(error, self.fields):
                self.show(fault)

    def show(self, refusal: Refusal) -> None:
        beside = refusal.field in self.fields and not self.fields[refusal.field].widget.is_hidden
        self.add_error(refusal.field if beside else None, refusal.message)

    @property
    def fingerprint(self) -> str:
        """Tells whether what is being confirmed is what was previewed."""
        return hashlib.sha256(self.command.model_dump_json().encode()).hexdigest()[:16] if self.command else ""
