import csv
import io
from collections import Counter

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import Forbidden, Impossible, Malformed, Refusal
from eia_campaign.ledger.verify import differences
from eia_campaign.rules.base.forces.strength import units_of
from eia_campaign.web.shared.page import position_of
from tests.driver import POWERS, Api, Game, account, browser, points, texts
from tests.rules.books import lines, sheet
from tests.web.forms import Form
from tests.web.outlets import differing


def know(game, **countries):
    game.do("figures.enter", pasted="\n".join(f"{name} {money} {men}" for name, (money, men) in countries.items()))


def units(game, power):
    return game.state()["powers"][power]["forces"]["units"]


@pytest.fixture
def september(start):
    return start("1796-09")


@pytest.mark.parametrize(("die", "money", "manpower"), [(1, 23, 8), (2, 46, 16)])
def test_the_spanish_sheet_of_march_1806(start, die, money, manpower):
    game = start("1806-02")
    game.do("minor.set", minor="sardinia", status="conquered", controller="spain", reason="Earlier")
    game.do("forces.report", power="spain", corps=5, fleets=1, depots=5)
    game.do("quarter.trade", power="spain", american=6, british=8)
    game.place(spain=20)
    assert lines(game, "spain")["sardinia"] == (1, 1)
    game.to("1806-03")  # Instability loses Sardinia in February

    assert lines(game, "spain") == {
        "spain": (32, 16),
        "trade-american": (6, 0),
        "trade-british": (8, 0),
        "upkeep": (-11, 0),
    }
    closing = game.to("1806-04", **{"loss-spain": [die]})
    assert (points(closing, "money")["spain"], points(closing, "vp")["spain"]) == (money - 11, 3)
    assert sheet(game, "spain", month="1806-03")["manpower"] == manpower
    assert lines(game, "spain")["trade-british"] == (8, 0)


def test_frances_sheet_has_its_conquests_its_adjustments_and_its_provinces(september):
    know(
        september,
        France=(60, 25),
        Flanders=(5, 2),
        Kleves=(2, 1),
        Lombardy=(4, 2),
        Palatinate=(2, 1),
        Piedmont=(4, 2),
        Romagna=(1, 1),
        Tuscany=(2, 1),
    )
    september.do("province.set", name="Tyrol", home="austria", fate="ceded", holder="france", money=3, manpower=1)
    september.do("province.set", name="Alsace", home="france", fate="occupied", holder="austria", money=2, manpower=2)
    september.do("quarter.buy", account="france", fleets_at_sea=1)

    assert sheet(september, "france")["money"] == 60 + 20 - 15 + 3 - 2 - (12 + 3 + 4) - 5
    assert [lines(september, "austria").get(key) for key in ("province-tyrol", "province-alsace")] == [(-3, -1), None]


def test_a_free_state_collects_double_into_a_treasury_that_follows_it(september):
    know(september, Holland=(3, 2))
    september.seat(france="fran", austria="otto").do(
        "quarter.buy", by="fran", account="france/holland", purchases={"infantry": 1}
    )
    assert points(september.do("quarter.post"), "money")["france/holland"] == 6 - 2 - 3
    assert [any("Holland collects $1" in line for line in september.lines(by)) for by in ("fran", "otto")] == [
        True,
        False,
    ]

    assert points(september.do("minor.cede", minor="holland", to="austria"), "money") == {
        "france/holland": -1,
        "austria/holland": 1,
    }


def test_an_embargo_cuts_british_trade_and_reparations_are_paid_with_the_quarter(september):
    september.do("quarter.trade", power="spain", american=6, british=8)
    september.war("spain", "france"), september.peace("unconditional", "spain", "france")
    september.pick("B.6"), september.pick("B.3")

    posted = points(september.do("quarter.post", dice={"loss-spain": [6]}), "money")
    assert (posted["spain"], posted["france"]) == (32 + 6 - 7 - 16, 16)


