"""What the release stored opens whole, verifies, and plays on for a year."""

import pytest

from tests.database import copy_database
from tests.released import SAMPLES, sample
from tests.released.playing import UNHURT, Campaign, publish
from tests.released.serving import Account, Site

ANSWERS = sample("answers.json.gz")


def is_within(old, new):
    """Later code may add keys to an answer, and nothing else."""
    if isinstance(old, dict) and isinstance(new, dict):
        return all(key in new and is_within(value, new[key]) for key, value in old.items())
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(is_within, old, new))
    return old == new


def assert_whole(game, then):
    state = game.read("state/")
    for name, part in then["state"].items():
        if name not in ("due", "seq"):
            assert is_within(part, state[name]), name
    assert {item["id"] for item in then["state"]["due"]} <= {item["id"] for item in state["due"]}
    assert is_within(then["figures"], game.read("figures/")["results"])
    hashes = [entry["hash"] for entry in game.read("export/")["entries"]]
    assert hashes[: len(then["hashes"])] == then["hashes"]


def take_losses(game):
    for loss in game.read("state/")["losses"]:
        game.do("losses.cheapest", loss=loss)


def finish_the_battle(game, battle):
    take_losses(game)
    while (stage := game.read("state/")["battles"][battle]["stage"]) == "fighting":
        game.do("battle.round", battle=battle, dice={"attacker": [6], "defender": [1]})
        take_losses(game)
    if stage == "pursuit":
        game.do("battle.pursue", battle=battle, power="france", percent=0)
    game.do("battle.end", battle=battle, dice=UNHURT)


def play_on(game, then):
    finish_the_battle(game, then["battle"])
    game.do("round.open", round=then["round"], without_the_rest=True)
    game.do("estimates.adopt")
    game.do("quarter.reckon")
    game.do("advance", to="1797-10")

    state = game.read("state/")
    assert state["month"] == "1797-10"
    assert ["france", "turkey"] in state["wars"]
    waited = game.read("quarter/?month=1796-09")["results"]
    assert all(sheet["posted"] is not None for sheet in waited)
    (france,) = (sheet for sheet in waited if sheet["account"] == "france")
    assert {line["key"]: line["money"] for line in france["lines"]}.items() >= {
        "france": 77,
        "buy-infantry": -6,
    }.items()


@pytest.mark.parametrize("source", ["data folder", "backup"])
def test_the_stored_site_plays_on(tmp_path, source):
    site = Site(tmp_path)
    if source == "backup":
        site.run("restore", SAMPLES / "backup.zip")
    else:
        site.unpack_released_data()

    with site.serve() as url:
        accounts = {name: Account(url, token) for name, token in ANSWERS["tokens"].items()}
        game = Campaign(accounts["gm"], 1)
        assert_whole(game, ANSWERS["stored"])
        for player, sealed in ANSWERS["stored"]["sealed"].items():
            assert is_within(sealed, Campaign(accounts[player], 1).read("sealed/")["results"])
        accounts["fran"].sign_in("fran")
        assert "End highest on the status track" in accounts["fran"].fetch("/campaigns/1/powers/france/")
        play_on(game, ANSWERS["stored"])
        Campaign.start(accounts["gm"], variant=ANSWERS["variant"]).do("advance", to="1797-07")

    assert "2 campaigns verified" in site.run("verify")


def test_the_export_and_the_variant_file_play_on_another_site(tmp_path):
    site = Site(tmp_path)
    site.data.mkdir()
    copy_database(site.data / "eia.sqlite3")
    site.run("adduser", "gm", "--password", "pw")
    token = site.run("token", "gm").splitlines()[-1]
    then = ANSWERS["exported"]

    with site.serve() as url:
        gm = Account(url, token)
        game = Campaign(gm, gm.send("campaigns/import/", sample("export.json.gz"))["id"])
        assert_whole(game, then)
        # An export holds no sealed answer, so France gives its own again.
        game.do("seat.assign", power="france", user="gm")
        game.do("answer.declarations", round=then["round"], power="france", on=["turkey"])
        play_on(game, then)

        file = sample("variant.json.gz")
        draft = publish(gm, file)
        assert is_within(file["tables"], gm.send(f"workshop/{draft['id']}/export/")["tables"])
        own = Campaign.start(gm, variant=draft["slug"])
        own.do("advance", to="1797-07", dice={"own-harvest-spain": [6]})
        assert "own-harvest-spain" in own.typed_dice
        assert "Dąbrowski" in [leader["name"] for leader in own.read("state/")["leaders"].values()]

    assert "2 campaigns verified" in site.run("verify")
