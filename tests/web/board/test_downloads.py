import io
import random
from itertools import combinations
from xml.etree import ElementTree

import pytest
from PIL import Image
from PIL.ImageColor import getrgb

from eia_campaign.engine.refusals import Malformed
from eia_campaign.web.board.sheet.spacing import Box, set_apart
from eia_campaign.web.board.sheet.window import Window
from tests.driver import Api, browser
from tests.rules.ordering import position_of

RHINE = "1500,1230,620,460"


def drawn(response, kind):
    """The title of each pile by its place, or of each arrow by its power."""
    groups = ElementTree.fromstring(response.content).iterfind(f".//*[@class='{kind}']")
    return {each.get("data-place") or each.get("data-power"): each[0].text for each in groups}


def words_in(response):
    return "\n".join(ElementTree.fromstring(response.content).itertext())


def test_a_file_draws_the_piles_and_arrows_of_any_moment(seated):
    corps = seated.piece("france", "Metz", infantry=9)
    seated.piece("austria", "Mainz", what="garrison", infantry=2)
    step = seated.do("forces.move", power="france", pieces=[corps], to="Mainz").seq
    seated.to("1796-08")
    seated.do("forces.move", power="france", pieces=[corps], to="Paris")
    otto = browser("otto")

    def file(**query):
        return otto.get(f"{seated.url}board/download.svg", query)

    then = file(after=step, box=RHINE)
    assert drawn(then, "pile")["mainz"] == "Mainz. Austria: a garrison. France: 1 corps."
    assert drawn(then, "arrow") == {"france": "France, from Metz to Mainz: 1 corps."}
    assert then["Content-Disposition"] == f'attachment; filename="tuesday-board-1796-07-{step}.svg"'
    assert "mantua-area" not in drawn(then, "pile")
    assert drawn(file(), "pile").keys() >= {"paris", "mainz", "mantua-area"}
    assert drawn(file(), "arrow") == {"france": "France, from Mainz to Paris: 1 corps."}
    assert ("paris" in drawn(file(month="1796-08"), "pile"), drawn(file(month="1796-08"), "arrow")) == (False, {})
    for wrong in ({"after": 2}, {"after": "x"}, {"month": "1800-01"}, {"box": "1,2"}):
        assert file(**wrong).status_code == 404


def test_a_battle_is_marked_from_its_step_on(seated):
    before = seated.piece("spain", "Madrid", infantry=2)
    battle = seated.battle(("france", "bonaparte", [10]), ("austria", None, [10])).seq
    api = Api("otto")

    assert "lodi" not in drawn(api.read(f"{seated.api}board.svg", after=before), "pile")
    assert "beats Austria" in drawn(api.read(f"{seated.api}board.svg", after=battle), "pile")["lodi"]


def test_what_the_map_lacks_is_listed_and_stays_text(seated):
    seated.piece("france", "<b>Mill & weir", infantry=9)

    assert "France at <b>Mill & weir, 1 corps" in words_in(Api("otto").read(f"{seated.api}board.svg", box=RHINE))


def test_a_png_shows_a_counter_in_its_powers_colour(seated):
    def pixels_of_france():
        response = Api("otto").read(f"{seated.api}board.png", box="3550,420,400,200")  # deep in Russia
        picture = Image.open(io.BytesIO(response.content))
        assert (response["Content-Type"], picture.width) == ("image/png", 1440)
        the_map = picture.crop((0, 0, 1440, 700))
        return sum(count for count, colour in the_map.getcolors(10**6) if colour == blue)

    blue = getrgb(position_of(seated).rulebook.power["france"].colour)
    assert pixels_of_france() == 0
    seated.piece("france", "Moscow", infantry=9)
    assert pixels_of_france() > 500


@pytest.mark.parametrize(
    ("box", "window"),
    [
        ("1000,1000,800.4,600", (1000, 1000, 800, 600)),
        ("1000,1000,100,100", (900, 975, 300, 150)),  # too close
        ("1000,1000,400,800", (900, 1000, 600, 800)),  # a phone's
        ("-500,-500,1000,800", (0, 0, 1000, 800)),
        ("-9000,-9000,1e300,1e300", (0, 0, 4960, 3720)),
    ],
)
def test_a_window_is_widened_to_suit_a_sheet_and_kept_on_the_map(box, window):
    assert Window.parse(box) == window


@pytest.mark.parametrize(
    "box", ["", "1,2,3", "1,2,3,4,5", "a,b,c,d", "0,0,0,9", "nan,0,9,9", "0,0,inf,9", "5000,0,9,9"]
)
def test_a_box_that_is_no_window_is_refused(box):
    with pytest.raises(Malformed, match="box"):
        Window.parse(box)


@pytest.mark.parametrize("seed", range(3))
def test_crowded_piles_cover_neither_each_other_nor_a_place(seed):
    chance = random.Random(seed)
    points = [(chance.randrange(900), chance.randrange(900)) for _ in range(40)]
    boxes = set_apart(
        [Box(*point, chance.randrange(68, 200), chance.randrange(100, 170)) for point in points], (3600, 2700)
    )

    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert not any(box.overlaps(Box(*point, 2, 2)) for box in boxes for point in points)
    assert all(2 * box.x >= box.width and 2 * box.y >= box.height for box in boxes)
