"""Trade from the ports held. Spain's sums, $8 with Britain and $6 with America, are the reported ones."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eia_campaign.engine.refusals import Impossible
from eia_campaign.rules.base.diplomacy.relations import relate
from eia_campaign.rules.base.economy.trade import Trade, trade_items
from eia_campaign.rules.empires.turn import Turn
from tests.driver import POWERS, points
from tests.rules.books import lines, money_on, position, sheet, text_of


def trade(game, power):
    return money_on(game, power, "trade-american"), money_on(game, power, "trade-british")


@pytest.mark.parametrize(("die", "money", "manpower"), [(1, 23, 8), (2, 46, 16)])
def test_the_spanish_sheet_of_march_1806_needs_nothing_typed(start, die, money, manpower):
    game = start("1806-02", estimates=True)
    game.do("minor.set", minor="sardinia", status="conquered", controller="spain", reason="Earlier")
    game.do("forces.report", power="spain", corps=5, fleets=1, depots=5)
    game.place(spain=20)
    game.to("1806-03")  # Instability loses Sardinia in February

    expected = {"spain": (32, 16), "trade-american": (6, 0), "trade-british": (8, 0), "upkeep": (-11, 0)}
    assert lines(game, "spain") == expected
    closing = game.to("1806-04", **{"loss-spain": [die]})
    assert points(closing, "money")["spain"] == money - 11
    assert points(closing, "vp")["spain"] == 3
    assert sheet(game, "spain", month="1806-03")["manpower"] == manpower


@pytest.mark.parametrize(
    "end_it",
    [
        lambda game: game.war("spain", "britain"),
        lambda game: game.do("quarter.answer", power="spain", trade_with=[]),
        lambda game: game.do("quarter.answer", power="britain", trade_with=["austria", "prussia", "russia", "turkey"]),
    ],
)
def test_war_or_either_partner_ends_british_trade_for_both(estimated, end_it):
    before = money_on(estimated, "britain", "trade-british")
    end_it(estimated)

    assert trade(estimated, "spain") == (6, 0)
    assert money_on(estimated, "britain", "trade-british") == before - 6


def test_britain_denies_american_trade_only_to_its_enemies(estimated):
    estimated.do("quarter.answer", power="britain", deny_american=True)
    assert trade(estimated, "spain") == (6, 8)

    estimated.war("spain", "britain")
    assert trade(estimated, "spain") == (0, 0)
    assert "Britain denies it" in text_of(estimated, "spain", "trade-american")
    with pytest.raises(Impossible, match="Only Britain"):
        estimated.do("quarter.answer", power="spain", deny_american=True)


def test_enemies_cannot_choose_to_trade_and_resume_with_the_peace(estimated):
    with pytest.raises(Impossible, match="Britain cannot trade with France"):
        estimated.do("quarter.answer", power="britain", trade_with=["france"])
    estimated.do("quarter.answer", power="britain", trade_with=["spain"])
    estimated.peace("informal", "france", "britain")

    assert trade(estimated, "france")[1] > 0
    assert trade(estimated, "russia")[1] == 0


@pytest.mark.parametrize(
    ("house_rules", "victor", "left"), [([], "france", (6, 0)), (["nebo"], "france", (6, 0)), ([], "britain", (0, 8))]
)
def test_an_embargo_or_the_continental_system_cuts_trade(start, house_rules, victor, left):
    game = start(house_rules=house_rules, estimates=True)
    game.war("spain", victor)
    game.peace("unconditional", "spain", victor)
    game.pick("B.6")

    assert trade(game, "spain") == left


def test_a_provinces_ports_and_income_go_with_it_at_the_values_from_the_box(estimated):
    values = {"province.galicia.money": "5", "province.galicia.manpower": "3"}
    portugal = trade(estimated, "turkey")
    estimated.do("province.set", province="galicia", fate="ceded", holder="turkey")
    estimated.do("figures.enter", values=values | {"trade.corunna.britain": "1", "trade.corunna.owner": "4"})

    assert lines(estimated, "turkey")["province-galicia"] == (5, 3)
    assert lines(estimated, "spain")["province-galicia"] == (-5, -3)
    assert trade(estimated, "turkey") == (portugal[0] + 1, portugal[1] + 4)

    estimated.do("province.set", province="galicia", fate="occupied", holder="turkey")
    assert trade(estimated, "turkey") == portugal
    assert trade(estimated, "spain") == (5, 6)


def test_a_minors_port_pays_its_master_and_britain_loses_it_by_attacking(estimated):
    estimated.do("figures.enter", values={"trade.lisbon.britain": "2", "trade.lisbon.owner": "3"})
    neutral = money_on(estimated, "britain", "trade-british")
    estimated.declare("britain", "portugal")
    assert money_on(estimated, "britain", "trade-british") == neutral - 2

    estimated.do("minor.control", minor="portugal", powers=["spain"])
    assert trade(estimated, "spain") == (6 + 2, 8 + 3)


def test_typed_trade_takes_the_place_of_the_ports_until_it_is_taken_back(estimated):
    estimated.do("quarter.trade", power="spain", british=11)
    assert trade(estimated, "spain") == (0, 11)

    estimated.do("quarter.trade", power="spain", worked_out=True)
    assert trade(estimated, "spain") == (6, 8)


def test_british_trade_cannot_be_typed_at_war_and_a_later_war_cuts_it(game):
    with pytest.raises(Impossible, match="at war with Britain"):
        game.do("quarter.trade", power="france", british=30)
    game.do("quarter.trade", power="spain", american=6, british=8)
    game.war("spain", "britain")

    assert trade(game, "spain") == (6, 0)


def test_britain_is_paid_for_just_the_powers_that_are_paid_by_britain(estimated):
    opening = position(estimated)
    others = st.sets(st.sampled_from([power for power in POWERS if power != "britain"]))

    @given(enemies=others, refused=others, declining=others)
    def check(enemies, refused, declining):
        turn = Turn.trial(opening)
        for enemy in enemies:
            relate(turn, "britain", enemy, "war")
        rule = turn.rule(Trade)
        rule.choose(
            turn, "britain", [each for each in rule.possible_partners(turn, "britain") if each not in refused], None
        )
        for power in declining:
            rule.choose(turn, power, [], None)

        def ports(power):
            (item,) = [item for item in trade_items(turn, power) if item.key == "trade-british"]
            return {key.split(".")[1] for key in item.money_figures}

        partners = set(POWERS) - {"britain", "france"} - enemies - refused - declining
        assert {power for power in POWERS if power != "britain" and ports(power)} == partners
        neutral = set(rule.ports_by_holder(turn)["neutral"])
        assert ports("britain") == neutral.union(*map(ports, partners))

    check()


@pytest.mark.parametrize(
    ("enemies", "die", "score"), [([], 6, 6), (["france"], 4, 3), (["britain"], 4, 2), (["britain", "france"], 2, 1)]
)
def test_the_gold_convoy_is_rolled_once_in_september_and_war_makes_it_worse(start, enemies, die, score):
    game = start("1796-09", estimates=True)
    game.do("figures.enter", values={f"gold.spain.{number}": str(100 + number) for number in range(1, 7)})
    for enemy in enemies:
        game.war("spain", enemy)
    game.do("quarter.roll", dice={"gold-convoy": [die]})
    year = game.to("1797-09")

    assert money_on(game, "spain", "gold", month="1796-09") == 100 + score
    assert money_on(game, "spain", "gold", month="1796-12") == 0
    assert "gold-convoy" not in [roll.purpose for entry in year.entries for roll in entry.rolls]


def test_colonial_trade_goes_to_the_victor_under_term_c7(estimated):
    colonies = money_on(estimated, "britain", "trade-colonial")
    estimated.peace("unconditional", "britain", "france")
    estimated.pick("C.7")

    assert colonies > 0
    assert money_on(estimated, "britain", "trade-colonial") == 0
    assert money_on(estimated, "france", "trade-colonial") == colonies