def test_purchases_are_held_to_the_balance_and_arrive_in_their_months(september):
    for purchases, lacking in (({"cavalry": 3}, "money"), ({"militia": 9}, "manpower")):
        with pytest.raises(Forbidden, match=lacking):
            september.do("quarter.buy", account="spain", purchases=purchases)
    september.do(
        "quarter.buy", account="spain", purchases={"militia": 2, "infantry": 3, "cavalry": 1, "ship": 1, "counter": 1}
    )
    september.do("quarter.post")
    with pytest.raises(Impossible, match="has been posted"):
        september.do("quarter.post")
    assert september.money("spain") == 0

    for month, unit, before, after in [
        ("1796-10", "militia", 0, 2),
        ("1796-12", "infantry", 30, 33),
        ("1797-02", "cavalry", 4, 5),
        ("1797-09", "ships", 39, 40),
    ]:
        september.to(month)
        assert september.opening(Month.parse(month) + -1)["powers"]["spain"]["forces"]["units"].get(unit, 0) == before
        assert units(september, "spain")[unit] == after


def test_only_prussia_saves_manpower(september):
    know(september, Prussia=(20, 12))
    september.do("quarter.buy", account="prussia", purchases={"militia": 3})
    september.to("1796-10")

    assert [september.state()["powers"][power].get("manpower") for power in ("prussia", "spain")] == [10 + 12 - 6, None]


def test_manipulation_is_paid_and_gained_a_quarter_later_and_nebo_has_none(start):
    game = start("1796-09")
    game.do("quarter.manipulate", power="spain", points=2, money=-5)
    assert "spain" not in points(game.to("1796-12"))

    posted = game.do("quarter.post")
    assert (points(posted)["spain"], points(posted, "money")["spain"]) == (2, 25 - 5)
    with pytest.raises(Forbidden, match="no economic manipulation"):
        start(house_rules=["nebo"]).do("quarter.manipulate", power="spain", points=1)


def test_a_quarter_that_lacks_a_figure_waits_with_its_purchases_and_dice(september):
    september.place(russia=15)
    assert "nobody can say" in texts(september.do("quarter.buy", account="russia", purchases={"cavalry": 2}))[0]
    september.to("1797-03", **{"loss-russia": [1], "loss-russia@1796-12": [2]})
    assert (september.money("russia"), units(september, "russia")["cavalry"]) == (15, 8)
    assert len(september.due("figure/home.russia.money")) == 1
    assert "incomplete" in texts(september.do("gift", from_="russia", to="spain", amount=16))[0]

    know(september, Russia=(41, 20))
    (offer,) = september.due("reckon")
    assert points(september.do(**offer["answers"][0]["command"]), "money") == {"russia": (21 - 9 - 30) + (41 - 9)}
    assert september.due("reckon") == september.due("figure/home.russia") == []


def test_a_changed_figure_or_a_corrected_line_posts_only_the_difference(september):
    september.to("1797-01")
    know(september, Spain=(30, 16))
    assert points(september.do("quarter.reckon"), "money") == {"spain": -4}

    correction = {"account": "spain", "month": "1796-09", "line": "upkeep", "money": -9, "reason": "Two more depots"}
    assert points(september.do("quarter.correct", **correction), "money") == {"spain": -2}
    assert (lines(september, "spain", month="1796-09")["upkeep"], points(september.do("quarter.reckon"), "money")) == (
        (-9, 0),
        {},
    )


def test_any_line_can_be_overridden_and_the_download_keeps_words_as_words(september):
    september.do("quarter.override", account="spain", line="spain", money=30, reason="=1+1")
    september.do("quarter.override", account="spain", line="other", money=-2.5, reason="A bribe")
    url, client = f"{september.url}powers/spain/quarter/?format=", browser("gm")

    rows = list(csv.reader(io.StringIO(client.get(url + "csv").content.decode("utf-8-sig"))))
    book = openpyxl.load_workbook(io.BytesIO(client.get(url + "xlsx").content)).worksheets[0]
    assert (rows[2][1:], rows[-2]) == (["30", "16", "Base game: money", "'=1+1"], ["In all", "20.5", "16"])
    assert (book["B3"].value, book["E3"].value, book["E3"].data_type) == (30, "=1+1", "s")


