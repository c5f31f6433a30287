import re

import pytest
from django.utils.html import strip_tags

from eia_campaign.engine.refusals import Forbidden
from eia_campaign.rules.empires.in_force import CORPS
from eia_campaign.rules.empires.rule import RULES
from tests.driver import browser
from tests.variants.workshop.bench import Draft, done
from variants.checking import check
from variants.compiling.compiler import layers_for
from variants.models import Rule
from variants.workshop import bench as benches
from variants.workshop.bench import Bench
from variants.workshop.switches import switch_off, switch_on, switches
from variants.workshop.tables import edited_tables

pytestmark = pytest.mark.django_db


@pytest.fixture
def ours():
    return Draft(copy_of="1796")


@pytest.fixture
def kings():
    return Draft.empty()


def settings(draft, rule, **options):
    return next((row.settings for row in draft.book(**options).rules if row.rule == rule), None)


@pytest.mark.parametrize("slug", ["1796", "nebo"])
def test_every_shipped_row_is_written_as_its_form_reads_it_back(slug):
    bench = Bench(Draft(copy_of=slug).layer)
    for name, table in edited_tables().items():
        for entry in table.entries(bench)[:: 8 if name in ("figures", "leaders") else 1]:
            form = table.form(bench, entry, table.form(bench, entry).values)
            if not form.is_valid() and name == "leaders" and "before he arrives" in str(form.errors):
                continue
            assert (form.errors, form.changed_data) == ({}, []), (name, entry.part)
            if name == "rules":
                assert meaning(form.instance, bench) == meaning(entry.part, bench)
            else:
                assert stored(form.instance) == stored(entry.part)


def stored(part):
    return {name: value for name, value in vars(part).items() if name != "trust" and not name.startswith("_")}


def meaning(row, bench):
    tied = {name: value for name, value in row.settings.items() if str(value).startswith("$")}
    values = {name: bench.options[value[1:]].default_value for name, value in tied.items()}
    return tied, RULES[row.rule].model_validate(row.settings | values | {"source": "", "trust": "entered"})


def test_no_table_shows_a_key_or_json(ours):
    for name in edited_tables():
        page = browser("gm").get(f"{ours.url}{name}/")
        assert page.status_code == 200
        assert not re.findall(r"[a-z]_[a-z]|[{}]|\b(?:base|pp|nebo)\.\w|\d{4}-\d\d\b", strip_tags(page.text)), name


def test_a_changed_row_stops_claiming_to_be_printed_and_an_unchanged_one_does_not(ours):
    path = f"leaders/rows/{ours.row('leaders', 'Wurmser')['id']}/"
    ours.form(path).send()
    assert ours.book().ranks["wurmser"][0].trust == "printed"

    ours.form(path).send(name="Würmser", ratings="4-5-3-b", elimination="1799 March")
    row = ours.book().ranks["wurmser"][0]
    assert (row.name, row.ratings, str(row.elimination), row.trust) == ("Würmser", "4.5.3.B", "1799-03", "entered")


def test_a_refused_form_names_the_cause_and_keeps_what_was_typed(kings):
    page = kings.form("leaders/new/").send(
        name="Suvorov", power="russia", ratings="545A", arrival="May 1790", elimination="Jan 1790"
    )

    assert "eliminated before he arrives" in page.text
    assert 'value="545A"' in page.text
    assert kings.book().leaders == ()


def test_an_inherited_row_is_changed_taken_out_and_put_back(kings):
    changed = done(kings.change("minors", "Baden", status="conquered", controller="France"))
    assert (changed["standing"], kings.book().minor["baden"].controller) == ("changed", "france")

    done(kings.remove("minors", "Baden"))
    assert "baden" not in kings.book().minor
    assert "Put back Baden" in browser("gm").get(f"{kings.url}minors/").text

    done(kings.restore("minors", "Baden"))
    assert (kings.row("minors", "Baden")["standing"], kings.book().minor["baden"].status) == ("inherited", "neutral")


def test_namesakes_are_two_leaders_and_a_higher_rank_is_the_same_one(kings):
    for power, rank in (("France", 1), ("Russia", 1), ("Russia", 2)):
        done(kings.add("leaders", name="Charles", power=power, ratings="1.1.1", rank=rank))

    assert [len(rows) for rows in kings.book().ranks.values()] == [1, 2]
    assert "listed already" in kings.add("leaders", name="charles", power="France", ratings="1.1.1").text


def test_a_variant_has_two_to_twelve_powers():
    draft = Draft.empty("France")
    assert "2 to 12 powers" in draft.publish().json()["message"]

    for number in range(11):
        done(draft.add("powers", name=f"Realm {number}", status="N5"))
    assert "12 powers" in draft.add("powers", name="One more").json()["message"]
    assert len(draft.play().state()["powers"]) == 12


