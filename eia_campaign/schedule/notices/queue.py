"""Notices are written in the transaction of what they tell, so that neither is ever saved without the other."""

from collections.abc import Sequence
from functools import cache

from django.db import transaction
from django.dispatch import receiver
from django.urls import reverse

from eia_campaign.accounts.access import Member
from eia_campaign.accounts.models import User
from eia_campaign.engine.audiences import Viewer
from eia_campaign.engine.entries import LogEntry
from eia_campaign.engine.state import State
from eia_campaign.ledger.models import Campaign
from eia_campaign.ledger.signals import command_ran
from eia_campaign.schedule.agenda import Agenda
from eia_campaign.schedule.models import StandingOrders
from eia_campaign.schedule.notices.models import Channel, Level, Notice, Reminded
from eia_campaign.schedule.notices.news import News, Outlook
from eia_campaign.schedule.notices.sight import AS_DEPUTY, sight_of, viewer_of


@receiver(command_ran)
def announce(campaign: Campaign, entries: Sequence[LogEntry], **_: object) -> None:
    """Queues a notice of a command for each channel that wants one."""
    # The other games are played at a table. So are most campaigns, and that no channel exists is quick to learn.
    if campaign.is_companion or campaign.archived or not Channel.objects.exists():
        return
    channels = list(Channel.objects.following(campaign).exclude(level=Level.REMINDERS).select_related("account"))

    @cache
    def member_for(account: User) -> Member:
        return Member(account, campaign)

    @cache
    def news_for(member: Member, viewer: Viewer) -> News:
        return News(member, viewer, entries)

    # The schedule's app is ready before this one, so the deadlines have followed the command already.
    times = Agenda(campaign).times if channels else {}
    notices = []
    for channel in channels:
        member = member_for(channel.account)
        news = news_for(member, viewer_of(channel, member))
        if news.is_others_business:
            continue
        if channel.level == Level.EVERYTHING or news.concerns_member:
            awaited = news.after.awaited(times)
            path = _home(member) if awaited and channel.private else _where_to_read(news)
            notices.append(_notice(channel, member, news.subject, news.lines, path, awaited))
    Notice.objects.bulk_create(notices)


def remind(member: Member, key: str, subject: str, lines: Sequence[str]) -> None:
    """Queues a reminder on each of a member's channels, at most once for each key.

    A shared channel hears nothing that quotes a secret question.
    """
    campaign = member.campaign
    told = Reminded.objects.filter(campaign=campaign, key=key).values("channel")
    for channel in Channel.objects.following(campaign).filter(account=member.account).exclude(pk__in=told):
        hidden = _hidden_questions(channel, member)
        open_lines = [line for line in lines if not any(text in line for text in hidden)]
        if (lines and not open_lines) or any(text in subject for text in hidden):
            continue
        path = _home(member) if channel.private else reverse("players:log", args=[campaign.pk])
        with transaction.atomic():
            if _mark_reminded(channel, campaign, key):
                _notice(channel, member, subject, open_lines, path).save()


def remind_deputy(orders: StandingOrders, key: str, subject: str, lines: Sequence[str]) -> None:
    """Queues a reminder for a deputy. He may have no other part in the campaign, so it must hold no secret."""
    if not orders.deputy:
        return
    campaign = orders.campaign
    sight = f"{AS_DEPUTY}{orders.power}"
    path = reverse("players:deputy", args=[campaign.pk, orders.power])
    for channel in Channel.objects.open_to(campaign).filter(account=orders.deputy):
        with transaction.atomic():
            if _mark_reminded(channel, campaign, f"{key}/{sight}"):
                channel.notices.create(campaign=campaign, subject=subject, lines=list(lines), path=path, sight=[sight])


def _mark_reminded(channel: Channel, campaign: Campaign, key: str) -> bool:
    """Records a reminder, and answers whether it is the first with that key."""
    _, created = Reminded.objects.get_or_create(channel=channel, campaign=campaign, key=key)
    return created


def _hidden_questions(channel: Channel, member: Member) -> set[str]:
    """Answers the words of the due items that the member sees, but that this channel may not be told."""
    if channel.private:
        return set()
    state = State(member.campaign.state)
    own = Outlook.of(member, state, member.viewer)
    shared = Outlook.of(member, state, viewer_of(channel, member))
    hidden = {item.why.text for item in own.due} - {item.why.text for item in shared.due}
    return {text.removesuffix(".") for text in hidden}  # a title quotes a question without its full stop


def _where_to_read(news: News) -> str:
    campaign = news.member.campaign
    if news.report:
        return reverse("players:turn_report", args=[campaign.pk, news.report.seq])
    return reverse("players:log", args=[campaign.pk])


def _home(member: Member) -> str:
    if member.viewer.is_game_master:
        return member.campaign.get_absolute_url()
    return reverse("players:power", args=[member.campaign.pk, min(member.viewer.powers)])


def _notice(
    channel: Channel, member: Member, subject: str, lines: Sequence[str], path: str, awaited: Sequence[str] = ()
) -> Notice:
    return Notice(
        channel=channel,
        campaign=member.campaign,
        subject=subject,
        lines=list(lines),
        awaited=list(awaited),
        path=path,
        sight=sight_of(channel, member),
    )
