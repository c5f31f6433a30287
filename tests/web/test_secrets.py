"""Two campaigns that differ only in France's secrets must look the same to everyone else."""

import pytest

from eia_campaign.accounts.models import User
from eia_campaign.engine.refusals import NotYours
from tests.driver import Api, account, browser
from tests.letters.writing import write
from tests.web.outlets import differing
from tests.web.reports.sending import picture, to_frances_turn, upload


@pytest.fixture
def twins(start):
    def play(money, infantry, words):
        game = start().seat(france="fran", austria="otto", spain="host", britain="bea")
        game.do("settings", public=True)
        game.adjust("france", money=money)
        game.do("forces.report", by="fran", power="france", infantry=infantry)
        game.do("note", by="fran", power="france", text=words, private=True)
        write(game, "fran", "france", "table", "The same in both")
        for word in words.split():  # one letter in one campaign, and two in the other
            write(game, "fran", "france", "britain", word)
        if words == "attack":
            write(game, "bea", "britain", "france prussia", words)
        write(game, "fran", "france", "austria", "The same in both")
        game.to("1796-08")
        game.reverse(game.adjust("france", money=money).seq)
        return game

    games = play(1, 50, "attack"), play(77.5, 91, "hold still")
    User.objects.filter(username="host").update(is_staff=True, is_superuser=True)
    return games


@pytest.mark.parametrize("name", ["otto", "host", None])
def test_no_outlet_tells_them_apart(twins, name):
    assert differing(*twins, name) == []


def test_france_can_tell_them_apart(twins):
    assert len(differing(*twins, "fran")) > 10


def test_a_game_master_who_has_given_up_his_sight_cannot(twins):
    for game in twins:
        game.do("settings", game_master_sees_all=False)

    assert differing(*twins, "gm") == []
    with pytest.raises(NotYours, match="secrets"):
        twins[0].adjust("france", money=1)


def test_players_do_not_see_the_game_masters_secret_events(start):
    games = [start().seat(france="fran") for _ in range(2)]
    for game, (month, power) in zip(games, [("1796-09", "france"), ("1797-01", "spain")], strict=True):
        game.do("event.add", month=month, power=power, status=-3, text=f"Plague in {power}", audience="surprise")
        game.do("event.add", month="1796-08", power=power, text=f"Watch {power}", audience="game_master")
        game.to("1796-08")

    assert differing(*games, "fran") == []
    games[0].to("1796-09")
    assert "Plague in france" in games[0].lines("fran")


def prepare(game, words):
    """Leaves what is France's alone: a draft, early orders and a file that no turn has named."""
    turn = f"{game.api}seats/france/turns/land/"
    early = {"type": "turn.done", "power": "france", "comment": words}
    assert Api("fran").send(f"{turn}draft/", {"fields": {"text": [words]}}, "put").status_code == 200
    assert Api("fran").send(f"{turn}early/", early, "put").status_code == 200
    upload(game, f"{words}.png", picture(size=(len(words), 1)))


def test_open_positions_and_reports_tell_no_strength_identity_or_draft(start):
    def play(corps, garrison, left, waiting, words):
        game = start().seat(france="fran", austria="otto")
        game.do("settings", public=True)
        keys = {goal: game.piece("france", lyon, name, infantry=size) for lyon, name, size, goal in corps}
        game.piece("france", "Paris", what="garrison", infantry=garrison)
        game.piece("france", waiting, what="reinforcements", infantry=garrison)
        game.do("forces.move", by="fran", power="france", pieces=[keys["Nancy"]], to="Dijon")
        to_frances_turn(game)
        rows = [
            {"piece": keys["Nancy"], "to": "Nancy", "forage": 5, "garrisons": [{"leaves": left}]},
            {"piece": keys["Paris"], "to": "Paris", "forage": 4},
        ]
        board = upload(game, "board.png", picture())
        game.do("orders.send", power="france", rows=rows, dice={"forage": [6, 6]}, comment="Onward")
        game.do("turn.done", by="fran", power="france", files=[board])
        game.do("advance", to="1796-08")
        prepare(game, words)
        return game

    first = play([("Lyon", "I Corps", 11, "Nancy"), ("Lyon", "II Corps", 4, "Paris")], 1, 1, "Paris", "attack")
    second = play([("lyon", "V Corps", 9, "Paris"), ("LYON", "III Corps", 7, "Nancy")], 8, 3, "Brest", "hold still")

    assert "France, from Lyon to Dijon: 1 corps." in first.lines("otto")
    assert differing(first, second, "otto") == []


def test_private_positions_keep_marches_comments_and_files_from_the_others(start):
    def play(origin, goal, words):
        game = start().seat(france="fran", spain="gm")
        game.do("settings", public=True, open_positions=False, game_master_sees_all=False)
        corps = game.piece("france", origin, more={"by": "fran"}, infantry=9)
        game.do("forces.move", by="fran", power="france", pieces=[corps], leaders=["hoche"], to=goal)
        to_frances_turn(game)
        files = [upload(game, f"{words}.png", picture(size=(len(words), 1)))]
        text = f"1 corps at {goal} => {origin} (F/auto)"
        game.do("orders.send", by="fran", power="france", text=text, comment=words, files=files, end_turn=True)
        game.do("advance", to="1796-08")
        prepare(game, words)
        return game

    twins = play("Lyon", "Dijon", "attack"), play("Metz", "Nancy", "hold still")

    assert differing(*twins, "gm", forms=False) == []


def test_a_secret_is_absent_from_the_state_and_its_reason_is_not(seated):
    seated.do("adjust", power="france", money=7, reason="A loan from the bankers")

    powers = seated.state("otto")["powers"]
    assert [key for key, row in powers.items() if "money" in row or "forces" in row] == ["austria"]
    assert (seated.log("otto")[0].reason, seated.log("otto")[0].changes) == ("A loan from the bankers", ())


def test_secrecy_is_worked_out_on_reading(seated):
    seated.adjust("france", money=7)
    seated.do("settings", open_money=True, public=True)
    assert seated.state("otto")["powers"]["france"]["money"] == 27
    assert "forces" not in seated.state("otto")["powers"]["france"]
    assert any("$27" in line for line in seated.lines("otto"))
    assert "$27" not in browser().get(f"{seated.url}public/").text

    seated.do("settings", open_money=False)
    assert not any("$27" in line for line in seated.lines("otto"))


def test_the_game_master_sees_a_player_page_as_that_seat_does(seated):
    seated.adjust("france", money=757)

    assert "$777" in browser("gm").get(f"{seated.url}powers/france/").text
    assert "$777" not in browser("gm").get(f"{seated.url}powers/spain/").text


def test_the_admin_shows_a_host_no_campaign_that_he_has_no_part_in(seated):
    User.objects.filter(pk=account("host").pk).update(is_staff=True, is_superuser=True)
    host = browser("host")

    assert "0 entries" in host.get("/admin/ledger/entry/").text
    assert host.get("/admin/ledger/campaign/?state__money__france=20").status_code == 400
    assert host.post(f"/admin/ledger/campaign/{seated.id}/delete/", {"post": "yes"}).status_code == 403
