"""Draws the icons of the installed site: the cockade of `icon.svg`. Run it as `python scripts/draw_icons.py`."""

from pathlib import Path

from PIL import Image, ImageDraw

FOLDER = Path(__file__).resolve().parent.parent / "eia_campaign" / "static" / "eia" / "app"
RED = "#8c2218"
PAPER = "#f7f2e6"
BLUE = "#1f2d47"
RINGS = ((1.0, PAPER), (0.93, RED), (0.62, PAPER), (0.31, BLUE))  # each radius, as a share of the cockade's
DRAWN_AT = 2048  # pixels, and then reduced, which smooths the edges


def draw(name: str, size: int, width: float, ground: str | None = None) -> None:
    """`width` is the cockade's share of the icon. A launcher may crop a maskable icon to a circle of 0.8."""
    picture = Image.new("RGBA", (DRAWN_AT, DRAWN_AT), ground or (0, 0, 0, 0))
    centre = DRAWN_AT / 2
    for share, colour in RINGS:
        ImageDraw.Draw(picture).circle((centre, centre), centre * width * share, fill=colour)
    picture.resize((size, size), Image.Resampling.BOX).save(FOLDER / name, optimize=True)


if __name__ == "__main__":
    draw("icon-192.png", 192, 0.96)
    draw("icon-512.png", 512, 0.96)
    draw("icon-maskable.png", 512, 0.64, BLUE)
    draw("apple-touch-icon.png", 180, 0.76, BLUE)
