"""A seat's player or the game master changes in one logged step, which no rewind undoes."""

from typing import Literal

from pydantic import Field

from eia_campaign.accounts.models import Seat, User
from eia_campaign.engine.picks import ActingPower
from eia_campaign.engine.refusals import Impossible, Malformed
from eia_campaign.engine.turn import Turn, Why
from eia_campaign.engine.values import Name
from eia_campaign.ledger.commands.base import Desk, LedgerCommand


def _account(name: str) -> User:
    if account := User.objects.named(name):
        return account
    raise Malformed(f"Nobody on this site is called “{name}”. Check the spelling, or send an invitation.", field="user")


class AssignSeat(LedgerCommand):
    """Give a seat to someone who already has an account here, or leave it empty."""

    label = "Change a seat"
    kind = "table"
    any_game = True
    lasting = True

    type: Literal["seat.assign"] = "seat.assign"
    power: ActingPower
    user: Name | None = Field(None, title="Name of the account", description="Leave this empty to empty the seat.")

    def run_at(self, desk: Desk, turn: Turn) -> str:
        campaign = desk.campaign
        name = desk.campaign.pinned.power_names[self.power]
        new = _account(self.user) if self.user else None
        seat = campaign.seats.filter(power=self.power).first()
        old = seat.holder if seat else None
        if old == new:
            raise Impossible("The seat is already so.", field="user")
        campaign.invitations.filter(power=self.power).delete()
        if seat:
            turn.note(Why(f"{seat.holder} leaves the seat."), powers=(self.power,))
            seat.delete()
        if not new:
            return f"The seat of {name} is empty"
        Seat.taken(campaign, self.power, new).save()
        if new == campaign.game_master and not campaign.game_master_sees_all:
            return f"{new}, the game master, takes the seat of {name} and now sees its secrets"
        return f"{new} takes the seat of {name}"


class HandOverChair(LedgerCommand):
    """Make someone else the game master. You keep any seat that you hold, and only he can hand the role back."""

    label = "Change the game master"
    kind = "table"
    any_game = True
    lasting = True
    even_if_archived = True  # or nobody could bring back the campaign of a game master who has gone

    type: Literal["chair.hand_over"] = "chair.hand_over"
    user: Name = Field(title="Name of the account")

    def run_at(self, desk: Desk, turn: Turn) -> str:
        campaign = desk.campaign
        new = _account(self.user)
        if new == campaign.game_master:
            raise Impossible(f"{new} is already the game master.", field="user")
        turn.note(Why(f"{campaign.game_master} is no longer the game master."))
        campaign.game_master = new
        campaign.invitations.all().delete()  # the old game master knows their links
        if campaign.game_master_sees_all and campaign.seats.filter(holder=new).exists():
            turn.note(Why(f"{new} also plays, and now sees every power's secrets."))
        return f"{new} becomes the game master"
