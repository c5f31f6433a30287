import pytest
from django.template.loader import render_to_string
from django.urls import reverse

from tests.driver import Game, account, browser, points, texts
from tests.web.forms import Form
from variants.drafts import copy_as_draft, publish
from variants.models import Layer, OwnRule

STORMS = {
    "name": "Storms",
    "moment": "called",
    "first": "sep 1796",
    "result-1-low": "1",
    "result-1-high": "2",
    "result-1-text": "A <b>gale</b>",
    "result-1-money": "-2.5",
    "result-2-low": "3",
    "result-2-high": "6",
    "result-2-text": "Calm",
    "modifier-1-kind": "winter",
    "modifier-1-amount": "-1",
}


@pytest.fixture
def draft(db):
    draft = copy_as_draft(Layer.objects.get(slug="nebo"))
    Layer.objects.filter(pk=draft.pk).update(owner=account("gm"))
    return draft


def editor(draft, key=None):
    if key:
        return browser("gm").get(reverse("variants:own_rule", args=[draft.pk, draft_rule(draft, key).pk]))
    return browser("gm").get(reverse("variants:own_rule_new", args=[draft.pk]))


def draft_rule(draft, key):
    return OwnRule.objects.filter(layer=draft, key=key).first()


def shown(game, name):
    page = browser(name).get(f"{game.url}rules/")
    return render_to_string("parts/own_rules.html", page.context[0].flatten(), page.wsgi_request)


def play(draft):
    publish(draft)
    return Game.start(account("gm"), house_rules=[draft.slug])


def test_a_table_is_saved_listed_with_its_odds_and_unchanged_by_saving_again(draft):
    page = Form(editor(draft)).send(**STORMS)
    saved = draft_rule(draft, "storms").definition
    Form(editor(draft, "storms")).send()

    assert "2 or less: A &lt;b&gt;gale&lt;/b&gt; (−$2½). Odds: 1 in 3 before modifiers." in page.text
    assert saved["first"] == "1796-09"
    assert draft_rule(draft, "storms").definition == saved


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ({"result-2-low": "4"}, "No result is given for a total of 3."),
        ({"result-2-text": ""}, "Say in a few words what happens."),
        ({"result-2-money": "0.3"}, "whole or half dollars"),
        ({"modifier-1-amount": ""}, "Give the modifier an amount"),
        ({"first": "soon"}, "is not a month"),
        ({"result-41-text": "One too many", "result-41-low": "7"}, "at most 40 results"),
        ({"odds": ""}, "Odds: 2 in 3"),
        ({"more": "result"}, "Result 6"),
    ],
)
def test_a_slip_or_a_look_saves_nothing_and_loses_nothing(draft, slip, message):
    page = Form(editor(draft)).send(**STORMS | slip)

    assert message in page.text
    assert Form(page).values["result-1-text"] == "A <b>gale</b>"
    assert not draft_rule(draft, "storms")


def test_two_rules_of_one_name_are_both_kept(draft):
    for _ in range(2):
        Form(editor(draft)).send(**STORMS)

    assert OwnRule.objects.filter(layer=draft, name="Storms").values("key").distinct().count() == 2


def test_the_empty_slots_of_nebo_do_nothing(nebo):
    nebo.declare("france", "switzerland")

    assert "Spheres" not in " ".join(texts(nebo.do("minor.control", minor="switzerland", powers=["russia", "turkey"])))
    assert shown(nebo, "gm").count("does nothing until it is filled in") == 3


def test_a_filled_sphere_counts_in_the_roll_for_its_own_minors(draft):
    sphere = {"kind": "sphere", "power": "turkey", "minors": ["switzerland"], "amount": "3"}
    Form(editor(draft, "spheres-of-influence")).send(**{f"modifier-1-{name}": value for name, value in sphere.items()})
    game = play(draft)
    game.place(russia=25, turkey=25)
    for minor in ("switzerland", "denmark"):
        game.declare("france", minor)
        dice = {"control-russia": [4], "control-turkey": [2]}
        game.do("minor.control", minor=minor, powers=["russia", "turkey"], dice=dice)

    assert [game.state()["minors"][key]["controller"] for key in ("switzerland", "denmark")] == ["turkey", "russia"]
    assert any("+3 for Turkey's sphere of Switzerland (Spheres of influence)" in line for line in game.lines())


def test_a_filled_naval_table_has_a_button_for_the_game_master(draft):
    result = {"result-1-low": "1", "result-1-text": "Raked", "result-1-status": "-1"}
    Form(editor(draft, "naval-combat")).send(**result)
    game = play(draft).seat(france="fran")

    assert "Use Naval combat" in shown(game, "gm")
    assert "Use Naval combat" not in shown(game, "fran")
    assert "Any total: Raked" in browser("gm").get(f"{game.url}do/own_rule.use/?rule=naval-combat").text
    assert points(game.do("own_rule.use", rule="naval-combat", power="spain")) == {"spain": -1}
