"""With turns on, play goes on by itself after each command, as far as it can without anybody's word.

A deal that all have accepted is carried out in the same way when its phase comes, with turns on or off.
"""

from typing import Any

from django.db import transaction
from django.dispatch import receiver

from eia_campaign.accounts.access import AUTHORITY_ALONE, Member
from eia_campaign.engine.commands import Command, parse_command
from eia_campaign.engine.refusals import Impossible, Refusal
from eia_campaign.engine.state import State
from eia_campaign.engine.words import listed
from eia_campaign.ledger.models import Campaign
from eia_campaign.ledger.signals import command_done
from eia_campaign.ledger.writer import locked, run
from eia_campaign.rules.base.deals.commands import CloseDeal
from eia_campaign.rules.base.deals.offers import DEALS
from eia_campaign.rules.base.deals.timing import ripe_deal
from eia_campaign.rules.base.turns.commands import SetTurns
from eia_campaign.rules.base.turns.progress import TURNS_ON, progress_of
from eia_campaign.rules.base.turns.running import Turns
from eia_campaign.schedule import drafts
from eia_campaign.schedule.agenda import Agenda
from eia_campaign.schedule.firing import THE_CLOCK
from eia_campaign.schedule.models import Schedule, TurnDraft
from eia_campaign.schedule.notices.queue import remind

# After these, play waits for the game master. Or it would at once do again what he has just taken back.
LEFT_ALONE = ("correction", "note", "ruling", "dice")


@receiver(command_done)
def follow_command(campaign: Campaign, command: Command, **signal: Any) -> None:
    if command.kind in LEFT_ALONE or not campaign.state.keys() & {TURNS_ON.name, DEALS.name}:
        return
    if isinstance(command, SetTurns) and not Schedule.of(campaign).running:
        _give(campaign, {"type": "clock.set", "pace": "questions"})
        campaign = locked(campaign.pk)
    _go_on(campaign)


@transaction.atomic
def leave_early(member: Member, power: str, phase: str, command: Command | None) -> None:
    """Leaves a command for a power's turn, or takes it back. If that turn has just come, it is given at once."""
    drafts.keep_early(member, power, phase, command)
    _go_on(locked(member.campaign.pk))


def _go_on(campaign: Campaign) -> None:
    # This ends, because every month waits for its declarations.
    while not campaign.is_closed and _take_a_step(Agenda(campaign)):
        campaign = locked(campaign.pk)


def _take_a_step(agenda: Agenda) -> bool:
    """Gives the next command that needs nobody's word, and answers whether there was one."""
    if ripe_deal(agenda.position.with_state(State(agenda.campaign.state))):  # the agenda sees no secrets
        return _take_automatic_step(agenda.campaign, {"type": CloseDeal.type_name()})
    turns = agenda.position.find(Turns)
    step = turns.automatic_step(agenda.position) if turns else None
    if step:
        return _take_automatic_step(agenda.campaign, step)
    row = _early_orders_due(agenda)
    if row:
        _give_early_orders(agenda.campaign, row)
    return bool(row)


def _take_automatic_step(campaign: Campaign, step: dict[str, object]) -> bool:
    try:
        _give(campaign, step)
    except Refusal as refusal:
        game_master = Member(campaign.game_master, campaign)
        remind(game_master, f"stuck/{campaign.period}/{step['type']}", "Play could not go on", [refusal.message])
        return False
    return True


def _give(campaign: Campaign, command: dict[str, object]) -> None:
    run(campaign.pk, campaign.game_master, AUTHORITY_ALONE, parse_command(command), actor=THE_CLOCK, alone=True)


def _early_orders_due(agenda: Agenda) -> TurnDraft | None:
    progress = progress_of(agenda.position)
    if not progress or not progress.awaited or agenda.position.stoppage:
        return None
    rows = agenda.campaign.turn_drafts.filter(
        waits=True, period=progress.month.index, phase=progress.phase, power__in=progress.awaited
    )
    rows = rows.select_related("author").order_by("power")
    return next((row for row in rows if row.author == agenda.answers_for(row.power)), None)


def _give_early_orders(campaign: Campaign, row: TurnDraft) -> None:
    """Gives what a player has left, as he would give it now. What no longer fits is held for him."""
    author = Member(row.author, campaign)
    prepared = drafts.read(row)
    actor = f"{row.author}, in advance"[:150]
    try:
        command = parse_command(prepared.early)
        unexpected = [place for place in drafts.in_the_way(author, command) if place not in prepared.expected]
        if unexpected:
            raise Impossible(f"An enemy has come to {listed(unexpected)} since you left them.")
        run(campaign.pk, row.author, author.viewer, command, actor=actor, alone=True)
    except Refusal as refusal:
        held = {"early": None, "held": refusal.message, "unfit": prepared.early}
        drafts.store(row, prepared.model_copy(update=held))
        lines = ["It is your turn, but the orders that you left no longer fit. Your page says why."]
        remind(author, f"held/{row.pk}/{campaign.seq}", "Your orders are held", lines)
    else:
        row.delete()
