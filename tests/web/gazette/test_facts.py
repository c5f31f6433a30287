"""News is written from facts, so it does not depend on how the log words it. Old entries have only their words."""

import pytest

from eia_campaign.engine.changes import Change
from eia_campaign.engine.facts import FACTS, read_fact
from eia_campaign.engine.month import Month
from eia_campaign.engine.undoing import EntryReversed, undone
from eia_campaign.rules.empires import facts
from eia_campaign.schedule.notices.models import Channel
from eia_campaign.web.gazette.old_entries import OldEntries
from tests.driver import account, browser
from tests.web.gazette.test_gazette import column, issue


def test_rewording_the_log_leaves_the_gazette_as_it_is(game, monkeypatch):
    for kind in (facts.WarDeclared, facts.PeaceMade, facts.TermPicked):
        monkeypatch.setattr(kind, "told", lambda self, names: "Something happens")

    game.declare("prussia", "russia")
    game.declare("prussia", "spain")
    game.peace("conditional", "austria", "france")
    game.pick("A.1")

    assert game.log()[0].title == "Something happens"
    assert issue(game)["headline"] == "Prussia declares war on Russia and Spain"
    assert "Austria surrenders conditionally to France." in column(game, "War and peace")
    assert "At the peace table with France, Austria chooses: " in column(game, "War and peace")


def test_a_program_reads_the_fact_among_the_changes(game):
    stored = [change.fact for change in game.declare("prussia", "russia").changes if change.fact]

    assert {"kind": "war-declared", "power": "prussia", "on": "russia"} in stored


def test_the_target_of_a_sealed_declaration_is_told_so_on_his_page_and_in_his_notice(seated):
    round = str(seated.do("round.declarations").seq)
    seated.do("answer.declarations", round=round, power="prussia", on=["austria"])
    seated.do("answer.declarations", round=round, power="russia", on=["turkey"])
    channel = Channel.objects.create(account=account("otto"), service="mail", address="o@example.org", level="mine")

    seated.do("round.open", round=round, without_the_rest=True)

    assert channel.notices.get().subject == "Prussia declares war on Austria"
    assert "Prussia declared war on you" in browser("otto").get(f"{seated.url}powers/austria/").text


@pytest.mark.parametrize("stored", [None, {}, {"kind": "from-a-later-release"}, {"kind": "war-declared", "on": 3}])
def test_a_fact_that_cannot_be_read_is_passed_over(stored):
    assert read_fact(stored) is None


def test_no_kind_of_fact_is_ever_lost():
    assert FACTS.keys() >= {
        "alliance-broken", "alliance-made", "ally-called", "call-answered", "entry-reversed", "leader-arrives",
        "leader-leaves", "minor-conquered", "minor-controlled", "money-given", "own-result", "peace-made", "ranked",
        "round-begun", "suit-refused", "term-picked", "treaty-made", "undone", "war-begun", "war-declared",
        "deal-accepted", "deal-ended", "deal-offered", "promise-due", "promise-settled", "true-heading",
        "counters-moved", "turn-comment",
        "order-battle", "order-city", "order-depot", "order-leader", "order-march", "order-siege",
    }  # fmt: skip


def test_undoing_an_undoing_says_the_first_line_again_with_its_fact():
    fact = facts.WarBegun(first="france", second="spain")
    first = Change(op="note", text="France and Spain are at war.", fact=fact.stored())

    again = undone(Change(op="note", **undone(first).stored()))

    assert (again.text, again.fact) == (first.text, fact)
    assert undone(Change(op="note", text="Undone: An old line.")).text == "An old line."


def old_facts(game, *changes, **heading):
    entry = game.log()[0].model_copy(update={"changes": changes, **heading})
    read = OldEntries(game.campaign.in_play().rulebook).with_facts(entry)
    return [read_fact(change.fact) for change in read.changes if change.fact]


@pytest.mark.parametrize(
    ("kind", "title", "fact"),
    [
        ("diplomacy", "France declares war on Portugal", facts.WarDeclared(power="france", on="portugal")),
        (
            "diplomacy",
            "Turkey declares war on Austria over Palestine",
            facts.WarDeclared(power="turkey", on="austria", over="palestine"),
        ),
        ("minors", "Spain conquers Portugal", facts.MinorConquered(power="spain", minor="portugal")),
        ("minors", "Britain takes control of Malta", facts.MinorControlled(power="britain", minor="malta")),
        ("money", "Britain gives money to Austria", facts.MoneyGiven(power="britain", to="austria")),
        ("diplomacy", "A sealed round begins: Spain sues for peace", facts.RoundBegun(title="Spain sues for peace")),
        ("correction", "Entry 4 is reversed: A: b", EntryReversed(seq=4, title="A: b")),
        (
            "diplomacy",
            "France makes peace with Austria, Britain and Russia: unconditional surrender",
            facts.PeaceMade(
                power="france",
                enemies=("austria", "britain", "russia"),
                peace="unconditional",
                name="unconditional surrender",
            ),
        ),
        (
            "diplomacy",
            "France picks B.3 against Austria: Reparations",
            facts.TermPicked(power="france", against=("austria",), term="B.3", name="Reparations"),
        ),
    ],
)
def test_an_old_title_gives_its_fact(game, kind, title, fact):
    assert old_facts(game, kind=kind, title=title) == [fact]


@pytest.mark.parametrize(
    ("table", "text", "fact"),
    [
        ("wars", "Spain and Britain are at war.", facts.WarBegun(first="spain", second="britain")),
        ("own_results", "Fog, a roll of 3 modified to 4: Lost.", facts.OwnResult(heading="Fog", result="Lost.")),
        ("", "2. Spain: 5 VP and 1 vote.", facts.Ranked(place=2, power="spain", points=5, votes=1)),
        ("treaties", "A truce, until May 1799 opens.", facts.TreatyMade(terms="A truce", until=Month.of(1799, 5))),
    ],
)
def test_an_old_line_gives_its_fact(game, table, text, fact):
    assert old_facts(game, Change(op="note", table=table, text=text)) == [fact]


def test_an_old_title_that_names_no_country_keeps_its_words(game):
    assert old_facts(game, kind="diplomacy", title="France declares war on The Moon") == []
