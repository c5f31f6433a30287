"""The composer's form: its terms under who gives them, those that could be added, and the command they make."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from django import forms

from eia_campaign.rules.base.deals.commands import MOST_MONTHS, OfferDeal
from eia_campaign.rules.base.deals.foresight import Foresight, foresee
from eia_campaign.rules.base.deals.terms import Term
from eia_campaign.web.actions.action_form import ActionForm
from eia_campaign.web.deals.draft import Draft
from eia_campaign.web.deals.term_forms import TermForm, kinds_for, show_unchecked


@dataclass(frozen=True)
class Addition:
    """A button that adds a term."""

    value: str
    label: str


@dataclass(frozen=True)
class Side:
    """What one party gives. The side with no power holds what they do together."""

    power: str
    heading: str
    terms: list[TermForm]
    additions: list[Addition]


class OfferForm(ActionForm):
    until = forms.CharField(label="The offer stands until the end of", widget=forms.Select)

    def __init__(self, draft: Draft, replaces: str | None, *, checked: bool) -> None:
        super().__init__(draft.typed if checked else None)
        self.draft = draft
        self.replaces = replaces
        self.position = draft.position
        self.talks = draft.talks
        self.term_forms = draft.term_forms(checked=checked)
        self.terms: list[Term] = []
        self.foresight = Foresight()
        now = self.position.month
        months = list(now.through(min(now + MOST_MONTHS, self.position.rulebook.end)))
        self.fields["until"].widget.choices = [(str(month), month.name) for month in months]
        self.initial["until"] = str(min(now + 1, self.position.rulebook.end))
        if not checked:
            show_unchecked(self, draft.typed)

    def build(self, values: dict[str, Any]) -> OfferDeal | None:
        if not self.draft.to:
            self.add_error(None, "Choose a power to deal with.")
        elif not self.term_forms:
            self.add_error(None, "Add at least one term.")
        elif not self._terms_hold():
            self.add_error(None, "The offer has not been sent. Mend or remove what is marked.")
        if self.errors:
            return None
        parties = {"power": self.draft.power, "to": self.draft.to}
        return OfferDeal.model_validate({**parties, "terms": self.terms, "replaces": self.replaces, **values})

    def _terms_hold(self) -> bool:
        """Checks each term alone, and then all together. It marks the term at which the deal would fail."""
        checked = [(form.term, form) for form in self.term_forms if form.is_valid() and form.term]
        if len(checked) < len(self.term_forms):
            return False
        self.terms = [term for term, _ in checked]
        self.foresight = self._foresee(self.terms)
        if not self.foresight.obstacle:
            return True
        so_far = []
        for term, form in sorted(checked, key=lambda each: each[0].rank):
            so_far.append(term)
            if obstacle := self._foresee(so_far).obstacle:
                form.refuse(obstacle)
                break
        return False

    def _foresee(self, terms: list[Term]) -> Foresight:
        return foresee(self.position, terms, self.talks.parties, self.draft.power)

    @property
    def faulty_terms(self) -> list[TermForm]:
        return [form for form in self.term_forms if form.errors]

    @property
    def sides(self) -> list[Side]:
        """Lists the sides that have anything to show. One that was left out of the deal stays while it has terms."""
        givers = dict.fromkeys([*self.talks.parties, *(form.giver for form in self.term_forms)])
        sides = [self._side_of(power) for power in givers]
        mutual = [form for form in self.term_forms if form.is_mutual]
        heading = "Both" if len(self.talks.parties) == 2 else "Together"
        sides.append(Side("", heading, mutual, list(self._mutual_additions())))
        return [side for side in sides if side.terms or side.additions]

    def _side_of(self, power: str) -> Side:
        if power == self.draft.power:
            heading = "We give"
        elif [power] == self.draft.to:
            heading = "They give"
        else:
            heading = f"{self.position.name(power)} gives"
        terms = [form for form in self.term_forms if form.giver == power and not form.is_mutual]
        return Side(power, heading, terms, list(self._additions_of(power)))

    def _additions_of(self, power: str) -> Iterator[Addition]:
        if power not in self.talks.parties:
            return
        for kind in kinds_for(self.talks):
            takers = [to for to in self.talks.others(power) if self._can_add(kind, power, to)]
            if takers and not kind.is_mutual:
                yield Addition(f"{kind.key}/{power}/{takers[0]}", kind.label)

    def _mutual_additions(self) -> Iterator[Addition]:
        name = self.position.name
        for power, other in combinations(self.talks.parties, 2):
            who = f": {name(power)} and {name(other)}" if len(self.talks.parties) > 2 else ""
            for kind in kinds_for(self.talks):
                if kind.is_mutual and self._can_add(kind, power, other) and self._can_add(kind, other, power):
                    yield Addition(f"{kind.key}/{power}/{other}", f"{kind.label}{who}")

    def _can_add(self, kind: type[TermForm], power: str, to: str) -> bool:
        is_there = any((form.key, form.giver, form.taker) == (kind.key, power, to) for form in self.term_forms)
        if self.draft.is_full or (is_there and not kind.is_repeatable):
            return False
        return kind.suits(self.talks, power, to)
