"""The log, its rulings and notes, and the campaign as any past month opened."""

from typing import Any

from django import forms
from django.http import HttpResponse

from eia_campaign.engine.entries import KINDS, LogEntry
from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import NotFound
from eia_campaign.ledger.reader import Reader
from eia_campaign.rules.empires.position import Position
from eia_campaign.web.shared.board import Board
from eia_campaign.web.shared.page import Page, campaign_page, record_page, whole_number
from eia_campaign.web.shared.queries import Queries

LINES_LISTED = 8  # as in parts/entry.html


def _months(page: Page) -> list[tuple[str, str]]:
    return [(str(month), month.name) for month in map(Month, reversed(page.member.periods()))]


class LogFilter(forms.Form):
    power = forms.ChoiceField(required=False)
    kind = forms.ChoiceField(required=False, choices=[("", "Everything"), *KINDS.items()])
    month = forms.TypedChoiceField(required=False, coerce=Month.parse, empty_value=None)

    def __init__(self, page: Page) -> None:
        super().__init__(page.request.GET, label_suffix="")
        fields: dict[str, Any] = self.fields
        fields["power"].choices = [("", "Every power"), *page.member.game.power_names.items()]
        if page.campaign.is_companion:
            del fields["month"], fields["kind"]
        else:
            fields["month"].choices = [("", "Every month"), *_months(page)]


@record_page
def log(page: Page) -> HttpResponse:
    form = LogFilter(page)
    found = None
    if form.is_valid():
        month = form.cleaned_data.get("month")
        found = page.member.log(
            power=form.cleaned_data["power"],
            kind=form.cleaned_data.get("kind", ""),
            period=month.index if month else None,
            before=whole_number(page.request.GET.get("before")),
        )
    entries = [_led_by(entry, form.cleaned_data["power"]) for entry in found.entries] if found else []
    return page.render("shared/log.html", {"form": form, "log": found, "entries": entries})


def _led_by(entry: LogEntry, power: str) -> LogEntry:
    """Puts one power's lines first. A list shows only an entry's first lines, and must not leave those out."""
    if not power or len(entry.lines) <= LINES_LISTED:
        return entry
    changes = sorted(entry.changes, key=lambda change: power not in change.powers)
    return entry.model_copy(update={"changes": tuple(changes)})


@record_page
def entry(page: Page, seq: int) -> HttpResponse:
    found = page.member.entry(seq)
    context = {
        "entry": found,
        "before": seq_before(page.member, found),
        "queries": Queries.of(page, found),
    }
    return page.render("shared/entry.html", context)


def seq_before(reader: Reader, entry: LogEntry) -> int:
    """Finds where a rewind must go to undo the entry. Ending a month writes two, and both are undone together."""
    if entry.type != "advance":
        return entry.parent
    earlier = reader.entry(entry.parent)
    return earlier.parent if earlier.closes_a_month else entry.parent


@record_page
def rulings(page: Page) -> HttpResponse:
    words = page.request.GET.get("q", "")
    entries = page.member.search(["ruling", "note"], words)
    return page.render("shared/rulings.html", {"words": words, "entries": entries})


@campaign_page
def past(page: Page) -> HttpResponse:
    try:
        month = Month.parse(page.request.GET.get("month") or page.position.month)
    except ValueError as error:
        raise NotFound(str(error)) from None
    seq, state = page.member.opening_of(month.index)
    then = page.member.game.position(state)
    assert isinstance(then, Position)
    context = {"board": Board(then, {}), "months": _months(page), "month": str(month), "seq": seq}
    return page.render("shared/past.html", context)
