"""A campaign starts with our estimates, or takes them up later."""

from collections import Counter

import pytest

from eia_campaign.engine.refusals import Impossible
from tests.driver import POWERS, Api, Game, texts


def position(game):
    member = game.member()
    return member.game.position(member.state)


def founded(**fields):
    return Game(Api("gm").send("campaigns/", {"name": "Tuesday", "variant": "1805", **fields}).json()["id"])


def test_a_new_campaign_has_the_estimates_unless_it_declines_them(db):
    assert position(founded()).figures["home.france.money"].trust == "provisional"
    assert position(founded(estimates=False)).figures["home.france.money"].trust == "unknown"


def test_what_a_source_reports_is_not_marked_as_an_estimate(db):
    figures = position(founded()).figures

    assert (figures["home.spain.money"].value, figures["home.spain.money"].trust) == ("32", "reported")
    assert (figures["home.sardinia.money"].value, figures["home.sardinia.money"].trust) == ("1", "reported")


@pytest.mark.parametrize("variant", ["1796", "1805"])
@pytest.mark.parametrize("what", ["money", "manpower"])
def test_a_nations_provinces_add_up_to_its_total(db, variant, what):
    now = position(founded(variant=variant))
    sums = Counter()
    for row in now.rulebook.provinces:
        sums[row.owner] += getattr(row, what)

    assert sums == {power: now.figures[f"home.{power}.{what}"].whole for power in POWERS}


def test_a_running_campaign_previews_the_estimates_and_keeps_what_was_entered(nebo):
    nebo.do("figure.enter", figure="home.austria.money", value="58")
    layers = position(nebo).rulebook.layers

    preview = " ".join(texts(nebo.do("estimates.adopt", preview=True)))
    assert "France: home income ($) 85" in preview
    assert "Austria: home income ($)" not in preview
    assert not position(nebo).figures["home.france.money"].known

    nebo.do("estimates.adopt")
    assert position(nebo).figures["home.france.money"].trust == "provisional"
    assert position(nebo).figures["home.austria.money"].value == "58"
    assert position(nebo).rulebook.layers == layers


def test_the_estimates_are_taken_up_only_once(game):
    game.do("estimates.adopt")

    with pytest.raises(Impossible, match="already"):
        game.do("estimates.adopt")


def test_a_rewind_takes_the_estimates_back(game):
    game.do("estimates.adopt")
    game.rewind(1)

    assert not position(game).figures["home.france.money"].known
