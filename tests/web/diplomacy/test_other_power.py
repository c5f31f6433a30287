import random

import pytest

from eia_campaign.engine.refusals import Refusal
from eia_campaign.web.diplomacy import history
from eia_campaign.web.diplomacy.relations import Diplomacy
from tests.driver import POWERS, Api, browser, points, texts
from tests.rules.turn_taking import PLAYERS, by_post, declare, skip_to
from tests.web.diplomacy.reading import follow, page, relation, strike, words
from tests.web.forms import Form


def costs(game, power, other):
    return {cost["step"]: cost for cost in relation(game, power, other)["costs"]}


def headlines(game, power, other):
    return [each["headline"] for each in relation(game, power, other)["history"]["episodes"]]


def test_a_war_costs_three_points_and_calls_both_sides_allies(seated):
    seated.ally("prussia", "russia")
    seated.ally("france", "spain")
    seq = seated.seq

    found = costs(seated, "france", "prussia")

    assert (found["war"]["points"], found["alliance"]["points"]) == (-3, 1)
    assert found["war"]["called"] == [{"power": "russia", "by": "prussia"}, {"power": "spain", "by": "france"}]
    assert all(line["rule"] for line in found["war"]["lines"])
    assert {step: cost["points"] for step, cost in costs(seated, "france", "spain").items()} == {
        "breach": -2,
        "war": -5,
    }
    assert "Prussia calls Russia." in words(page(seated, "france", "diplomacy/prussia/"))
    assert seated.seq == seq


def test_nebo_prices_a_breach_and_forbids_a_war_on_an_ally(nebo):
    nebo.seat(france="fran").ally("france", "spain")

    found = costs(nebo, "france", "spain")

    assert found["breach"]["points"] == -5
    assert "NEBO §5.6" in [line["rule"] for line in found["breach"]["lines"]]
    assert (found["war"]["points"], found["war"]["forbidden"]["rule"]) == (None, "NEBO §5.6")
    assert "war.declare" not in [act["type"] for act in relation(nebo, "france", "spain")["acts"]]
    assert "must make peace first" in costs(nebo, "france", "austria")["alliance"]["forbidden"]["text"]


@pytest.mark.parametrize("house_rules", [[], ["nebo"]])
def test_a_price_is_what_the_step_then_costs(start, house_rules):
    game = start(house_rules=house_rules)
    chance = random.Random(1796)
    taken = set()
    for _ in range(25):
        power, other = chance.sample(POWERS, 2)
        cost = chance.choice(Diplomacy(game.member(), power).relation_with(other).costs)
        type, fields = {
            "war": ("war.declare", {"power": power, "on": other}),
            "alliance": ("alliance.create", {"powers": [power, other]}),
            "breach": ("alliance.break", {"power": power, "with": other}),
        }[cost.step]
        if cost.forbidden:
            with pytest.raises(Refusal) as refused:
                game.do(type, **fields)
            assert refused.value.message == cost.forbidden.text
        else:
            outcome = game.do(type, **fields)
            assert points(outcome).get(power, 0) == cost.points
            assert {line.text for line in cost.lines} <= set(texts(outcome))
            taken.add(cost.step)

    assert {"war", "alliance"} <= taken


def test_all_that_binds_two_powers_is_listed_and_nothing_of_a_third(seated):
    seated.peace("unconditional", "austria", "france")
    seated.pick("B.3")
    seated.do("alliance.create", powers=["france", "austria"])
    seated.do("access.grant", power="austria", to="france")
    seated.do("movement.combine", power="france", with_="austria")
    seated.do("sheet.show", power="france", sheet="forces", to=["austria"])
    strike(
        seated,
        "austria",
        "france",
        {"type": "promise", "power": "austria", "to": "france", "text": "<b>Milan</b>", "by": "1796-10"},
    )
    seated.do(
        "deal.offer",
        power="france",
        to="austria",
        terms=[{"type": "gift", "from": "france", "to": "austria", "amount": 3}],
    )

    found = relation(seated, "france", "austria")
    shown = page(seated, "france", "diplomacy/austria/")

    assert {tie["kind"] for tie in found["ties"]} == {"alliance", "truce", "access", "combined", "reparations", "shown"}
    assert [each["text"] for each in found["promises"]] == [
        "Austria has promised France, by October 1796: “<b>Milan</b>”"
    ]
    assert [each["terms"] for each in found["offers"]] == [["France gives $3 to Austria"]]
    assert all(each["text"] in words(shown) for each in (*found["ties"], *found["promises"]))
    assert "<b>Milan" not in shown.text
    assert "reparations, a sheet shown, 1 open offer, 1 promise" in words(page(seated, "france", "diplomacy/"))
    third = relation(seated, "france", "spain")
    assert third["ties"] == third["offers"] == third["promises"] == third["questions"] == []


def test_an_open_offer_has_only_my_own_answers(seated):
    seated.do("alliance.offer", power="spain", to="france")
    seated.do("peace.offer", power="france", to="austria")

    def labels(other):
        return [
            answer["label"] for item in relation(seated, "france", other)["questions"] for answer in item["answers"]
        ]

    assert (labels("spain"), labels("austria"), labels("britain")) == (
        ["Accept", "Decline"],
        ["Withdraw France's offer"],
        [],
    )
    assert "alliance.offer" not in [act["type"] for act in relation(seated, "france", "spain")["acts"]]


