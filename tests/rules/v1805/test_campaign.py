import pytest

from eia_campaign.ledger.founding import NewCampaign
from eia_campaign.ledger.verify import differences
from tests.driver import POWERS, Game, account, browser, points
from variants.compiling.compiler import compile_rulebook, stack
from variants.pages.views import SHEETS

pytestmark = pytest.mark.django_db


def begin(*house_rules, estimates=True):
    campaign = NewCampaign(name="Ours", variant="1805", house_rules=list(house_rules), estimates=estimates)
    return Game(campaign.found(account("gm")).pk)


def test_it_opens_in_january_1805_with_france_and_britain_at_war():
    state = begin().state()

    assert (state["month"], state["wars"], state["alliances"]) == ("1805-01", [["britain", "france"]], [])
    assert [state["powers"][power]["status"] for power in POWERS] == [24, 29, 32, 30, 27, 25, 23]
    assert [power for power in POWERS if state["powers"][power]["dominant"]] == ["britain", "france"]
    assert (state["in_force"]["income"]["france"], state["in_force"]["infantry_morale"]["france"]) == (0, 4)


def test_its_leaders_are_those_of_1796_as_they_stand_then(start):
    late = start("1805-01", hoche="eliminate")
    late.do("position.set", leaders={"bonaparte": {"rank": 3}, "charles": {"rank": 3}})

    def roster(game):
        leaders = game.state()["leaders"].items()
        gone = ("eliminated", "removed")
        return {key: (row["name"], row["ratings"], row["state"]) for key, row in leaders if row["state"] not in gone}

    assert roster(begin()) == roster(late)
    assert roster(late)["bonaparte"] == ("Napoleon", "5.5.6.A", "in_play")


def test_its_targets_are_provisional_and_no_other_campaigns_take_their_place(game, start):
    game.do("figure.enter", figure="target.france", value="700")
    figures = begin().campaign.in_play().figures

    assert [figures[f"target.{power}"].whole for power in POWERS] == [330, 370, 400, 320, 335, 325, 315]
    assert figures["target.france"].provisional
    assert start().campaign.in_play().figures["target.france"].whole == 700


def test_unknown_money_does_not_pass_as_zero_and_is_asked_for_until_it_is_given():
    game = begin(estimates=False)
    game.adjust("spain", money=-5)

    assert "Every power&#x27;s starting money is unknown" in browser("gm").get(game.url).text
    assert ">unknown</a>" in browser("gm").get(f"{game.url}powers/spain/").text
    assert game.due("overspent") == []
    game.do("position.set", powers={power: {"money": 0} for power in POWERS[1:]})
    assert game.due("position")[0]["text"] == "Austria's starting money is unknown."
    game.do("position.set", powers={"austria": {"money": 20}})
    assert (game.due("position"), game.state()["unknown_money"], game.money("spain")) == ([], {}, 0)


def test_unknown_forces_are_asked_of_each_player():
    game = begin(estimates=False).seat(france="fran")
    game.do("forces.report", by="fran", power="france", infantry=100)
    game.do("position.set", powers={"spain": {"forces": {}}})

    assert game.due("forces")[0]["powers"] == ["austria", "britain", "prussia", "russia", "turkey"]


def test_nebo_is_played_as_written_and_its_system_lasts_until_napoleon_is_removed():
    game = begin("nebo")
    game.declare("france", "prussia")
    assert points(game.battle(("france", "bonaparte", [20]), ("prussia", None, [12]))) == {"france": 2, "prussia": -1}
    game.peace("conditional", "prussia", "france")
    for term in ("A.1", "B.6", "none"):
        game.pick(term)
    game.to("1815-12")
    assert len(game.treaties("continental-system")) == 1
    game.peace("unconditional", "france", "britain")
    game.pick("C.6", leader="bonaparte")
    game.to("end")

    assert (game.treaties("continental-system"), game.state()["finished"], differences(game.id)) == ([], True, [])


def test_it_is_labelled_provisional_on_every_page_and_1796_stays_the_default():
    for page in ("", *(f"{sheet}/" for sheet in SHEETS)):
        assert "1805 campaign (provisional)" in browser().get(f"/variants/1805/{page}").text
    assert compile_rulebook(stack("1805", ["nebo"])).end.name == "December 1815"
    assert browser("gm").get("/campaigns/new/").context["form"]["variant"].value() == "1796"
