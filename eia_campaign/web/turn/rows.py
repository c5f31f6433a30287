"""The row of one corps or fleet. It makes a `March`, and `typed_for` fills it from one."""

import re
from typing import Any

import pydantic
from django import forms
from django.http import QueryDict

from eia_campaign.engine.refusals import Malformed
from eia_campaign.rules.base.geography.whereabouts import STANCES, pieces_at, stance_of
from eia_campaign.rules.base.orders.rows import MOST_STOPS, March
from eia_campaign.rules.base.supply.foraging import forager_of
from eia_campaign.rules.base.supply.seasons import Seasons
from eia_campaign.rules.empires.notation.forces import write_forces
from eia_campaign.web.actions.fields import AS_TYPED
from eia_campaign.web.turn.boxes import Part, Typed, place_typed
from eia_campaign.web.turn.desk import TurnDesk
from eia_campaign.web.turn.food import FoodField, food_of

PREFIX = "row-{}"
BESIEGES = [("", "Usual"), ("True", "Besiege it"), ("False", "Leave it alone")]
# The fields that go into a `March` as they are.
PLAIN = ("stance", "leaders", "carries", "boards", "unused", "forced_march", "rough", "attacks")


class Row(Part):
    """What the rows of troops and of fleets have in common."""

    in_view: tuple[str, ...] = ("to", "leaders", "food")
    """The fields that are not folded away."""

    def __init__(self, desk: TurnDesk, data: QueryDict, key: str) -> None:
        super().__init__(desk, data, PREFIX.format(key))
        self.key = key
        self.piece = desk.sheet[key]
        self.march: March | None = None
        self.told = ""
        self.refusal = ""
        self.warnings: list[str] = []
        self.add_place("to", f"{self.piece.placed} goes to", placeholder="stays")
        self.at_hand = desk.leaders_with(self.piece)
        ticked = data.getlist(self.add_prefix("leaders"))
        leaders = [(key, name) for key, name in desk.leaders.items() if key in (*self.at_hand, *ticked)]
        self.add_boxes("leaders", "With", leaders)
        for at in self.slots("via", spare=2, most=MOST_STOPS):
            self.add_place(f"via-{at}", "and then" if at else "By way of")

    def add_stance(self, label: str, *stances: str) -> None:
        choices = [("", "Usual"), *((each, STANCES.words[each]) for each in stances)]
        self.fields["stance"] = forms.ChoiceField(label=label, choices=choices, required=False)

    def clean(self) -> None:
        if self.errors:
            return
        try:
            march = March.model_validate(self.values())
        except pydantic.ValidationError as error:
            self.add_error(None, Malformed.each_of(error)[0].message)
            return
        if march != March(piece=self.key) or self.eats_in_place:
            self.march = march

    def values(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        values = {name: cleaned[name] for name in PLAIN if cleaned.get(name)}
        if not cleaned["to"]:  # a leader who stays with a piece that stays needs no order
            values["leaders"] = [key for key in values.get("leaders", ()) if key not in self.at_hand]
        return {"piece": self.key, "to": cleaned["to"] or None, "via": self.filled("via-"), **values}

    @property
    def eats_in_place(self) -> bool:
        """Tells whether the piece must be fed by this order even if its row is left alone."""
        return False

    @property
    def strength(self) -> str:
        return write_forces(self.piece.factors, self.desk.position.rulebook.units)

    @property
    def whereabouts(self) -> str:
        stance = stance_of(self.desk.places, self.piece)
        if self.piece.aboard in self.desk.sheet:
            return f"aboard {self.desk.sheet[self.piece.aboard].placed}"
        return (
            self.piece.place if stance in ("field", "port") else f"{self.piece.place}, {STANCES.words[stance].lower()}"
        )

    @property
    def stops(self) -> list[forms.BoundField]:
        return self.starting("via-")

    @property
    def faults(self) -> list[str]:
        return [*super().faults, self.refusal] if self.refusal else super().faults

    @property
    def has_folded_fault(self) -> bool:
        return any(name not in self.in_view for name in self.errors)


class FleetRow(Row):
    in_view = ("to", "leaders", "carries", "stance")

    def __init__(self, desk: TurnDesk, data: QueryDict, key: str) -> None:
        super().__init__(desk, data, key)
        self.add_stance(f"{self.piece.placed} ends", "port", "sea", "blockade")
        ashore = pieces_at(desk.position, desk.power, self.piece.place, ["corps", "cossacks"])
        ticked = data.getlist(self.add_prefix("carries"))
        cargo = [(each, piece.name) for each, piece in desk.sheet.items() if each in (*ashore, *ticked)]
        self.add_boxes("carries", "Takes aboard", cargo)
        self.fields["attacks"] = forms.BooleanField(label="It attacks the enemy's fleets there", required=False)

    @property
    def aboard(self) -> list[str]:
        return [piece.name for piece in self.desk.sheet.values() if piece.aboard == self.key]

    @property
    def rare(self) -> list[forms.BoundField]:
        return [self["attacks"]]


class TroopsRow(Row):
    def __init__(self, desk: TurnDesk, data: QueryDict, key: str) -> None:
        super().__init__(desk, data, key)
        self.exchanges = range(0)
        self.add_stance("It ends", "field", "city")
        if fleets := [(each, piece.placed) for each, piece in desk.sheet.items() if piece.kind == "fleet"]:
            self.fields["boards"] = forms.ChoiceField(label="It boards", choices=[("", "—"), *fleets], required=False)
        if self.piece.kind == "corps":
            self._add_garrisons()
            self.fields["besieges"] = forms.ChoiceField(label="An enemy's city", choices=BESIEGES, required=False)
        if self.piece.kind == "corps" and desk.position.find(Seasons):
            self._add_feeding()

    def _add_garrisons(self) -> None:
        self.exchanges = self.slots("leaves", "picks_up", spare=1, most=MOST_STOPS)
        for at in self.exchanges:
            self.fields[f"leaves-{at}"] = _factors_box("Leaves", "2i")
            self.fields[f"picks_up-{at}"] = _factors_box("Picks up", "all")
            self.add_place(f"at-{at}", "At", placeholder="its start")

    def _add_feeding(self) -> None:
        chosen = self.data.get(self.add_prefix("food"), "")
        self.fields["food"] = FoodField(chosen, label=f"{self.piece.placed} is fed by")
        self.fields["unused"] = forms.IntegerField(label="Unused movement", min_value=0, max_value=10, required=False)
        self.fields["forced_march"] = forms.BooleanField(label="Forced march", required=False)
        self.fields["rough"] = forms.BooleanField(label="Through rough country", required=False)

    def values(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        garrisons = []
        for at in self.exchanges:
            leaves = _factors(cleaned[f"leaves-{at}"])
            picks_up = _factors(cleaned[f"picks_up-{at}"])
            if leaves or picks_up:
                garrisons.append({"at": cleaned[f"at-{at}"] or None, "leaves": leaves, "picks_up": picks_up})
        besieges = cleaned["besieges"] == "True" if cleaned.get("besieges") else None
        return {**super().values(), **cleaned.get("food", {}), "garrisons": garrisons, "besieges": besieges}

    @property
    def eats_in_place(self) -> bool:
        """The besieged forage at their siege, and those at sea do not eat."""
        if "food" not in self.fields or self.piece.aboard:
            return False
        return not forager_of(self.desk.position, self.key).ground.besieged

    @property
    def garrisons(self) -> list[list[forms.BoundField]]:
        return [[self[f"{name}-{at}"] for name in ("leaves", "picks_up", "at")] for at in self.exchanges]

    @property
    def rare(self) -> list[forms.BoundField]:
        return self.starting("stance", "besieges", "boards", "unused", "forced_march", "rough")


def _factors(text: str) -> int | str | None:
    """Reads a bare number. Any other text is left for the rules to read."""
    return int(text) if re.fullmatch("[0-9]{1,2}", text) else text.casefold() or None


def _factors_box(label: str, example: str) -> forms.CharField:
    widget = forms.TextInput({"placeholder": f"such as {example}", "autocomplete": "off", **AS_TYPED})
    return forms.CharField(label=label, required=False, max_length=50, widget=widget)


def typed_for(desk: TurnDesk, march: March) -> Typed:
    """Answers what a row's boxes hold when it says this."""
    typed = place_typed(desk.places, "to", march.to)
    for at, stop in enumerate(march.via):
        typed |= place_typed(desk.places, f"via-{at}", stop)
    for at, order in enumerate(march.garrisons):
        typed |= place_typed(desk.places, f"at-{at}", order.at)
        typed |= {f"leaves-{at}": [str(order.leaves or "")], f"picks_up-{at}": [str(order.picks_up or "")]}
    for name in PLAIN:
        if value := getattr(march, name):
            typed[name] = value if isinstance(value, list) else [str(value)]
    if march.besieges is not None:
        typed["besieges"] = [str(march.besieges)]
    typed["food"] = [food_of(march)]
    return {f"{PREFIX.format(march.piece)}-{name}": values for name, values in typed.items()}