def test_under_nebo_the_gnp_is_the_last_collection(start):
    game = start("1796-09", ["nebo"])
    game.do("quarter.trade", power="spain", american=6)
    game.to("1796-10"), game.adjust("britain", money=20)
    game.do("gift", from_="britain", to="spain", amount=38)

    with pytest.raises(Forbidden, match="GNP"):
        game.do("gift", from_="britain", to="spain", amount=0.5)


def test_a_group_on_paper_is_told_its_adjustments_tribute_and_limits(start):
    game = start("1796-11", treasuries=False, infantry_limit=True, factor_upkeep=True)
    told = " ".join(texts(game.to("1796-12")))

    for words in (
        "Not a dominant power: −$10",
        "a die of tribute from Damascus",
        "Spain, this quarter: At most 80",
        ": −$13",
    ):
        assert words in told
    levy = game.to("1797-01", tribute=[3])
    assert "Turkey collects $3: tribute from Damascus." in texts(levy)
    assert points(levy, "money") == {}
    assert "Damascus" not in browser("gm").get(f"{game.url}quarter/").text.partition("<h2>Austria")[0]


def test_sheets_and_purchases_are_as_secret_as_money(start):
    def play(purchases, trade):
        game = start().seat(france="fran", austria="otto")
        game.do("quarter.trade", by="fran", power="france", american=trade)
        game.do("quarter.buy", by="fran", account="france", purchases=purchases)
        game.to("1796-11")
        return game

    games = play({"militia": 3}, 2), play({"ship": 1, "guard": 2}, 9)
    assert differing(*games, "otto") == []
    assert differing(*games, "fran") != []


CLEAN = {
    "home.holland.money": "3",
    "home.holland.manpower": "2",
    "home.wurttemberg.money": "4",
    "home.wurttemberg.manpower": "1",
}


