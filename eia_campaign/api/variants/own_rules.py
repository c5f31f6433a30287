"""A draft's roll tables and events. They are rows too, but each holds a whole definition."""

from django.db import transaction
from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.response import Response

from eia_campaign.api.variants.rows import DONE, DraftView
from eia_campaign.api.variants.tables import switch
from eia_campaign.api.views import answers, reply
from eia_campaign.engine import commands
from eia_campaign.engine.refusals import Malformed, NotFound
from eia_campaign.engine.values import Name
from eia_campaign.rules.base.custom.words import describe, faults
from eia_campaign.rules.empires.own_rule import Definition
from eia_campaign.rules.empires.rulebook import OwnRuleRow, Rulebook
from variants.models import Layer, OwnRule
from variants.workshop import own_rules

PREVIEW = [OpenApiParameter("preview", bool, description="Read it back with its odds, and store nothing.")]


class OwnRuleValues(commands.Request):
    name: Name | None = None
    source: Name | None = Field(None, max_length=100, description="Its number in your rules.")
    definition: Definition | None = Field(None, description="It is replaced whole.")


class OwnRuleChange(commands.Request):
    values: OwnRuleValues


class OwnRuleAnswer(BaseModel):
    id: str = Field(description="Its key, by which a campaign's commands name it too.")
    title: str
    values: OwnRuleValues
    lines: list[str] = Field(description="The rule in words, with its odds.")
    faults: list[str] = Field(description="Why it may never happen.")


class OwnRuleList(BaseModel):
    results: list[OwnRuleAnswer]
    next: None = None


def _answer(row: OwnRuleRow, book: Rulebook) -> OwnRuleAnswer:
    values = OwnRuleValues.model_construct(name=row.name, source=row.source, definition=row.definition)
    lines = list(describe(row, book))
    odd = list(faults(row, book))
    return OwnRuleAnswer(id=row.key, title=row.name, values=values, lines=lines, faults=odd)


def _found(draft: Layer, key: str) -> OwnRule:
    if rule := own_rules.rules_of(draft).filter(key=key).last():
        return rule
    raise NotFound("This draft has no such rule of its own.")


def _save(request: Request, draft: Layer, rule: OwnRule | None) -> Response:
    sent = {name: value for name, value in OwnRuleChange.parse(request.data).values if value is not None}
    if rule:
        held = dict(own_rules.row_of(rule))
    elif "name" in sent:
        held = {"key": own_rules.new_key(draft, sent["name"]), "source": own_rules.DEFAULT_SOURCE}
        held["definition"] = Definition()
    else:
        raise Malformed("A new rule needs a name.", field="name")
    row = OwnRuleRow.model_validate(held | sent | {"trust": "entered"})
    book = own_rules.rulebook_for(draft)
    if switch(request, "preview"):
        return reply(_answer(row, book))
    own_rules.keep(draft, row, book, rule)
    return reply(_answer(row, book), 200 if rule else 201)


class OwnRules(DraftView):
    @extend_schema(operation_id="workshop_own_rules_list", responses=answers(OwnRuleList, 404))
    def get(self, request: Request, layer_id: int) -> Response:
        """The draft's roll tables and events."""
        draft = self.bench().draft
        book = own_rules.rulebook_for(draft)
        return reply(OwnRuleList(results=[_answer(own_rules.row_of(each), book) for each in own_rules.rules_of(draft)]))

    @extend_schema(
        request=OwnRuleChange, parameters=PREVIEW, responses={201: OwnRuleAnswer, **answers(OwnRuleAnswer, 400, 404)}
    )
    @transaction.atomic
    def post(self, request: Request, layer_id: int) -> Response:
        """Adds a roll table or an event."""
        return _save(request, self.bench().draft, None)


class OneOwnRule(DraftView):
    @extend_schema(request=OwnRuleChange, parameters=PREVIEW, responses=answers(OwnRuleAnswer, 400, 404))
    @transaction.atomic
    def patch(self, request: Request, layer_id: int, row: str) -> Response:
        """Changes the values that are named."""
        draft = self.bench().draft
        return _save(request, draft, _found(draft, row))

    @extend_schema(responses=DONE)
    @transaction.atomic
    def delete(self, request: Request, layer_id: int, row: str) -> Response:
        """Deletes it."""
        _found(self.bench().draft, row).delete()
        return Response(status=204)
