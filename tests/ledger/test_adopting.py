import re

import pytest
from django.urls import reverse

from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import Impossible, NotYours
from eia_campaign.ledger.verify import differences
from eia_campaign.web.game_master.sample import sample_for
from tests.driver import Api, Game, account, browser, texts
from tests.web.forms import Form
from variants.drafts import copy_as_draft, delete, publish, revise
from variants.models import PARTS, Layer, Leader, Minor, Option, Section, Start


@pytest.fixture
def ours(db):
    """The next version of 1796, to be edited in place."""
    old = Layer.objects.current().get(slug="1796")
    fields = {name: getattr(old, name) for name in ("slug", "kind", "name", "start", "end")}

    def publish():
        new = Layer.objects.create(**fields, version=old.version + 1, published=True)
        for model in PARTS:
            rows = list(model.objects.filter(layer=old))
            for row in rows:
                row.pk, row.layer = None, new
            model.objects.bulk_create(rows)
        return new

    return publish


def test_a_change_waits_for_its_month_and_the_players_see_it(seated):
    seated.do("rules.adopt", month="1796-10", house_rules=["nebo"])
    assert any("Added: NEBO house rules" in line for line in seated.lines("fran"))
    assert any(each["text"].startswith("The changed rules come into force") for each in seated.state()["coming_up"])

    seated.to("1796-09")
    assert "council.call" not in Api("fran").read(seated.api).json()["commands"]
    seated.to("1796-10")
    assert "council.call" in Api("fran").read(seated.api).json()["commands"]


def test_one_advance_plays_each_month_under_the_rules_of_its_day(game):
    game.do("rules.adopt", month="1796-10", house_rules=["nebo"])
    game.to("1797-04")
    scored = {entry.period for entry in game.log() for change in entry.lines if change.table == "vp"}

    assert scored == {Month.parse("1796-09").index}  # NEBO has no quarterly victory points
    assert game.opening(Month.parse("1796-09"))["in_force"]["morale_shift"] == {}
    assert game.opening(Month.parse("1796-10"))["in_force"]["morale_shift"] != {}


def test_a_new_rule_and_its_option_read_as_sentences(game):
    lines = " ".join(texts(game.do("rules.adopt", options={"factor_upkeep": True})))

    assert "Upkeep for factors: it is now On (it was Off)." in lines
    assert "per dollar 20 for ships, 20 for infantry, 40 for militia" in lines


def test_a_preview_lists_each_difference_and_changes_nothing(game):
    preview = game.do("rules.adopt", options={"yearly_morale": True}, preview=True)

    assert any("Added: Morale by the year" in line for line in texts(preview))
    assert game.seq == 1
    assert game.state()["in_force"]["income"]["france"] == -15


def test_a_rewind_takes_the_change_back(game):
    before = game.state()
    game.do("rules.adopt", house_rules=["nebo"], options={"yearly_morale": True})
    game.to("1797-01")
    game.rewind(1)

    assert game.state() | {"seq": 1} == before


def test_a_change_can_be_reversed_alone_only_until_it_is_in_force(game):
    game.reverse(game.do("rules.adopt", month="1796-08", house_rules=["nebo"]).seq)
    game.to("1796-08")
    assert game.state()["in_force"]["morale_shift"] == {}

    with pytest.raises(Impossible, match="come into force"):
        game.reverse(game.do("rules.adopt", house_rules=["nebo"]).seq)


def test_a_new_version_reaches_a_campaign_only_when_adopted(game, ours):
    game.do("leader.set", leader="alvintzi", state="eliminated", reason="For the test")
    layer, before = ours(), game.state()
    leaders = Leader.objects.filter(layer=layer)
    leaders.filter(key="wurmser").update(ratings="4.4.4.A")
    leaders.filter(key="massena").update(arrival="1796-09")
    leaders.filter(key="alvintzi").update(elimination="1810-01")
    leaders.filter(key="kray").delete()
    Leader.objects.create(
        layer=layer, key="kleber", source="Ours", power="france", name="Kléber", ratings="3.4.3.C", arrival="1796-08"
    )
    Minor.objects.create(layer=layer, key="ragusa", name="Ragusa", source="Ours")
    assert game.state() == before

    assert any("lack Kray" in line for line in texts(game.do("rules.adopt", month="1796-08")))
    game.to("1796-08")
    now = game.state()
    assert now["leaders"]["wurmser"]["ratings"] == "4.4.4.A"
    assert [game.leader(key) for key in ("kleber", "massena", "alvintzi")] == ["in_play", "waiting", "eliminated"]
    assert now["leaders"]["kray"] == before["leaders"]["kray"]
    assert now["minors"]["ragusa"]["status"] == "neutral"
    game.to("1796-09")
    assert game.leader("massena") == "in_play"


