"""How `samples/` was written. Never write them anew from later code: their worth is that the release made them.

With a checkout of 7888e94 as the working directory, and a copy of this folder in its `tests/`:

    DJANGO_SETTINGS_MODULE=tests.settings python -m tests.released.write_samples
"""

import gzip
import json
import pkgutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

import django

import eia_campaign
import variants
from tests.released import SAMPLES
from tests.released.playing import Campaign
from tests.released.serving import PASSWORD, ROOT, Account, Site

LISTS = {
    "primary": [{"id": "aurora", "text": "End highest on the status track"}, {"id": "borealis", "text": "Hold Vienna"}],
    "secondary": [{"id": "cygnus", "text": "Never surrender"}, {"id": "draco", "text": "Control Malta"}],
    "tertiary": [{"id": "eridanus", "text": "End at peace"}, {"id": "fornax", "text": "End at war with Britain"}],
}
HARVEST = {
    "moment": "month_opens",
    "months": [9],
    "powers": ["spain"],
    "dice": 1,
    "results": [{"low": 1, "high": 2, "text": "Famine", "status": -1}, {"low": 3, "text": "Plenty", "money": 5}],
}


def write(name, document):
    if name.endswith(".gz"):
        (SAMPLES / name).write_bytes(gzip.compress(json.dumps(document).encode(), mtime=0))
    else:
        (SAMPLES / name).write_text(json.dumps(document, indent=1, sort_keys=True) + "\n")


def check_that_the_release_is_running():
    def git(*arguments):
        return subprocess.check_output(["git", *arguments], cwd=ROOT, text=True)

    assert git("rev-parse", "HEAD").startswith("7888e94")
    assert not git("status", "--porcelain", "--untracked-files=no")
    assert {Path(package.__file__).parents[1] for package in (eia_campaign, variants)} == {ROOT}


def make_variant(gm, leader):
    """Publishes 1796 with one more leader and a rule of the group's own, and answers with its file."""
    draft = f"workshop/{gm.send('workshop/', {'copy_of': '1796'})['id']}"
    gm.send(f"{draft}/rows/leaders/", {"values": {"name": leader, "power": "Prussia", "ratings": "3.3.2.B"}})
    gm.send(f"{draft}/rows/own_rules/", {"values": {"name": "Harvest", "definition": HARVEST}})
    gm.send(f"{draft}/publish/", {})
    return gm.send(f"{draft}/export/")


def play(accounts, variant_file):
    """Stops in mid-play. Answers with the campaign, and with what the release says about it."""
    game = Campaign.start(accounts["gm"], variant=variant_file["layer"]["slug"], house_rules=["nebo"])
    france = Campaign(accounts["fran"], game.id)
    austria = Campaign(accounts["otto"], game.id)
    game.do("seat.assign", power="france", user="fran")
    game.do("seat.assign", power="austria", user="otto")
    game.do("victory.lists", **LISTS)
    france.do("envelope.seal", power="france", primary="aurora", secondary="cygnus", tertiary="eridanus")
    austria.do("envelope.seal", power="austria", primary="borealis", secondary="draco", tertiary="fornax")
    corps = france.make("piece.set", power="france", what="corps", counter="I Corps", place="Lodi", factors="12i, 1c")
    game.do("figure.enter", figure="home.france.money", value=77)
    slip = game.do("adjust", power="spain", status=3, reason="A slip")
    game.do("rewind", to_seq=slip["seq"] - 1, reason="A slip")

    game.do("advance", to="1796-09")
    france.do("quarter.buy", account="france", purchases={"infantry": 2})
    game.do("advance", to="1796-10")

    french = {"leaders": ["bonaparte"], "pieces": [corps]}
    austrian = {"leaders": ["charles"], "corps": 2, "factors": {"infantry": 14, "cavalry": 1}}
    battle = game.begin_battle(french, austrian, ("assault", "counterattack"))
    game.do("battle.round", battle=battle, dice={"attacker": [3], "defender": [3]})

    round = game.make("round.declarations")
    france.do("answer.declarations", round=round, power="france", on=["turkey"])
    return game, {
        "battle": battle,
        "round": round,
        "sealed": {"fran": france.read("sealed/")["results"], "otto": austria.read("sealed/")["results"]},
        "state": game.read("state/"),
        "figures": game.read("figures/")["results"],
        "hashes": [entry["hash"] for entry in game.read("export/")["entries"]],
    }


def main(folder):
    check_that_the_release_is_running()
    django.setup()
    SAMPLES.mkdir(exist_ok=True)
    write("names.json", pkgutil.resolve_name("tests.released.names:offered")())

    site = Site(folder)
    tokens = {}
    for name in ("gm", "fran", "otto"):
        site.run("adduser", name, "--password", PASSWORD)
        tokens[name] = site.run("token", name).splitlines()[-1]

    with site.serve() as url:
        accounts = {name: Account(url, token) for name, token in tokens.items()}
        write("schema.json.gz", accounts["gm"].send("schema/?format=json"))
        shipped = accounts["gm"].send("variants/")["results"]
        variant_file = make_variant(accounts["gm"], "Kościuszko")
        _, stored = play(accounts, variant_file)
    site.run("backup", SAMPLES / "backup.zip")
    with zipfile.ZipFile(SAMPLES / "data-folder.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for file in [*site.data.glob("eia.sqlite3*"), *site.data.glob("*-key")]:
            archive.write(file, file.name)

    # These two come later, so that they bring rules which the stored database has never seen.
    with site.serve() as url:
        accounts = {name: Account(url, token) for name, token in tokens.items()}
        later_file = make_variant(accounts["gm"], "Dąbrowski")
        game, exported = play(accounts, later_file)
        write("variant.json.gz", later_file)
        write("export.json.gz", game.read("export/"))

    answers = {"tokens": tokens, "shipped": shipped, "variant": variant_file["layer"]["slug"]}
    write("answers.json.gz", answers | {"stored": stored, "exported": exported})


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
