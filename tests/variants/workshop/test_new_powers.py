"""A power is added, or raised from a minor, and taken out again."""

import pytest

from eia_campaign.engine.refusals import Refusal
from tests.driver import browser
from tests.variants.workshop.bench import Draft, done

pytestmark = pytest.mark.django_db


def test_1796_with_sweden_is_published_and_bernadotte_goes_to_that_power():
    ours = Draft(copy_of="1796")
    done(ours.add("powers", name="Sweden"))
    done(ours.api.send(ours.path, {"start": "Jul 1810", "end": "Sep 1810"}, "patch"))
    told = [each["text"] for each in done(ours.api.read(f"{ours.path}check/"))["results"]]
    game = ours.play()

    game.to("1810-08")

    assert "Sweden plays as a power, so the game leaves out what it has here as a minor: 1 row." in told
    assert "Bernadotte of France goes to Sweden." in game.lines()
    assert ">Bernadotte</a>" in browser("gm").get(f"{game.url}powers/sweden/forces/").text
    game.do("forces.move", power="sweden", leaders=["bernadotte"], to="Stockholm")
    with pytest.raises(Refusal, match="Bernadotte"):
        game.do("forces.move", power="france", leaders=["bernadotte"], to="Paris")


def test_a_raised_minor_that_is_taken_out_has_all_that_it_had():
    ours = Draft(copy_of="1796")
    done(ours.add("corps", owner="Sweden", numbers="I", size="12i-2c"))
    done(ours.add("provinces", name="Finland", owner="Sweden", money=3, manpower=1))
    before = ours.book()
    done(ours.add("powers", name="Sweden"))
    done(ours.add("leaders", name="Stedingk", power="Sweden", ratings="3.3.2.C"))

    done(ours.remove("powers", "Sweden"))

    assert ours.book() == before


@pytest.mark.parametrize("power", ["sweden", "persia"])
def test_a_new_powers_income_is_typed_with_it_and_can_be_made_unknown_again(power):
    ours = Draft.empty()

    done(ours.add("powers", name=power.title(), home_money=18, home_manpower=0))
    figures = ours.book().figure
    assert (figures[f"home.{power}.money"].whole, figures[f"home.{power}.manpower"].whole) == (18, 0)

    done(ours.change("powers", power.title(), home_money=""))
    figures = ours.book().figure
    assert (figures[f"home.{power}.money"].known, figures[f"home.{power}.manpower"].known) == (False, True)


def test_a_new_power_takes_its_income_with_it():
    ours = Draft.empty()
    before = ours.book()
    done(ours.add("powers", name="Persia", home_money=18))

    done(ours.remove("powers", "Persia"))

    assert ours.book() == before
