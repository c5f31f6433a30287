"""A small form for each kind of term. It knows when the term makes sense, and asks only what the record cannot tell."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

import pydantic
from django import forms
from django.http import QueryDict

from eia_campaign.engine.commands import Choice, Pick
from eia_campaign.engine.refusals import Malformed, Refusal
from eia_campaign.engine.words import counted, dollars
from eia_campaign.rules.base.calendar.months import Months
from eia_campaign.rules.base.deals import terms
from eia_campaign.rules.base.deals.checking import checked_term
from eia_campaign.rules.base.deals.terms import MOST_QUARTERS, Term
from eia_campaign.rules.base.diplomacy.access import ACCESS, GrantAccess
from eia_campaign.rules.base.economy.gifts import Give
from eia_campaign.rules.base.geography.cedable import CEDABLE_PROVINCE
from eia_campaign.rules.base.minors.holdings import Cede
from eia_campaign.rules.base.peace.making import kinds_in_force
from eia_campaign.rules.base.peace.offers import informal_peace
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.tables import MONEY
from eia_campaign.web.actions.fields import BLANK
from variants.number_boxes import NumberBox

Options = list[tuple[str, str]]

ANY_TERM: pydantic.TypeAdapter[Term] = pydantic.TypeAdapter(Term)
USUAL_QUARTERS = 4


@dataclass(frozen=True)
class Talks:
    """Who is bargaining, in the position as the composing power sees it."""

    position: Position
    parties: tuple[str, ...]
    """The composing power comes first."""
    making_peace: frozenset[frozenset[str]] = frozenset()
    """The pairs whose war the terms so far would end."""

    def others(self, power: str) -> list[str]:
        return [each for each in self.parties if each != power]

    def stay_at_war(self, power: str, other: str) -> bool:
        return self.position.at_war(power, other) and frozenset({power, other}) not in self.making_peace

    def has_command(self, name: str) -> bool:
        return any(command.type_name() == name for rule in self.position.rules for command in rule.commands)

    def named(self, powers: Iterable[str]) -> Options:
        return [(power, self.position.name(power)) for power in powers]


def show_unchecked(form: forms.Form, typed: QueryDict) -> None:
    """Fills an unbound form with what was typed, so that a half-written offer meets no errors."""
    for name, field in form.fields.items():
        if form.add_prefix(name) in typed:
            form.initial[name] = field.widget.value_from_datadict(typed, {}, form.add_prefix(name))


class TermForm(forms.Form):
    """One term in the composer. `power` gives or promises it to `to`, unless the kind is mutual."""

    key: ClassVar[str]
    label: ClassVar[str]
    type: ClassVar[str]
    needs: ClassVar[str] = ""
    is_mutual: ClassVar[bool] = False
    is_repeatable: ClassVar[bool] = False

    kind = forms.CharField(widget=forms.HiddenInput)
    power = forms.CharField(widget=forms.HiddenInput)
    to = forms.CharField(label="To", widget=forms.HiddenInput)

    def __init__(self, typed: QueryDict, number: int, talks: Talks, *, checked: bool) -> None:
        super().__init__(typed if checked else None, prefix=f"term{number}", label_suffix="")
        self.typed = typed
        self.number = number
        self.talks = talks
        self.position = talks.position
        self.giver = self.sent("power")
        self.taker = self.sent("to")
        self.term: Term | None = None
        self.refusal: Refusal | None = None
        self.add_fields()
        if not checked:
            show_unchecked(self, typed)

    @classmethod
    def suits(cls, talks: Talks, power: str, to: str) -> bool:
        """Tells whether such a term makes sense between these two just now."""
        return True

    @classmethod
    def values_of(cls, term: Any, position: Position) -> Mapping[str, object]:
        """Answers what the fields hold for a term that has been offered."""
        return dict(term.model_dump(mode="json", by_alias=False, exclude={"type"}, exclude_none=True))

    def add_fields(self) -> None:
        if not self.is_mutual:
            takers = [each for each in self.talks.others(self.giver) if self.suits(self.talks, self.giver, each)]
            takers = list(dict.fromkeys([*takers, self.taker]))
            if len(self.talks.parties) > 2 or len(takers) > 1:
                self.fields["to"].widget = forms.Select(choices=self.talks.named(takers))

    def document(self, values: dict[str, Any]) -> dict[str, object]:
        """Writes the cleaned fields as the term that a program would send."""
        return {"type": self.type, **values}

    @property
    def title(self) -> str:
        if self.is_mutual and len(self.talks.parties) > 2:
            return f"{self.label}: {self.position.name(self.giver)} and {self.position.name(self.taker)}"
        return self.label

    def sent(self, name: str) -> str:
        return self.typed.get(self.add_prefix(name), "")

    def ask_one_of(self, name: str, label: str, options: Options, *, initial: str = "") -> None:
        """Adds a list. What was chosen stays on it although the game has moved on, and the rules then say why not."""
        chosen = self.sent(name)
        if chosen and chosen not in dict(options):
            options = [*options, (chosen, self.name_of(chosen))]
        if not initial and len(options) != 1:
            options = [BLANK, *options]
        self.fields[name] = forms.CharField(label=label, initial=initial, widget=forms.Select(choices=options))
        self.fields[name].error_messages["required"] = "Choose one."

    def name_of(self, chosen: str) -> str:
        return f"As before ({chosen[:60]})"

    def clean(self) -> None:
        if self.errors:
            return
        values = {name: value for name, value in self.cleaned_data.items() if name != "kind" and value != ""}
        try:
            term = ANY_TERM.validate_python(self.document(values))
            self.term = checked_term(self.position, term, self.talks.parties)
        except pydantic.ValidationError as error:
            name = str(error.errors()[0]["loc"][-1])
            is_shown = name in self.fields and not self[name].is_hidden
            self.add_error(name if is_shown else None, Malformed.each_of(error)[0].message)
        except Refusal as refusal:
            self.refuse(refusal)

    def refuse(self, refusal: Refusal) -> None:
        self.refusal = refusal
        self.add_error(None, refusal.message)


class GiftForm(TermForm):
    key = "gift"
    label = "Money now"
    type = "gift"
    needs = Give.type_name()

    amount = forms.DecimalField(
        label="Dollars",
        widget=NumberBox(signed=False),
        error_messages={"required": "Say how much.", "invalid": "Type a sum, such as 10 or 7.5."},
    )

    def add_fields(self) -> None:
        super().add_fields()
        treasury = self.position.state.get(MONEY, self.giver)
        if self.giver == self.talks.parties[0] and self.position.keeps_money and treasury is not None:
            self.fields["amount"].help_text = f"Our treasury has {dollars(treasury)}."


class SubsidyForm(GiftForm):
    key = "subsidy"
    label = "Money each quarter"
    type = "subsidy"

    @classmethod
    def values_of(cls, term: terms.SubsidyTerm, position: Position) -> Mapping[str, object]:
        return {**super().values_of(term, position), "span": term.quarters or term.until}

    def add_fields(self) -> None:
        super().add_fields()
        self.fields["amount"].label = "Dollars a quarter"
        end = self.position.rulebook.end
        ends_quarter = self.position.rule(Months).ends_quarter
        months = [month for month in self.position.month.through(end) if ends_quarter(month)][:MOST_QUARTERS]
        options = [(str(n), f"{counted(n, 'quarter')}, to {month.name}") for n, month in enumerate(months, 1)]
        options.append((str(end), "The rest of the game"))
        self.ask_one_of("span", "For", options, initial=str(min(USUAL_QUARTERS, len(months))))

    def document(self, values: dict[str, Any]) -> dict[str, object]:
        span = values.pop("span")
        is_count = span.isdecimal() and len(span) < 5
        return super().document(values) | ({"quarters": int(span)} if is_count else {"until": span})


class AccessForm(TermForm):
    key = "access"
    label = "Access"
    type = "access.grant"
    needs = GrantAccess.type_name()

    conditions = forms.CharField(
        label="Conditions, if any", required=False, help_text="Such as “for two corps, through Silesia only”."
    )

    @classmethod
    def suits(cls, talks: Talks, power: str, to: str) -> bool:
        is_granted = f"{power}/{to}" in talks.position.state.rows(ACCESS)
        return not (is_granted or talks.stay_at_war(power, to))


class CessionForm(TermForm):
    """Land is chosen from what its giver holds. The field has the name of the kind."""

    needs = Cede.type_name()
    is_repeatable = True
    pick: ClassVar[Pick]

    @classmethod
    def held_by(cls, position: Position, power: str) -> list[Choice]:
        held = [choice for choice in cls.pick.choices(position) if choice.offered and choice.power == power]
        return sorted(held, key=lambda choice: choice.label)

    @classmethod
    def suits(cls, talks: Talks, power: str, to: str) -> bool:
        return bool(cls.held_by(talks.position, power))

    def add_fields(self) -> None:
        super().add_fields()
        options = [(choice.key, choice.label) for choice in self.held_by(self.position, self.giver)]
        self.ask_one_of(self.key, f"Which {self.key}", options)

    def name_of(self, chosen: str) -> str:
        labels = {choice.key: choice.label for choice in self.pick.choices(self.position)}
        return labels.get(chosen) or super().name_of(chosen)


class MinorForm(CessionForm):
    key = "minor"
    label = "A minor"
    type = "minor.cede"
    pick = Cede.picks()["minor"]


class ProvinceForm(CessionForm):
    key = "province"
    label = "A province"
    type = "province.cede"
    pick = CEDABLE_PROVINCE


class BreakForm(TermForm):
    key = "break"
    label = "Break an alliance"
    type = "alliance.break"
    is_repeatable = True

    @classmethod
    def suits(cls, talks: Talks, power: str, to: str) -> bool:
        return any(ally != to for ally in talks.position.allies(power))

    def add_fields(self) -> None:
        del self.fields["to"]
        self.ask_one_of("ally", "With", self.talks.named(self.position.allies(self.giver)))

    def name_of(self, chosen: str) -> str:
        return self.position.power_names.get(chosen) or super().name_of(chosen)


class PromiseForm(TermForm):
    key = "promise"
    label = "A promise"
    type = "promise"
    is_repeatable = True

    text = forms.CharField(
        label="What is promised",
        widget=forms.Textarea({"rows": 2}),
        help_text="It comes up as due in its month. The site never enforces it.",
        error_messages={"required": "Say what is promised."},
    )

    def add_fields(self) -> None:
        super().add_fields()
        months = self.position.month.through(self.position.rulebook.end)
        self.ask_one_of("by", "By", [(str(month), month.name) for month in months])


class AllianceForm(TermForm):
    key = "alliance"
    label = "An alliance"
    type = "alliance.offer"
    is_mutual = True

    @classmethod
    def suits(cls, talks: Talks, power: str, to: str) -> bool:
        return not (talks.position.allied(power, to) or talks.stay_at_war(power, to))


class PeaceForm(TermForm):
    key = "peace"
    label = "A peace"
    type = "peace.make"
    is_mutual = True
    is_surrender: ClassVar[bool] = False

    @classmethod
    def kinds(cls, position: Position) -> Options:
        kinds = kinds_in_force(position).items()
        return [(key, kind.name.capitalize()) for key, (kind, _) in kinds if kind.surrender == cls.is_surrender]

    @classmethod
    def suits(cls, talks: Talks, power: str, to: str) -> bool:
        return talks.stay_at_war(power, to) and bool(cls.kinds(talks.position))

    @classmethod
    def values_of(cls, term: terms.PeaceTerm | terms.InformalPeaceTerm, position: Position) -> Mapping[str, object]:
        power, to, *also = term.powers
        peace = term.peace if isinstance(term, terms.PeaceTerm) else informal_peace(position)
        return {"power": power, "to": to, "also": also, "peace": peace}

    def add_fields(self) -> None:
        super().add_fields()
        kinds = self.kinds(self.position)
        self.ask_one_of("peace", "Of which kind", kinds, initial=kinds[0][0] if kinds else "")
        enemies = [each for each in self.position.enemies(self.giver) if each in self.talks.others(self.taker)]
        if enemies:
            self.fields["also"] = forms.MultipleChoiceField(
                label=f"{self.position.name(self.giver)} makes the same peace with",
                choices=self.talks.named(enemies),
                widget=forms.CheckboxSelectMultiple,
                required=False,
            )

    def document(self, values: dict[str, Any]) -> dict[str, object]:
        enemies = list(dict.fromkeys([values["to"], *values.get("also", ())]))
        is_informal = values["peace"] == informal_peace(self.position) and self.talks.has_command("peace.offer")
        if is_informal and len(enemies) == 1:
            return {"type": "peace.offer", "power": values["power"], "to": values["to"]}
        return {"type": self.type, "power": values["power"], "with": enemies, "peace": values["peace"]}


class SurrenderForm(PeaceForm):
    key = "surrender"
    label = "A surrender"
    is_mutual = False
    is_surrender = True


IN_ORDER = (
    GiftForm, SubsidyForm, AccessForm, MinorForm, ProvinceForm, PromiseForm, BreakForm, SurrenderForm,
    PeaceForm, AllianceForm,
)  # fmt: skip
KINDS: dict[str, type[TermForm]] = {kind.key: kind for kind in IN_ORDER}


def kinds_for(talks: Talks) -> Iterator[type[TermForm]]:
    """Lists the kinds of term that the campaign's rules have."""
    return (kind for kind in IN_ORDER if not kind.needs or talks.has_command(kind.needs))


def kind_of(term: Term, position: Position) -> type[TermForm]:
    if isinstance(term, terms.InformalPeaceTerm):
        return PeaceForm
    if isinstance(term, terms.PeaceTerm):
        return SurrenderForm if term.peace in dict(SurrenderForm.kinds(position)) else PeaceForm
    return next(kind for kind in IN_ORDER if kind.type == term.type)
