import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from eia_campaign.ledger.founding import NewCampaign
from eia_campaign.rules.empires.rule import RULES
from tests.driver import Api, Game, account, browser
from tests.variants.drafting import add, copy, duel, empty, shipped
from variants.checking import check, trial
from variants.compiling.compiler import layers_for
from variants.models import (
    Corps,
    DatedValue,
    Figure,
    Hulk,
    Layer,
    Leader,
    Minor,
    Option,
    OwnRule,
    Power,
    Province,
    Relation,
    Rule,
    SetupLine,
    Start,
    Term,
)  # fmt: skip
from variants.registry import row_models

pytestmark = pytest.mark.django_db
MACK = {"key": "mack", "name": "Mack", "power": "austria", "ratings": "1.3.4.B"}
ULM = {"power": "austria", "place": "Ulm"}
FORAGE = {"measure": "forage", "powers": ["france"], "value": 1}


def found(layer, under=None):
    return check(layers_for(layer, under))


def test_1796_with_nebo_has_three_unplaced_leaders_and_two_terms_numbered_alike():
    findings = found(shipped("nebo"), shipped("1796"))

    assert {each.level for each in findings} == {"odd"}
    assert [each.text.split()[0] for each in findings if each.table == "leaders"] == ["Lefebvre", "Morre", "Apraxin"]
    assert [each.table for each in findings[3:]] == ["terms"]
    assert "both define a peace term C.10" in findings[3].text


def test_no_other_shipped_variant_has_anything_wrong():
    others = Layer.objects.current().filter(kind="variant").exclude(slug="1796")

    assert [each for layer in others for each in found(shipped("nebo"), layer) if each.level == "wrong"] == []


def test_the_least_variant_has_nothing_to_mend():
    assert found(duel()) == []


@pytest.mark.parametrize(
    ("model", "cells", "level", "said"),
    [
        (Leader, MACK | {"arrival": "1805-04", "elimination": "1805-03"}, "wrong", "before he arrives in April 1805"),
        (Leader, MACK | {"arrival": "1805-07"}, "odd", "after the campaign has ended"),
        (Leader, MACK | {"rank": 2}, "wrong", "Mack has rank 2"),
        (Leader, MACK | {"power": "atlantis"}, "wrong", "“atlantis”, which is not a power"),
        (Leader, MACK | {"power": "spain"}, "odd", "Spain has no start"),
        (Leader, MACK | {"ratings": "great"}, "wrong", "The row for “Mack” cannot be used"),
        (Leader, MACK | {"when": "fog=true"}, "odd", "“fog”, which nothing offers"),
        (Leader, MACK | {"key": "ney", "name": "Ney"}, "odd", "more than one row for “Ney”"),
        (SetupLine, ULM | {"leaders": ["mack"]}, "wrong", "“mack”, who is not among the leaders"),
        (SetupLine, ULM | {"forces": {"infantry": 33, "corps": 2}}, "odd", "33 factors, and 2 corps can hold 32"),
        (SetupLine, ULM | {"forces": {"fleets": 1}}, "wrong", "1 fleet and no ships"),
        (Relation, {"kind": "war", "first": "france", "second": "france"}, "wrong", "France on both sides"),
        (Minor, {"key": "ys", "name": "Ys", "status": "conquered"}, "wrong", "no power controls it"),
        (Hulk, {"minor": "ys", "count": 1, "port": "Ys"}, "wrong", "not a minor"),
        (Province, {"key": "a", "name": "Anjou", "owner": "ys", "money": 1, "manpower": 1}, "wrong", "Anjou belongs"),
        (Corps, {"owner": "france", "numbers": "IX-II", "kind": "Corps"}, "wrong", "numbers run upwards"),
        (DatedValue, FORAGE | {"first": "1805-03", "last": "1805-02"}, "wrong", "before it begins"),
        (Power, {"key": "austria", "name": "Austria", "code": "FR", "colour": "#ffffff"}, "odd", "both read"),
        (Power, {"key": "austria", "name": "Austria", "code": "Au", "colour": "#2b56b1"}, "odd", "alike in colour"),
        (Start, {"power": "austria", "status": 1, "money": 0, "dropped": True}, "wrong", "this has 1 power."),
        (Rule, {"rule": "1796.hoche", "settings": {"leader": "hoche"}}, "wrong", "names the leader “hoche”"),
        (Rule, {"rule": "base.combat", "dropped": True}, "wrong", "needs the rule “Land combat”, which is off"),
        (Rule, {"rule": "base.months", "dropped": True}, "wrong", "No campaign can do without"),
        (Rule, {"rule": "base.battles", "settings": {"guard": "$fog"}}, "wrong", "“fog”, which nothing offers"),
        (Rule, {"rule": "base.months", "settings": {"phases": [{"key": "economic", "months": [1]}]}}, "wrong", ""),
        (Figure, {"key": "pp.alliance", "label": "A", "shape": "words", "value": "lots"}, "wrong", "whole number"),
        (Figure, {"key": "pp.alliance", "dropped": True}, "wrong", "has been taken out"),
        (Term, {"key": "A.9", "name": "No", "lists": "A", "effect": "block", "blocks": "B.9"}, "odd", "refers to B.9"),
        (OwnRule, {"key": "fog", "name": "Fog", "definition": {"what": 1}}, "wrong", "Fog"),
        (Option, {"key": "fog", "label": "Fog"}, "odd", "so it does nothing"),
        (Option, {"key": "fog", "label": "Fog", "choices": [["a", "A"]]}, "wrong", "not one of its choices"),
    ],
)
def test_a_slip_is_explained(model, cells, level, said):
    draft = duel()
    add(draft, model, **cells)

    assert [each for each in found(draft) if each.level == level and said in each.text]