def test_what_cannot_be_adopted_is_refused(seated, ours):
    seated.to("1796-09")
    with pytest.raises(Impossible, match="in force already"):
        seated.do("rules.adopt")
    with pytest.raises(Impossible, match="rewind first"):
        seated.do("rules.adopt", month="1796-08", house_rules=["nebo"])
    with pytest.raises(Impossible, match="would end"):
        seated.do("rules.adopt", month="1816-07", house_rules=["nebo"])
    with pytest.raises(NotYours):
        seated.do("rules.adopt", by="fran", house_rules=["nebo"])
    Start.objects.filter(layer=ours(), power="turkey").delete()
    with pytest.raises(Impossible, match="powers must stay"):
        seated.do("rules.adopt")


def test_a_round_whose_rule_goes_is_cancelled(game):
    game.do("round.bids")
    game.do("rules.adopt", house_rules=["nebo"])

    assert game.due("round/") == []


def test_every_option_can_be_changed_and_changed_back_in_a_game_under_way(db):
    game = Game(sample_for(account("gm")).pk)
    game.do("rules.adopt", house_rules=[], options={"disgrace": "off"})
    game.do("rules.adopt", house_rules=["nebo"], options={"disgrace": "A"})
    for choose in (min, max):
        layers = Layer.objects.current().filter(slug__in=["base", "1796", "nebo"])
        options = {each.key: choose(each.labels) for each in Option.objects.filter(layer__in=layers)}
        game.do("rules.adopt", options=options)
        game.to(str(Month.parse(game.state()["month"]) + 4))
        for tail in ("", "quarter/", "politics/", "battles/", "rules/", "powers/france/", "powers/france/forces/"):
            assert browser("gm").get(game.url + tail).status_code == 200, tail

    assert differences(game.id) == []


def test_the_game_master_changes_the_rules_in_the_browser_after_a_preview(game):
    form = Form(browser("gm").get(f"{game.url}rules/change/"))
    assert "in force already" in form.send("preview").text
    assert "What will happen" in (shown := form.send("confirm", house_rules=["nebo"], month="1797-01")).text
    assert game.seq == 1

    assert "The rules will change as January 1797 opens" in Form(shown).send("confirm").text


def rewrite(layer, text="A depot feeds whoever comes."):
    Section.objects.filter(layer=layer, source="1796 §4.5").update(text=text)
    return layer


def test_a_rule_that_is_only_reworded_is_told_to_the_players(seated, ours):
    rewrite(ours())
    seated.do("rules.adopt")

    (line,) = (each for each in seated.lines("fran") if each.startswith("Rules reference."))
    assert "1796 §4.5" in line
    assert "A depot feeds whoever comes." in line


def test_a_rules_number_leads_to_the_text_that_the_campaign_plays_by(seated):
    def text():
        page = browser("fran").get(f"{seated.url}rules/").text
        link = re.search(r'href="([^"]+)">1796 §4.5<', page)[1]
        return browser("fran").get(link, follow=True).text

    copy = rewrite(copy_as_draft(Layer.objects.get(slug="1796"), account("gm")))
    publish(copy)
    assert "whoever comes" not in text()
    assert any("whoever comes" in line for line in texts(seated.do("rules.adopt", variant=copy.slug)))
    assert "whoever comes" in text()

    publish(rewrite(revise(copy, account("gm")), "A depot feeds nobody."))
    assert "whoever comes" in text()
    assert "whoever comes" in browser().get("/rule/", {"cite": "1796 §4.5", "layer": copy.pk}, follow=True).text


def test_the_form_warns_that_a_deleted_variant_would_be_given_up(game):
    publish(copy := copy_as_draft(Layer.objects.get(slug="1796"), account("gm")))
    game.do("rules.adopt", variant=copy.slug)
    address = reverse("console:adopt", args=[game.id])
    assert "is not on offer" not in browser("gm").get(address).text

    delete(copy, account("gm"))
    assert f"{copy.name} is not on offer" in browser("gm").get(address).text


def test_the_gazette_says_that_the_rules_changed_and_tells_no_roster_as_news(game, ours):
    layer = ours()
    Leader.objects.filter(layer=layer, key="wurmser").update(ratings="1.1.1.B")
    for name, arrival in (("Grawert", ""), ("Lasalle", "1799-01")):
        row = {"key": name.lower(), "name": name, "power": "prussia", "ratings": "2.2.2.C", "arrival": arrival}
        Leader.objects.create(layer=layer, source="Ours", **row)
    game.do("rules.adopt", month="1796-08")
    game.to("1796-08")
    july, august = (Api("gm").read(f"{game.api}gazette/", month=month).json() for month in ("1796-07", "1796-08"))

    assert july["headline"] == "The rules will change as August 1796 opens"
    assert august["headline"] == "The changed rules are now in force"
    assert re.search(r"Grawert of Prussia[^.]* takes? the field", august["text"])
    assert "Wurmser is now rated 1.1.1.B." in august["text"]
    assert "Lasalle" not in august["text"]


def test_new_dates_do_not_eliminate_again_a_leader_who_is_long_gone(start, ours):
    game = start("1805-03")
    Leader.objects.filter(layer=ours(), key="wurmser").update(elimination="1796-10")

    assert [line for line in texts(game.do("rules.adopt")) if line.startswith("Wurmser")] == []
