"""Giving a command in the browser: fill in, preview, type any dice, confirm."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from eia_campaign.accounts.access import Outsider, campaigns_of
from eia_campaign.engine.commands import Command
from eia_campaign.engine.entries import LogEntry
from eia_campaign.engine.receipts import choice_in
from eia_campaign.engine.refusals import Forbidden, Malformed, NotFound, NotYours, Refusal, Stale
from eia_campaign.engine.words import counted
from eia_campaign.ledger.commands.base import LedgerCommand, available
from eia_campaign.ledger.writer import Outcome
from eia_campaign.rules.base.turns.sealed_rounds import ROUNDS, SealedAnswer
from eia_campaign.web.actions.command_form import CommandForm, new_key
from eia_campaign.web.shared.page import Page, record_page, whole_number
from eia_campaign.web.shared.views.log import seq_before

MOST_LINES = 8


@dataclass
class Attempt:
    done: Outcome | None = None
    preview: Outcome | None = None
    refusal: Refusal | None = None


@record_page
def act(page: Page, type: str) -> HttpResponse:
    request = page.request
    declared = available(page.campaign).get(type)
    if not declared:
        raise Http404
    if not declared.for_players:
        page.require_game_master()
    initial: dict[str, object] = {**declared.prefill(page.any_position, request.GET.dict()), **request.GET.dict()}
    if issubclass(declared, SealedAnswer):
        initial |= _sealed_before(page)
    if issubclass(declared, LedgerCommand):
        initial |= declared.standing(page.campaign)
    # A link that fills in the whole command goes straight to its preview, which stores nothing.
    linked = request.GET if _is_complete(declared, page) else None
    data = request.POST if request.method == "POST" else linked
    form = CommandForm(declared, page.any_position, page.viewer, data=data, initial=initial)
    if issubclass(declared, LedgerCommand):
        form.notes += declared.explain_from_log(page.member, (data or request.GET).dict())
    attempt = _attempt(page, form, form.command) if form.is_valid() and form.command else Attempt()
    if attempt.done:
        messages.success(request, _summary(attempt.done))
        return redirect(page.way_back if campaigns_of(request.user).filter(pk=page.campaign.pk).exists() else "home")
    subject = _entry_concerned(page, form)
    context = {
        "form": form,
        "attempt": attempt,
        "command": {
            "label": declared.label,
            "intro": declared.__doc__,
            "direct": not declared.has_preview(),
            "type": type,
        },
        "subject": subject,
        "before_subject": subject and type == "reverse" and seq_before(page.member, subject),
        "types_dice": _types_dice(page),
        "key": new_key(),
        "next": page.way_back,
        "retry": f"{request.path}?{urlencode(form.as_link)}",
    }
    return page.render("actions/act.html", context)


def _attempt(page: Page, form: CommandForm, command: Command) -> Attempt:
    sent, attempt = page.request.POST, Attempt()
    step = sent.get("step", "preview")
    guards = {
        "key": sent.get("key", "").replace("\x00", "")[:100] or None,
        "expected_seq": _expected_seq(page) if command.has_preview() else None,
    }
    try:
        if step == "quick" or (step == "confirm" and sent.get("previewed") == form.fingerprint):
            try:
                if not (step == "quick" and _wants_table_dice(page, command)):
                    return Attempt(done=page.member.run(command.model_copy(update=guards)))
            except Stale as stale:
                attempt.refusal = stale
        attempt.preview = page.member.run(command.model_copy(update={"preview": True}))
        if attempt.preview.wanted and _types_dice(page):
            form.ask_for(attempt.preview.wanted)
    except Outsider:
        raise
    except (Malformed, NotYours) as fault:
        form.show(fault)
    except Refusal as refusal:
        attempt.refusal = refusal
        if isinstance(refusal, Forbidden) and page.viewer.is_game_master:
            form.offer_override()
    return attempt


def _sealed_before(page: Page) -> dict[str, object]:
    round = page.member.state.get(ROUNDS, page.request.GET.get("round", ""))
    receipt = page.member.receipt_for(round.commitments.get(page.request.GET.get("power", ""), "")) if round else None
    return dict(choice_in(receipt)) if receipt else {}


def _is_complete(declared: type[Command], page: Page) -> bool:
    given = page.request.GET.dict()
    left_out = {name for name, choices in declared.narrow(page.any_position, given).items() if choices is None}
    return declared.has_preview() and declared.own_fields().keys() <= given.keys() | left_out


def _expected_seq(page: Page) -> int | None:
    """A note or a sealed answer from someone's phone need not make the form stale."""
    seq = whole_number(page.request.POST.get("expected_seq"))
    return None if seq is None else page.member.last_entry_like(seq)


def _types_dice(page: Page) -> bool:
    return page.viewer.is_game_master or page.campaign.players_type_dice


def _wants_table_dice(page: Page, command: Command) -> bool:
    try:
        return _types_dice(page) and bool(page.member.run(command.model_copy(update={"preview": True})).wanted)
    except Refusal:
        return False  # perhaps a second click: running it finds the repeat, or the same refusal


def _entry_concerned(page: Page, form: CommandForm) -> LogEntry | None:
    """A rewind or a reversal shows the entry that it is about."""
    seq = whole_number(next((form[name].value() for name in ("to_seq", "seq") if name in form.fields), None))
    try:
        return page.member.entry(seq) if seq else None
    except NotFound:
        return None


def _summary(outcome: Outcome) -> str:
    lines = []
    for entry in outcome.entries:
        lines += [f"{roll.label}: rolled {', '.join(map(str, roll.faces))}." for roll in entry.rolls]
        lines += [line.text[:200] for line in entry.lines]
    if len(lines) > MOST_LINES:
        lines[MOST_LINES - 1 :] = [f"The log has {counted(len(lines) - MOST_LINES + 1, 'more line')}."]
    return "\n".join([f"{outcome.entries[-1].title}.", *lines])
