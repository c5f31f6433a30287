"""The position of a game under way, typed as game masters write it. It starts filled in as the record stands."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import Any

import pydantic
from django import forms
from django.http import QueryDict

from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import Malformed
from eia_campaign.engine.words import plain
from eia_campaign.rules.base.calendar.mid_game_start import TakeIn, mutual_treaties
from eia_campaign.rules.base.calendar.mid_game_state import UNREPORTED
from eia_campaign.rules.base.diplomacy.dominance import Dominance
from eia_campaign.rules.base.diplomacy.status import UNCOUNTED
from eia_campaign.rules.base.diplomacy.treaties import MARRIAGE, TRUCE
from eia_campaign.rules.base.diplomacy.victory import QuarterlyVictory
from eia_campaign.rules.base.economy.posting import Quarters
from eia_campaign.rules.empires import notation
from eia_campaign.rules.empires.notation.holders import read_holder, write_holder
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.armies import sheet_of
from eia_campaign.rules.empires.rulebook import PowerRow
from eia_campaign.rules.empires.tables import (
    ALLIANCES,
    FORCES,
    MANPOWER,
    MINORS,
    MONEY,
    STATUS,
    VICTORY_POINTS,
    WARS,
    pair,
)
from eia_campaign.rules.empires.units import UNITS
from eia_campaign.web.actions.action_form import ActionForm

FATES = {"in_play": "In play", "dead": "Dead", "peace": "Removed by a peace", "disgrace": "In disgrace"}
LONGEST_WOUND = 13  # months until he is back


class NotationField(forms.CharField):
    def __init__(self, label: str, read: Callable[[str], object], initial: str, placeholder: str = "") -> None:
        widget = forms.TextInput({"autocomplete": "off", "autocorrect": "off", "placeholder": placeholder})
        super().__init__(label=label, required=False, initial=initial, widget=widget)
        self.read = read

    def clean(self, value: Any) -> object:
        try:
            return self.read(text) if (text := super().clean(value)) else None
        except Malformed as fault:
            raise forms.ValidationError(fault.message) from None


class DollarsField(forms.DecimalField):
    widget = forms.TextInput

    def to_python(self, value: Any) -> Any:
        return super().to_python(str(value or "").replace("$", "").replace("½", ".5").strip())


@dataclass(frozen=True)
class Group:
    fields: list[forms.BoundField]
    power: PowerRow | None = None

    @property
    def in_use(self) -> bool:
        return any(
            field.errors or (field.form.is_bound and field.name in field.form.changed_data) for field in self.fields
        )


class PositionForm(ActionForm):
    """Its fields are named by their path in the command, such as powers.france.status."""

    def __init__(self, data: QueryDict | None, position: Position) -> None:
        super().__init__(data)
        self.position = position
        for power in position.rulebook.power:
            self.fields |= {f"powers.{power}.{name}": field for name, field in self._power_fields(power)}
        self._add_pairs()
        self._add_minors()
        for key in position.rulebook.ranks:
            self.fields |= {f"leaders.{key}.{name}": field for name, field in self._leader_fields(key)}

    def _power_fields(self, power: str) -> Iterator[tuple[str, forms.Field]]:
        position, state, units = self.position, self.position.state, self.position.rulebook.units
        yield "status", NotationField("Status", notation.read_status, notation.write_status(state[STATUS, power]))
        money, unknown = state.get(MONEY, power), state.get(UNCOUNTED, power)
        shown = "" if unknown or money is None else plain(money)
        field = DollarsField(label="Money", required=False, initial=shown)
        field.widget.attrs = {"inputmode": "decimal", "placeholder": "unknown" if unknown else "secret" * (not shown)}
        if position.keeps_money:
            yield "money", field
        if position.find(QuarterlyVictory):
            yield "vp", forms.IntegerField(label="Victory points", required=False, initial=state[VICTORY_POINTS, power])
        if (quarters := position.find(Quarters)) and power in quarters.saves_manpower:
            saved = state.get(MANPOWER, power)
            yield "manpower", forms.IntegerField(label="Manpower", required=False, initial=saved)
        if (strength := state.get(FORCES, power)) and not sheet_of(state, power):
            hint = "unknown" if state.get(UNREPORTED, power) else ""
            order = [*UNITS, *sorted(strength.units)]
            written = notation.write_forces(
                {unit: strength.units[unit] for unit in order if unit in strength.units}, units
            )
            yield "forces", NotationField("Forces", partial(notation.read_forces, units=units), written, hint)
        if position.find(Dominance):
            dominant = position.is_dominant(power)
            yield "dominant", forms.BooleanField(label="Dominant power", required=False, initial=dominant)

    def _add_pairs(self) -> None:
        position, book = self.position, self.position.rulebook
        pairs = {pair(*both): " – ".join(map(position.name, both)) for both in combinations(book.power, 2)}
        for name, label, standing in (
            ("wars", "At war", position.state.rows(WARS)),
            ("alliances", "Allied", position.state.rows(ALLIANCES)),
            ("marriages", "Joined by a royal marriage", mutual_treaties(position, MARRIAGE)),
        ):
            self.fields[name] = forms.MultipleChoiceField(
                label=label, choices=pairs, initial=list(standing), required=False, widget=forms.CheckboxSelectMultiple
            )
        truces = mutual_treaties(position, TRUCE)
        read = partial(notation.read_month, first=book.start, last=book.end)
        for key, label in pairs.items():
            until = truces.get(key)
            self.fields[f"truces.{key}"] = NotationField(label, read, notation.write_month(until) if until else "")

    def _add_minors(self) -> None:
        powers = self.position.rulebook.power
        for key, row in self.position.rulebook.minor.items():
            minor = self.position.state.get(MINORS, key)
            written = write_holder(minor.status, powers.get(minor.controller or "")) if minor else ""
            hint = "" if minor else "not formed"
            self.fields[f"minors.{key}"] = NotationField(row.name, partial(read_holder, powers=powers), written, hint)
            money = self.position.state.get(MONEY, f"{minor.controller}/{key}") if minor else None
            if money is not None and self.position.keeps_money:
                label = f"{row.name}'s treasury"
                self.fields[f"minors.{key}.money"] = DollarsField(label=label, required=False, initial=plain(money))

    def _leader_fields(self, key: str) -> Iterator[tuple[str, forms.Field]]:
        position = self.position
        leader, ranks = position.leader(key), position.rulebook.ranks[key]
        if leader.state == "waiting" or (leader.state == "eliminated" and not leader.cause):
            return  # his dates decide
        now = leader.condition[:1].upper() + leader.condition[1:]
        months = (position.month + 1).through(position.month + LONGEST_WOUND)
        fates = {
            "": now,
            **{fate: label for fate, label in FATES.items() if label != now},
            **{str(month): f"Wounded until {month.short_name}" for month in months},
        }
        yield "fate", forms.ChoiceField(label=leader.name, choices=fates, required=False)
        if len(ranks) > 1:
            choices = [(number, f"{row.name} {row.ratings}") for number, row in enumerate(ranks, 1)]
            label, rank = f"{leader.name}'s rank", leader.rank
            yield "rank", forms.TypedChoiceField(label=label, choices=choices, coerce=int, initial=rank, required=False)

    def _under(self, *prefixes: str) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith(prefixes)]

    @property
    def powers(self) -> list[Group]:
        return [Group(self._under(f"powers.{key}."), row) for key, row in self.position.rulebook.power.items()]

    @property
    def truces(self) -> Group:
        return Group(self._under("truces."))

    @property
    def minors(self) -> Group:
        return Group(self._under("minors."))

    @property
    def ranks(self) -> list[forms.BoundField]:
        return [field for field in self._under("leaders.") if field.name.endswith(".rank")]

    @property
    def rosters(self) -> list[Group]:
        leaders = self.position.leaders()
        return [
            Group(fields, row)
            for power, row in self.position.rulebook.power.items()
            if (fields := self._under(*(f"leaders.{key}.fate" for key in leaders if leaders[key].power == power)))
        ]

    def build(self, values: dict[str, Any]) -> TakeIn | None:
        sent: dict[str, Any] = {"powers": {}, "minors": {}, "leaders": {}, "truces": []}
        for name, value in values.items():
            table, key, part = [*name.split("."), "", ""][:3]
            if not key:
                sent[table] = [each.split("/") for each in value]
            elif value is None or value == "":
                continue
            elif table == "truces":
                sent[table].append({"powers": key.split("/"), "until": value})
            elif name not in self.changed_data:
                continue
            elif table == "minors":
                sent[table][key] = self._minor(key)
            elif part == "fate" and value not in FATES:
                sent[table].setdefault(key, {}).update(fate="wounded", back=Month.parse(value))
            else:
                sent[table].setdefault(key, {})[part] = value
        try:
            return TakeIn.model_validate(sent)
        except pydantic.ValidationError as error:
            for found, fault in zip(error.errors(), Malformed.each_of(error), strict=True):
                self.show(Malformed(fault.message, field=".".join(map(str, found["loc"][:3]))))
            return None

    def _minor(self, key: str) -> dict[str, object]:
        minor = self.position.state.get(MINORS, key)
        status, controller = self.cleaned_data[f"minors.{key}"] or (minor and minor.status, minor and minor.controller)
        stands = {"status": status, "controller": controller}
        if f"minors.{key}.money" in self.changed_data:
            stands["money"] = self.cleaned_data[f"minors.{key}.money"]
        return stands
