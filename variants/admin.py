"""Drafts are editable here. Published versions are read-only, because campaigns were started from them."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest

from variants.drafts import copy_as_draft, publish
from variants.models import PARTS, Layer, Part


class DraftsOnly(admin.ModelAdmin[Any]):
    def is_frozen(self, obj: Layer | Part | None) -> bool:
        return obj is not None and (obj if isinstance(obj, Layer) else obj.layer).published

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_change_permission(request, obj) and not self.is_frozen(obj)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_delete_permission(request, obj) and not self.is_frozen(obj)


@admin.register(Layer)
class LayerAdmin(DraftsOnly):
    list_display = ["name", "kind", "version", "published"]
    readonly_fields = ["slug", "kind"]
    actions = ["copy", "freeze"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @admin.action(description="Copy as a draft", permissions=["change"])
    def copy(self, request: HttpRequest, layers: QuerySet[Layer]) -> None:
        for layer in layers:
            self.message_user(request, f"Made {copy_as_draft(layer)}. Edit its tables, then publish it.")

    @admin.action(description="Publish", permissions=["change"])
    def freeze(self, request: HttpRequest, layers: QuerySet[Layer]) -> None:
        for draft in layers.filter(published=False):
            try:
                publish(draft)
                self.message_user(request, f"Published {draft}.")
            except ValidationError as error:
                self.message_user(request, f"{draft}: {' '.join(error.messages)}", messages.ERROR)


@admin.register(*PARTS)
class PartAdmin(DraftsOnly):
    list_display = ["__str__", "layer", "source"]
    list_filter = ["layer"]
    list_select_related = ["layer"]

    def formfield_for_foreignkey(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        return super().formfield_for_foreignkey(db_field, request, queryset=Layer.objects.filter(published=False))
