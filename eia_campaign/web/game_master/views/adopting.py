"""Changing a running campaign's rules: choose, see every difference, confirm."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from eia_campaign.engine.refusals import Refusal
from eia_campaign.ledger.chain import digest
from eia_campaign.ledger.writer import Outcome
from eia_campaign.web.game_master.forms import AdoptionForm
from eia_campaign.web.shared.page import Page, campaign_page


def _fingerprint(preview: Outcome) -> str:
    """What is confirmed must be what was shown, though a new version may have been published meanwhile."""
    return digest("".join(change.model_dump_json() for change in preview.changes).encode())


@campaign_page
def adopt(page: Page) -> HttpResponse:
    page.require_game_master()
    sent, preview = page.request.POST, None
    form = AdoptionForm(sent or None, page.position)
    if form.is_valid():
        try:
            command = form.command()
            preview = page.member.run(command.model_copy(update={"preview": True}))
            if sent.get("step") == "confirm" and sent.get("previewed") == _fingerprint(preview):
                messages.success(page.request, f"{page.member.run(command).entries[-1].title}.")
                return redirect(page.url("players:rules"))
        except Refusal as refusal:
            form.show(refusal)
    context = {"form": form, "preview": preview, "fingerprint": preview and _fingerprint(preview)}
    return page.render("game_master/adopt.html", context)
