import pytest

from eia_campaign.engine.refusals import Forbidden, Impossible
from eia_campaign.web.shared.page import position_of
from tests.driver import Api, points
from tests.rules.base.economy.test_quarter import know, lines, sheet, units


def morale(game, minor, arm="infantry"):
    return float(position_of(game.member()).morale("britain", minor, arm))


def test_4_1_france_picks_its_place_on_land_until_another_power_gains_dominance(game):
    assert (
        game.do("order.pick", power="france", phase="land", place=2)
        .entries[0]
        .title.startswith("The land order is Russia, France, Turkey")
    )
    game.do("dominance.set", power="russia", dominant=True, reason="It holds Poland")

    with pytest.raises(Forbidden, match="Russia has the choice"):
        game.do("order.pick", power="france", phase="land", place=1)
    game.do("order.pick", power="britain", phase="naval", place=1)


@pytest.mark.parametrize(("how", "cost"), [("landing", {}), ("new_corps", {"france": -1})])
def test_4_3_the_irish_rise_once(game, how, cost):
    assert points(game.do("ireland.revolt", power="france", how=how, dice={"revolt": [4]}), "money") == cost
    assert units(game, "france")["militia"] == 34

    with pytest.raises(Forbidden, match="only once"):
        game.do("ireland.revolt", power="france", how=how)


def test_4_3_it_needs_war_with_britain_and_spain_needs_the_delegation(game):
    for step in (lambda: None, lambda: game.ally("france", "spain")):
        step()
        with pytest.raises(Forbidden, match="both at war"):
            game.do("ireland.delegate", power="france")
    game.war("spain", "britain")
    with pytest.raises(Forbidden, match="not been delegated"):
        game.do("ireland.revolt", power="spain", how="landing")
    game.do("ireland.delegate", power="france")
    game.do("ireland.revolt", power="spain", how="landing", preview=True)

    game.peace("informal", "france", "britain")
    for power in ("france", "spain"):
        with pytest.raises(Forbidden):
            game.do("ireland.revolt", power=power, how="landing")


@pytest.mark.parametrize(("power", "manpower", "size"), [("spain", 0, "8i-2c"), ("turkey", 2, "8i-3c")])
def test_4_8_only_turkey_gets_arab_manpower_and_only_turkey_has_the_choice(game, power, manpower, size):
    know(game, Egypt=(4, 2))
    game.do("minor.set", minor="egypt", status="conquered", controller=power, reason="Taken")
    assert lines(game, power)["egypt"] == (4, manpower)

    game.do("minor.free", minor="egypt")
    assert game.corps("egypt") == {"I-II Corps": size}
    if power == "turkey":
        game.do("arab.europeanize", minor="egypt")
        assert game.corps("egypt") == {"I-II Corps": "8i-2c"}
    with pytest.raises(Forbidden, match="is made a free state"):
        game.do("arab.europeanize", minor="syria")


def test_4_8_thirty_six_unbroken_months_raise_morale_for_good(game):
    game.do("minor.set", minor="egypt", status="conquered", controller="spain", reason="Taken")
    game.do("minor.free", minor="egypt"), game.do("arab.garrison", minor="egypt")
    game.to("1797-01")
    game.do("siege.set", place="Cairo", besieger="turkey", defender="spain", spires=2, fleches=0)
    game.do("siege.lift", siege="cairo"), game.do("arab.garrison", minor="egypt")

    game.to("1799-12")
    assert morale(game, "egypt") == 1
    game.to("1800-01")
    game.do("minor.set", minor="egypt", status="neutral", reason="Lost")
    assert (morale(game, "egypt"), morale(game, "egypt", "cavalry")) == (2, 3)


def test_4_8_each_power_but_turkey_pays_once_for_an_arab_corps_abroad(game):
    paid = [points(game.do("arab.abroad", power=power)) for power in ("france", "france", "spain", "turkey")]

    assert paid == [{"france": -1}, {}, {"spain": -1}, {}]


def test_4_9_there_is_no_ottoman_empire_but_poland_can_be_formed(game):
    with pytest.raises(Forbidden, match="no Ottoman Empire"):
        game.do("combination.form", power="turkey", name="The Ottoman Empire", minors=["syria"])
    assert "poland" not in game.state()["minors"]

    game.do("combination.form", power="russia", name="Poland")
    assert (game.state()["minors"]["poland"]["controller"], sheet(game, "russia/poland")["complete"]) == (
        "russia",
        False,
    )


