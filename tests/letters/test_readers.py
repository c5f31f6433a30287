"""Who reads what, as seats, the game master and the settings change."""

import json
import random
from contextlib import suppress

import pytest

from eia_campaign.accounts.models import User
from eia_campaign.engine.refusals import Impossible
from eia_campaign.letters import opening
from eia_campaign.letters.exports import export_with_letters
from eia_campaign.letters.reading import Mailbox
from eia_campaign.letters.unread import unread_count
from tests.driver import Api, Game, account, browser
from tests.letters.writing import read, thread_url, write
from tests.web.forms import Form


@pytest.fixture
def overseen(seated):
    seated.do("settings", game_master_reads_letters=True)
    return seated


def test_a_letter_reaches_its_powers_and_the_table_reaches_everyone(seated):
    seated.seat(spain="sam")
    write(seated, "fran", "france", "austria", "Two")
    write(seated, "otto", "austria", "france spain", "Three")
    write(seated, "gm", None, "table", "All")

    assert read(seated, "fran") == read(seated, "otto") == ["Two", "Three", "All"]
    assert (read(seated, "sam"), read(seated, "gm")) == (["Three", "All"], ["All"])
    page = browser("fran").get(thread_url(seated)).text
    assert "The game master cannot read what you write" in page


def test_the_group_chooses_at_the_start_in_the_form_or_the_api(db):
    form = Form(browser("gm").get("/campaigns/new/"))
    refused = form.send(name="Both", also_plays="on", game_master_reads_letters="on")
    assert "who also plays cannot read" in refused.text
    by_form = form.send(name="Read", game_master_reads_letters="on").context["campaign"].pk
    request = {"name": "Read", "variant": "1796", "game_master_reads_letters": True}
    by_api = Api("gm").send("campaigns/", request).json()["id"]

    for game in (Game(by_form), Game(by_api)):
        write(game.seat(france="fran", austria="otto"), "fran", "france", "austria")
        assert read(game, "gm") == ["Hello"]
        assert "The game master, gm, can read what you write." in browser("otto").get(thread_url(game)).text
        assert "The game master can read the players' letters, unless he plays." in game.lines("otto")


def test_a_later_change_opens_no_earlier_letter(seated):
    write(seated, "fran", "france", "austria", "Promised")
    seated.do("settings", game_master_reads_letters=True)
    write(seated, "fran", "france", "austria", "Warned")

    assert read(seated, "gm") == ["Warned"]
    assert "Promised" not in browser("gm").get(thread_url(seated)).text
    assert unread_count(seated.member()) == 0
    assert "letters" not in json.loads(export_with_letters(seated.member()))
    assert "game master can read the letters" in seated.log("otto")[0].title


@pytest.mark.parametrize(
    "change",
    [("settings", {"game_master_reads_letters": True}), ("seat.assign", {"power": "austria", "user": "gm"})],
)
def test_a_letter_is_held_back_once_if_its_readers_change_while_it_is_typed(seated, change):
    form = Form(browser("fran").get(thread_url(seated)))
    seated.do(change[0], **change[1])

    refused = form.send(text="For Otto only")

    assert "has changed since you began" in refused.text
    assert read(seated, "gm") == []
    Form(refused).send()
    assert read(seated, "gm") == ["For Otto only"]


def test_a_game_master_who_has_played_never_reads_the_others_again(overseen):
    write(overseen, "fran", "france", "austria", "Before")
    overseen.do("seat.assign", power="spain", user="gm", preview=True)
    assert read(overseen, "gm") == ["Before"]

    overseen.seat(spain="gm")
    write(overseen, "fran", "france", "austria", "While he plays")
    overseen.do("seat.assign", power="spain")
    write(overseen, "fran", "france", "austria", "After he has left")

    assert (read(overseen, "gm"), list(Mailbox(overseen.member()).threads())) == ([], [])
    assert "since he plays or has played" in browser("fran").get(thread_url(overseen)).text


def test_a_game_master_who_takes_a_seat_finds_none_of_its_letters(seated):
    write(seated, "fran", "france", "austria", "To Otto")
    seated.do("seat.assign", power="austria")
    write(seated, "fran", "france", "austria", "To the empty seat")

    seated.seat(austria="gm")
    assert read(seated, "gm") == []

    seated.seat(austria="otto")
    assert read(seated, "otto") == ["To Otto", "To the empty seat"]


