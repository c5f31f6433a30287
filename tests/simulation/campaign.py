"""One seed's campaign, from its first month to the Council."""

import random
from unittest import mock

from eia_campaign.ledger.verify import differences
from tests.simulation.audit import Audit
from tests.simulation.months import hold_council, play_month
from tests.simulation.table import Table


def play(seed, *, start=None, audited=True, after_month=lambda table: False):
    """The dice's secrets come from the seed too, so a seed plays the same game again. `after_month` may stop it."""
    dice = random.Random(f"dice {seed}")
    with mock.patch("eia_campaign.ledger.dice.cup.new_secret", side_effect=lambda: dice.randbytes(32).hex()):
        table = Table(seed, start)
        table.sit_down()
        table.seated_at = table.campaign.seq
        check = Audit(table).check if audited else lambda: None
        while not table.position.clock.finished:
            play_month(table)
            check()
            if after_month(table):
                return table
        hold_council(table)
        check()
    assert differences(table.game.id) == []
    return table
