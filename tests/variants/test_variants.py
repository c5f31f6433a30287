import shutil

import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError

from eia_campaign.accounts.models import User
from eia_campaign.ledger.founding import NewCampaign
from eia_campaign.rules.empires.rule import RULES
from tests.driver import Game, account, browser
from variants.drafts import copy_as_draft, publish
from variants.models import Figure, Layer, Leader, Rule, Section
from variants.pages.views import SHEETS
from variants.registry import row_models
from variants.shipped import load_shipped

pytestmark = pytest.mark.django_db


@pytest.fixture
def rosters(settings, tmp_path):
    settings.VARIANT_FIXTURES = shutil.copytree(settings.VARIANT_FIXTURES, tmp_path / "fixtures")
    return settings.VARIANT_FIXTURES / "1796" / "leaders.yaml"


def edit(file, old, new):
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")


def wurmser(game):
    return game.state()["leaders"]["wurmser"]["ratings"]


def test_a_restart_overwrites_nothing():
    draft = copy_as_draft(Layer.objects.get(slug="1796"))
    Leader.objects.filter(key="wurmser").update(ratings="5.5.5.A")
    load_shipped()

    assert Layer.objects.count() == 6
    assert list(Leader.objects.filter(key="wurmser").values_list("ratings", flat=True)) == ["5.5.5.A"] * 2
    assert draft not in Layer.objects.current()


def test_an_edited_fixture_is_a_new_version_and_a_running_campaign_keeps_its_own(start, rosters):
    running = start()
    edit(rosters, "Wurmser, ratings: 1.3.2.B, elimination: 1797-08", "Wurmser, ratings: 5.5.5.A")
    load_shipped()

    assert list(Layer.objects.filter(slug="1796").values_list("version", flat=True)) == [1, 2]
    assert (wurmser(running), wurmser(start())) == ("1.3.2.B", "5.5.5.A")
    Layer.objects.all().delete()
    running.to("1797-08")
    assert running.leader("wurmser") == "eliminated"


def test_a_fixture_saved_on_windows_reads_the_same(start, rosters):
    rosters.write_bytes(b"\xef\xbb\xbf" + rosters.read_bytes().replace(b"\n", b"\r\n"))
    load_shipped()

    assert wurmser(start()) == "1.3.2.B"


@pytest.mark.parametrize(("new", "cause"), [("1.3.B", "row 5.*ratings"), ("{", "line"), ("1.3.2.B, hat: big", "hat")])
def test_a_faulty_fixture_is_refused_whole_with_its_place(rosters, new, cause):
    edit(rosters, "1.3.2.B", new)

    with pytest.raises(CommandError, match=f"(?s)leaders.yaml.*{cause}"):
        load_shipped()
    assert Layer.objects.filter(slug="1796").count() == 1


def test_a_draft_is_edited_in_the_admin_and_published_but_a_shipped_row_is_not():
    User.objects.filter(pk=account("gm").pk).update(is_staff=True, is_superuser=True)
    host = browser("gm")
    shipped = Layer.objects.get(slug="1796")
    host.post("/admin/variants/layer/", {"action": "copy", "_selected_action": shipped.pk})
    draft = Layer.objects.get(published=False)

    for layer, status in ((shipped, 403), (draft, 302)):
        row = Leader.objects.filter(layer=layer, key="wurmser").values().get()
        row |= {"layer": draft.pk, "ratings": "5.5.5.A", "special": ""}
        assert host.post(f"/admin/variants/leader/{row['id']}/change/", row).status_code == status
    host.post("/admin/variants/layer/", {"action": "freeze", "_selected_action": draft.pk})
    campaign = NewCampaign(name="Ours", variant="our-1796").found(account("gm"))
    assert wurmser(Game(campaign.pk)) == "5.5.5.A"


def test_a_draft_that_could_not_be_played_is_not_published():
    draft = copy_as_draft(Layer.objects.get(slug="1796"))
    Leader.objects.filter(layer=draft, key="moreau").delete()

    with pytest.raises(ValidationError, match="moreau"):
        publish(draft)


def test_every_rule_has_a_fixture_row():
    assert set(Rule.objects.values_list("rule", flat=True)) == RULES.keys()


def test_every_source_leads_to_the_rules_reference():
    sections = list(Section.objects.all())
    sources = {source for model in row_models() for source in model.objects.values_list("source", flat=True)}

    assert [source for source in sources if not any(section.covers(source) for section in sections)] == []
    assert browser().get("/rule/", {"cite": "NEBO §11.7"})["Location"] == "/variants/nebo/#nebo-11"
    assert browser().get("/rule/", {"cite": "1796 §4.12"})["Location"] == "/variants/1796/#1796-4-12"


def test_a_figure_has_a_value_exactly_if_it_is_not_unknown():
    assert set(Figure.objects.filter(value="")) == set(Figure.objects.filter(trust="unknown")) != set()


@pytest.mark.parametrize(
    ("sheet", "shown"),
    list(
        zip(
            SHEETS,
            [
                "Aug 1810 (to Sweden)",
                "11i/m-1c",
                "Two Sicilies",
                "Karlskrona",
                "21 infantry, 6 cavalry, 3 corps",
                "From July 1801 through June 1806",
                "Spain: home income",
            ],
            strict=True,
        )
    ),
)
def test_each_table_of_the_variant_has_a_page(sheet, shown):
    assert shown in browser().get(f"/variants/1796/{sheet}/").text


NUMBERED = {
    "1796": "1 2.1 2.1.4 2.1.5 2.1.6 2.1.7 2.1.8 2.1.9 2.1.10 2.2 2.3 2.4 2.5 3.1 3.1.1 3.1.2 3.1.3 3.1.4 3.1.5 3.1.6 "
    "3.1.7 4.1 4.2 4.3 4.4 4.5 4.6 4.7 4.8 4.9 4.10 4.10.1 4.10.2 4.10.3 4.11 4.11.1 4.11.2 4.11.3 4.11.4 4.12 "
    "5.1 5.2 5.2.1 5.2.2 5.3 5.4 6",
    "NEBO": "1 2 3 4 5 6 7 8 9 10 11 12 13",
}


def test_the_reference_has_a_row_for_every_numbered_section_and_every_rule():
    sections = {section.source: section for section in Section.objects.all()}

    assert {f"{text} §{number}" for text, numbers in NUMBERED.items() for number in numbers.split()} <= sections.keys()
    assert {rule for section in sections.values() for rule in section.rules} <= RULES.keys()
    cited = {row.rule for row in Rule.objects.all() if any(each.covers(row.source) for each in sections.values())}
    assert cited == RULES.keys()
    for section in sections.values():
        assert bool(section.rules) == (section.handling != "cannot"), section
        assert section.handling == "applied" or section.handling_note, section
