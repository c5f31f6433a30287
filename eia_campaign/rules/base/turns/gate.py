"""What a player may do only in its phase, or only in his own turn. Whatever is not listed is open at all times."""

from eia_campaign.engine.commands import Command
from eia_campaign.engine.words import listed
from eia_campaign.rules.base.calendar.months import ECONOMIC, POLITICAL
from eia_campaign.rules.base.forces.commands import RaisePiece, Transfer
from eia_campaign.rules.base.forces.sheets import Move
from eia_campaign.rules.base.turns.progress import IN_ORDER, LAND, NAVAL, REINFORCEMENT, Progress
from eia_campaign.rules.base.turns.telling import whose_turn
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.armies import PIECES

PHASES: dict[str, tuple[str, ...]] = {
    "alliance.offer": (POLITICAL,),
    "alliance.break": (POLITICAL,),
    "peace.offer": (POLITICAL,),
    "peace.make": (POLITICAL,),  # as a term of a deal, like "province.cede"
    "peace.sue": (POLITICAL,),
    "minor.free": (POLITICAL,),
    "movement.combine": (POLITICAL,),
    "minor.cede": (POLITICAL, ECONOMIC),
    "province.cede": (POLITICAL, ECONOMIC),
    "orders.send": IN_ORDER,
    "forces.move": IN_ORDER,
    "forces.transfer": IN_ORDER,
    "forces.raise": IN_ORDER,
    "forces.disband": IN_ORDER,
    "depot.place": (REINFORCEMENT, LAND),
    "depot.lift": (REINFORCEMENT, LAND),
    "naval.begin": (NAVAL,),
    "troops.embark": (NAVAL, LAND),
    "troops.land": (NAVAL, LAND),
    "supply.depot": (LAND,),
    "supply.forage": (LAND,),
    "battle.begin": (LAND,),
    "city.enter": (LAND,),
    "siege.set": (LAND,),
    "siege.breach": (LAND,),
    "siege.assault": (LAND,),
}
# A power that has ended its turn may still give these, for the fights that the turn waits for.
FIGHTING = ("battle.begin", "naval.begin", "siege.set", "siege.breach", "siege.assault", "city.enter")
# An edit can put a piece anywhere, so it must not fall into another power's move.
EDITS = ("piece.set", "forces.edit")


def objection(position: Position, progress: Progress, command: Command, power: str) -> str:
    """Says why a player may not give this command just now. It is empty if he may."""
    if command.type == "turn.done":
        has_ended = power in progress.done  # the command itself says so
        return "" if has_ended or power in progress.awaited else _not_up(position, progress, power)
    if command.type == "war.declare":
        return "With turns on, war is declared in the sealed round with which each month opens."
    if command.type in EDITS and progress.phase in (NAVAL, LAND):
        return "" if power in progress.awaited else _not_up(position, progress, power)
    phases = _phases_for(position, command)
    if not phases or _is_asked_for(position, command, power):
        return ""
    if progress.phase not in phases:
        return f"This is done in the {listed(phases, 'or')} phase, and it is now the {progress.phase} phase."
    if progress.phase not in IN_ORDER:
        return ""
    may_act = progress.up if command.type in FIGHTING else progress.awaited
    return "" if power in may_act and progress.step == "in_order" else _not_up(position, progress, power)


def _not_up(position: Position, progress: Progress, power: str) -> str:
    return f"It is not {position.name(power)}'s turn. {whose_turn(position, progress)}"


def _phases_for(position: Position, command: Command) -> tuple[str, ...]:
    """Fleets move in the naval phase and troops in the land phase. Arrivals are placed at any time."""
    kinds = _kinds_handled(position, command)
    if kinds == {"reinforcements"}:
        return ()
    if isinstance(command, Move) and kinds and kinds != {"depots"}:
        return (NAVAL,) if "fleet" in kinds else (LAND,)
    return PHASES.get(command.type, ())


def _kinds_handled(position: Position, command: Command) -> set[str]:
    keys = []
    if isinstance(command, Move):
        keys = command.pieces
    elif isinstance(command, Transfer | RaisePiece):
        keys = [command.source]
    pieces = (position.state.get(PIECES, key) for key in keys)
    return {piece.kind for piece in pieces if piece}


def _is_asked_for(position: Position, command: Command, power: str) -> bool:
    """Says whether the command answers an open question, or accepts an offer that still stands."""
    sent = command.model_dump(mode="json", by_alias=True)
    asking = [item for item in position.due() if item.question or item.kind == "offer"]
    answers = [answer for item in asking if item.kind != "turn" for answer in item.answers]
    own = [answer for answer in answers if answer.power == power and answer.command is type(command)]
    return any(answer.fields.items() <= sent.items() for answer in own)
