"""Goes round an account's campaigns, a page of them at a time, so that a thousand cost no more than a dozen."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from django.core.paginator import Paginator
from django.db.models import Case, F, OuterRef, Q, QuerySet, Subquery, When
from django.urls import reverse

from eia_campaign.accounts.access import Member, Outsider, campaigns_of
from eia_campaign.accounts.models import Seat, User
from eia_campaign.engine.words import counted
from eia_campaign.ledger.games import EMPIRES_IN_ARMS
from eia_campaign.ledger.models import Campaign, Entry
from eia_campaign.letters.unread import unread_by_campaign
from eia_campaign.schedule.deputies import Deputy, deputyships
from eia_campaign.schedule.models import Deadline
from eia_campaign.web.front.one_campaign import AsMember, Awaited, as_deputy
from eia_campaign.web.shared.page import position_of

CAMPAIGNS_A_PAGE = 12


def _most_pressing_first(account: User, with_letters: Iterable[int]) -> QuerySet[Campaign, int]:
    """Orders his campaigns in play by their nearest deadline, then by unread letters, then by their latest entry."""
    own = Q(pk__in=campaigns_of(account).values("pk")) | Q(pk__in=account.deputy_for.values("campaign"))
    deadlines = Deadline.objects.filter(campaign=OuterRef("pk"), campaign__schedule__paused=False)
    head = Entry.objects.filter(campaign=OuterRef("pk"), seq=OuterRef("seq"))
    campaigns = Campaign.objects.filter(own, game=EMPIRES_IN_ARMS, archived=False).alias(
        nearest=Subquery(deadlines.values("due_at")[:1]),
        # With an empty list this would be a bare 0, which PostgreSQL takes for a column's number. No id is 0.
        has_letters=Case(When(pk__in=[0, *with_letters], then=1), default=0),
        latest=Subquery(head.values("at")),
    )
    ordered = campaigns.order_by(F("nearest").asc(nulls_last=True), "-has_letters", "-latest", "-pk")
    return ordered.values_list("pk", flat=True)


def _nearest_first(item: Awaited) -> tuple[bool, float]:
    return (False, item.due_at.timestamp()) if item.due_at else (True, 0)


class Awaiting:
    """What awaits an account in one page of its campaigns."""

    def __init__(self, account: User, number: object = 1) -> None:
        self.account = account
        self.unread = unread_by_campaign(account)
        ordered = _most_pressing_first(account, self.unread)
        self.page = Paginator(ordered, CAMPAIGNS_A_PAGE).get_page(number)  # type: ignore[arg-type]
        self.ids = list(self.page)

    @cached_property
    def members(self) -> list[Member]:
        """Lists his part in each campaign of the page, but for those in which he is only a deputy."""
        campaigns = Campaign.objects.in_bulk(self.ids)
        members = []
        for campaign in filter(None, map(campaigns.get, self.ids)):
            try:
                members.append(Member(self.account, campaign))
            except Outsider:
                continue
        return members

    @cached_property
    def deputyships(self) -> list[Deputy]:
        return deputyships(self.account, among=self.ids)

    @cached_property
    def items(self) -> list[Awaited]:
        """Lists it all, with the nearest deadline first."""
        found = list(self._briefings())
        for member in self.members:
            if not member.campaign.is_closed:
                found += self._letters(member.campaign)
                found += AsMember(member)
        for deputy in self.deputyships:
            found += as_deputy(deputy)
        return sorted(found, key=_nearest_first)

    def _briefings(self) -> Iterator[Awaited]:
        members = {member.campaign.pk: member for member in self.members if not member.campaign.is_closed}
        seats = Seat.objects.filter(holder=self.account, campaign__in=members, needs_briefing=True).order_by("pk")
        for seat in seats:
            member = members[seat.campaign_id]
            power = position_of(member).rulebook.power[seat.power]
            path = reverse("players:briefing", args=[seat.campaign_id, seat.power])
            yield Awaited(member.campaign, "player", power, "briefing", "You have taken over this seat.", path)

    def _letters(self, campaign: Campaign) -> Iterator[Awaited]:
        if count := self.unread.get(campaign.pk):
            path = reverse("players:letters", args=[campaign.pk])
            yield Awaited(campaign, "player", None, "letters", f"You have {counted(count, 'unread letter')}.", path)