def test_a_power_leaves_with_what_is_its_own(ours):
    done(ours.remove("powers", "Austria"))

    assert ours.book().minor["corfu"].status == "neutral"
    assert "austria" not in {row.power for row in (*ours.book().leaders, *ours.book().setup)}
    assert [
        each.text for each in check(layers_for(ours.layer)) if each.level == "wrong" and each.table != "rules"
    ] == []


def test_a_new_powers_income_can_be_given_and_outranks_what_its_maker_remembers(kings):
    first = Draft.empty().play()
    first.do("figure.enter", figure="price.infantry", value="4")
    done(kings.add("powers", name="Genoa", status="neutral 2", money=7.5))
    done(kings.change("figures", "Genoa: home income ($)", value="$12"))
    done(kings.change("figures", "Infantry ($)", value="5"))

    figures = kings.play().campaign.in_play().figures
    assert (figures["home.genoa.money"].value, figures["price.infantry"].value) == ("12", "5")


def test_corps_change_size_on_their_dates_whichever_row_was_written_first(kings):
    for size, dates in (("5i", {"last": "Feb 1789"}), ("7i", {"first": "Mar 1789", "last": "Apr 1789"}), ("9i", {})):
        done(kings.add("corps", owner="France", kind="Marines", size=size, **dates))
    game = kings.play()
    seen = []

    for month in ("1789-02", "1789-03", "1789-05"):
        game.to(month)
        seen += [run.size for run in game.member().state[CORPS, "france"] if run.kind == "Marines"]
    assert seen == ["5i", "7i", "9i"]


def test_a_set_up_is_typed_as_a_force_line_with_the_variants_own_units(kings):
    done(kings.add("units", name="frigate", plural="frigates", letters="fr", naval=True))
    done(kings.add("leaders", name="Suffren", power="France", ratings="admiral"))
    done(kings.add("setup", power="France", place="Brest", forces="21i, 4 frigates", leaders="suffren"))

    assert (kings.book().setup[0].forces, kings.book().setup[0].leaders) == (
        {"infantry": 21, "frigate": 4},
        ("suffren",),
    )
    assert "“Nelson” is not one of the leaders of France" in kings.change("setup", "Brest", leaders="Nelson").text


def test_a_row_tied_to_an_option_follows_a_reworded_choice_and_keeps_it_from_going(kings):
    done(kings.add("options", label="Baden", help="Whose it is.", choices="Free\nFrench", default="free"))
    done(kings.change("minors", "Baden", status="conquered", controller="France", when="Baden: French"))
    done(kings.change("options", "Baden", choices="Free\nTaken by France"))

    assert [kings.book(baden=value).minor["baden"].controller for value in ("free", "french")] == ["", "france"]
    assert kings.change("options", "Baden", choices="").status_code == 400
    assert kings.remove("options", "Baden").status_code == 400


@pytest.mark.parametrize(
    ("table", "values", "field"),
    [
        ("leaders", {"name": "X", "power": "Atlantis", "ratings": "1.1.1"}, "power"),
        ("leaders", {"name": ["X"]}, "name"),
        ("leaders", {"hat": "big"}, "hat"),
        ("powers", {"name": "X", "status": "N11"}, "status"),
        ("minors", {"name": "X", "status": "conquered"}, "controller"),
        ("minors", {"name": "X", "infantry": -1}, "infantry"),
        ("relations", {"first": "France", "second": "France", "kind": "war"}, "second"),
        ("corps", {"owner": "France", "numbers": "IX-I"}, "numbers"),
        ("values", {"measure": "income", "value": 3}, "powers"),
    ],
)
def test_a_faulty_row_is_refused_with_its_field(kings, table, values, field):
    answer = kings.add(table, **values)

    assert (answer.status_code, answer.json()["field"]) == (400, field)


def test_a_full_table_takes_no_more(kings, monkeypatch):
    monkeypatch.setattr(benches, "MOST_ROWS", 1)
    done(kings.add("minors", name="Genoa"))

    assert "can hold 1 rows" in kings.form("minors/new/").send(name="Lucca").text


def test_a_rule_that_is_switched_off_and_on_keeps_its_numbers(ours):
    done(ours.rule("1796.promotion", settings={"corps_beaten": [4, 5]}))
    ours.form("rules/").send(off="1796.promotion")
    assert settings(ours, "1796.promotion") is None

    ours.form("rules/").send(on="1796.promotion")
    assert settings(ours, "1796.promotion") == {"corps_beaten": [4, 5]}


def test_a_rule_that_is_needed_stays_on(ours):
    assert "No campaign can run" in ours.rule("base.months", on=False).text
    assert "Hoche's illness" in ours.rule("base.casualties", on=False).text


