import pytest

from eia_campaign.engine.refusals import Forbidden, Impossible, NotYours


def counter(game, key):
    leader = game.state()["leaders"][key]
    return leader["name"], leader["ratings"]


@pytest.mark.parametrize(
    ("key", "counters"),
    [
        ("bonaparte", [("Bonaparte", "5.5.4.B"), ("Napoleon", "5.5.6.A")]),
        ("charles", [("Charles", "4.4.5.B"), ("Charles", "4.4.6.A")]),
    ],
)
def test_a_leader_rises_one_rank_at_a_time_and_no_further(game, key, counters):
    for corps, expected in zip((2, 3), counters, strict=True):
        with pytest.raises(Forbidden, match=f"against {corps} or more corps") as refusal:
            game.do("leader.promote", leader=key)
        assert refusal.value.rule == "1796 §2.2"
        game.do("leader.promote", leader=key, override="He won")
        assert counter(game, key) == expected

    with pytest.raises(Impossible, match="no higher rank"):
        game.do("leader.promote", leader=key, override="Again")


def test_the_dead_are_not_promoted(game):
    game.do("leader.casualty", leader="charles", dice={"wound": [6]})

    with pytest.raises(Impossible, match="dead"):
        game.do("leader.promote", leader="charles", override="He won")


def test_a_player_can_neither_override_nor_promote_another_powers_leader(seated):
    with pytest.raises(NotYours, match="override"):
        seated.do("leader.promote", by="fran", leader="bonaparte", override="I say so")
    with pytest.raises(NotYours, match="seat"):
        seated.do("leader.promote", by="fran", leader="charles")


def test_the_guard_and_five_dollars_come_with_napoleon(game):
    game.do("leader.promote", leader="bonaparte", override="Lodi")
    assert (game.in_force("income")["france"], game.corps("france")["Imperial Guard"]) == (-15, "withheld")

    game.do("leader.promote", leader="bonaparte", override="Marengo")
    assert (game.in_force("income")["france"], game.corps("france")["Imperial Guard"]) == (-10, "5g-1c")


def test_they_outlast_him(game):
    game.crown()
    game.do("leader.casualty", leader="bonaparte", dice={"wound": [6]})

    assert (game.in_force("income")["france"], game.corps("france")["Imperial Guard"]) == (-10, "5g-1c")


def test_charles_brings_france_nothing(game):
    for _ in range(2):
        game.do("leader.promote", leader="charles", override="He won")

    assert game.in_force("income")["france"] == -15


def test_dominance_ends_the_ten_dollars_and_raises_morale(game):
    assert (game.in_force("infantry_morale")["france"], game.in_force("infantry_morale")["britain"]) == (3.0, 4.5)

    game.do("dominance.set", power="france", dominant=True, reason="It holds Italy")
    assert (game.in_force("income")["france"], game.in_force("infantry_morale")["france"]) == (-5, 4.0)


def test_under_yearly_morale_france_lacks_fifteen_dollars_until_napoleon_and_nothing_after(start):
    game = start(yearly_morale=True)
    assert game.in_force("income")["france"] == -15

    game.crown()
    assert game.in_force("income")["france"] == 0
    with pytest.raises(Impossible, match="rules have no"):
        game.do("dominance.set", power="france", dominant=True, reason="It holds Italy")


def test_frances_money_opens_into_its_lines(game):
    (income,) = [v for v in game.in_force("explained") if (v["measure"], v["power"]) == ("income", "france")]

    assert [(line["amount"], line["rule"]) for line in income["lines"]] == [(-10, "1796 §4.1"), (-5, "1796 §4.2")]
