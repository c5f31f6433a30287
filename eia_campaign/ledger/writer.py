"""The one function that runs a command: decide, then append the entries and save the state, in one transaction."""

from collections.abc import Callable
from dataclasses import dataclass

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction

from eia_campaign.engine.audiences import Viewer, view
from eia_campaign.engine.changes import Change
from eia_campaign.engine.commands import Command
from eia_campaign.engine.dice.fairness import DICE_SECRETS
from eia_campaign.engine.dice.rolling import Dice, Roll, RollWanted, WantedRoll
from eia_campaign.engine.entries import LogEntry
from eia_campaign.engine.refusals import Forbidden, Impossible, NotFound, NotYours, Refusal, Stale
from eia_campaign.engine.state import State
from eia_campaign.engine.turn import Context, Why
from eia_campaign.engine.vault import Withheld
from eia_campaign.ledger.appending import append, as_entries
from eia_campaign.ledger.attachments.keeping import claim
from eia_campaign.ledger.commands.base import SAW_ALL, SEES_ALL, Desk, LedgerCommand, available
from eia_campaign.ledger.dice.cup import DiceCup
from eia_campaign.ledger.dice.entries import ready_cup, spend
from eia_campaign.ledger.models import Campaign, Repeat
from eia_campaign.ledger.overwriting import refuse_if_overtaken
from eia_campaign.ledger.reader import Reader
from eia_campaign.ledger.signals import command_done, command_ran
from eia_campaign.ledger.vault import CampaignVault, own_receipt
from eia_campaign.rules.empires.position import Position

THE_SITE = "the site"  # as the actor of an entry that must not name who set it off


@dataclass(frozen=True)
class Outcome:
    """What a command did or would do, as its sender may see it."""

    seq: int
    entries: list[LogEntry]
    wanted: WantedRoll | None = None
    """The roll at which a preview stopped."""
    receipt: str | None = None
    """For what the sender has just sealed."""
    failure: Refusal | None = None
    """What `run` raises once the entries are safely stored."""

    @property
    def notable(self) -> list[LogEntry]:
        """Lists the entries without those of the quiet months on the way."""
        return [entry for entry in self.entries if entry.lines or entry.rolls or entry is self.entries[-1]]

    @property
    def changes(self) -> list[Change]:
        """Lists the command's own changes, as its preview has them: without what the ledger publishes of the dice."""
        changes = (change for entry in self.entries for change in entry.changes)
        return [change for change in changes if change.table != DICE_SECRETS.name]


class Spoiled(Exception):
    """A command failed after the server had rolled for it."""

    def __init__(self, rolls: list[Roll], cause: Exception) -> None:
        self.rolls = rolls
        self.cause = cause


Authority = Callable[[Campaign], Viewer]
"""Says who the sender is in the locked campaign, or refuses him."""


def locked(campaign_id: int) -> Campaign:
    """Fetches a campaign and holds off other writers until the transaction ends. Take this lock before any other."""
    try:
        return Campaign.objects.select_for_update().get(pk=campaign_id)
    except Campaign.DoesNotExist:
        raise NotFound("This campaign has just been deleted.") from None


def run(
    campaign_id: int,
    account: AbstractBaseUser,
    viewer: Viewer | Authority,
    command: Command,
    *,
    actor: str = "",
    last_seen: int | None = None,
    ahead: bool = False,
    alone: bool = False,
) -> Outcome:
    """Runs a command under the campaign's lock.

    A seat can change hands while the sender waits for the lock, so pass a plain viewer only if you hold it already.
    `actor` is the name in the log, if the account did not give the command in person.
    `last_seen` is the last entry that the sender knows of, if the command must not overwrite a later one unawares.
    A preview that is made `ahead` of the sender's turn is not refused as out of turn.
    A command that is given `alone` sets nothing else going, because its caller sees to that.
    """
    actor = actor or account.get_username()
    with transaction.atomic():
        campaign = locked(campaign_id)
        if not isinstance(viewer, Viewer):
            viewer = viewer(campaign)
        reader = Reader(campaign, viewer)
        if earlier := _repeated(campaign, account, command):
            receipt = own_receipt(campaign, account, seq=earlier[0].seq)
            return Outcome(earlier[-1].seq, reader.seen(earlier), receipt=receipt)
        power = _admit(reader, command)
        if not (ahead and command.preview):
            _refuse_out_of_turn(reader, command, power)
        if last_seen is not None:
            refuse_if_overtaken(reader, command, power, last_seen)
        cup = None if command.preview else ready_cup(campaign, THE_SITE if command.discreet else actor)
        try:
            with transaction.atomic():
                outcome = _carry_out(Desk(campaign, account, viewer), command, actor, power, cup)
        except Spoiled as spoiled:
            campaign.refresh_from_db()
            spend(campaign, actor, command, spoiled.rolls)
            failure = spoiled.cause
        else:
            if cup and not alone and not outcome.entries[-1].is_private:
                command_done.send(Campaign, campaign=campaign, command=command)
            if not outcome.failure:
                return outcome
            failure = outcome.failure
    raise failure


