import pytest

from tests.driver import browser
from tests.variants.workshop.bench import Draft, done
from variants.comparing.differences import differences
from variants.workshop import own_rules

pytestmark = pytest.mark.django_db
RESULTS = [{"low": 1, "high": 2, "text": "Famine", "status": -1}, {"low": 3, "high": 6, "text": "Enough"}]
HARVEST = {"moment": "month_opens", "months": [9], "dice": 1, "results": RESULTS}


@pytest.fixture
def kings():
    return Draft.empty()


def test_a_program_adds_changes_and_deletes_a_rule_of_its_own(kings):
    added = kings.add("own_rules", name="Harvest", definition=HARVEST)
    assert (added.status_code, added.json()["id"]) == (201, "harvest")

    done(kings.change("own_rules", "Harvest", name="Crops"))
    done(kings.change("own_rules", "Crops", **kings.row("own_rules", "Crops")["values"]))
    [rule] = kings.book().own_rules
    assert (rule.key, rule.name, rule.definition.results[0].text) == ("harvest", "Crops", "Famine")

    done(kings.remove("own_rules", "Crops"))
    assert not kings.book().own_rules


def test_a_preview_reads_it_back_and_stores_nothing(kings):
    values = {"name": "Harvest", "definition": HARVEST}

    answer = done(kings.api.send(f"{kings.path}rows/own_rules/?preview=true", {"values": values}))

    assert "Famine" in " ".join(answer["lines"])
    assert not kings.book().own_rules


@pytest.mark.parametrize(
    "values",
    [
        {"definition": HARVEST},
        {"name": "Harvest", "source": "§" * 101},
        {"name": "Harvest", "definition": {"code": "print()"}},
        {"name": "Harvest", "definition": HARVEST | {"results": [RESULTS[0], RESULTS[0]]}},
    ],
)
def test_a_faulty_rule_is_refused(kings, values):
    assert kings.add("own_rules", **values).status_code == 400


def test_the_limit_on_rules_holds_for_programs_too(kings, monkeypatch):
    monkeypatch.setattr(own_rules, "MOST_RULES", 1)
    done(kings.add("own_rules", name="Harvest"))

    assert "at most 1 rules" in kings.add("own_rules", name="Fog").text


def test_the_contents_the_check_and_the_booklet_cover_them(kings):
    done(kings.add("own_rules", name="Harvest", definition=HARVEST | {"first": "1850-01"}))
    contents, check, booklet = (browser("gm").get(kings.url + page).text for page in ("", "check/", "booklet/"))

    link = f'href="{kings.url}own-rules/"'
    assert (link in contents, link in check, "Harvest" in check, "Famine" in booklet) == (True,) * 4


def test_a_change_is_told_by_the_sentence_that_differs(kings):
    def rules_with(money):
        results = [{"low": 1, "high": 3, "text": "Famine"}, {"low": 4, "text": "Plenty", "money": money}]
        done(kings.change("own_rules", "Harvest", definition={"dice": 1, "results": results}))
        return kings.book()

    done(kings.add("own_rules", name="Harvest", definition=HARVEST))
    (change,) = differences(rules_with(5), rules_with(9))

    assert ("$9" in change.text, "$5" in change.text, "Famine" in change.text) == (True, True, False)
