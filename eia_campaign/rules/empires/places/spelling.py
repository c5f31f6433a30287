"""How the name of a place is compared, and the words that put a spot beside a town."""

import re
from dataclasses import dataclass
from functools import lru_cache

from eia_campaign.engine.text import words_of

# Letters that have no plain form of their own in Unicode.
PLAIN = str.maketrans({"ø": "o", "ł": "l", "ı": "i", "đ": "d", "æ": "ae", "œ": "oe"})  # noqa: RUF001
UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
SAINT = re.compile(r"\b(saint|sankt)\b")
FILLER = re.compile(r"^((in|at|on|the) )+")
AREA = re.compile(r"(?:area of|near|around|outside|by) (.+)|(.+) area")
PROVINCE = re.compile(r"province of (.+)|(.+) province")

# Each point of the compass, with its steps to the east and to the north.
COMPASS = {
    "N": (0, 1), "NE": (0.7, 0.7), "E": (1, 0), "SE": (0.7, -0.7),
    "S": (0, -1), "SW": (-0.7, -0.7), "W": (-1, 0), "NW": (-0.7, 0.7),
}  # fmt: skip
STEP_KM = 60  # about the way to the middle of the next area
MOST_STEPS = 10
KILOMETRES = "(?:kms?|kilomet(?:re|er)s?)"
BEARING = re.compile(
    rf"(?:(?P<km>[0-9]{{1,4}}) ?{KILOMETRES} )?(?P<first>n|s|north|south)? ?(?P<second>e|w|east|west)? of (?P<town>.+)"
)


@lru_cache(maxsize=2048)
def spelled(name: str) -> str:
    """Reduces a name to the words by which it is compared, so that “Saint-Malo” is “st malo”."""
    return SAINT.sub("st", words_of(name).translate(PLAIN))


@lru_cache(maxsize=4096)  # every rulebook indexes the same names, and a check compiles dozens
def spellings(name: str) -> frozenset[str]:
    """Lists the ways in which a listed name may be typed, such as “munchen” and “muenchen”."""
    words = {spelled(name), spelled(name.casefold().translate(UMLAUTS))}
    return frozenset(words | {without_filler(each) for each in words})


def without_filler(words: str) -> str:
    return FILLER.sub("", words)


def _inner(pattern: re.Pattern[str], words: str) -> str | None:
    match = pattern.fullmatch(words)
    return (match[1] or match[2]) if match else None


def province_in(words: str) -> str | None:
    """Answers the name in “tyrol province”, or None if the words are not of that form."""
    return _inner(PROVINCE, words)


@dataclass(frozen=True)
class Beside:
    """A spot as it is named after a town: in the town's own area, or some steps toward a point of the compass."""

    town: str
    point: str = ""
    steps: int = 1

    @classmethod
    def read(cls, words: str) -> "Beside | None":
        if town := _inner(AREA, words):
            return cls(town)
        match = BEARING.fullmatch(words)
        if not match:
            return None
        initials = [word[0] for word in (match["first"], match["second"]) if word]
        steps = steps_in(int(match["km"] or STEP_KM))
        if not initials or steps > MOST_STEPS:
            return None
        return cls(match["town"], "".join(initials).upper(), steps)


def steps_in(km: float) -> int:
    """Rounds a distance to whole steps. A half rounds up, and the least is one."""
    return max(1, int(km / STEP_KM + 0.5))
