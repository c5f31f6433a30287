"""A variant may have any powers. Whatever it has, a campaign of it plays to its end and shows every page."""

import pytest
from django.db import transaction
from django.urls import reverse
from hypothesis import example, given, settings
from hypothesis import strategies as st

from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import FigureNeeded, Forbidden, Impossible
from eia_campaign.ledger.commands.base import available
from eia_campaign.ledger.founding import NewCampaign
from eia_campaign.ledger.verify import differences
from eia_campaign.rules.base.turns.order import Order
from tests.driver import POWERS, Game, account, browser, points
from tests.web.routes import TABLE
from variants.compiling.compiler import compile_rulebook, stack
from variants.drafts import copy_as_draft
from variants.models import DatedValue, Layer, Minor, Power, Province, Start, Unit

pytestmark = pytest.mark.django_db

NEWCOMERS = ["sweden", "poland", "egypt", "holland", "persia", "united-states"]


def variant(powers, year=1789, like=None):
    """Half a year with these powers: on the bare base game, or on a copy of a shipped variant."""
    if like:
        layer = copy_as_draft(Layer.objects.get(slug=like))
        Start.objects.filter(layer=layer).delete()
    else:
        layer = Layer.objects.create(slug="ours", kind="variant", name="Ours", start=f"{year}-01")
    layer.end = str(Month.parse(layer.start) + 5)
    layer.published = True
    layer.save()
    for key in powers:
        if key not in POWERS:
            Power.objects.create(layer=layer, source="Ours", key=key, name=key.title(), code=key[:2], colour="#336699")
        Start.objects.create(layer=layer, source="Ours", power=key, status=25, money=30)
    return layer


def campaign(layer, *house_rules, **options):
    request = NewCampaign(name="Ours", variant=layer.slug, house_rules=list(house_rules), options=options)
    return Game(request.found(account("gm")).pk)


def pages(game, power):
    known = {"campaign_id": game.id, "power": power}
    for name, method, arguments, _, answers in TABLE:
        opens = (method, answers[0], arguments.get("campaign_id")) == ("get", 200, "campaign")
        if opens and arguments.keys() <= known.keys() and not name.startswith(("api:", "players:council")):
            yield reverse(name, kwargs={key: known[key] for key in arguments})


def fight(game, first, second):
    game.declare(first, second, override="They may be allied or at war")
    game.battle((first, None, [10, 8]), (second, None, [12]))
    game.do("siege.record", besieger=first, defender=second, place="Riga", fleches=1, outcome="stormed")
    game.peace("conditional", second, first)
    game.pick("A.1")
    game.pick("B.6")
    game.pick("B.3")


@settings(max_examples=5)
@given(
    powers=st.lists(st.sampled_from(POWERS + NEWCOMERS), min_size=2, max_size=12, unique=True),
    year=st.integers(1702, 1859),
    like=st.sampled_from([None, "1796"]),
    nebo=st.booleans(),
)
@example(powers=["sweden", "persia"], year=1702, like=None, nebo=True)
@example(powers=["france", "poland"], year=1859, like=None, nebo=True)
@example(powers=["sweden", "egypt", "france", "holland"], year=1796, like="1796", nebo=False)
@example(powers=["britain", "turkey", "egypt"], year=1796, like="1796", nebo=False)
def test_any_powers_play_to_the_end_and_have_every_page(powers, year, like, nebo):
    with transaction.atomic():
        game = campaign(variant(powers, year, like), *["nebo"] * nebo)
        first, second = powers[:2]
        if sorted([first, second]) in game.state()["wars"]:
            game.ally(first, second)
        fight(game, first, second)
        game.do("advance")
        game.do("advance")
        gm = browser("gm")
        assert {gm.get(url, follow=True).status_code for url in pages(game, first)} == {200}
        game.to("end")

        state = game.state()
        assert (state["finished"], set(state["powers"])) == (True, set(powers))
        assert state["minors"].keys().isdisjoint(powers)
        assert {minor["controller"] for minor in state["minors"].values()} <= {None, *powers}
        assert {leader["power"] for leader in state["leaders"].values()} <= set(powers)
        last_page = reverse("players:council", args=[game.id]) if nebo else game.url
        assert (gm.get(last_page).status_code, differences(game.id)) == (200, [])
        transaction.set_rollback(True)


@pytest.mark.parametrize("like", [None, "1796"])
def test_every_form_opens_for_new_powers(like):
    game = campaign(variant(["sweden", "persia"], like=like), "nebo")
    gm = browser("gm")

    for name in available(game.campaign):
        assert gm.get(reverse("players:act", args=[game.id, name]), {"power": "persia"}, follow=True).status_code == 200


def test_a_newcomer_is_asked_for_its_figures_and_the_absent_are_not():
    layer = variant(["persia", "spain"])
    Minor.objects.create(layer=layer, source="Ours", key="oman", name="Oman", status="conquered", controller="persia")
    game = campaign(layer)
    game.to("1789-04")

    assert {item["id"] for item in game.due("figure/")} == {
        f"figure/home.{country}.{what}" for country in ("persia", "oman") for what in ("money", "manpower")
    }
    assert [answer["label"] for answer in game.due("targets")[0]["answers"]] == ["Spain", "Persia"]
    assert [key for key in game.campaign.pinned.figures if "france" in key or "{" in key] == []


