"""What the board's gestures do to a draft, a set-up and a sheet."""

import random
import re
from urllib.parse import urlencode

import pytest

from eia_campaign.rules.base.orders.rows import MOST_STOPS
from eia_campaign.rules.empires.records.armies import PIECES, POSTS
from eia_campaign.schedule.drafts import prepared_by
from eia_campaign.web.map.projection import project
from tests.driver import browser
from tests.rules.ordering import FRENCH, enlist
from tests.rules.turn_taking import PLAYERS, by_post, land_phase


class Fingers:
    """Sends what the board's script would."""

    def __init__(self, game, name="fran", **way):
        self.game = game
        self.name = name
        self.client = browser(name)
        self.url = f"{game.url}board/hand/?{urlencode(way)}"
        self.undos = []
        self.last = self.client.get(self.url).json()

    def send(self, gesture, **fields):
        sent = {"gesture": gesture, "month": self.last["month"], "expected_seq": self.last["seq"], **fields}
        self.last = self.client.post(self.url, sent).json()
        if self.last["undo"]:
            self.undos.append(self.last["undo"])
        return self.last

    def move(self, to, *held):
        return self.send("move", to=to, held=held)

    def undo(self):
        return self.send("undo", undo=self.undos.pop())

    def draft(self, phase="land"):
        return prepared_by(self.game.member(self.name), "france")[phase].fields

    def row(self, key):
        start = f"row-{key}-"
        return {name.removeprefix(start): values for name, values in self.draft().items() if name.startswith(start)}

    def confirm(self):
        form = self.last["panel"].partition('<form method="post"')[2]
        fields = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form))
        return self.client.post(f"{self.game.url}do/orders.send/", fields | {"step": "move"})


@pytest.fixture
def army(seated):
    keys = enlist(seated, "france", FRENCH, "genoa", "milan-1", "milan-2", "verona", "metz", "toulon", "marines")
    seated.do("forces.move", power="france", leaders=["bonaparte", "jourdan"], to="Milan")
    return keys


def place_of(game, key):
    state = game.member().state
    return (state.get(PIECES, key) or state[POSTS, key]).place


def test_moving_again_adds_a_stop_and_going_back_takes_it_off(seated, army):
    fran = Fingers(seated)
    seq = seated.seq
    for town in ("turin", "milan", "brescia"):
        answer = fran.move(town, army["genoa"])
    assert fran.row(army["genoa"]) == {"via-0": ["Turin"], "via-1": ["Milan"], "to": ["Brescia"]}
    assert answer["moved"][army["genoa"]]["key"] == "brescia"
    assert [len(arrow["points"]) for arrow in answer["arrows"]] == [4]

    fran.send("leave_garrison", piece=army["genoa"], place="Milan", factors="2")
    fran.move("turin", army["genoa"])
    assert fran.row(army["genoa"]) == {"to": ["Turin"]}
    fran.move("genoa", army["genoa"])
    assert fran.row(army["genoa"]) == {}
    assert seated.seq == seq


def test_a_march_has_as_many_stops_as_a_row_holds(seated, army):
    fran = Fingers(seated)
    towns = ["nice", "toulon", "marseille", "lyon", "dijon", "paris", "rouen", "lille", "metz", "nancy", "verdun"]
    for town in towns:
        assert not fran.move(town, army["genoa"])["refused"]
    assert fran.move("sedan", army["genoa"])["said"] == f"A march has at most {MOST_STOPS} stops on its way."
    assert fran.row(army["genoa"])["to"] == ["Verdun"]


