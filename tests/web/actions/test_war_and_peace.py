"""The pages made for declaring war and making peace. Their notes must foretell what the command then does."""

import html
import re

from tests.driver import browser, points
from tests.web.forms import Form


def page(game, type, by="gm", **query):
    return browser(by).get(f"{game.url}do/{type}/", query)


def notes(response, field):
    """What the page says under each choice of a field."""
    found = re.findall(rf'id="{field}-([\w-]+)-notes">(.*?)</span>\s*</div>', response.text, re.DOTALL)
    return {key: " ".join(html.unescape(re.sub("<.*?>", "", text)).split()) for key, text in found}


def offered(response, field):
    return re.findall(rf'name="{field}" value="([\w-]+)"', response.text)


def test_a_target_says_what_the_war_costs_and_who_is_called(game):
    game.ally("prussia", "russia")
    game.ally("turkey", "spain")

    told = notes(page(game, "war.declare", power="turkey"), "on")["prussia"]

    assert told == "Turkey loses 3 PP. Prussia calls Russia. Turkey calls Spain."
    assert points(game.declare("turkey", "prussia")) == {"turkey": -3}


def test_an_ally_and_a_power_under_an_enforced_peace_are_marked(game):
    game.ally("turkey", "spain")
    game.do("treaty.set", treaty="truce", power="turkey", other="russia", until="1797-01", reason="For the test")

    told = notes(page(game, "war.declare", power="turkey"), "on")

    assert "This breaks your alliance." in told["spain"]
    assert told["russia"].startswith("not allowed Turkey and Russia are under an enforced peace")


def test_a_player_is_offered_neither_himself_nor_an_enemy_nor_a_held_minor(seated):
    seated.declare("france", "portugal")
    seated.declare("spain", "morocco")
    seated.do("minor.conquer", power="spain", minor="morocco")

    targets = offered(page(seated, "war.declare", by="fran"), "on")

    assert {"prussia", "denmark"} <= set(targets)
    assert not {"france", "austria", "portugal", "morocco"} & set(targets)


def test_a_war_is_declared_once_however_often_it_is_confirmed(seated):
    confirmation = Form(Form(page(seated, "war.declare", by="fran")).send("preview", on="denmark"))
    before = seated.seq

    confirmation.send("confirm")
    confirmation.send("confirm")

    assert (seated.seq, seated.log()[0].title) == (before + 1, "France declares war on Denmark")


def test_the_game_master_can_override_a_barred_declaration(game):
    game.do("treaty.set", treaty="truce", power="turkey", other="russia", until="1797-01", reason="For the test")
    refused = Form(page(game, "war.declare", power="turkey")).send("preview", on="russia")

    Form(Form(refused).send("preview", override="Agreed at the table")).send("confirm")

    assert game.log()[0].override == "Agreed at the table"


def test_a_link_with_an_unknown_power_still_shows_the_form(game):
    assert "prussia" in offered(page(game, "war.declare", power="atlantis"), "on")
    assert "france" in offered(page(game, "peace.make", power="atlantis"), "with")


def test_only_enemies_are_offered_a_peace_and_a_lone_one_is_ticked(game):
    game.war("turkey", "russia")

    response = page(game, "peace.make", power="turkey")

    assert offered(response, "with") == Form(response).values["with"] == ["russia"]


def test_each_kind_of_peace_foretells_its_points(game):
    game.war("turkey", "russia")

    told = notes(page(game, "peace.make", power="turkey"), "peace")
    moved = points(game.peace("conditional", "turkey", "russia"))

    assert told["informal"].startswith("No terms are picked.")
    assert told["conditional"].startswith(
        f"Russia gains {moved['russia']} PP. Turkey loses {-moved['turkey']} PP. Each victor picks 2 terms from list B."
    )


def test_a_peace_is_not_made_on_a_preview_that_has_gone_stale(game):
    game.war("turkey", "russia")
    previewed = Form(page(game, "peace.make", power="turkey")).send("preview", peace="conditional")
    game.adjust("turkey", status=1)

    again = Form(previewed).send("confirm")
    assert game.log()[0].type == "adjust"

    Form(again).send("confirm")
    assert game.log()[0].type == "peace.make"


def test_taking_in_a_position_is_guarded_against_a_second_click_like_any_command(game):
    previewed = Form(page(game, "position.set")).send("preview", **{"powers.spain.status": "N2"})
    before = game.seq

    answers = [Form(previewed).send("confirm") for _ in range(2)]

    assert game.seq == before + 1
    assert all(each.redirect_chain for each in answers)
