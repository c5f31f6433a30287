"""The band under the map: the title, the key, and what the map cannot place."""

from collections.abc import Sequence
from textwrap import wrap

from django.utils.text import Truncator

from eia_campaign.rules.empires.records.positions import Counters
from eia_campaign.web.board.sheet.tags import counter
from eia_campaign.web.map import palette, signs
from eia_campaign.web.map.drawing import Group, Item, Text, box
from eia_campaign.web.map.legend import ANY_POWER, NOT_THE_BOARD
from eia_campaign.web.map.lettering import LETTER
from eia_campaign.web.map.picture import Picture
from eia_campaign.web.map.shapes import europe

MARGIN = 50
ROW = 84
LETTERS = 34
MOST_LINES = 6  # of what the map cannot place
SAMPLES = {
    "Corps": Counters(kind="corps", stance="field", count=1),
    "Three corps": Counters(kind="corps", stance="field", count=3),
    "In the city": Counters(kind="corps", stance="city", count=1),
    "Garrison": Counters(kind="garrison", stance="city", count=1),
    "Depot": Counters(kind="depots", stance="field", count=1),
    "Cossacks": Counters(kind="cossacks", stance="field", count=1),
    "Guerrillas": Counters(kind="guerrillas", stance="field", count=1),
    "Fleet": Counters(kind="fleet", stance="port", count=1),
    "On blockade": Counters(kind="fleet", stance="blockade", count=1),
    "Hulks": Counters(kind="hulks", stance="port", count=1),
}


def band(picture: Picture, unplaced: Sequence[str], across: int, top: int) -> tuple[Group, int]:
    """Draws the band from that height down, and answers where it ends."""
    room = across - 2 * MARGIN
    title = Truncator(f"{picture.title}: {picture.caption}").chars(int(room / (LETTER * 54)))
    y = top + 66
    items: list[Item] = [Text(title, MARGIN, y, 54, palette.NAME, "bold", "start")]
    kinds = [(words, counter(ANY_POWER, counters, "")) for words, counters in SAMPLES.items()]
    kinds += [("Siege", signs.SIGNS["siege"]), ("Battle", signs.SIGNS["battle"])]
    powers = [(Truncator(power.name).chars(24), signs.letters(power, 36)) for power in picture.powers]
    for samples in (powers, kinds):
        x = across  # so that each begins a row
        for words, sample in samples:
            width = 120 + round(len(words) * LETTER * LETTERS)
            if x + width > across:
                x = MARGIN
                y += ROW
            items.append(Group(sample, at=(x + 32, y)))
            items.append(Text(words, x + 80, y, LETTERS, palette.NAME, anchor="start"))
            x += width
    y += 30
    if unplaced:
        listing = f"Not placed on the map: {'; '.join(unplaced)}."
        for line in wrap(listing, int(room / (LETTER * LETTERS)), max_lines=MOST_LINES, placeholder=" and more."):
            y += 46
            items.append(Text(line, MARGIN, y, LETTERS, palette.WAR_NAME, "italic", "start"))
    y += 50
    credit = f"Only what the whole table knows. {NOT_THE_BOARD} {europe().credit}"
    items.append(Text(credit, MARGIN, y, 30, palette.QUIET, "italic", "start"))
    bottom = y + 46
    return Group([box(0, top, across, bottom - top, palette.PANEL), *items], "key"), bottom
