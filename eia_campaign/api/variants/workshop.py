"""Drafts and one's own versions: starting, publishing, revising, withdrawing and deleting them."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from eia_campaign.api.errors import Error
from eia_campaign.api.variants import rows
from eia_campaign.api.variants.own_rules import OneOwnRule, OwnRules
from eia_campaign.api.variants.shapes import Heading, NewDraft, Offer, Version, VersionList
from eia_campaign.api.views import View, answers, reply
from eia_campaign.engine.refusals import Malformed, Refusal
from variants import drafts
from variants.models import Layer
from variants.workshop.access import own_draft, visible
from variants.workshop.forms.base import must_be_valid
from variants.workshop.forms.heading import EmptyForm, HeadingForm
from variants.workshop.pages import hold


class Drafts(View):
    @extend_schema(operation_id="workshop_list", responses=answers(VersionList))
    def get(self, request: Request) -> Response:
        """Your drafts, and the versions that you have published."""
        own = Layer.objects.visible_to(self.account).filter(owner=self.account)
        return reply(VersionList(results=[Version.of(layer) for layer in own]))

    @extend_schema(request=NewDraft, responses=answers(Version, 400, status=201))
    def post(self, request: Request) -> Response:
        """Starts a private draft, empty or as a copy."""
        asked = NewDraft.parse(request.data)
        if not asked.copy_of:
            form = EmptyForm(asked.kind, asked.model_dump())
            if unused := sorted(asked.model_fields_set - form.fields.keys() - {"kind", "copy_of"}):
                raise Malformed("New house rules take only a name.", field=unused[0])
            must_be_valid(form)
            return reply(Version.of(form.start_for(self.account)), 201)
        if unused := sorted(asked.model_fields_set - {"copy_of", "name"}):
            raise Malformed("A copy takes only a name. Change the rest afterwards.", field=unused[0])
        original = Layer.objects.current().filter(slug=asked.copy_of).first()
        if not original:
            raise Malformed("There is no such variant.", field="copy_of")
        return reply(Version.of(drafts.copy_as_draft(original, self.account, asked.name or "")), 201)


class Draft(View):
    @extend_schema(responses=answers(Version, 404))
    def get(self, request: Request, layer_id: int) -> Response:
        """A draft of yours, or any published version."""
        return reply(Version.of(visible(self.account, layer_id)))

    @extend_schema(request=Heading, responses=answers(Version, 400, 404))
    @transaction.atomic
    def patch(self, request: Request, layer_id: int) -> Response:
        """Changes a draft's name and dates."""
        hold(layer_id)
        draft = own_draft(self.account, layer_id)
        changes = Heading.parse(request.data).model_dump(exclude_none=True)
        standing = HeadingForm(draft.kind, None, draft).initial
        form = HeadingForm(draft.kind, {**standing, **changes}, draft)
        must_be_valid(form)
        form.keep()
        return reply(Version.of(draft))

    @extend_schema(responses={204: None, 401: Error, 403: Error, 404: Error})
    def delete(self, request: Request, layer_id: int) -> Response:
        """Deletes a draft or a version of yours. Running campaigns keep their rules."""
        drafts.delete(visible(self.account, layer_id), self.account)
        return Response(status=204)


class Publish(View):
    @extend_schema(request=None, responses=answers(Version, 404, 422))
    @transaction.atomic
    def post(self, request: Request, layer_id: int) -> Response:
        """Freezes a draft as a version, unless the checker finds something wrong."""
        hold(layer_id)
        draft = own_draft(self.account, layer_id)
        try:
            drafts.publish(draft)
        except ValidationError as error:
            raise Refusal(" ".join(error.messages)) from None
        return reply(Version.of(draft))


class Revise(View):
    @extend_schema(request=None, responses=answers(Version, 400, 403, 404))
    @transaction.atomic
    def post(self, request: Request, layer_id: int) -> Response:
        """The draft of the next version of something that you have published. It is begun if there is none."""
        hold(layer_id)
        return reply(Version.of(drafts.revise(visible(self.account, layer_id), self.account)))


class Offered(View):
    @extend_schema(request=Offer, responses=answers(Version, 400, 403, 404))
    def put(self, request: Request, layer_id: int) -> Response:
        """Withdraws a version of yours from new campaigns, or offers it again."""
        layer = visible(self.account, layer_id)
        drafts.withdraw(layer, self.account, withdrawn=Offer.parse(request.data).withdrawn)
        return reply(Version.of(layer))


urlpatterns = [
    path("workshop/", Drafts.as_view(), name="drafts"),
    path("workshop/<int:layer_id>/", Draft.as_view(), name="draft"),
    path("workshop/<int:layer_id>/publish/", Publish.as_view(), name="publish"),
    path("workshop/<int:layer_id>/revise/", Revise.as_view(), name="revise"),
    path("workshop/<int:layer_id>/offer/", Offered.as_view(), name="offer"),
    path("workshop/<int:layer_id>/rules/", rows.Rules.as_view(), name="draft_rules"),
    path("workshop/<int:layer_id>/rules/<str:rule>/", rows.OneRule.as_view(), name="draft_rule"),
    path("workshop/<int:layer_id>/rows/own_rules/", OwnRules.as_view(), name="draft_own_rules"),
    path("workshop/<int:layer_id>/rows/own_rules/<slug:row>/", OneOwnRule.as_view(), name="draft_own_rule"),
    path("workshop/<int:layer_id>/rows/<slug:table>/", rows.Rows.as_view(), name="draft_rows"),
    path("workshop/<int:layer_id>/rows/<slug:table>/<str:row>/", rows.OneRow.as_view(), name="draft_row"),
    path("workshop/<int:layer_id>/rows/<slug:table>/<str:row>/restore/", rows.Restore.as_view(), name="restore_row"),
]
