"""The two entries that the ledger writes by itself, to keep the dice checkable."""

from eia_campaign.engine.commands import Command
from eia_campaign.engine.dice.rolling import Dice, Roll
from eia_campaign.engine.state import State
from eia_campaign.engine.turn import Context, Turn, Why
from eia_campaign.ledger.appending import append, as_entries
from eia_campaign.ledger.dice.cup import DiceCup
from eia_campaign.ledger.models import Campaign
from eia_campaign.ledger.signals import command_ran
from eia_campaign.ledger.vault import CampaignVault


class DiceNews(Command):
    """Labels what the ledger itself has to say of the dice. It declares no type, so nobody can send it."""

    kind = "dice"
    lasting = True


def ready_cup(campaign: Campaign, actor: str) -> DiceCup:
    """Answers a cup that can roll. If it needs a new secret, the hash gets an entry ahead of the command's."""
    cup = DiceCup(campaign)
    if not cup.ready:
        turn = _bare_turn(campaign, campaign.rolls_made)
        if cup.live:
            turn.note(Why("The last secret is not on this site, so the rolls made under it stay unchecked."))
        turn.cut("The dice can be checked from here on")
        cup.renew(turn)
        append(campaign, turn, as_entries(turn, DiceNews(type="dice.begin"), actor, ""))
    return cup


def spend(campaign: Campaign, actor: str, command: Command, rolls: list[Roll]) -> None:
    """Logs the rolls of a command that failed, so that they do not come again.

    The failure may have told its sender how the dice fell, so everyone is told.
    """
    turn = _bare_turn(campaign, rolls[-1].number)
    turn.draft.rolls = rolls
    turn.cut(f"“{command.label}” failed after the dice were rolled, so these rolls count for nothing")
    entries = as_entries(turn, DiceNews(type="dice.spent"), actor, "")
    append(campaign, turn, entries)
    command_ran.send(Campaign, campaign=campaign, entries=entries)


def _bare_turn(campaign: Campaign, rolls_so_far: int) -> Turn:
    vault = CampaignVault(campaign, campaign.game_master, preview=True)  # the rules ask it which rounds are spent
    context = Context(Dice({}, rolls_so_far=rolls_so_far, source=None), campaign.seq, vault=vault)
    return campaign.in_play().turn(State(campaign.state), context)