def test_a_split_stack_leaves_a_leader_on_its_way_and_the_turns_page_sends_it_all(seated, army):
    fran = Fingers(seated)
    fran.move("lodi", army["milan-1"], "bonaparte", "jourdan")
    fran.move("verona", army["milan-1"], "bonaparte")
    fran.send("pick_up_garrison", piece=army["milan-1"], place="Verona", factors="1")
    fran.send("leave_garrison", piece=army["milan-1"], place="Milan", factors="2")
    fran.send("lift_depot", place="Metz")
    fran.send("place_depot", to="Milan")
    assert [pile["counters"][0]["kind"] for pile in fran.last["added"]] == ["garrison", "depots"]
    assert "Send these orders" not in fran.last["panel"]
    fran.send("feed_the_rest", food="forage:6")

    sent = fran.confirm()
    assert sent.status_code == 302, sent.context["attempt"].refusal
    ends = [place_of(seated, key) for key in (army["milan-1"], army["milan-2"], "bonaparte", "jourdan")]
    assert ends == ["Verona", "Milan", "Verona", "Lodi"]
    pieces = seated.member().state.rows(PIECES)
    assert pieces[army["milan-1"]].factors == {"infantry": 10, "cavalry": 1}
    assert [piece.place for piece in pieces.values() if piece.kind == "depots"] == ["Milan"]


def test_open_country_is_named_after_a_town_and_open_water_takes_only_fleets(seated, army):
    x, y = project(11.55, 45.44)
    Fingers(seated).send("move", held=army["milan-1"], x=x, y=y - 60)
    assert " of " in Fingers(seated).row(army["milan-1"])["to"][0]

    x, y = project(6, 41)
    assert Fingers(seated).send("move", held=army["genoa"], x=x, y=y)["refused"]
    admiral = Fingers(seated, way="march", phase="naval")
    admiral.send(
        "choose",
        piece=army["toulon"],
        changed=f"row-{army['toulon']}-carries",
        **{f"row-{army['toulon']}-carries": army["marines"]},
    )
    moved = admiral.send("move", held=army["toulon"], x=x, y=y)["moved"]
    assert moved[army["toulon"]] == moved[army["marines"]]
    assert seated.member().game.position(seated.member().state).places.get(moved[army["toulon"]]["key"]).kind == "sea"


def test_any_run_of_gestures_is_undone_step_by_step(seated, army):
    fran = Fingers(seated)
    fran.move("turin", army["genoa"])
    fran.undos.clear()
    chance = random.Random(7)
    drafts = []
    for _ in range(12):
        before = fran.draft()
        town = chance.choice(["Milan", "Lodi", "Turin", "Genoa"])
        corps = chance.choice([army["genoa"], army["milan-1"]])
        gesture = chance.choice(["move", "move", "leave_garrison", "place_depot", "lift_depot", "take_back"])
        if fran.send(gesture, held=[corps, "jourdan"], piece=corps, to=town, place=town)["undo"]:
            drafts.append(before)
    assert len(drafts) > 5
    while drafts:
        fran.undo()
        assert fran.draft() == drafts.pop()


def test_a_gesture_keeps_what_was_typed_and_an_undo_never_erases_it(seated, army):
    fran = Fingers(seated)
    fran.move("turin", army["genoa"])
    typed = fran.draft() | {"comment": ["On to Vienna"], f"row-{army['milan-1']}-to": ["Lodi"]}
    fran.client.post(
        f"{seated.url}turn-draft/", typed | {"power": "france", "phase": "land", "expected_seq": seated.seq}
    )

    assert "changed somewhere else" in fran.undo()["said"]
    fran.move("nice", army["genoa"])
    assert fran.draft()["comment"] == ["On to Vienna"]
    assert fran.row(army["milan-1"]) == {"to": ["Lodi"]}


@pytest.mark.parametrize(
    "fields",
    [
        {"to": "Atlantis"},
        {"x": "nan", "y": "1"},
        {"x": "1e999", "y": "1"},
        {"x": "-5", "y": "-5"},
        {},
        {"to": "turin", "held": "no such piece"},
        {"to": "turin", "held": [str(number) for number in range(101)]},
        {"gesture": "undo", "undo": "{"},
        {"gesture": "leave_garrison", "piece": "\x00"},
        {"gesture": "juggle"},
        {"to": "turin", "month": "1796-06"},
    ],
)
def test_a_bad_gesture_is_refused_in_words_and_changes_nothing(seated, army, fields):
    answer = Fingers(seated).send(**{"gesture": "move", "held": army["genoa"], **fields})
    assert answer["refused"]
    assert answer["said"].endswith(".")
    assert prepared_by(seated.member("fran"), "france") == {}


