"""Accounts are editable. The ledger is read-only, and hosting the site opens no campaign's secrets."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join

from eia_campaign.accounts.access import Member, campaigns_of
from eia_campaign.accounts.models import User
from eia_campaign.ledger.models import Campaign, Entry

admin.site.site_header = "EiA Campaign"
admin.site.site_title = "EiA Campaign"
admin.site.unregister(Group)


@admin.register(User)
class AccountAdmin(UserAdmin[User]):
    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Names only the accounts. A list of what goes with them would show their notices, and so their letters."""
        _, _, lacking, protected = super().get_deleted_objects(objs, request)
        return [str(account) for account in objs], {"accounts": len(objs)}, lacking, protected


class ReadOnly(admin.ModelAdmin[Any]):
    view_on_site = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # The admin filters on any column that a URL names, which would probe the hidden ones.
        return lookup == "campaign__id__exact"


@admin.register(Campaign)
class CampaignAdmin(ReadOnly):
    fields = ("name", "game_master", "created")
    list_display = fields


@admin.register(Entry)
class EntryAdmin(ReadOnly):
    list_display = ["seq", "campaign", "title", "actor", "at", "struck"]
    list_filter = [("campaign", admin.RelatedOnlyFieldListFilter)]
    list_select_related = ["campaign"]
    fields = [
        "campaign",
        "seq",
        "title",
        "actor",
        "at",
        "reason",
        "override",
        "struck",
        "hash",
        "what_you_may_see",
    ]

    def get_queryset(self, request: Any) -> QuerySet[Entry]:
        return Entry.objects.filter(campaign__in=campaigns_of(request.user)).order_by("-pk")

    def get_object(self, request: Any, object_id: str, from_field: str | None = None) -> Entry | None:
        entry = super().get_object(request, object_id, from_field)
        if entry:
            entry.seen = Member(request.user, entry.campaign).entry(entry.seq)
        return entry

    @admin.display(description="What you may see of it")
    def what_you_may_see(self, entry: Any) -> str:
        return format_html_join("", "<p>{} {}</p>", ((line.text, line.rule) for line in entry.seen.lines))
