"""The page's draft: what it starts with, and saving it while its player works."""

import hashlib
import json

from django.db import transaction
from django.http import HttpResponse, JsonResponse, QueryDict
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from eia_campaign.accounts.access import Member
from eia_campaign.engine.commands import parse_command
from eia_campaign.engine.refusals import Impossible, Malformed
from eia_campaign.rules.base.orders.enclosures import Enclosures
from eia_campaign.rules.base.orders.sending import SendOrders
from eia_campaign.rules.base.turns.commands import EndTurn
from eia_campaign.schedule.drafts import Draft, Prepared, prepared_by, save_draft
from eia_campaign.web.actions.attempts import last_seen
from eia_campaign.web.shared.page import Page, campaign_page
from eia_campaign.web.turn.boxes import Typed, as_data
from eia_campaign.web.turn.desk import TurnDesk
from eia_campaign.web.turn.form import ORDER_FIELDS, TurnForm, typed_at_first, typed_order
from eia_campaign.web.turn.pasting import read_pasted
from eia_campaign.web.turn.reckoning import Reckoning

# With `month`, a draft whose boxes are all empty is still a draft. Dice and an override are never kept.
ALSO_KEPT = ("month", "text", "text_read", "comment", "files", "lose_cheapest")


def prepared_for(desk: TurnDesk, member: Member | None = None) -> Prepared:
    return prepared_by(member or desk.page.member, desk.power).get(desk.phase, Prepared())


def draft_in(data: QueryDict) -> Typed:
    kept = {name: values for name, values in data.lists() if name in ALSO_KEPT or name.startswith(ORDER_FIELDS)}
    return {name: values for name, values in kept.items() if any(values)}


def draft_mark(typed: Typed) -> str:
    return hashlib.sha256(json.dumps(typed, sort_keys=True).encode()).hexdigest()[:16]


def starting_data(desk: TurnDesk, prepared: Prepared) -> QueryDict:
    """Answers what a page that has just been opened holds: the draft, or else orders that a program has left."""
    if prepared.fields:
        return as_data(draft_in(as_data(prepared.fields)))
    left = prepared.early or prepared.unfit
    return data_of(desk, left) if left else as_data(typed_at_first(desk))


def data_of(desk: TurnDesk, left: object) -> QueryDict:
    command = parse_command(left)
    assert isinstance(command, Enclosures)
    enclosed = {"comment": [command.comment or ""], "files": command.files}
    if not isinstance(command, SendOrders):
        return as_data(typed_at_first(desk) | enclosed)
    if command.lose_cheapest:
        enclosed["lose_cheapest"] = ["on"]
    if command.text:
        return read_pasted(desk, as_data({"text": [command.text], **enclosed})).data
    return as_data(typed_order(desk, command) | enclosed)


def _is_overtaken(desk: TurnDesk, member: Member) -> bool:
    """Tells whether the sender's page is of a month that is over, or older than orders that have been given."""
    page = desk.page
    if page.request.POST.get("month") != str(desk.position.month) or member.campaign.period != page.campaign.period:
        return True
    this_turn = {"phase": desk.phase} if desk.takes_turns else {}
    types = (SendOrders.type_name(), EndTurn.type_name())
    return bool(member.since(last_seen(page) or 0, type__in=types, power=desk.power, **this_turn))


@transaction.atomic
def keep(desk: TurnDesk, typed: Typed, replacing: str | None = None) -> str:
    """Saves a draft, and answers "saved". It answers "over" if that would bring back orders that have been given.

    `replacing` marks the draft that the sender knows of. If there is another by now, the answer is "newer".
    """
    member = desk.page.member.under_lock()
    if _is_overtaken(desk, member):
        return "over"
    saved = prepared_for(desk, member).fields
    if saved == typed:
        return "saved"
    if replacing and replacing != draft_mark(saved):
        return "newer"
    save_draft(member, desk.power, desk.phase, Draft.parse({"fields": typed}))
    return "saved"


@require_POST
@campaign_page
def autosave(page: Page) -> HttpResponse:
    """Saves what the page's script sends, and answers the parts of the page that follow from it."""
    sent = page.request.POST
    desk = TurnDesk(page, sent)
    typed = draft_in(sent)
    try:
        state = keep(desk, typed, sent.get("draft_seen"))
    except (Impossible, Malformed) as refusal:
        return JsonResponse({"state": "refused", "message": refusal.message})
    if state != "saved":
        return JsonResponse({"state": state})
    form = TurnForm(desk, as_data(typed))
    reckoning = Reckoning(form)
    context = {"desk": desk, "form": form, "reckoning": reckoning, "standing": page.board.standing[desk.power]}
    parts = {f"note-{row.key}": render_to_string("turn/row_note.html", {"row": row}) for row in form.rows}
    parts |= {name: render_to_string(f"turn/{name}.html", context) for name in ("totals", "depots_note", "rides_note")}
    return JsonResponse({"state": state, "draft": draft_mark(typed), "parts": parts, "proposed": reckoning.proposed})


@campaign_page
def draft_now(page: Page) -> HttpResponse:
    """Tells an open page which draft is saved, since the board or another device may have changed it."""
    return JsonResponse({"draft": draft_mark(prepared_for(TurnDesk(page, page.request.GET)).fields)})
