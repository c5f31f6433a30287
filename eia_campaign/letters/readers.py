"""Who would read a letter that is written now."""

from dataclasses import dataclass

from eia_campaign.accounts.access import Member
from eia_campaign.accounts.models import Seat, User
from eia_campaign.ledger.models import Campaign
from eia_campaign.letters.models import Box
from eia_campaign.letters.threads import powers_in


def people_of(campaign: Campaign) -> set[int]:
    """Answers the accounts of the players and of the game master."""
    holders = Seat.objects.filter(campaign=campaign).values_list("holder", flat=True)
    return {campaign.game_master_id, *holders}


def overseer_of(campaign: Campaign) -> User | None:
    """Answers the game master if he reads the players' letters. One who plays, or has ever played here, does not."""
    if not (campaign.game_master_reads_letters and campaign.game_master_sees_all):
        return None
    plays = Seat.objects.filter(campaign=campaign, holder=campaign.game_master_id).exists()
    has_played = Box.objects.filter(campaign=campaign, account=campaign.game_master_id, has_played=True).exists()
    return None if plays or has_played else campaign.game_master


@dataclass(frozen=True)
class Readers:
    """The names of those who would read a private letter, as a page tells them to its writer."""

    holders: dict[str, str]
    overseer: str

    @classmethod
    def of(cls, member: Member) -> "Readers":
        overseer = overseer_of(member.campaign)
        return cls(member.holders, overseer.username if overseer else "")

    def within(self, thread: str) -> "Readers":
        """Keeps those who matter to one thread. The table's letters are no secret, so it keeps nobody for that."""
        powers = powers_in(thread)
        holders = {power: name for power, name in self.holders.items() if power in powers}
        return Readers(holders, self.overseer if powers else "")
