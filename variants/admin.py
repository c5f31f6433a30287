"""Drafts are editable here. Published versions are read-only, because campaigns were started from them."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest

from eia_campaign.engine.refusals import Refusal
from variants import tables  # noqa: F401 (the admin may be loaded before the app has declared its tables)
from variants.drafts import copy_as_draft, publish
from variants.models import Layer, Part
from variants.registry import part_models


def _open_to(request: HttpRequest) -> QuerySet[Layer]:
    """Finds the layers that the admin may show. Not even the host sees another account's drafts."""
    return Layer.objects.visible_to(request.user) | Layer.objects.filter(owner=None)


class DraftsOnly(admin.ModelAdmin[Any]):
    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        layers = _open_to(request)
        return layers if self.model is Layer else super().get_queryset(request).filter(layer__in=layers)

    def is_frozen(self, obj: Layer | Part | None) -> bool:
        if obj is None:
            return False
        layer = obj if isinstance(obj, Layer) else obj.layer
        return layer.published

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_change_permission(request, obj) and not self.is_frozen(obj)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_delete_permission(request, obj) and not self.is_frozen(obj)


@admin.register(Layer)
class LayerAdmin(DraftsOnly):
    list_display = ["name", "kind", "version", "owner", "published", "withdrawn"]
    readonly_fields = ["slug", "kind"]
    actions = ["copy", "freeze", "take_down"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @admin.action(description="Copy as a draft", permissions=["change"])
    def copy(self, request: HttpRequest, layers: QuerySet[Layer]) -> None:
        for layer in layers:
            try:
                draft = copy_as_draft(layer, request.user)
                self.message_user(request, f"Made {draft}. Edit its tables, then publish it.")
            except Refusal as refusal:
                self.message_user(request, refusal.message, messages.ERROR)

    @admin.action(description="Publish", permissions=["change"])
    def freeze(self, request: HttpRequest, layers: QuerySet[Layer]) -> None:
        for draft in layers.filter(published=False):
            try:
                publish(draft)
                self.message_user(request, f"Published {draft}.")
            except ValidationError as error:
                self.message_user(request, f"{draft}: {' '.join(error.messages)}", messages.ERROR)

    @admin.action(description="Withdraw from new campaigns", permissions=["change"])
    def take_down(self, request: HttpRequest, layers: QuerySet[Layer]) -> None:
        done = layers.filter(published=True, fixture_digest="").update(withdrawn=True)
        self.message_user(request, f"Withdrawn: {done}. Drafts and shipped versions are left as they are.")


class LayerFilter(admin.RelatedFieldListFilter):
    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> list[tuple[Any, Any]]:
        return [(layer.pk, str(layer)) for layer in _open_to(request)]


@admin.register(*part_models())
class PartAdmin(DraftsOnly):
    list_display = ["__str__", "layer", "source"]
    list_filter = [("layer", LayerFilter)]
    list_select_related = ["layer"]

    def formfield_for_foreignkey(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        return super().formfield_for_foreignkey(db_field, request, queryset=_open_to(request).filter(published=False))