def _carry_out(desk: Desk, command: Command, actor: str, power: str, cup: DiceCup | None) -> Outcome:
    """Lets the command decide, and then stores its entries. Without a cup it is a preview, and stores nothing."""
    campaign = desk.campaign
    account = desk.account
    viewer = desk.viewer
    game = campaign.in_play()
    dice = Dice(command.dice, rolls_so_far=campaign.rolls_made, source=cup.faces if cup else None)
    dice.check({**game.rolls, **command.rolls})
    vault = CampaignVault(campaign, account, preview=command.preview)
    files = claim(campaign, account, command)
    turn = game.turn(State(campaign.state), Context(dice, campaign.seq, command.override or "", viewer, vault, files))
    was_over = game.is_over(turn.state)
    wanted = None
    try:
        title = command.run_at(desk, turn) if isinstance(command, LedgerCommand) else command.run(turn)
        if game.is_over(turn.state) != was_over and not campaign.game_master_sees_all:
            announcement = SAW_ALL if was_over else SEES_ALL
            title += f". {announcement}"
        turn.cut(title)
    except RollWanted as stop:
        wanted = stop.wanted
        turn.break_off()
    except Withheld:
        turn.note(Why("The rest depends on what is still secret. It will be shown when you confirm."))
        turn.break_off()
    except Exception as failure:
        if cup and cup.used:
            rolls = [roll for draft in (*turn.drafts, turn.draft) for roll in draft.rolls]
            raise Spoiled(rolls, failure) from failure
        raise

    if not cup:
        transaction.set_rollback(True)  # a ledger command may have written beside the state
        entries = as_entries(turn, command, actor, power)
        return Outcome(campaign.seq, [view(entry, viewer) for entry in entries], wanted)
    moved = any(draft.moment.period != campaign.period or draft.parent is not None for draft in turn.drafts)
    # Once the game is over no month will close, so each roll is shown at once.
    if moved or (game.is_over(turn.state) and (cup.used or not was_over)):
        cup.renew(turn)
    entries = as_entries(turn, command, actor, power)
    rows = append(campaign, turn, entries)
    if command.key and not turn.failure:
        Repeat.objects.create(campaign=campaign, account_id=account.pk, key=command.key, entry=rows[-1])
    command_ran.send(Campaign, campaign=campaign, entries=entries)
    receipt = own_receipt(campaign, account, seq=rows[0].seq) if command.seals else None
    return Outcome(campaign.seq, [view(entry, viewer) for entry in entries], receipt=receipt, failure=turn.failure)


def _repeated(campaign: Campaign, account: AbstractBaseUser, command: Command) -> list[LogEntry]:
    """Finds the entries that this account has already made with the command's key, if it has."""
    if not command.key or command.preview:
        return []
    repeats = Repeat.objects.filter(campaign=campaign, account_id=account.pk, key=command.key)
    span = repeats.values_list("entry__first_of_command", "entry__seq").first()
    if not span:
        return []
    return [entry.read() for entry in campaign.entries.filter(seq__range=span).order_by("seq")]


def _admit(reader: Reader, command: Command) -> str:
    """Refuses a command that this sender may not give now. Otherwise it answers the power for which he acts."""
    campaign = reader.campaign
    viewer = reader.viewer
    if campaign.read_only:
        raise Impossible("This is a read-only copy. Only the export of a game master who sees all can be played on.")
    if not (isinstance(command, LedgerCommand) and command.even_if_archived):
        campaign.refuse_if_archived()
    if command.type not in available(campaign):
        raise Impossible(f"This campaign's rules have no “{command.type}”.", field="type")
    power = command.admit(reader.game.position(reader.state), viewer)
    if command.dice and not (viewer.is_game_master or campaign.players_type_dice):
        raise NotYours("Only the game master can type in dice in this campaign.", field="dice")
    if command.expected_seq is not None and reader.has_moved_on_from(command.expected_seq):
        raise Stale("The campaign has moved on since you last looked.", field="expected_seq")
    return power


def _refuse_out_of_turn(reader: Reader, command: Command, power: str) -> None:
    if reader.viewer.is_game_master:
        return
    position = reader.game.position(reader.state)
    why = position.out_of_turn(command, power) if isinstance(position, Position) else None
    if why:
        raise Forbidden(why.text, rule=why.rule)