def test_nobody_takes_anothers_counters_or_sees_his_plan(seated, army):
    Fingers(seated).move("turin", army["genoa"])
    for way in ({"way": "march", "power": "france"}, {"way": "correct"}):
        otto = Fingers(seated, "otto", **way)
        assert otto.move("nice", army["genoa"])["refused"]
        assert (otto.last["movable"], otto.last["moved"]) == ([], {})
    assert Fingers(seated, "gm", way="march", power="france").last["moved"] == {}


def test_before_his_turn_a_player_only_looks_until_he_chooses_to_plan(game):
    keys = enlist(game, "france", FRENCH, "genoa")
    land_phase(by_post(game))
    assert Fingers(game, PLAYERS["france"]).last["movable"] == []
    planning = Fingers(game, PLAYERS["france"], way="march")
    planning.move("turin", keys["genoa"])
    assert "Leave these orders for my turn" in planning.send("feed_the_rest", food="forage:6")["panel"]


def test_arrivals_are_dropped_on_a_place_and_join_what_is_there(seated, army):
    waiting = seated.piece("france", "To be placed", what="reinforcements", infantry=6)
    fran = Fingers(seated)
    assert f'data-takes="{waiting}"' in fran.last["panel"]
    offer = fran.move("toulon", waiting)["panel"]
    assert all(words in offer for words in ("Join V Corps", "Join the garrison", "Form a new corps"))

    refused = fran.send("place", piece=waiting, place="Toulon", into="garrison", factors="9i")
    assert refused["refused"]
    assert 'value="9i"' in refused["panel"]
    fran.send("place", piece=waiting, place="Toulon", into="garrison", factors="2i")
    fran.send("place", piece=waiting, place="Paris", into="corps")
    held = {(piece.kind, piece.place): piece.factors for piece in seated.member().state.rows(PIECES).values()}
    assert held["garrison", "Toulon"] == {"infantry": 2}
    assert held["corps", "Paris"] == {"infantry": 4}
    assert waiting not in fran.last["movable"]


def test_a_set_up_is_moved_at_once_checked_as_it_goes_and_undone(game):
    game.do("setup.begin")
    (power,) = game.due("setup")[0]["powers"]
    game.seat(**{power: "fran"})
    assert "See it and adjust it" in Fingers(game).last["panel"]
    game.do("setup.propose", power=power)
    key, piece = next(row for row in game.member().state.rows(PIECES).items() if row[1].kind == "corps")
    fran = Fingers(game)

    assert 'class="remark"' in fran.move("tunis", key)["panel"]
    assert place_of(game, key) == "Tunis"
    assert 'class="remark"' not in fran.undo()["panel"]
    assert place_of(game, key) == piece.place


def test_the_game_master_moves_anything_once_he_has_given_a_reason(seated, army):
    gm = Fingers(seated, "gm")
    assert gm.move("turin", army["verona"])["moved"][army["verona"]]["key"] == "turin"
    assert gm.send("confirm", held=army["verona"], to="Turin")["refused"]
    assert place_of(seated, army["verona"]) == "Verona"

    gm.send("confirm", held=army["verona"], to="Turin", reason="It was set up there")
    assert place_of(seated, army["verona"]) == "Turin"
    assert "It was set up there" in browser("otto").get(f"{seated.url}log/").text


def test_a_board_that_missed_a_change_to_the_draft_sends_nothing(seated, army):
    laptop = Fingers(seated)
    laptop.send("feed_the_rest", food="forage:6")
    Fingers(seated).move("turin", army["genoa"])
    seq = seated.seq

    assert "changed somewhere else" in laptop.confirm().text
    assert seated.seq == seq
    assert laptop.row(army["genoa"]) == {"to": ["Turin"]}


def test_nobody_marches_while_another_sets_up(game):
    game.do("setup.begin")
    (first,) = game.due("setup")[0]["powers"]
    game.do("setup.accept", power=first)
    game.seat(**{first: "fran"})

    waiting = Fingers(game, way="march").last
    assert waiting["movable"] == []
    assert "is setting up." in waiting["panel"]