def test_each_act_leads_to_its_form_filled_in(seated):
    seated.ally("france", "spain")
    for other, label, title in [
        ("prussia", "Offer an alliance", "France offers Prussia an alliance"),
        ("austria", "Offer an informal peace", "France offers Austria informal peace"),
        ("spain", "Combine movement", "France and Spain combine their movement"),
        ("spain", "Break the alliance", "France breaks its alliance with Spain"),
        ("turkey", "Declare war", "France declares war on Turkey"),
    ]:
        landed = Form(follow(page(seated, "france", f"diplomacy/{other}/"), label)).send("confirm")

        assert seated.log()[0].title == title
        assert landed.request["PATH_INFO"].endswith(f"diplomacy/{other}/")

    shown = page(seated, "france", "diplomacy/russia/")
    assert Form(follow(shown, "Grant access")).values["to"] == "russia"
    assert follow(shown, "Write a letter").status_code == follow(shown, "Offer a deal").status_code == 200


def test_with_turns_on_an_act_says_when_its_step_comes(game):
    by_post(game)
    player = PLAYERS["france"]

    def waits():
        return {act["type"]: act["not_yet"] for act in relation(game, "france", "prussia", player)["acts"]}

    form = Form(follow(page(game, "france", "diplomacy/prussia/", player), "Declare war in secret"))
    assert form.values["on"] == ["prussia"]

    declare(game)
    assert waits()["alliance.offer"] is None
    assert "sealed round" in waits()["war.declare"]["text"]

    skip_to(game, "naval")
    shown = page(game, "france", "diplomacy/prussia/", player)
    assert "Offer an alliance: This is done in the political phase, and it is now the naval phase." in words(shown)
    assert "do/alliance.offer/" not in shown.text
    assert waits()["access.grant"] is None


def test_our_history_is_newest_first_and_only_ours(seated):
    seated.do("alliance.create", powers=["france", "spain"])
    seated.do("gift", from_="france", to="spain", amount=2)
    seated.do("gift", from_="france", to="turkey", amount=3)
    seated.declare("france", "prussia")
    seated.answer("spain", "france", True)
    seated.battle(("france", "jourdan", [10]), ("prussia", None, [10]))
    minor = next(key for key, row in seated.state()["minors"].items() if row["controller"] == "france")
    ceded = seated.do("minor.cede", minor=minor, to="spain").entries[0].title

    assert headlines(seated, "france", "spain") == [
        ceded,
        "Spain answers France's call",
        "France gives money to Spain",
        "France and Spain become allies",
    ]
    battle, war = headlines(seated, "france", "prussia")
    assert (battle.endswith("at Lodi"), war) == (True, "France declares war on Prussia")
    assert headlines(seated, "austria", "france") == ["Austria and France are at war"]


def test_what_was_rewound_or_reversed_is_no_part_of_it(seated):
    kept = seated.do("alliance.create", powers=["france", "spain"]).seq
    seated.do("alliance.break", power="france", with_="spain")
    seated.rewind(kept)
    seated.reverse(seated.do("gift", from_="france", to="spain", amount=2).seq)

    assert headlines(seated, "france", "spain") == ["France and Spain become allies"]


@pytest.mark.parametrize(("size", "most_read"), [(2, 120), (12, 3)])
def test_the_pages_of_a_history_miss_and_repeat_nothing(seated, monkeypatch, size, most_read):
    monkeypatch.setattr(history, "PAGE", size)
    monkeypatch.setattr(history, "MOST_READ", most_read)
    gifts = []
    for _ in range(5):
        gifts.insert(0, seated.do("gift", from_="france", to="spain", amount=1).seq)
        seated.do("access.grant", power="france", to="turkey", conditions=str(gifts[0]))

    pages = [relation(seated, "france", "spain")["history"]]
    while pages[-1]["before"]:
        pages.append(relation(seated, "france", "spain", before=pages[-1]["before"])["history"])

    assert [episode["seq"] for each in pages for episode in each["episodes"]] == gifts
    assert len(pages) > 2
    assert f"log/{gifts[2]}/" in page(seated, "france", f"diplomacy/spain/?before={pages[0]['before']}").text


def test_a_bad_address_is_refused(seated):
    for other in ("france", "atlantis"):
        assert browser("fran").get(f"{seated.url}powers/france/diplomacy/{other}/").status_code == 404
        assert Api("fran").read(f"{seated.api}seats/france/relations/{other}/").status_code == 404
    assert Api("fran").read(f"{seated.api}seats/france/relations/spain/", before="x").json()["field"] == "before"


def test_a_campaign_that_is_archived_offers_no_act(seated):
    Api("gm").send(f"{seated.api}archive/", {"archived": True}, "put")

    assert relation(seated, "france", "spain")["acts"] == []
    assert "Write a letter" not in page(seated, "france", "diplomacy/spain/").text
