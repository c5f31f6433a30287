"""The last check: a campaign that nobody sees opens with the rules and runs through its calendar."""

import logging
from collections.abc import Iterator
from random import Random

import pydantic

from eia_campaign.engine.dice import Dice
from eia_campaign.engine.refusals import Malformed, Refusal
from eia_campaign.engine.state import State
from eia_campaign.engine.turn import Context
from eia_campaign.rules.base.months import Months
from eia_campaign.rules.base.setup import Setup, proposal
from eia_campaign.rules.empires.game import EmpiresInArms
from eia_campaign.rules.empires.rulebook import Rulebook
from variants.checker.findings import Finding, wrong

logger = logging.getLogger(__name__)


def cause(error: Exception) -> str:
    if isinstance(error, pydantic.ValidationError):
        return " ".join(f"{fault.field.replace('_', ' ')}: {fault.message}" for fault in Malformed.each_of(error))
    if isinstance(error, KeyError):
        return f"A row or a rule names {error}, which this variant does not have."
    if isinstance(error, Refusal | ValueError):
        return str(error)
    return "A rule cannot work with its settings. Look at those that were changed last."


def play(book: Rulebook, *, whole: bool) -> Iterator[Finding]:
    """To the end if `whole`. Otherwise it opens, and only lists its calendar."""
    faces, stage = Random(0), "as it opens"
    dice = Dice({}, rolls_so_far=0, source=lambda number, count: [faces.randint(1, 6) for _ in range(count)])
    try:
        game = EmpiresInArms(book.model_dump(mode="json"))
        turn = game.turn(State(), Context())
        turn.cut(game.open(turn, None))
        turn.coming_up(book.end - book.start)
        game.report(turn.state, 0)
        for power in book.power if whole and turn.find(Setup) else ():
            list(proposal(turn, power))
        while whole and not turn.clock.finished:
            stage = f"after {turn.month.name}"
            turn = game.turn(turn.state, Context(dice, turn.seq))
            turn.cut(turn.rule(Months).run_to(turn, turn.month + 1))
        game.report(turn.state, 0)
    except Exception as error:  # whatever a rule makes of odd settings, the game master must get an answer
        logger.info("A trial campaign stopped.", exc_info=True)
        yield wrong("rules", f"A trial campaign stops {stage}. {cause(error)}")
