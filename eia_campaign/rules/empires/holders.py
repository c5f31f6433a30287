"""Who holds a minor, as game masters write it: Aus Conq, Tu FS, Neutral."""

import re
from collections.abc import Mapping

from eia_campaign.engine.refusals import Malformed
from eia_campaign.engine.words import listed
from eia_campaign.rules.empires.notation.text import quoted, words_of
from eia_campaign.rules.empires.rulebook import MinorStatus, PowerRow

STATUS = re.compile(r"(?:^| )(?:(?P<conquered>conq[a-z]*|con|cq)|f ?s|free(?: ?state)?)(?: by| of)?(?: |$)")
ALSO_CALLED = {
    "austria": ("as", "austrian"),
    "britain": ("great britain", "g britain", "england", "british"),
    "france": ("french",),
    "prussia": ("prussian",),
    "russia": ("rs", "russian"),
    "spain": ("spanish",),
    "turkey": ("ottoman empire", "turkish"),
}


def _power(words: str, text: str, powers: Mapping[str, PowerRow]) -> str:
    names = {key: [words_of(row.name), *ALSO_CALLED.get(key, ())] for key, row in powers.items()}
    found = (
        [key for key in powers if words in names[key]]
        or [key for key, row in powers.items() if words == words_of(row.code)]
        or [key for key in powers if len(words) > 1 and any(name.startswith(words) for name in names[key])]
    )
    if len(found) != 1:
        what = f"could mean {listed((powers[key].name for key in found), 'or')}" if found else "names no power here"
        raise Malformed(f"{quoted(text)} {what}. Write the power's name in full.")
    return found[0]


def read_holder(text: str, powers: Mapping[str, PowerRow]) -> tuple[MinorStatus, str | None]:
    words = words_of(text)
    if words and "neutral".startswith(words):
        return "neutral", None
    if not (status := STATUS.search(words)):
        raise Malformed(f"{quoted(text)} does not say how it is held. Write such as Aus Conq, Tu FS or Neutral.")
    power = _power(STATUS.sub(" ", words, 1).strip(), text, powers)
    return "conquered" if status["conquered"] else "free_state", power


def write_holder(status: MinorStatus, power: PowerRow | None) -> str:
    return f"{power.name} {'Conq' if status == 'conquered' else 'FS'}" if power else "Neutral"
