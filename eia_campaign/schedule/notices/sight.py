"""Whose eyes a notice is written for, and whether it may still go when its turn comes."""

from eia_campaign.accounts.access import Member
from eia_campaign.engine.audiences import Viewer
from eia_campaign.engine.refusals import NotFound
from eia_campaign.schedule.notices.models import Channel, Notice


def viewer_of(channel: Channel, member: Member) -> Viewer:
    """A shared channel sees what every player does."""
    return member.viewer if channel.private else Viewer(open_topics=member.viewer.open_topics)


def sight_of(channel: Channel, member: Member) -> list[str]:
    viewer = member.viewer
    rights = {"chair": viewer.referee, "everything": viewer.sees_all and channel.private, "private": channel.private}
    return [
        *(f"seat/{power}" for power in sorted(viewer.powers)),
        *(f"topic/{topic}" for topic in sorted(viewer.open_topics)),
        *(name for name, held in rights.items() if held),
    ]


def reason_to_withhold(notice: Notice) -> str:
    channel = notice.channel
    if notice.campaign is None:
        return "The test was interrupted."  # a test is sent at once or never
    try:
        member = Member(channel.account, notice.campaign)
    except NotFound:
        return "You no longer have a part in this campaign."
    if not Channel.objects.following(notice.campaign).filter(pk=channel.pk).exists():
        return "This channel no longer follows the campaign."
    if not set(notice.sight) <= set(sight_of(channel, member)):
        return "Your seat, or what this channel may be told, has changed since it was written."
    return ""
