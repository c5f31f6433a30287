"""Cleans typed text of what keyboards, word processors and web pages add to it."""

import re
import unicodedata

from eia_campaign.engine.refusals import Malformed

LONGEST = 1000
UNSEEN = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
DASHES = re.compile("[\u2010-\u2015\u2212]")


def tidy(text: str) -> str:
    """Answers the same words, with single spaces and no invisible marks."""
    return " ".join(unicodedata.normalize("NFC", UNSEEN.sub("", text)).split())


def folded(text: str, longest: int = LONGEST) -> str:
    """Answers the text in lower case, without accents, and with one kind of dash and of apostrophe."""
    if len(text) > longest:
        raise Malformed(f"That is longer than {longest:,} characters.")
    letters = unicodedata.normalize("NFKD", tidy(text).replace("½", ".5")).casefold()
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return DASHES.sub("-", bare).replace("’", "'").strip()


def words_of(text: str) -> str:
    """Reduces a name to its bare words, so that “G. Britain” and “g britain” compare as equal."""
    return " ".join(re.findall(r"[^\W_]+", folded(text[:LONGEST])))


def quoted(text: str) -> str:
    """Quotes typed text for a refusal, cut short and with only printable letters."""
    shown = "".join(letter if letter.isprintable() else "?" for letter in tidy(text[:LONGEST]))
    return f"“{shown[:60]}…”" if len(shown) > 60 else f"“{shown}”"
