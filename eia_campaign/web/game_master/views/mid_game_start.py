"""Taking in a game under way: correct the position, see every difference, confirm."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from eia_campaign.engine.refusals import Refusal
from eia_campaign.ledger.chain import digest
from eia_campaign.rules.base.calendar.mid_game_start import TakeIn, TakingIn
from eia_campaign.web.game_master.mid_game_form import PositionForm
from eia_campaign.web.shared.page import Page, campaign_page


@campaign_page
def take_in(page: Page) -> HttpResponse:
    page.require_game_master()
    if not page.position.find(TakingIn):
        raise Http404
    sent, preview, fingerprint = page.request.POST, None, ""
    form = PositionForm(sent or None, page.position)
    if form.is_valid():
        try:
            preview = page.member.run(form.command.model_copy(update={"preview": True}))
            # What is confirmed must be what was shown, though the form or the record may have changed since.
            fingerprint = digest("".join(each.model_dump_json() for each in (form.command, *preview.changes)).encode())
            if sent.get("step") == "confirm" and sent.get("previewed") == fingerprint:
                messages.success(page.request, f"{page.member.run(form.command).entries[-1].title}.")
                return redirect(page.home)
        except Refusal as refusal:
            form.show(refusal)
    asked = [item.why.text for item in page.position.due() if any(each.command is TakeIn for each in item.answers)]
    context = {"form": form, "asked": asked, "preview": preview, "fingerprint": fingerprint}
    return page.render("game_master/take_in.html", context)