@pytest.mark.parametrize(
    "pasted",
    [
        "Holland\t3\t2\nWürttemberg\t4\t1",
        "\ufeffOur map;;\r\n;;\r\nCountry;Money;Manpower\r\nHOLLAND ; $3 ; 2\r\n;;\r\nWurttemberg;4;1;;\r\n",
        "Manpower\tNotes\tMoney\t\tCountry\n2.0\tours\t3.00\t\tHolland\n1\t\t4\t\tWürttemberg",
        'Country,Manpower,Money\n"Holland",2,3\nWürttemberg,1,4',
        "Holland: income ($)\t3\nHolland: manpower\t2\nWürttemberg  4  1",
    ],
)
def test_figures_are_pasted_as_a_spreadsheet_gives_them(game, pasted):
    Form(browser("gm").get(f"{game.url}box/")).send(pasted=pasted)

    assert game.campaign.figures == CLEAN


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("Holland 3 2\nAtlantis 1 1", "Row 2: There is no figure"),
        ("Holland 3", "Row 1: Holland needs"),
        ("Holland 3 2\nHolland 4 2", "twice"),
        ("Holland;x;2", "whole number"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_saved_or_lost(game, pasted, cause):
    page = Form(browser("gm").get(f"{game.url}box/")).send(pasted=pasted, **{"home.france.money": "60"})

    assert (cause in page.text, game.campaign.figures) == (True, {})
    assert Form(page).values["home.france.money"] == "60"
    assert Form(page, 1).values["pasted"] == pasted
    with pytest.raises(Malformed, match="at most 2,000"):
        game.do("figures.enter", pasted="\n" * 2001)


@pytest.mark.django_db
@settings(max_examples=10)
@given(st.randoms(use_true_random=False))
def test_over_random_quarters_every_dollar_is_accounted_for(random):
    game = Game.start(account("gm"), options={"factor_upkeep": random.random() < 0.5})
    countries = [*POWERS, *(key for key, row in game.state()["minors"].items() if row["controller"])]
    figures = {name: (random.randint(1, 60), random.randint(0, 20)) for name in countries}
    know(game, **dict(random.sample(sorted(figures.items()), len(figures) - 3)))
    months, gifts = ["1796-09", "1796-12", "1797-03"], Counter()
    for month in months:
        game.to(month, tribute=[4])
        for _ in range(5):
            one, other = random.sample(POWERS, 2)
            try:
                game.do("quarter.trade", power=one, american=random.randint(0, 20) / 2)
                game.do(
                    "quarter.buy",
                    account=other,
                    purchases={random.choice(["infantry", "cavalry", "ship"]): random.randint(0, 3)},
                )
                gifts.update(points(game.do("gift", from_=one, to=other, amount=random.randint(1, 20) / 2), "money"))
            except Refusal:
                continue
        game.do("quarter.post")
    know(game, **figures)
    game.do("quarter.reckon")

    assert sum(gifts.values()) == 0
    for power, opening in zip(POWERS, [25, 30, 20, 10, 15, 10, 10], strict=True):
        sheets = sum(line["money"] for month in months for line in sheet(game, power, month=month)["lines"])
        assert game.money(power) == opening + sheets + float(gifts[power]) + 4 * (power == "turkey"), power
    assert differences(game.id) == []


def test_open_money_does_not_open_the_sheets_which_tell_of_forces(seated):
    seated.do("settings", open_money=True)
    seated.to("1796-10")
    otto = Api("otto")

    for query in ({}, {"month": "1796-09"}):
        accounts = [each["account"] for each in otto.read(f"{seated.api}quarter/", **query).json()["results"]]
        assert accounts == ["austria", "austria/venetia"]
    assert "12 corps" not in otto.read(f"{seated.api}log/").text


def test_an_override_of_a_purchase_does_not_cover_a_larger_one(september):
    september.do("quarter.buy", account="spain", purchases={"infantry": 1})
    september.do("quarter.override", account="spain", line="buy-infantry", money=-2, reason="A bargain")

    with pytest.raises(Forbidden):
        september.do("quarter.buy", account="spain", purchases={"infantry": 500})


def test_a_free_states_waiting_quarters_and_purchases_go_with_it(september):
    september.do("quarter.buy", account="france/holland", purchases={"infantry": 2})
    september.to("1796-10")
    september.do("minor.cede", minor="holland", to="spain")
    september.to("1796-12")
    assert units_of(position_of(september.member()), "spain/holland")["infantry"] == 6

    know(september, Holland=(5, 2))
    assert points(september.do("quarter.reckon"), "money") == {"spain/holland": 10 - 2 - 6}


def test_overspending_after_an_economic_loss_is_raised(september):
    september.place(spain=17)
    september.do("quarter.buy", account="spain", purchases={"infantry": 8})

    assert "Spain has used 8 manpower more than it has." in texts(
        september.do("quarter.post", dice={"loss-spain": [1]})
    )
    assert "overspent by $5" in september.due("overspent/spain")[0]["text"]
    september.seat(france="fran")
    assert september.due("overspent/", by="fran") == []


def test_nothing_is_reversed_from_under_a_later_sheet(september):
    bought = september.do("quarter.buy", account="spain", purchases={"infantry": 1}).seq
    posted = september.do("quarter.post").seq
    first, _ = (
        september.do(
            "quarter.correct", account="spain", month="1796-09", line="other", money=money, reason="Forgotten"
        ).seq
        for money in (5, 7)
    )

    for seq in (bought, posted, first):
        with pytest.raises(Impossible, match="Later entries"):
            september.reverse(seq)


def test_a_huge_pasted_row_is_refused(game):
    with pytest.raises(Malformed, match="Row 1 is longer"):
        game.do("figures.enter", pasted='a,"' + "x" * 140_000)
