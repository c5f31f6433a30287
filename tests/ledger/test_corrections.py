import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import Impossible, NotFound, Refusal
from eia_campaign.ledger.verify import differences
from tests.driver import POWERS, Game, account


def struck(game):
    return sorted(entry.seq for entry in game.log() if entry.struck)


def test_a_rewind_strikes_out_what_followed_and_can_itself_be_undone(game):
    opening = game.campaign.state
    game.adjust("france", status=2)
    game.to("1796-09")
    later = game.campaign.state

    game.rewind(1)
    assert (game.campaign.state, struck(game)) == (opening, [2, 3, 4])
    game.rewind(4)
    assert (game.campaign.state, struck(game)) == (later, [5])


def test_a_past_month_is_read_along_the_heads_ancestry(game):
    game.adjust("france", status=2)
    game.to("1796-10")
    game.rewind(1)
    game.adjust("france", status=-2)
    game.to("1796-08")
    game.adjust("france", status=-1)

    assert game.opening(Month.of(1796, 8))["powers"]["france"]["status"] == 30
    with pytest.raises(NotFound, match="September 1796"):
        game.opening(Month.of(1796, 9))


def test_seats_rulings_figures_and_settings_outlive_a_rewind(seated):
    seated.do("ruling", subject="Rivers", text="They freeze.")
    seated.do("figure.enter", figure="morale.spain.infantry", value="2,5")
    seated.do("settings", public=True)
    seated.rewind(1)

    assert struck(seated) == []
    assert seated.member("fran").viewer.powers == {"france"}
    assert (seated.campaign.public, seated.in_force("infantry_morale")["spain"]) == (True, 2.5)


@pytest.mark.parametrize("seq", [0, 1, 2])
def test_a_rewind_needs_an_earlier_entry(game, seq):
    with pytest.raises(Impossible):
        game.rewind(seq)


def test_a_reversal_takes_back_one_entry_and_leaves_the_rest(game):
    mistake = game.adjust("france", status=3, money=-4.5, vp=2).seq
    game.adjust("france", status=-1, money=10)
    game.reverse(mistake)

    assert (game.status("france"), game.money("france"), game.state()["powers"]["france"]["vp"]) == (31, 30, 0)
    assert struck(game) == [mistake]
    with pytest.raises(Impossible, match="already"):
        game.reverse(mistake)


def test_a_reversal_gives_back_only_the_squares_that_were_moved(game):
    game.reverse(game.adjust("france", status=20).seq)

    assert game.status("france") == 32


def test_reversing_a_reversal_puts_the_entry_back_in_force(game):
    reversal = game.reverse(game.adjust("france", status=3).seq).seq
    game.reverse(reversal)

    assert (game.status("france"), struck(game)) == (35, [reversal])


def test_a_death_is_reversed_whole_and_its_roll_stays_in_view(game):
    death = game.do("leader.casualty", leader="charles", dice={"wound": [6]}).seq
    game.to("1797-01")
    game.reverse(death)

    assert game.leader("charles") == "in_play"
    assert game.member().entry(death).rolls[0].faces == (6,)


def test_a_reversal_keeps_later_changes_to_the_same_leader_or_refuses(game):
    wound = game.do("leader.casualty", leader="charles", dice={"wound": [5]}).seq
    promotion = game.do("leader.promote", leader="charles", override="He won").seq
    game.do("leader.remove", leader="charles", cause="peace")
    game.reverse(promotion)
    assert (game.leader("charles"), game.state()["leaders"]["charles"]["ratings"]) == ("removed", "4.4.4.C")

    with pytest.raises(Impossible, match="Later entries"):
        game.reverse(wound)


def test_time_and_seats_are_not_reversed(seated):
    for seq in (1, 2, seated.to("1796-08").seq):
        with pytest.raises(Impossible, match="cannot be reversed"):
            seated.reverse(seq)


LEADERS = st.sampled_from(["bonaparte", "moreau", "grand-vizier", "charles", "mack"])
STEPS = st.one_of(
    st.just({"type": "advance"}),
    st.integers(1, 14).map(lambda months: {"type": "advance", "months": months}),
    st.builds(
        dict,
        type=st.just("adjust"),
        power=st.sampled_from(POWERS),
        status=st.integers(-30, 30),
        money=st.integers(-9, 9),
        reason=st.just("x"),
    ),
    st.builds(dict, type=st.sampled_from(["leader.promote", "leader.return"]), leader=LEADERS, override=st.just("x")),
    st.builds(
        dict, type=st.just("leader.casualty"), leader=LEADERS, dice=st.integers(1, 6).map(lambda die: {"wound": [die]})
    ),
    st.builds(dict, type=st.just("leader.remove"), leader=LEADERS, cause=st.just("peace")),
    st.builds(dict, type=st.sampled_from(["rewind", "reverse"]), pick=st.integers(0, 99), reason=st.just("x")),
)


@pytest.mark.django_db
@settings(max_examples=25)
@given(st.lists(STEPS, min_size=8, max_size=16))
def test_whatever_is_played_the_ledger_replays_and_a_rewind_is_exact(steps):
    game = Game.start(account("gm"), "1803-11")
    states = {1: game.campaign.state}
    for step in map(dict, steps):
        campaign = game.campaign
        if "months" in step:
            step["to"] = str(Month(campaign.period) + step.pop("months"))
        if "pick" in step:
            step["to_seq" if step["type"] == "rewind" else "seq"] = list(states)[step.pop("pick") % len(states)]
        with contextlib.suppress(Refusal):
            game.do(**step)
        after = game.campaign
        assert states.setdefault(after.seq, after.state) == after.state  # a refusal changed nothing
        if "to_seq" in step and after.seq > campaign.seq:
            assert after.state == states[step["to_seq"]]

    assert differences(game.id) == []
    member = game.member()
    for table in ("status", "money"):
        for power in POWERS:
            lines = [change.amount for _, change in member.movements(table) if change.key == power]
            assert sum(lines) == game.state()["powers"][power][table]


def test_the_calendar_catches_up_with_a_leader_whose_death_is_reversed(game):
    deaths = [game.do("leader.casualty", leader=key, dice={"wound": [6]}).seq for key in ("wurmser", "hoche")]
    game.to("1798-01")
    game.reverse(deaths[0])
    game.do("reverse", seq=deaths[1], reason="He lived", dice={"hoche": [1, 1]})

    assert (game.leader("wurmser"), game.leader("hoche")) == ("eliminated", "in_play")
    assert "Hoche is ill for 2 complete months, until December 1797 opens." in game.lines()
    assert game.state()["minors"]["venetia"]["hulks"] == 10


def test_it_catches_up_with_a_wound_and_a_cancelled_event_too(game):
    game.do("leader.casualty", leader="jourdan", dice={"wound": [2]})
    removal = game.do("leader.remove", leader="jourdan", cause="peace").seq
    event = str(game.do("event.add", month="1796-09", every=3, text="Subsidy", power="russia", money=5).seq)
    cancellation = game.do("event.cancel", event=event).seq
    game.to("1797-02")
    game.reverse(removal)
    game.reverse(cancellation)

    assert (game.leader("jourdan"), game.money("russia")) == ("in_play", 25)
