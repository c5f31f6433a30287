"""Answering an offer, and answering for a promise. The buttons stand beside what they answer, so there is no form."""

from typing import Any
from urllib.parse import urlencode

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect

from eia_campaign.rules.base.deals.commands import AnswerDeal, AnswerPromise
from eia_campaign.rules.base.deals.promises import PROMISES
from eia_campaign.web.actions.action_form import ActionForm
from eia_campaign.web.actions.attempts import Attempt, attempt
from eia_campaign.web.actions.page import ActionPage, page_of
from eia_campaign.web.deals.deal import bargains_for, find_deal
from eia_campaign.web.shared.page import local_address


class AnswerForm(ActionForm):
    power = forms.CharField()
    deal = forms.CharField()
    accept = forms.NullBooleanField()

    def build(self, values: dict[str, Any]) -> AnswerDeal:
        return AnswerDeal.model_validate(values)


class PromiseForm(ActionForm):
    power = forms.CharField()
    promise = forms.CharField()
    due = forms.CharField(required=False, empty_value=None)
    kept = forms.NullBooleanField()
    for_good = forms.BooleanField(required=False)

    def build(self, values: dict[str, Any]) -> AnswerPromise:
        return AnswerPromise.model_validate(values)


class ButtonPage(ActionPage):
    """Gives the command at once, and says how it went on the next page. Nothing is typed, so nothing is lost."""

    form_class: type[ActionForm]

    @property
    def sent(self) -> QueryDict:
        return self.request.POST or self.request.GET

    def show(self) -> HttpResponse:
        """Answers a link to the command."""
        return redirect(self.way_back())

    def way_back(self) -> str:
        power = self.sent.get("power", "")
        if power not in self.page.board.powers or not bargains_for(self.page, power):
            power = self.page.seat_in_hand
        return local_address(self.request) or (self.page.url("players:deals", power) if power else self.page.home)

    def respond(self) -> HttpResponse:
        if self.request.method != "POST":
            return self.show()
        form = self.form_class(self.request.POST)
        made = attempt(self.page, form)
        if made.done:
            messages.success(self.request, f"{made.done.entries[-1].title}.")
        else:
            messages.error(self.request, self._why_not(form, made))
        return redirect(self.way_back())

    def _why_not(self, form: ActionForm, made: Attempt) -> str:
        if made.refusal:
            return made.refusal.message
        if form.errors:
            return "\n".join(str(error) for errors in form.errors.values() for error in errors)
        return "The campaign has moved on since you opened this page, so nothing was done. Look again, and answer."


@page_of(AnswerDeal)
class AnswerPage(ButtonPage):
    form_class = AnswerForm

    def way_back(self) -> str:
        deal = find_deal(self.page.member, self.sent.get("deal", ""))
        if not deal:
            return super().way_back()
        return f"{self.page.url('players:deal', deal.id)}?{urlencode({'power': self.sent.get('power', '')})}"


@page_of(AnswerPromise)
class PromisePage(ButtonPage):
    form_class = PromiseForm

    def show(self) -> HttpResponse:
        """Asks before a promise is broken or closed, since the other party is told and it cannot be taken back."""
        page = self.page
        key = self.sent.get("promise", "")
        power = self.sent.get("power", "")
        promise = page.position.state.get(PROMISES, key)
        if not (promise and power in (promise.power, promise.to) and bargains_for(page, power)):
            return super().show()
        we_owe = power == promise.power
        context = {
            "key": key,
            "promise": promise,
            "text": promise.told(page.position),
            "power": power,
            "we_owe": we_owe,
            "stops": we_owe and not promise.is_due(page.position),
            "other": page.position.name(promise.to if we_owe else promise.power),
            "can_say_kept": not (promise.amount and we_owe and page.position.keeps_money),
            "next": self.way_back(),
        }
        return page.render("deals/promise.html", context)
