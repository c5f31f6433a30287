"""A rule has one title everywhere, and a new one needs no entry in any list."""

import pytest
from pydantic import Field

from eia_campaign.rules.empires import rule as rules
from tests.driver import Api, browser
from tests.variants.drafting import add, duel
from tests.variants.workshop.bench import Draft, done
from variants.models import Rule

pytestmark = pytest.mark.django_db


@pytest.fixture
def toll():
    @rules.rule("ours.toll", title="The Sound Toll")
    class Toll(rules.Rule):
        """Ships pay to pass Copenhagen."""

        power: str = Field(title="Who collects it")
        each_fleet: int = 1

    yield
    del rules.RULES["ours.toll"]


def findings(draft):
    return " ".join(each["text"] for each in Api("gm").read(f"workshop/{draft.pk}/check/").json()["results"])


def test_every_rule_says_what_it_does():
    assert [id for id, rule in rules.RULES.items() if not rule.explanation()] == []


def test_a_new_rule_is_shown_and_checked_in_its_own_words(toll):
    draft = duel()
    row = add(draft, Rule, rule="ours.toll", settings={"power": "denmark"})

    switches = browser("gm").get(f"/workshop/{draft.pk}/rules/").text
    form = browser("gm").get(f"/workshop/{draft.pk}/rules/rows/{row.pk}/").text

    assert ("The Sound Toll" in switches, "Ships pay to pass Copenhagen." in switches) == (True, True)
    assert ("Who collects it" in form, "Each fleet" in form) == (True, True)
    row.settings = {"power": "atlantis"}
    row.save()
    assert "“The Sound Toll” (Ours §1) names the power “atlantis”" in findings(draft)


def test_a_rule_that_no_fixture_has_cannot_be_switched_on(toll):
    assert "No shipped variant has" in Draft.empty().rule("ours.toll", on=True).json()["message"]


def test_the_differences_name_a_rule_as_its_switch_does():
    ours = Draft(copy_of="1796")
    title = done(ours.rule("1796.hoche", on=False))["title"]

    told = [each["text"] for each in Api("gm").read(f"{ours.path}compare/").json()["results"]]

    assert title == "Hoche's illness"
    assert any(text.startswith(f"Removed: {title}") for text in told)


def test_the_checker_misses_whatever_the_switches_keep_on():
    draft = duel()
    assert (
        "No campaign can run without “Treaties”" in Draft(id=draft.pk).rule("base.treaties", on=False).json()["message"]
    )

    add(draft, Rule, rule="base.treaties", dropped=True)
    assert "No campaign can do without the rule “Treaties”" in findings(draft)
