"""A variant as one file, out and in."""

from django.urls import include, path
from drf_spectacular.utils import extend_schema
from pydantic import BaseModel
from rest_framework.request import Request
from rest_framework.response import Response

from eia_campaign.api.views import View, answers, reply
from eia_campaign.hosting.uploads import takes_files
from variants import files, review


class ImportedDraft(BaseModel):
    id: int
    slug: str
    name: str


class Export(View):
    @extend_schema(responses=answers(files.VariantFile, 404))
    def get(self, request: Request, layer_id: int) -> Response:
        """A published version, or a draft of yours, as one document with nothing lost."""
        return reply(files.export(review.visible(self.account, layer_id)))


@takes_files
class Import(View):
    @extend_schema(request=files.VariantFile, responses=answers(ImportedDraft, 400, 413, status=201))
    def post(self, request: Request) -> Response:
        """Makes an exported document your private draft. A damaged one is refused whole."""
        draft = files.import_draft(request.body, self.account)
        return reply(ImportedDraft(id=draft.pk, slug=draft.slug, name=draft.name), 201)


urlpatterns = [
    path("workshop/import/", Import.as_view(), name="variant_import"),
    path("workshop/<int:layer_id>/export/", Export.as_view(), name="variant_export"),
    path("", include("eia_campaign.api.variants.review")),
]