def test_a_new_game_master_reads_only_what_follows_and_the_old_one_nothing(overseen):
    write(overseen, "fran", "france", "austria", "Under gm")
    overseen.do("chair.hand_over", user=account("gina").username)
    write(overseen, "fran", "france", "austria", "Under gina")
    assert read(overseen, "gina") == ["Under gina"]

    overseen.do("chair.hand_over", by="gina", user="gm")
    assert read(overseen, "gm") == []


def test_a_successor_gets_the_table_and_what_waited_but_not_the_old_players_letters(seated):
    write(seated, "fran", "france", "austria", "To Otto")
    write(seated, "fran", "france", "table", "To all")
    seated.seat(spain="otto").do("seat.assign", power="austria")
    assert "They wait for the next player of Austria." in browser("fran").get(thread_url(seated)).text
    write(seated, "fran", "france", "austria", "To whoever comes")

    seated.seat(austria="anna")

    assert (read(seated, "anna"), unread_count(seated.member("anna"))) == (["To all", "To whoever comes"], 1)
    assert read(seated, "otto") == ["To Otto", "To all"]
    assert 'id="reply"' not in browser("otto").get(thread_url(seated)).text


def test_a_deputy_reads_nothing(seated):
    orders = {"deputy": account("dora").username}
    assert Api("otto").send(f"{seated.api}seats/austria/orders/", orders, "put").status_code == 200
    write(seated, "fran", "france", "austria")

    assert browser("dora").get(f"{seated.url}powers/austria/deputy/").status_code == 200
    assert browser("dora").get(thread_url(seated)).status_code == 404
    assert Api("dora").read(f"{seated.api}letters/").status_code == 404


def test_whatever_changes_hands_nobody_reads_a_letter_that_was_not_sent_to_him(overseen):
    chance = random.Random(1)
    names = [account(name).username for name in ("gm", "fran", "otto", "anna")]
    powers = ["france", "austria", "spain"]
    seats = {"france": "fran", "austria": "otto", "spain": "anna"}
    overseen.seat(spain="anna")
    master = "gm"
    played = set(seats.values())
    allowed = {name: set() for name in names}
    for number in range(30):
        sender, to = chance.sample(powers, 2)
        write(overseen, seats[sender], sender, to, str(number))
        for name in {seats[sender], seats[to]} | ({master} - played):
            allowed[name].add(str(number))
        name = chance.choice(names)
        with suppress(Impossible):
            if number % 3 == 2:
                overseen.do("chair.hand_over", by=master, user=name)
                master = name
            elif number > 5:
                overseen.do("seat.assign", by=master, power=to, user=name)
                seats[to] = name
                played.add(name)
        for name in {master, *seats.values()}:
            assert set(read(overseen, name)) <= allowed[name]


def test_at_the_end_everyone_may_agree_to_open_them(start):
    game = start("1816-06").seat(france="fran", austria="otto", spain="sam", prussia="paul", russia="rita")
    write(game, "fran", "france", "austria", "Our plot")
    write(game, "fran", "france", "prussia", "To one who leaves")
    write(game, "fran", "france", "russia", "To one whose account goes")
    game.do("seat.assign", power="prussia")
    game.do("seat.assign", power="russia")
    User.objects.get(username="rita").delete()
    with pytest.raises(Impossible, match="game is over"):
        opening.answer(game.member("fran"), agrees=True)
    before_the_end = game.seq
    game.to("end")
    opening.answer(game.member("otto"), agrees=True)
    game.rewind(before_the_end)
    game.to("end")

    def agree(name, agrees=True):
        return Api(name).send(f"{game.api}letters/opening/", {"agree": agrees}, "put").json()

    agree("gm")
    agree("fran")
    agree("fran", False)
    assert agree("sam")["awaited"] == ["fran", "otto"]
    write(game, "fran", "france", "austria", "Written since")
    agree("fran")
    assert read(game, "sam") == []
    opened = Form(browser("otto").get(f"{game.url}letters/"), 1).send(agrees="yes")

    assert "they were opened on" in opened.text
    assert read(game, "sam") == read(game, "gm") == ["Our plot"]
    assert "opened at the end" in browser("sam").get(thread_url(game)).text
