"""Finds the encoding of a text file."""

import codecs
import re
from contextlib import suppress

from charset_normalizer import from_bytes

from eia_campaign.engine.refusals import Malformed

MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"), (codecs.BOM_UTF32_BE, "utf-32"), (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"), (codecs.BOM_UTF16_BE, "utf-16"),
)  # fmt: skip
OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old Excel or Word file, or one with a password",
    b"%PDF": "a PDF",
    b"{\\rtf": "a word processor's file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a packed file",
}
WESTERN = ("cp1252", "mac_roman", "cp850", "cp1250")
SAMPLE = 100_000


def _oddities(text: str) -> int:
    """Counts what no name looks like: a capital or a sign in the middle of a word."""
    count = 0
    for match in re.finditer(r"[^\x00-\x7f]", text):
        at, letter = match.start(), match[0]
        before, after = text[at - 1 : at], text[at + 1 : at + 2]
        if letter.isalpha():
            count += (letter.isupper() and before.islower()) or letter in "ƒˆªºµ"
        elif letter not in "’\xa0":
            count += (before.isalpha() and after.islower()) or letter not in "–—\u2018“”…½×·•°§†€£«»"
    return count


def _legacy(content: bytes) -> str:
    # A few accents in a short table are too little for statistics, which suit a whole other alphabet.
    if re.search(rb"[\xc0-\xff]{4}", content) and (best := from_bytes(content[:SAMPLE]).best()):
        return best.encoding
    scores = {}
    for encoding in WESTERN:
        with suppress(UnicodeDecodeError):
            scores[encoding] = _oddities(content.decode(encoding)[:SAMPLE])
    return min(scores, key=scores.__getitem__)


def decode(content: bytes) -> tuple[str, str]:
    """The text, and the encoding's name if the file left that to be worked out."""
    for start, what in OTHER_FORMATS.items():
        if content.startswith(start):
            raise Malformed(f"This is {what}. Save the table as xlsx or CSV, or copy and paste it.")
    encoding = next((name for mark, name in MARKS if content.startswith(mark)), "")
    if not encoding and content[:200].count(0) > len(content[:200]) // 4:
        encoding = "utf-16-le" if content[1:200:2].count(0) > content[:200:2].count(0) else "utf-16-be"
    try:
        return content.decode(encoding or "utf-8"), ""
    except UnicodeDecodeError as error:
        row = content.count(b"\n", 0, error.start) + 1
        if encoding or re.search(rb"\xc3[\xa0-\xbc]", content):
            raise Malformed(f"Row {row}: the file is damaged or mixes encodings. Save it again as UTF-8.") from None
    encoding = _legacy(content)
    return content.decode(encoding, "replace"), encoding
