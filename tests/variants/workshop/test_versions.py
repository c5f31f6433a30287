import re

import pytest

from eia_campaign.accounts.models import User
from eia_campaign.ledger.verify import differences
from tests.driver import Api, account, browser
from tests.variants.workshop.bench import Draft, done
from tests.web.forms import Form
from tests.web.outlets import NOISE
from variants import drafts
from variants.models import Layer, Leader

pytestmark = pytest.mark.django_db


def offered():
    return {(each["name"], each["version"]) for each in Api("zed").read("variants/").json()["results"]}


def test_a_draft_is_hidden_from_everyone_else_even_in_the_admin():
    draft = Draft(copy_of="1796", name="Secret plans")
    User.objects.filter(pk=account("host").pk).update(is_staff=True, is_superuser=True)
    host = browser("host")
    row = Leader.objects.filter(layer=draft.id).first()

    for path in ("/workshop/", "/variants/", "/campaigns/new/", "/admin/variants/layer/", "/admin/variants/leader/"):
        assert "Secret plans" not in host.get(path).text, path
    for path in (f"/admin/variants/leader/{row.pk}/change/", f"/admin/variants/layer/{draft.id}/change/"):
        assert host.get(path).status_code == 302
    assert host.get(f"/variants/{draft.layer.slug}/?version=1").status_code == 404


def test_a_published_version_cannot_be_edited():
    draft = Draft.empty()
    form = draft.form("minors/new/")
    done(draft.publish())

    assert (draft.add("minors", name="Genoa").status_code, form.send(name="Genoa").status_code) == (404, 404)


def test_a_draft_with_something_wrong_is_not_published_and_the_page_says_what():
    draft = Draft.empty("France")

    assert "2 to 12 powers" in draft.form("").send(do="publish").text
    assert not draft.layer.published


def test_only_the_maker_adds_versions_and_a_copy_supersedes_nothing():
    first = Draft.empty()
    slug = done(first.publish())["slug"]
    theirs = Draft("otto", copy_of=slug, name="Kings")
    done(theirs.publish())
    second = first.revise()
    assert first.revise().id == second.id
    done(second.publish())

    assert Api("otto").send(f"{first.path}revise/", None).status_code == 403
    current = Layer.objects.current().filter(name="Kings")
    assert set(current.values_list("owner__username", "version")) == {("gm", 2), ("otto", 1)}


def test_withdrawing_a_version_offers_the_one_before():
    first = Draft.empty()
    done(first.publish())
    second = first.revise()
    done(second.publish())

    second.form("").send(do="withdraw")
    assert offered() & {("Kings", 1), ("Kings", 2)} == {("Kings", 1)}
    second.form("").send(do="offer")
    assert offered() & {("Kings", 1), ("Kings", 2)} == {("Kings", 2)}


def as_it_stands(game):
    paths = ("", "rules/", "figures/", "calendar/?all", "leaders/", "minors/", "log/", "powers/austria/")
    pages = [browser("gm").get(game.url + path) for path in paths]
    assert {page.status_code for page in pages} == {200}
    return game.state(), game.campaign.rules.document, [NOISE.sub("", page.text) for page in pages]


def test_editing_or_deleting_a_variant_leaves_a_running_campaign_as_it_was():
    first = Draft(copy_of="1796")
    game = first.play()
    before = as_it_stands(game)
    links = re.findall(r'href="(/variants/[^"]+)"', browser("gm").get(f"{game.url}rules/").text)

    second = first.revise()
    done(second.change("leaders", "Wurmser", ratings="5.5.5.A", elimination="never"))
    done(second.rule("1796.tribute", on=False))
    done(second.publish())
    assert "There is now a" in browser().get(links[-1]).text
    for version in (first, second):
        done(version.api.send(version.path, None, "delete"))

    assert as_it_stands(game) == before
    assert [browser().get(link).status_code for link in links] == [200, 200]
    assert not Leader.objects.filter(layer__in=[first.id, second.id])
    game.to("1797-08")
    assert (game.leader("wurmser"), differences(game.id)) == ("eliminated", [])


def test_a_deleted_variants_address_goes_to_nobody_else():
    first = Draft.empty()
    slug = done(first.publish())["slug"]
    first.form("").send(do="delete")

    assert Draft.empty().layer.slug != slug
    assert "has deleted" in browser().get(f"/variants/{slug}/leaders/", follow=True).text


def test_an_account_keeps_only_so_many_drafts(monkeypatch):
    monkeypatch.setattr(drafts, "MOST_DRAFTS", 1)
    draft = Draft(name="Ours", kind="house_rules")
    assert "can keep 1 drafts" in draft.api.send("workshop/", {"copy_of": "nebo"}).text

    draft.form("").send(do="delete")
    done(draft.api.send("workshop/", {"copy_of": "nebo"}))


@pytest.mark.parametrize(
    ("end", "cause"), [("Dec 1788", "before the first"), ("Jan 1889", "100 years"), ("", "required")]
)
def test_a_variants_dates_must_make_sense(end, cause):
    draft = Draft.empty()

    assert cause in draft.form("about/").send(end=end).text
    assert draft.layer.end == "1791-12"


def test_a_bare_year_opens_a_variant_in_january_and_closes_it_in_december(db):
    Form(browser("gm").get("/workshop/new/variant/")).send(name="Marlborough", start="1702", end="1714")

    assert Layer.objects.values_list("start", "end").get(name="Marlborough") == ("1702-01", "1714-12")