def can_be_off(id):
    return not RULES[id].essential


def test_a_campaign_plays_without_every_rule_that_can_be_off(ours):
    bench = Bench(ours.layer)
    for id in sorted(filter(can_be_off, RULES), key=lambda id: id.startswith("base")):
        switch_off(bench, id)
    game = ours.play()
    game.to("1797-02")

    assert {rule.id for rule in game.campaign.in_play().rules} == {id for id in RULES if not can_be_off(id)}
    for page in ("", "powers/france/", "powers/france/forces/", "politics/", "quarter/", "rules/", "calendar/"):
        assert browser("gm").get(game.url + page).status_code == 200, page


def test_a_rule_from_elsewhere_brings_its_charts_and_the_rules_that_it_needs(kings):
    done(kings.rule("nebo.sieges", on=True))
    done(kings.rule("nebo.council", on=True))

    assert kings.book().figure["siege.loser"].value == "0 -1 -1 0 0 0"
    assert settings(kings, "nebo.envelopes")["points"]["primary"] == 3
    done(kings.publish())


def test_every_rule_can_be_switched_on_and_has_a_page(kings):
    bench = Bench(kings.layer)
    pages = browser("gm")
    for id in RULES:
        switch_on(bench, id)

    for switch in switches(bench).values():
        assert pages.get(f"{kings.url}rules/rows/{switch.cases[0][0].handle}/").status_code == 200, switch.id


def rule_form(draft, rule):
    return draft.form(f"rules/rows/{switches(Bench(draft.layer))[rule].cases[0][0].handle}/")


def test_a_nested_setting_gains_and_loses_a_line(ours):
    form = rule_form(ours, "1796.tribute")
    cairo = next(name for name, value in form.values.items() if value == "egypt").removeprefix("key-")
    assert "This is required" in form.send(**{"key-capitals-3-": "malta"}).text

    form.send(**{f"out-{cairo}": "on", "key-capitals-3-": "malta", "set-capitals-3-": "Valletta", "set-month": "6"})
    capitals = {"syria": "Damascus", "tunisia": "Tunis", "malta": "Valletta"}
    assert settings(ours, "1796.tribute") == {"power": "turkey", "month": 6, "capitals": capitals}


def test_a_setting_stays_tied_to_its_option_until_it_is_set(ours):
    rule_form(ours, "1796.disgrace").send(**{"set-hit_from": "5", "set-timing": "year"})

    found = settings(ours, "1796.disgrace", disgrace="B", disgrace_timing="quarter")
    assert (found["option"], found["timing"], found["hit_from"]) == ("B", "year", 5)


def test_changing_an_inherited_rule_keeps_its_exceptions(kings):
    rule_form(kings, "base.battles").send(source="Ours")

    assert settings(kings, "base.battles", guard=False) == {"guard": False}
    assert Rule.objects.get(layer=kings.id, when="").source == "Ours"


def test_an_inherited_rule_can_be_left_to_an_option(kings):
    done(kings.add("options", label="Drifting", help="Markers drift."))
    rule_form(kings, "base.drift").send(when="drifting=true")

    assert [settings(kings, "base.drift", drifting=value) for value in (True, False)] == [{}, None]


@pytest.mark.parametrize(("room", "most"), [("infantry", 2), ("cavalry", 3), ("", 500)])
def test_an_own_unit_takes_the_room_that_it_is_given(kings, room, most):
    done(kings.add("units", name="camel", plural="camels", room=room))
    game = kings.play()
    game.piece("france", "Cairo", "II Corps", infantry=18, camel=most)  # it holds 20i-3c

    if room:
        with pytest.raises(Forbidden, match="more than the corps can hold"):
            game.piece("france", "Cairo", "III Corps", infantry=18, camel=most + 1)


def test_the_proposed_set_up_deals_an_own_unit_round_within_the_sizes(kings):
    done(kings.add("units", name="camel", plural="camels", room="cavalry"))
    done(kings.add("setup", power="France", place="Cairo", forces="20i, 6 camels, 2 corps"))
    game = kings.play()
    game.do("setup.begin")
    game.do("setup.propose", power="france")

    assert [piece["factors"] for piece in game.state()["pieces"].values()] == [{"infantry": 10, "camel": 3}] * 2
    game.do("setup.finish", power="france")


def test_a_renamed_power_heads_its_figures_with_its_new_name(kings):
    done(kings.change("powers", "Russia", name="Muscovy"))

    assert kings.book().figure["home.russia.money"].label == "Muscovy: home income ($)"
    assert not [row.label for row in kings.book().figures if row.label.startswith("Russia")]
    done(kings.change("figures", "Muscovy: home income ($)", value="40"))
    assert kings.book().figure["home.russia.money"].value == "40"
