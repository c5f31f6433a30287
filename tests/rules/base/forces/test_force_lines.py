import pytest

from eia_campaign.engine.refusals import Malformed
from tests.driver import Api, browser, points, texts
from tests.rules.fighting import Battle
from tests.web.forms import Form
from variants.models import Layer, Unit


@pytest.fixture
def own(start):
    """A campaign whose variant has two units of its own."""
    ours = {"layer": Layer.objects.current().get(slug="1796"), "source": "Ours"}
    Unit.objects.create(**ours, key="frigate", name="frigate", plural="frigates", letters="f", naval=True)
    Unit.objects.create(**ours, key="sepoy", name="sepoy", plural="sepoys")
    Layer.objects.filter(slug="1796").update(fixture_digest="with units of our own")  # as changed fixtures would have
    return start()


def put(game, what, line):
    seq = game.do("piece.set", power="france", what=what, place="Brest", factors=line).seq
    return game.state()["pieces"][str(seq)]["factors"]


def test_a_piece_takes_a_line(game):
    assert put(game, "fleet", "13 ships, 1 fleet") == {"ships": 13}
    for line, cause in (("12i, 4x", "4x"), ("3s", "holds no ships"), ("2t", "transports"), ("1001i", "at most")):
        with pytest.raises(Malformed, match=cause) as refusal:
            put(game, "corps", line)
        assert refusal.value.field == "factors"


def test_a_report_takes_a_line(game):
    outcome = game.do("forces.report", power="spain", forces="21i, 0g, 3 corps", infantry=30)

    assert outcome.changes[0].text.startswith("Spain has 21 infantry, 4 cavalry, 3 corps")


def test_a_line_gives_a_battle_its_corps_and_its_losses(own):
    battle = Battle.begin(own, ("france", [], "20i, 5 sepoys, 3 corps", {"corps": 0}), ("austria", [], "20i, 5m"))
    assert (battle.state["attacker"]["contingents"][0]["corps"], battle.strength("france")) == (3, 25)

    battle.round(6, 6)
    key, loss = next((key, loss) for key, loss in own.state()["losses"].items() if loss["power"] == "austria")
    own.do("losses.take", loss=key, take=f"{loss['count']}i")
    assert battle.strength("austria") == 25 - loss["count"]


def test_purchases_take_a_line(start):
    game = start("1796-09")
    game.do("quarter.buy", account="britain", purchases="2i, 1s", override="Whatever it costs")

    assert game.state()["plans"]["britain"]["purchases"] == {"infantry": 2, "ship": 1}


def test_a_variants_own_units_are_typed_in_a_form_and_show_on_the_sheet(own):
    client = browser("gm")
    form = Form(client.get(f"{own.url}do/piece.set/?power=france&what=fleet"))
    refused = form.send("quick", place="Brest", factors_line="9s, 2x")
    assert ("2x” names no kind" in refused.text, Form(refused).values["factors_line"]) == (True, "9s, 2x")

    Form(refused).send("quick", factors_line="9s, 2f")
    assert client.get(f"{own.url}powers/france/forces/").text.count("9 ships, 2 frigates") == 2


@pytest.mark.parametrize(
    ("corps", "strength", "won"),
    [
        ("12 9, 21", "42 factors in 3 corps.", 2),
        ("11i, 1c; 19 inf + 1 cav;", "32 factors in 2 corps.", 2),  # a corps of 20 counts twice
        (["11i 1c", 19], "31 factors in 2 corps.", 1),
        ("21i, 6c, 3 corps", "27 factors in 3 corps, counted as evenly spread.", 2),
        ("38i, 2 corps", "38 factors in 2 corps, counted as evenly spread.", 1),
    ],
)
def test_a_recorded_battle_takes_lines(game, corps, strength, won):
    outcome = game.battle(("france", None, [10]), ("austria", None, corps))

    assert f"Austria defends with {strength}" in texts(outcome)
    assert points(outcome)["france"] == won


@pytest.mark.parametrize(
    ("corps", "cause"),
    [("12i, 4x", "4x"), ("8s", "ships"), ("3 corps", "a factor for each"), ("50i, 41 corps", "at most"), ("-3", "-3")],
)
def test_a_recorded_battle_names_what_is_wrong_with_a_line(game, corps, cause):
    with pytest.raises(Malformed, match=cause) as refusal:
        game.battle(("france", None, [10]), ("austria", None, corps))
    assert refusal.value.field == "defender.corps"


def test_the_upkeep_calculator_takes_a_line(db):
    def upkeep(**fields):
        return Api("gm").send("calculators/factor-upkeep/", {"power": "france", **fields}).json()

    assert upkeep(forces="60i, 20c")["money"] == upkeep(infantry=60, cavalry=20)["money"] == 3 + 2
    assert "4x” names no kind" in browser().get("/calculators/factor-upkeep/?power=france&forces=4x").text
