import pytest

from tests.driver import Api, browser
from tests.variants.drafting import add, copy, duel, empty, shipped
from variants.comparing.comparison import compare
from variants.models import Figure, Layer, Leader, Option, Power, Relation, Rule, Section, SetupLine, Start
from variants.pages.booklet import booklet

pytestmark = pytest.mark.django_db


def told(old, new):
    return {group.title: [each.text for each in group.differences] for group in compare(old, new)}


def test_a_copy_does_not_differ():
    assert told(shipped("1796"), copy(shipped("1796"))) == {}


def test_each_change_is_told_once_in_the_games_words():
    old = shipped("1796")
    new = copy(old)
    Leader.objects.filter(layer=new, key="wurmser").update(arrival="1797-01")
    Leader.objects.filter(layer=new, key="lefebvre").delete()
    Start.objects.filter(layer=new, power="spain").update(status=31, money="12.5")
    SetupLine.objects.filter(layer=new, place="Mantua").update(forces={"infantry": 7})
    Relation.objects.filter(layer=new, kind="alliance").update(first="britain", second="austria")

    assert told(old, new) == {
        "The start": ["Spain: status is now Dominant 1 (it was Neutral 5); money is now $12½ (it was $10)."],
        "Leaders": ["Wurmser: arrival is now January 1797 (it was empty).", "Removed: Lefebvre."],
        "Set-up": ["Austria at Mantua: forces are now 7 infantry (they were 6 infantry)."],
    }


def test_what_the_default_options_hide_is_shown():
    old = shipped("1796")
    new = copy(old)
    Leader.objects.filter(layer=new, when="morre=arrives").update(arrival="1808-01")
    Option.objects.filter(layer=new, key="no_ceding").update(help="Ask the host.")
    section = Section.objects.filter(layer=new, source="1796 §2.2").get()
    Section.objects.filter(pk=section.pk).update(text=f"{section.text} Ney never tires.")

    groups = list(told(old, new).items())
    (_, options), (_, reference), (condition, rows) = groups[:3]

    assert "the help now reads “Ask the host.”" in options[0]
    assert "Ney never tires." in reference[0]
    assert section.text[:40] not in reference[0]
    assert condition.endswith("is “He arrives in January 1807”")
    assert rows == ["Morre: arrival is now January 1808 (it was January 1807)."]


def test_a_row_that_overrides_the_base_game_is_a_change_and_a_rule_switched_off_is_removed():
    old = duel()
    new = duel()
    usual = Figure.objects.get(layer=shipped("base"), key="pp.alliance")
    add(
        new,
        Figure,
        key=usual.key,
        label=usual.label,
        value="9",
        source=usual.source,
        trust=usual.trust,
        least=usual.least,
        most=usual.most,
    )
    add(new, Rule, rule="base.drift", dropped=True)

    assert told(old, new) == {
        "Rules": ["Removed: Drift (Base game: the status track)."],
        "Prices and charts": [f"{usual.label}: it is now 9 (it was {usual.value})."],
    }


def test_renaming_a_power_does_not_change_its_leaders():
    old = duel()
    new = duel()
    add(new, Power, key="france", name="The Empire", code="Fr", colour="#2a55b0")

    assert {"Powers", "Leaders", "The start"} & told(old, new).keys() == {"Powers"}


def test_a_draft_without_dates_can_still_be_compared():
    assert told(duel(), empty())["Leaders"] == ["Removed: Ney."]


def test_the_version_before_is_compared_unasked_and_a_strangers_draft_never():
    old = duel()
    new = duel()
    strangers = empty(owner="zed", name="Secret plans")
    Layer.objects.filter(pk=old.pk).update(published=True)
    Layer.objects.filter(pk=new.pk).update(slug=old.slug, version=2, end="1805-07")
    url = f"/workshop/{new.pk}/compare/"

    assert "now runs from January 1805 to July 1805" in browser("gm").get(url).text
    assert [each["table"] for each in Api("gm").read(url[1:]).json()["results"]] == ["Dates"]
    assert "Secret plans" not in browser("gm").get(url, {"other": strangers.pk}).text
    assert Api("gm").read(url[1:], **{"with": strangers.pk}).status_code == 404


def test_a_variants_booklet_has_its_tables_its_options_and_its_reference():
    page = browser().get(f"/workshop/{shipped('1796').pk}/booklet/").text

    for shown in ("Warren K. Bruhn", "Dominant 2", "Aug 1810 (to Sweden)", "11i/m-1c", "Two Sicilies", "Karlskrona"):
        assert shown in page
    for shown in ("21 infantry, 6 cavalry, 3 corps", "He is simply eliminated", "Our reading", "tag provisional"):
        assert shown in page


def test_a_rules_settings_are_told_in_words():
    page = browser().get(f"/workshop/{shipped('1796').pk}/booklet/").text

    assert "number of corps that one depot may supply" in page
    assert "depot_limit" not in page


def test_the_booklet_of_house_rules_leaves_out_the_variant_beneath():
    chapters = {chapter.key for chapter in booklet(shipped("nebo")).chapters}

    assert {"figures", "terms", "rules", "options", "reference"} <= chapters
    assert not chapters & {"leaders", "start", "setup", "corps"}


def test_the_base_games_charts_are_printed_only_on_request():
    url = f"/workshop/{duel().pk}/booklet/"

    assert "France: home income" not in browser("gm").get(url).text
    assert "France: home income" in browser("gm").get(f"{url}?base").text
    assert "France: home income" in Api("gm").read(url[1:], base="true").text


@pytest.mark.parametrize(
    ("rule", "title"), [("1796.cheap-cavalry", "Cheap cavalry"), ("base.paper-quarters", "Accounts kept on paper")]
)
def test_switching_off_a_rule_that_only_an_option_brings_is_told(rule, title):
    new = copy(shipped("1796"))
    add(new, Rule, rule=rule, dropped=True)

    assert [title in text for texts in told(shipped("1796"), new).values() for text in texts] == [True]
