"""Who holds a minor, as game masters write it: Aus Conq, Tu FS, Neutral."""

from collections.abc import Mapping

from eia_campaign.engine.refusals import Malformed
from eia_campaign.engine.words import listed
from eia_campaign.rules.empires.notation.countries import ALSO, control_in
from eia_campaign.rules.empires.notation.text import quoted, words_of
from eia_campaign.rules.empires.rulebook import MinorStatus, PowerRow


def _power(words: str, text: str, powers: Mapping[str, PowerRow]) -> str:
    names = {key: [words_of(row.name), *ALSO.get(key, key).split(", ")] for key, row in powers.items()}
    found = (
        [key for key, row in powers.items() if words in (words_of(row.name), words_of(row.code))]
        or [key for key in powers if words in names[key]]
        or [key for key in powers if len(words) > 1 and any(name.startswith(words) for name in names[key])]
    )
    if len(found) != 1:
        what = f"could mean {listed((powers[key].name for key in found), 'or')}" if found else "names no power here"
        raise Malformed(f"{quoted(text)} {what}. Write the power's name in full.")
    return found[0]


def read_holder(text: str, powers: Mapping[str, PowerRow]) -> tuple[MinorStatus, str | None]:
    if not (control := control_in(text)):
        raise Malformed(f"{quoted(text)} does not say how it is held. Write such as Aus Conq, Tu FS or Neutral.")
    status, holder = control
    return status, None if status == "neutral" else _power(holder, text, powers)


def write_holder(status: MinorStatus, power: PowerRow | None) -> str:
    return f"{power.name} {'Conq' if status == 'conquered' else 'FS'}" if power else "Neutral"
