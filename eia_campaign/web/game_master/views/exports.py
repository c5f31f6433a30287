"""Downloading a campaign, and making one from such a file."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from eia_campaign.accounts.requests import SignedInRequest
from eia_campaign.engine.refusals import Malformed
from eia_campaign.hosting.uploads import takes_files
from eia_campaign.ledger.exports.document import LARGEST
from eia_campaign.ledger.exports.reading import read_export
from eia_campaign.letters.exports import export_with_letters, import_with_letters
from eia_campaign.web.shared.page import Page, record_page


@record_page
def export_page(page: Page) -> HttpResponse:
    if "download" not in page.request.GET:
        return page.render("game_master/export.html", {})
    name = slugify(f"{page.campaign.name[:60]} {page.campaign.period_name}")
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.json") or ""}
    return HttpResponse(export_with_letters(page.member), "application/json", headers=headers)


@takes_files(LARGEST)
def import_page(request: SignedInRequest) -> HttpResponse:
    error = ""
    if request.method == "POST":
        try:
            file = request.FILES.get("file")
            if not file:
                raise Malformed("Choose the file first.")
            campaign = import_with_letters(read_export(file, "That file"), request.user)
            messages.success(request, f"{campaign} is imported, and every entry verifies.")
            return redirect(campaign)
        except Malformed as fault:
            error = fault.message
    return render(request, "game_master/import.html", {"error": error})