@pytest.mark.parametrize(("powers", "playable"), [(12, True), (13, False)])
def test_twelve_powers_are_the_most(powers, playable):
    draft = duel()
    for number in range(powers - 2):
        add(draft, Power, key=f"p{number}", name=f"P{number}", code=f"{number}", colour="#000000")
        add(draft, Start, power=f"p{number}", status=20, money=0)

    assert all(each.level == "odd" for each in found(draft)) == playable


@pytest.mark.parametrize(
    ("dates", "said"), [(("", ""), "needs a first"), (("1805-02", "1805-01"), "before it starts")], ids=str
)
def test_a_variant_needs_its_dates_in_order(dates, said):
    assert said in found(empty(start=dates[0], end=dates[1]))[0].text


def test_dated_rows_may_meet_but_not_overlap():
    draft = duel()
    add(draft, Rule, rule="1796.foraging")
    add(draft, DatedValue, **FORAGE, last="1805-03")
    second = add(draft, DatedValue, **FORAGE | {"value": 2}, first="1805-04")
    assert found(draft) == []

    second.first = "1805-03"
    second.save()
    assert "has two rows for March 1805" in found(draft)[0].text


def test_dated_values_that_no_rule_reads_are_odd():
    draft = duel()
    add(draft, DatedValue, **FORAGE)
    add(draft, Rule, rule="base.dated-values", dropped=True)

    assert "No rule in force reads the rows for the foraging roll modifier" in found(draft)[-1].text


def test_a_fault_that_only_an_option_brings_names_the_option():
    draft = duel()
    add(draft, Option, key="mack", label="Mack at Ulm")
    add(draft, SetupLine, **ULM, leaders=["mack"], when="mack=true")

    assert [each.text[:32] for each in found(draft)] == ["If “Mack at Ulm” is set to “On”:"]


def test_house_rules_that_define_the_variants_leader_are_told_who_wins():
    house = empty("house_rules", name="Tuesday")
    add(house, Leader, key="ney", name="Ney", power="france", ratings="5.5.5.A")

    assert [each.text for each in found(house, duel())] == [
        "Ours and Tuesday both define “Ney”. The row of Tuesday wins."
    ]


