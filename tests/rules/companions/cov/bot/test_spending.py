import pytest
from hypothesis import given
from hypothesis import strategies as st

from eia_campaign.engine.refusals import Forbidden, Malformed
from eia_campaign.rules.companions.cov.bot.spending import Spend, Spending
from tests.driver import browser
from tests.rules.companions.cov.bot.solitaire import aid


@pytest.mark.parametrize(
    ("lead", "pool", "units", "vp"), [(20, 13, 4, -3), (19, 13, 2, 0), (20, 12, 2, 0), (20, 1, 1, 0)]
)
def test_recruitment_doubles_with_a_lead_of_20_over_the_second_and_a_pool_above_12(bot, lead, pool, units, vp):
    bot.score(france=10 + lead, russia=10, austria=1)
    bot.spend(recruitment=True, force_pool=pool)

    assert (bot.stock["reserve"], bot.stock["force_pool"]) == (units, pool - units)
    assert bot.points["france"] == 10 + lead + vp


@pytest.mark.parametrize(("recruits", "war", "militia"), [(True, True, 1), (True, False, 0), (False, True, 0)])
def test_recruitment_brings_a_us_militia_while_the_war_of_1812_lasts(bot, recruits, war, militia):
    bot.spend(recruitment=recruits, war_of_1812=war)

    assert bot.armies("units")["War of 1812"] == militia


def test_the_form_for_the_war_of_1812_starts_with_its_militia_and_asks_for_the_rest(bot):
    bot.spend(recruitment=True, war_of_1812=True)
    form = browser("gm").get(f"{bot.url}do/cov.bot.army/", {"name": "War of 1812"}).context["form"]

    assert (form["units"].value(), form["allied_drm"].value()) == (1, None)


def test_mandatory_issues_come_before_all_else(bot):
    bot.spend(resources=2, mandatory=2, recruitment=True, battles=3, minor_countries=1)

    assert (bot.stock["reserve"], bot.stock["markers"], bot.state()["cov_resources"]["france"]) == (0, 0, 0)


@pytest.mark.parametrize(("battles", "markers"), [(0, 0), (3, 3), (4, 4), (5, 4)])
def test_france_buys_a_marker_for_each_battle_up_to_four(bot, battles, markers):
    bot.spend(battles=battles)

    assert (bot.stock["markers"], bot.state()["cov_resources"]["france"]) == (markers, 6 - markers)


@pytest.mark.parametrize(("pool", "markers", "minors"), [(12, 4, 1), (13, 2, 3)])
def test_minor_countries_come_before_support_with_a_pool_above_12(bot, pool, markers, minors):
    bot.spend(resources=5, force_pool=pool, battles=4, minor_countries=3)

    assert (bot.stock["markers"], bot.stock["reserve"], bot.points["france"]) == (markers, minors, minors)


def test_the_bot_says_that_it_lacks_the_lower_priorities(bot):
    assert "We lack that part of the printed chart" in bot.spend()


def test_a_list_entered_once_serves_a_later_turn_in_its_own_order(bot):
    bot.do("cov.bot.chart", chart="spending", priorities="First\n\nSecond\nThird")
    bot.do("turn.end")
    said = bot.spend(resources=1, lower=["3", "2"])

    assert "France funds: Second" in said
    assert "Third" not in said


def test_a_list_has_a_limit_and_can_be_cleared(bot):
    bot.do("cov.bot.chart", chart="spending", priorities="line\n" * 30)
    with pytest.raises(Malformed, match="30 lines"):
        bot.do("cov.bot.chart", chart="spending", priorities="line\n" * 31)
    bot.do("cov.bot.chart", chart="spending")

    assert not bot.state()["cov_bot_charts"]


def test_france_spends_once_a_turn_unless_that_is_undone(bot):
    bot.spend(minor_countries=2)
    spent = bot.seq
    with pytest.raises(Forbidden, match="this turn"):
        bot.spend()
    bot.reverse(spent)
    bot.spend(minor_countries=1)

    assert (bot.points["france"], bot.stock["reserve"], bot.state()["cov_resources"]["france"]) == (1, 1, 5)


@pytest.mark.parametrize(("options", "resources"), [((), 6), (("cov.treasury",), 7)])
def test_the_next_turns_form_remembers_the_pool_and_a_saved_resource(solitaire, options, resources):
    bot = solitaire(*options)
    bot.spend(recruitment=True)
    bot.do("turn.end")
    initial = browser("gm").get(f"{bot.url}do/cov.bot.spend/").context["form"].initial

    assert (initial["resources"], initial["force_pool"]) == (resources, 8)


def test_under_replacements_by_front_the_minor_countries_units_stay_out_of_paris(solitaire):
    bot = solitaire("cov.replacements")

    assert "their own fronts" in bot.spend(recruitment=True, minor_countries=1)
    assert bot.stock["reserve"] == 2


FEW = st.integers(0, 8)


@given(
    st.builds(
        Spend, resources=FEW, mandatory=FEW, recruitment=st.booleans(), force_pool=st.integers(0, 20), battles=FEW,
        minor_countries=FEW,
    ),
    st.integers(-30, 30),
)  # fmt: skip
def test_every_resource_and_unit_is_accounted_for(told, lead):
    budget = aid(Spending).budget(told, lead)
    mandatory = min(told.mandatory, told.resources)
    recruitment = told.recruitment and told.resources > mandatory

    assert min(budget.left, budget.force_pool) >= 0
    assert mandatory + recruitment + budget.markers + budget.minors + budget.left == told.resources
    assert budget.recruits + budget.minors + budget.force_pool == told.force_pool


def test_it_says_why_minor_countries_get_nothing_once_recruiting_has_shrunk_the_pool(bot):
    said = bot.spend(mandatory=1, recruitment=True, force_pool=13, battles=4, minor_countries=2)

    assert "Support came first, as the Force Pool now has 11, which is not above 12." in said
