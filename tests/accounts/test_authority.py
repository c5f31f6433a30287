"""Who may act is decided under the campaign's lock, not when the request arrives."""

import pytest

from eia_campaign.engine.commands import parse_command
from eia_campaign.engine.refusals import NotFound, NotYours
from eia_campaign.schedule.deadlines import say_ready
from tests.driver import account


def test_a_player_who_lost_his_seat_while_he_waited_cannot_act(seated):
    waiting = seated.member("fran")
    assert waiting.viewer.acts_for("france")
    seated.do("seat.assign", power="france", user="otto")

    with pytest.raises(NotFound):
        waiting.run(parse_command({"type": "war.declare", "power": "france", "on": "spain"}))
    with pytest.raises(NotFound):
        say_ready(waiting, "france", True)


def test_of_two_hand_overs_sent_at_once_only_the_first_counts(seated):
    seated.do("seat.assign", power="spain", user="gm")
    first = seated.member("gm")
    second = seated.member("gm")
    first.run(parse_command({"type": "chair.hand_over", "user": "fran"}))

    with pytest.raises(NotYours):
        second.run(parse_command({"type": "chair.hand_over", "user": "otto"}))
    assert seated.campaign.game_master == account("fran")