def test_every_rule_that_another_needs_exists():
    assert {id for rule in RULES.values() for id in rule.needs} <= RULES.keys()


def test_the_page_and_the_api_say_the_same():
    draft = duel()
    add(draft, Leader, **MACK, rank=2)

    answer = Api("gm").read(f"workshop/{draft.pk}/check/").json()
    page = browser("gm").get(f"/workshop/{draft.pk}/check/").text

    assert (answer["playable"], answer["results"][0]["table"]) == (False, "leaders")
    assert "Mack has rank 2" in page
    assert f'href="/workshop/{draft.pk}/leaders/"' in page
    assert Api("gm").read(f"workshop/{draft.pk}/check/", **{"with": empty(owner="zed").pk}).status_code == 404


VALUES = {
    str: ["", "atlantis", "france", "holland", "1796-06", "1796-09", "hoche=eliminate"],
    int: [0, 2, 99],
    list: [[], ["atlantis"], [7]],
    dict: [{}, {"fleets": 2}, {"leader": "nobody"}],
    bool: [True, False],
}


@pytest.fixture
def short_1796():
    draft = copy(shipped("1796"))
    Layer.objects.filter(pk=draft.pk).update(end="1796-12")
    Option.objects.filter(layer=draft).exclude(key__in=["disgrace", "disgrace_timing"]).delete()
    Rule.objects.filter(layer=draft, rule="1796.city-militia").delete()
    draft.refresh_from_db()
    return draft


@settings(max_examples=12)
@given(data=st.data())
def test_a_damaged_draft_is_either_explained_or_plays(short_1796, data):
    tables = [rows for model in row_models() if (rows := list(model.objects.filter(layer=short_1796)))]
    with transaction.atomic():
        for _ in range(data.draw(st.integers(1, 3))):
            rows = tables[data.draw(st.integers(0, len(tables) - 1))]
            row = rows[data.draw(st.integers(0, len(rows) - 1))]
            fields = [each for each in row._meta.fields[2:] if type(getattr(row, each.name)) in VALUES]
            field = data.draw(st.sampled_from(fields))
            value = data.draw(st.sampled_from(VALUES[type(getattr(row, field.name))]))
            value = value[: field.max_length] if isinstance(value, str) else value
            type(row).objects.filter(pk=row.pk).update(**{field.name: value})

        if all(each.level == "odd" for each in found(short_1796)):
            Layer.objects.filter(pk=short_1796.pk).update(published=True)
            game = Game(NewCampaign(name="Trial", variant=short_1796.slug).found(account("gm")).pk)
            game.do("advance", to="end")
            assert browser("gm").get(game.url).status_code == 200
        assert browser("gm").get(f"/workshop/{short_1796.pk}/booklet/").status_code == 200
        transaction.set_rollback(True)


def test_a_check_is_remembered_until_something_changes(monkeypatch):
    draft = duel()
    trials = []
    play = trial.play
    monkeypatch.setattr(trial, "play", lambda book, whole: trials.append(book) or play(book, whole=whole))
    found(draft)
    trials.clear()

    assert (found(draft), trials) == ([], [])
    add(draft, Leader, **MACK, rank=2)
    assert [each.level for each in found(draft)] == ["wrong"]


@pytest.mark.parametrize("moment", ["month_opens", "month_closes"])
def test_the_trial_reaches_a_lone_event_years_on(monkeypatch, moment):
    def fail(self, row, *_, **__):
        raise ValueError("It cannot be made.")

    draft = duel()
    draft.end = "1820-12"
    definition = {"moment": moment, "first": "1812-05", "last": "1812-05", "results": [{"text": "Comet"}]}
    add(draft, OwnRule, key="comet", name="Comet", definition=definition)
    monkeypatch.setattr(RULES["base.own-rules"], "_make", fail)

    assert ["It cannot be made." in each.text for each in found(draft)] == [True]
