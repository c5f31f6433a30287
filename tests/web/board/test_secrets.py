"""Two campaigns that differ only in what is hidden must have the same board, at every moment and by every outlet."""

import re

from tests.driver import Api, browser
from tests.web.outlets import NOISE
from tests.web.reports.sending import to_frances_turn

BURGUNDY = "box=1450,1500,500,400"
TOKEN = re.compile(r'"token": "\w+"|csrfmiddlewaretoken\\" value=\\"\w+|form_key\\" value=\\"[^\\]+')


def moments(game):
    """Asks for every entry about forces as a step, so that the refusals are compared too."""
    seqs = game.campaign.entries.filter(type__in=("piece.set", "forces.move", "orders.send")).order_by("seq")
    return ["", "month=1796-07&ended", *(f"after={entry.seq}" for entry in seqs)]


def read(game, name, paths):
    pages = browser(name)
    api = Api(name)
    seen = {}
    for path in paths:
        answer = api.get(f"/api/v1/{game.api}{path[4:]}") if path.startswith("api/") else pages.get(game.url + path)
        text = re.sub(rf"(campaigns(?:/|%2F)){game.id}\b", r"\1", answer.content.decode("latin-1"))
        seen[path] = (answer.status_code, answer.get("Content-Disposition"), NOISE.sub("", TOKEN.sub("", text)))
    return seen


def differing(twins, name, paths):
    one, other = (read(game, name, paths) for game in twins)
    assert one[paths[0]][0] == 200
    return [path for path in paths if one[path] != other[path]]


def for_the_table(steps):
    """The outlets that hold only what the whole table knows, whoever asks."""
    asked = ["", *(f"after={seq}" for seq in steps)]
    return [
        "board/screen/",
        f"api/board.png?{BURGUNDY}",
        *(f"board/scene/?screen&{moment}" for moment in asked),
        *(f"board/download.svg?{BURGUNDY}&{moment}" for moment in asked),
    ]


def for_a_member(game):
    return [
        *("board/", "board/?at=lyon", "board/?month=1796-07&ended", "board/plate/"),
        *(f"board/hand/?{query}" for query in ("", "at=nancy", "power=france&way=march&at=nancy")),
        *(f"{path}?{moment}" for path in ("board/scene/", "api/board/") for moment in moments(game)),
    ]


def draft(game, piece, to):
    gesture = {"gesture": "move", "held": piece, "to": to, "month": "1796-07", "expected_seq": game.seq}
    answer = browser("fran").post(f"{game.url}board/hand/", gesture).json()
    assert answer["arrows"], answer["said"]


def steps_seen(game, name):
    return [step["seq"] for step in Api(name).read(f"{game.api}board/", month="1796-07").json()["steps"]]


def test_no_outlet_tells_a_strength_which_corps_is_which_a_key_or_a_draft(start):
    def play(corps, garrison, recounted, plan):
        game = start().seat(france="fran", austria="otto", spain="gm")
        keys = {goal: game.piece("france", "Lyon", name, infantry=size) for name, size, goal in corps}
        game.piece("france", "Dijon", what="garrison", infantry=garrison)
        game.piece("france", "Dijon", what="reinforcements", infantry=garrison)
        # In one twin this changes a strength, and in the other it changes which corps it is.
        game.piece("france", "Lyon", recounted[0], more={"piece": keys["Nancy"]}, infantry=recounted[1])
        game.do("forces.move", by="fran", power="france", pieces=[keys["Nancy"]], to="Dijon")
        to_frances_turn(game)
        game.do("orders.send", power="france", rows=[{"piece": keys["Nancy"], "to": "Nancy", "feeding": "none"}])
        game.do("settings", game_master_sees_all=False)
        draft(game, keys["Geneva"], plan)
        return game

    twins = (
        play([("I Corps", 11, "Nancy"), ("II Corps", 4, "Geneva")], 1, ("I Corps", 2), "Geneva"),
        play([("V Corps", 9, "Geneva"), ("III Corps", 7, "Nancy")], 8, ("IV Corps", 7), "Grenoble"),
    )
    first = twins[0]
    public = for_the_table(steps_seen(first, "otto")[-2:])

    assert differing(twins, "otto", for_a_member(first)) == []
    assert differing(twins, "gm", ["board/", "api/board/", "board/hand/?way=correct&at=nancy"]) == []
    assert differing(twins, "fran", public) == []
    own = ["board/", "board/scene/?", "api/board/?"]
    assert differing(twins, "fran", own) == own


def test_no_outlet_tells_a_private_position_or_that_anything_moved(start):
    def play(origin, goal, leaders):
        game = start().seat(france="fran", austria="otto")
        game.do("settings", open_positions=False)
        corps = game.piece("france", origin, infantry=9)
        game.piece("austria", "Geneva", infantry=5)
        game.do("forces.move", power="france", pieces=[corps], leaders=leaders, to=goal)
        game.do("orders.send", power="france", rows=[{"piece": corps, "to": origin, "feeding": "none"}])
        game.to("1796-08")
        return game

    twins = play("Lyon", "Dijon", ["hoche"]), play("Nancy", "Nancy", [])
    first = twins[0]
    shared_steps = set(steps_seen(twins[0], "fran")) & set(steps_seen(twins[1], "fran"))

    assert differing(twins, "otto", for_a_member(first)) == []
    assert differing(twins, "fran", for_the_table([max(shared_steps)])) == []
    assert differing(twins, "fran", ["api/board/?"]) == ["api/board/?"]


def test_a_download_has_no_strength_even_where_forces_are_open(start):
    def play(name, size):
        game = start().seat(austria="otto")
        game.do("settings", open_forces=True)
        game.piece("france", "Lyon", name, infantry=size)
        game.piece("france", "Toulon", str(size), "fleet", ships=size)
        return game

    twins = play("I Corps", 3), play("II Corps", 7)

    assert differing(twins, "gm", ["board/download.svg", "api/board.svg", "api/board/"]) == ["api/board/"]
