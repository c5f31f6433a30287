import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from eia_campaign.ledger.models import Campaign
from eia_campaign.ledger.verify import differences
from eia_campaign.web.player.news import digest
from tests.driver import Api, Game, browser
from tests.web.forms import Form

PAGES = [
    "", "powers/france/", "powers/france/totals/status/", "powers/france/forces/", "powers/spain/charts/", "log/",
    "powers/france/money/",
    "calendar/", "leaders/", "leaders/charles/", "minors/", "rules/", "battles/", "box/", "quarter/", "politics/",
    "past/", "rulings/", "chart/", "seats/", "public/", "do/adjust/",
]  # fmt: skip


def test_a_page_makes_as_many_queries_in_month_240_as_in_month_1(seated):
    digest.KEPT.clear()  # an earlier test's campaign had the same id, and ruling out its news takes a query
    seated.do("settings", public=True)
    visits = [(browser("gm"), seated.url + path) for path in PAGES] + [(browser("fran"), f"{seated.url}powers/france/")]
    visits += [(Api("fran"), f"/api/v1/{seated.api}{path}") for path in ("state/", "log/", "state/?month=1796-07")]

    def queries():
        counts = []
        for client, url in visits:
            with CaptureQueriesContext(connection) as made:
                assert client.get(url).status_code == 200
            counts.append(len(made))
        return counts

    first = queries()
    seated.to("1816-06")
    assert queries() == first
    assert max(first) <= 11  # a player's home, with two for his news and two for his letters


@pytest.mark.django_db
def test_a_name_is_enough_to_start_a_campaign():
    console = Form(browser("gm").get("/campaigns/new/")).send(name="Tuesday")

    assert "<h1>July 1796</h1>" in console.text
    options = {option.key: option.value for option in Campaign.objects.get().pinned.rulebook.options}
    assert options.items() >= {"disgrace": "A", "hoche": "illness", "yearly_morale": False}.items()


@pytest.mark.django_db
def test_options_house_rules_and_the_first_month_are_taken_from_the_form():
    form = Form(browser("gm").get("/campaigns/new/"))
    hoche = next(name for name in form.values if name.endswith("-hoche"))
    form.send(name="Tuesday", house_rules="nebo", start="1797-08", **{hoche: "eliminate"})

    game = Game(Campaign.objects.get().pk)
    game.to("1797-09", hoche=[1, 1])
    assert game.leader("hoche") == "eliminated"
    rulebook = game.campaign.pinned.rulebook
    assert ([layer.slug for layer in rulebook.layers], str(rulebook.end)) == (["base", "1796", "nebo"], "1816-06")


@pytest.mark.django_db
def test_the_sample_is_made_once_and_every_page_of_it_opens():
    client = browser("gm")
    for _ in range(2):
        client.post("/campaigns/sample/")

    game = Game(Campaign.objects.get(game="eia").pk)
    assert game.state()["month"] > "1800"
    assert differences(game.id) == []
    for path in [*PAGES, "calendar/?all", "figures/", "council/"]:
        assert client.get(game.url + path).status_code == (404 if path == "public/" else 200), path


def test_the_chart_follows_status_and_leaves_out_what_was_rewound(game):
    game.rewind(game.adjust("france", status=-20).seq - 1)
    game.to("1796-09")
    game.adjust("france", status=3)

    page = browser("gm").get(f"{game.url}chart/").text
    assert "France: between Dominant 2 and Dominant 5, now on Dominant 5" in page
    assert 'd="M0 8.5H2V5.5H3"' in page


@pytest.mark.parametrize("path", ["past/?month=1800-01", "past/?month=soon", "log/9/", "powers/sweden/", "do/fly/"])
def test_what_does_not_exist_is_not_found(game, path):
    assert browser("gm").get(game.url + path).status_code == 404