def test_what_a_battle_cannot_wait_for_is_provisional():
    layer = variant(["persia", "sweden"])
    Unit.objects.create(layer=layer, source="Ours", key="camels", name="camel")
    Unit.objects.create(layer=layer, source="Ours", key="frigates", name="frigate", naval=True)
    trust = {key: figure.trust for key, figure in compile_rulebook(stack("ours")).figure.items()}

    assert trust["morale.persia.infantry"] == trust["leaderless.persia.tactical"] == "provisional"
    assert (trust["morale.sweden.cavalry"], trust["morale.camels"]) == ("reported", "provisional")
    assert (trust["price.frigates"], "morale.frigates" in trust) == ("unknown", False)


def test_new_powers_move_last_and_nobody_picks_for_an_absent_one():
    game = campaign(variant(["sweden", "france", "russia"]))
    position = game.member().game.position(game.member().state)

    assert position.rule(Order).told(position, "naval") == ["Russia", "France", "Sweden"]
    assert position.rule(Order).told(position, "land") == ["Russia", "Sweden", "and France where it picks"]
    with pytest.raises(Forbidden, match="No power has the choice"):
        game.do("order.pick", power="sweden", phase="naval", place=1)


def test_without_britain_nobody_deducts_and_the_nearest_to_its_target_wins():
    game = campaign(variant(["sweden", "russia"]))
    game.do("figures.enter", values={"target.sweden": "100", "target.russia": "200"})

    with pytest.raises(Impossible, match="No power here"):
        game.do("vp.deduct", power="sweden", from_="russia", points=1)
    game.to("end")
    assert list(game.state()["winners"]) == ["sweden"]


def test_without_napoleon_the_embargo_is_the_usual_one():
    game = campaign(variant(["france", "sweden"]), "nebo")
    fight(game, "france", "sweden")

    assert (len(game.treaties("embargo")), game.treaties("continental-system")) == (1, [])


def test_a_leader_who_goes_to_a_power_serves_it():
    layer = variant([*POWERS, "sweden"], like="1796")
    Layer.objects.filter(pk=layer.pk).update(start="1810-07", end="1810-12")
    game = campaign(layer)
    game.to("1810-08")
    game.do("leader.remove", leader="bernadotte", cause="peace")

    assert points(game.do("leader.return", leader="bernadotte")) == {"sweden": -4}


def with_provinces():
    layer = variant(["sweden", "russia"])
    for name, owner in (("Finland", "sweden"), ("Pomerania", "sweden"), ("Livonia", "russia")):
        Province.objects.create(
            layer=layer, source="Ours", key=name.lower(), name=name, owner=owner, money=3, manpower=1
        )
    return campaign(layer)


@pytest.mark.parametrize("named", [{"province": "finland"}, {"name": "FINLAND"}])
def test_a_listed_province_is_offered_and_brings_its_values(named):
    game = with_provinces()
    game.do("province.set", fate="ceded", holder="russia", **named)

    assert "Finland ($3, 1 manpower)" in browser("gm").get(f"{game.url}do/province.set/").text
    finland = {"name": "Finland", "home": "sweden", "holder": "russia", "ceded": True, "money": 3, "manpower": 1}
    assert list(game.state()["provinces"].values()) == [finland | {"listed": "finland"}]


def test_a_peace_offers_the_losers_provinces_and_moves_their_income():
    game = with_provinces()
    game.declare("russia", "sweden")
    game.peace("conditional", "sweden", "russia")
    game.pick("A.1")
    form = browser("gm").get(f"{game.url}do/peace.pick/", {"settlement": game.settlement, "term": "B.7"}).text

    assert ("Pomerania" in form, "Livonia" in form) == (True, False)
    with pytest.raises(Impossible, match="does not hold Livonia"):
        game.pick("B.7", provinces=["livonia"])
    with pytest.raises(Forbidden, match="at most 1 province"):
        game.pick("B.7", provinces=["finland", "pomerania"])
    game.pick("B.7", provinces=["finland"])
    assert [(row["holder"], row["money"]) for row in game.state()["provinces"].values()] == [("russia", 3)]


def test_a_variants_dated_values_hold_without_a_rule_of_their_own():
    layer = variant(["sweden", "russia"])
    row = {"measure": "infantry_morale", "powers": ["sweden", "france"], "value": 4, "last": "1789-02"}
    DatedValue.objects.create(layer=layer, source="Ours", **row)
    game = campaign(layer)

    assert game.in_force("infantry_morale") == {"sweden": 4, "russia": 3}
    game.to("1789-03")
    assert game.in_force("infantry_morale") == {"sweden": 3, "russia": 3}


def test_a_variants_own_unit_is_bought_once_its_time_to_build_is_known(db):
    layer = variant(["britain", "france"])
    Unit.objects.create(layer=layer, source="Ours", key="frigates", name="frigate", plural="frigates", naval=True)
    game = campaign(layer)
    with pytest.raises(FigureNeeded):
        game.do("quarter.buy", account="britain", purchases="2 frigates")
    game.do("figures.enter", values={"price.frigates": "4", "manpower.frigates": "1", "months.frigates": "2"})
    game.do("quarter.buy", account="britain", purchases="2 frigates")

    game.to("1789-05")
    assert game.state()["powers"]["britain"]["forces"]["units"]["frigates"] == 2
