"""One press of a button on the action page. Only this previews, asks for dice, and guards against repeats."""

from dataclasses import dataclass

from eia_campaign.accounts.access import Outsider
from eia_campaign.engine.commands import Command
from eia_campaign.engine.refusals import Forbidden, Malformed, NotYours, Refusal, Stale
from eia_campaign.engine.words import counted
from eia_campaign.ledger.writer import Outcome
from eia_campaign.web.actions.action_form import ActionForm
from eia_campaign.web.shared.page import Page, whole_number

MOST_LINES = 8
LONGEST_KEY = 80


@dataclass
class Attempt:
    done: Outcome | None = None
    preview: Outcome | None = None
    refusal: Refusal | None = None


def attempt(page: Page, form: ActionForm) -> Attempt:
    """Gives the form's command if it has been confirmed, and previews it otherwise."""
    made = Attempt()
    if not form.is_valid() or not form.command:
        return made
    try:
        if _is_confirmed(page, form, form.command):
            try:
                return Attempt(done=give(page, form.command))
            except Stale as stale:
                made.refusal = stale
        made.preview = _preview(page, form.command)
        if made.preview.wanted and types_dice(page):
            form.ask_for(made.preview.wanted)
    except Outsider:
        raise
    except (Malformed, NotYours) as fault:
        form.show(fault)
    except Refusal as refusal:
        made.refusal = refusal
        if isinstance(refusal, Forbidden) and page.viewer.is_game_master:
            form.offer_override()
    return made


def give(page: Page, command: Command, part: str = "") -> Outcome:
    """Runs it once however often the form is sent. A form that gives several commands names each as a `part`."""
    key = page.request.POST.get("key", "").replace("\x00", "")[:LONGEST_KEY]
    if key and part:
        key = f"{key}-{part}"
    expected_seq = _expected_seq(page) if command.has_preview() else None
    return page.member.run(command.model_copy(update={"key": key or None, "expected_seq": expected_seq}))


def types_dice(page: Page) -> bool:
    return page.viewer.is_game_master or page.campaign.players_type_dice


def summary(outcome: Outcome) -> str:
    """What the next page says was done."""
    lines = []
    for entry in outcome.entries:
        lines += [f"{roll.label}: rolled {', '.join(map(str, roll.faces))}." for roll in entry.rolls]
        lines += [line.text[:200] for line in entry.lines]
    if len(lines) > MOST_LINES:
        lines[MOST_LINES - 1 :] = [f"The log has {counted(len(lines) - MOST_LINES + 1, 'more line')}."]
    return "\n".join([f"{outcome.entries[-1].title}.", *lines])


def _preview(page: Page, command: Command) -> Outcome:
    return page.member.run(command.model_copy(update={"preview": True}))


def _is_confirmed(page: Page, form: ActionForm, command: Command) -> bool:
    sent = page.request.POST
    if sent.get("step") == "quick":
        return not _wants_table_dice(page, command)
    return sent.get("step") == "confirm" and sent.get("previewed") == form.fingerprint


def _wants_table_dice(page: Page, command: Command) -> bool:
    try:
        return types_dice(page) and bool(_preview(page, command).wanted)
    except Refusal:
        return False  # perhaps a second click: running it finds the repeat, or the same refusal


def _expected_seq(page: Page) -> int | None:
    """A note or a sealed answer from someone's phone need not make the form stale."""
    seq = whole_number(page.request.POST.get("expected_seq"))
    return None if seq is None else page.member.last_entry_like(seq)
