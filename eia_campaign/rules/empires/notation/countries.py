"""What people call the countries, and how they write who holds a minor: Aus Conq, Tu FS, Neutral."""

import re

from eia_campaign.rules.empires.notation.text import words_of
from eia_campaign.rules.empires.rulebook import MinorStatus

# The other names by which each country is known.
ALSO = {
    "austria": "aus, as, au, at, austrian, austrians, austrian empire, osterreich",
    "britain": "great britain, g britain, gt britain, gb, g b, england, eng, british, english, uk, united kingdom, br",
    "france": "fr, french",
    "prussia": "pr, prussian, prussians, preussen",
    "russia": "rs, ru, russian, russians",
    "spain": "sp, spanish",
    "turkey": "tu, tk, ottoman empire, ottoman, ottomans, turkish, turks",
    "venetia": "venice, venetian",
    "holland": "netherlands, batavian republic",
    "papacy": "papal states",
    "sweden": "swedish",
    "wurttemberg": "wuerttemberg, wurtemberg",
    "european-minors": "minors, minor, european minors, european minor, all minors",
}
CONTROL: dict[MinorStatus, str] = {
    "conquered": r"\b(?:conq[a-z]*|con|cq|c)\b",
    "free_state": r"\b(?:free state|freestate|free|fs|f s)\b",
}


def control_in(text: str) -> tuple[MinorStatus, str] | None:
    """Finds a minor's status in the text. Answers it with the words that are left, which name the power."""
    words = words_of(text)
    if words in ("neutral", "neut", "n", "independent"):
        return "neutral", ""
    for status, pattern in CONTROL.items():
        if re.search(pattern, words):
            rest = re.sub(pattern, "", words)
            return status, re.sub(r"\b(?:by|of)\b", "", rest).strip()
    return None
