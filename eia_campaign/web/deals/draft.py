"""An offer that is being composed. It lives in its form's fields alone, so it needs no script and no storage."""

from collections.abc import Iterator, Mapping
from itertools import count

from django.http import QueryDict

from eia_campaign.rules.base.deals.commands import MOST_TERMS
from eia_campaign.rules.base.deals.offers import Offer
from eia_campaign.rules.empires.position import Position
from eia_campaign.web.deals.term_forms import KINDS, BreakForm, PeaceForm, Talks, TermForm, kind_of
from eia_campaign.web.shared.page import whole_number

# The buttons that change a draft. None of them checks it or sends it.
EDITS = ("add", "remove", "invite", "leave_out")


class Draft:
    """`term` lists the numbers of its terms, and the fields of each have that number in their names."""

    def __init__(self, position: Position, power: str, sent: QueryDict) -> None:
        self.position = position
        self.power = power
        self.typed = sent.copy()
        self.to = [each for each in dict.fromkeys(sent.getlist("to")) if self._can_be_invited(each)]
        numbers = dict.fromkeys(filter(None, map(whole_number, sent.getlist("term"))))
        self.numbers = [number for number in numbers if self._is_whole(number)][:MOST_TERMS]

    def _can_be_invited(self, power: str) -> bool:
        return power in self.position.power_names and power != self.power

    def _is_whole(self, number: int) -> bool:
        kind = self._sent(number, "kind")
        names = ("power",) if kind == BreakForm.key else ("power", "to")
        return kind in KINDS and all(self._sent(number, name) in self.position.power_names for name in names)

    def _sent(self, number: int, name: str) -> str:
        return self.typed.get(f"term{number}-{name}", "")

    @property
    def is_full(self) -> bool:
        return len(self.numbers) >= MOST_TERMS

    @property
    def next_number(self) -> int:
        return next(number for number in count(1) if number not in self.numbers)

    def start_from(self, offer: Offer) -> None:
        self.to = [party for party in offer.parties if party != self.power]
        for term in offer.terms:
            kind = kind_of(term, self.position)
            self._add(kind.key, kind.values_of(term, self.position))

    def edit(self) -> None:
        """Does what the button that was pressed asks for, if it is one of `EDITS`."""
        invited = self.typed.get("invite", "")
        if self._can_be_invited(invited) and invited not in self.to:
            self.to.append(invited)
        self.to = [party for party in self.to if party != self.typed.get("leave_out")]
        self.numbers = [number for number in self.numbers if str(number) != self.typed.get("remove")]
        match self.typed.get("add", "").split("/"):
            case [kind, power, to] if kind in KINDS and {power, to} <= {self.power, *self.to} and not self.is_full:
                self._add(kind, {"power": power, "to": to})

    def _add(self, kind: str, values: Mapping[str, object]) -> None:
        number = self.next_number
        for name, value in {"kind": kind, **values}.items():
            several = value if isinstance(value, list) else [value]
            self.typed.setlist(f"term{number}-{name}", [str(each) for each in several])
        self.numbers.append(number)

    @property
    def talks(self) -> Talks:
        return Talks(self.position, (self.power, *self.to), frozenset(self._making_peace()))

    def _making_peace(self) -> Iterator[frozenset[str]]:
        for number in self.numbers:
            if issubclass(KINDS[self._sent(number, "kind")], PeaceForm):
                for enemy in (self._sent(number, "to"), *self.typed.getlist(f"term{number}-also")):
                    yield frozenset({self._sent(number, "power"), enemy})

    def term_forms(self, *, checked: bool) -> list[TermForm]:
        talks = self.talks
        return [
            KINDS[self._sent(number, "kind")](self.typed, number, talks, checked=checked) for number in self.numbers
        ]