@pytest.mark.parametrize(("power", "militia", "up", "down"), [("britain", 60, -3, 2), ("spain", 15, -1, 1)])
def test_4_10_the_national_militia_stands_up_and_down_once_each(game, power, militia, up, down):
    with pytest.raises(Impossible):
        game.do("militia.stand_down", power=power)
    assert points(game.do("militia.stand_up", power=power)) == {power: up}
    assert units(game, power)["militia"] == militia
    with pytest.raises(Impossible):
        game.do("militia.stand_up", power=power)

    for hindrance in ({"enemy_at_home": True}, {"abroad": 1}):
        with pytest.raises(Forbidden):
            game.do("militia.stand_down", power=power, **hindrance)
    assert points(game.do("militia.stand_down", power=power)) == {power: down}
    assert "militia" not in units(game, power)


def test_4_10_only_militia_beyond_the_force_may_leave_or_convert(game):
    spare = game.piece("spain", "Cadiz", what="garrison", militia=2)
    game.do("militia.stand_up", power="spain")
    (ordenanza,) = game.state()["pieces"].keys() - {spare}
    game.do("figure.enter", figure="price.conversion", value=2)

    game.do("forces.move", power="spain", pieces=[spare], to="Oran", abroad=True, preview=True)
    assert points(game.do("militia.convert", power="spain", count=2, preview=True), "money") == {"spain": -4}
    with pytest.raises(Forbidden, match="beyond 15"):
        game.do("militia.convert", power="spain", count=3)
    with pytest.raises(Forbidden, match="beyond 15"):
        game.do("forces.move", power="spain", pieces=[ordenanza], to="Oran", abroad=True)


@pytest.mark.parametrize(
    ("options", "most", "manpower"),
    [({}, 1, -2), ({"anatolian_militia": True}, 2, -4), ({"ottoman_garrisons": True}, 1, None)],
)
def test_4_10_3_one_militia_to_a_city_with_both_options(start, options, most, manpower):
    game = start(**options)
    for _ in range(most):
        game.do("militia.city", power="turkey", city="Angora", anatolia=True)

    with pytest.raises(Forbidden, match="all the militia"):
        game.do("militia.city", power="turkey", city="angora", anatolia=True)
    assert lines(game, "turkey").get("city-militia", (0, None))[1] == manpower


@pytest.mark.parametrize(
    ("month", "arrives", "power", "options", "limit"),
    [
        ("1806-03", "1806-06", "spain", {}, 80),
        ("1806-06", "1806-09", "spain", {}, 112),
        ("1796-09", "1796-12", "britain", {}, 80),
        ("1796-09", "1796-12", "britain", {"small_british_army": True}, 60),
    ],
)
def test_4_11_1_infantry_over_the_limit_arrives_as_militia(start, month, arrives, power, options, limit):
    game = start(month, infantry_limit=True, **options)
    game.do("forces.report", power=power, infantry=limit - 1)
    game.do("quarter.buy", account=power, purchases={"infantry": 3})
    game.to(arrives)

    assert (units(game, power)["infantry"], units(game, power)["militia"]) == (limit, 2)


def test_4_11_2_upkeep_on_the_printed_set_ups(start):
    game = start(factor_upkeep=True)

    assert [lines(game, name)["factor-upkeep"][0] for name in ("austria", "france", "britain", "france/holland")] == [
        -8,
        -13,
        -9,
        -3,
    ]
    assert "factor-upkeep" not in lines(start(), "france")


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("power", "unit", "rate"),
    [
        ("france", "ships", 20),
        ("france", "infantry", 20),
        ("britain", "infantry", 15),
        ("spain", "militia", 40),
        ("russia", "guard", 10),
        ("russia", "cavalry", 10),
        ("russia", "artillery", 10),
    ],
)
def test_4_11_2_each_line_rounds_up_alone(power, unit, rate):
    costs = [
        Api("gm").send("calculators/factor-upkeep/", {"power": power, unit: count}).json()["money"]
        for count in (0, 1, rate, rate + 1)
    ]

    assert costs == [0, 1, 1, 2]


def test_4_12_poles_and_british_trained_minors_follow_their_column(start):
    usual, yearly = start("1800-01"), start("1800-01", yearly_morale=True)
    for game in (usual, yearly):
        assert morale(game, "portugal") == 2
        game.do("minor.train", minor="portugal")

    assert [morale(game, minor) for game in (usual, yearly) for minor in ("portugal", "poland")] == [4, 4, 3.4, 3.4]


@pytest.mark.parametrize(("account", "price"), [("france", 12), ("spain", 9), ("turkey/syria", 6)])
def test_5_4_cheap_cavalry_is_priced_by_its_morale(start, account, price):
    game = start(cheap_cavalry=True)
    game.do("quarter.buy", account=account, purchases={"cavalry": 2})

    assert lines(game, account)["buy-cavalry"] == (-2 * price, -4)
