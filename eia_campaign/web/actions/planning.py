"""Planning the quarter: a player's own answer, or the game master's for every power at once."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect

from eia_campaign.accounts.access import Outsider
from eia_campaign.engine.refusals import NotFound, NotYours, Refusal
from eia_campaign.rules.base.economy.purchases import coming_quarter
from eia_campaign.rules.base.economy.questions import AnswerQuarter
from eia_campaign.web.actions.command_form import new_key
from eia_campaign.web.actions.quarter_form import QuarterForm
from eia_campaign.web.shared.page import Page, campaign_page


@campaign_page
def plan(page: Page) -> HttpResponse:
    request = page.request
    if not page.position.keeps_money:
        raise NotFound("Your group does its sums on paper.")
    power = request.POST.get("power") or request.GET.get("power", "")
    data = request.POST if request.method == "POST" else None
    forms = [QuarterForm(data, page.position, page.viewer, each) for each in _powers(page, power)]
    if request.htmx:
        return page.render("parts/balances.html", {"forms": forms})
    wants_saving = data is not None and data.get("step") != "check"
    if wants_saving and all(form.is_valid() for form in forms) and _save(page, forms):
        return redirect(page.way_back)
    context = {
        "forms": forms,
        "power": power,
        "quarter": coming_quarter(page.position),
        "key": new_key(),
        "next": page.way_back,
    }
    return page.render("actions/plan.html", context)


def _powers(page: Page, power: str) -> list[str]:
    every = page.position.rulebook.power
    if not power:
        return [each for each in every if page.viewer.acts_for(each)]
    if power not in every:
        raise NotFound("This campaign has no such power.")
    if not page.viewer.acts_for(power):
        raise NotYours("You can act only for a power whose seat you hold.")
    return [power]


@transaction.atomic
def _save(page: Page, forms: list[QuarterForm]) -> bool:
    """Saves every answer, or none if one is refused."""
    sent = page.request.POST
    key = sent.get("key", "").replace("\x00", "")[:40]
    titles = []
    for form in forms:
        if form.answered and not form.answer:
            continue
        guards = {"month": sent.get("month") or None, "key": f"{key}-{form.power.key}" if key else None}
        try:
            outcome = page.member.run(AnswerQuarter.parse({"power": form.power.key, **form.answer, **guards}))
        except Outsider:
            raise
        except Refusal as refusal:
            form.show(refusal)
            transaction.set_rollback(True)
            return False
        titles.append(f"{outcome.entries[-1].title}.")
    messages.success(page.request, "\n".join(titles) or "Nothing has changed.")
    return True
