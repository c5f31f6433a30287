"""The table aids: pages for a phone that need no campaign and no account."""

import pydantic
from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from eia_campaign.engine.calculators import CALCULATORS
from eia_campaign.engine.refusals import Malformed
from eia_campaign.web.actions.fields import form_field
from variants.companions import position_for


@login_not_required
def index(request: HttpRequest) -> HttpResponse:
    aids = [(slug, each.label, each.__doc__) for slug, each in CALCULATORS.items() if not each.companion]
    return render(request, "public/calculators.html", {"aids": aids})


@login_not_required
def calculator(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in CALCULATORS:
        raise Http404
    declared = CALCULATORS[slug]
    worked = None
    form = forms.Form(request.GET or None, label_suffix="")
    form.fields.update({name: form_field(name, field, None) for name, field in declared.model_fields.items()})
    if form.is_valid():
        try:
            given = {name: value for name, value in form.cleaned_data.items() if value not in (None, "")}
            worked = declared.model_validate(given).work(position_for(declared))
        except pydantic.ValidationError as error:
            for fault in Malformed.each_of(error):
                form.add_error(fault.field or None, fault.message)
        except Malformed as fault:
            form.add_error(fault.field or None, fault.message)
    context = {"label": declared.label, "intro": declared.__doc__, "form": form, "worked": worked}
    return render(request, "public/calculator.html", context)
