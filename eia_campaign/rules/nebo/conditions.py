"""Victory conditions that the record can judge. Any other wording is left to the game master alone."""

import re
from collections.abc import Callable

from eia_campaign.engine.words import counted, listed
from eia_campaign.rules.empires.hooks.victory import Proposal
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.politics import SURRENDERS
from eia_campaign.rules.empires.tables import MINORS, STATUS
from eia_campaign.rules.empires.track import ZONE_LENGTH, ZONES


def _key(position: Position, name: str) -> str:
    """Answers the key of the power or minor with that name, or raises KeyError."""
    names = {position.name(key).casefold(): key for key in (*position.rulebook.power, *position.rulebook.minor)}
    return names[name.removeprefix("the ")]


def _names(position: Position, powers: list[str]) -> str:
    return listed(map(position.name, powers)) or "nobody"


def _square(position: Position, power: str, zone: str, number: str) -> Proposal:
    square = position.square(power)
    least = ZONES.index(zone) * ZONE_LENGTH + int(number)
    return Proposal(square.status >= least, f"It is on {square.name}.")


def _above(position: Position, power: str, other: str) -> Proposal:
    own = position.square(power)
    theirs = position.square(_key(position, other))
    return Proposal(own.status > theirs.status, f"{own.name} against {theirs.name}.")


def _highest(position: Position, power: str) -> Proposal:
    top = max(position.state.rows(STATUS).values())
    leaders = [key for key, status in position.state.rows(STATUS).items() if status == top]
    return Proposal(power in leaders, f"Highest: {listed(map(position.name, leaders))}.")


def _many_minors(position: Position, power: str, number: str) -> Proposal:
    held = sum(minor.controller == power for minor in position.state.rows(MINORS).values())
    return Proposal(held >= int(number), f"It controls {counted(held, 'minor')}.")


def _minors(position: Position, power: str, names: str) -> Proposal:
    keys = [_key(position, name) for name in re.split(r",? and |, ", names)]
    lacking = [position.name(key) for key in keys if position.state[MINORS, key].controller != power]
    return Proposal(not lacking, f"It lacks {listed(lacking)}." if lacking else "It does.")


def _war(position: Position, power: str, state: str, other: str | None) -> Proposal:
    enemies = position.enemies(power)
    at_war = _key(position, other) in enemies if other else bool(enemies)
    met = at_war if state == "war" else not at_war
    return Proposal(met, f"It is at war with {_names(position, enemies)}.")


def _never_surrenders(position: Position, power: str) -> Proposal:
    months = sorted(row.month for row in position.state.rows(SURRENDERS).values() if row.loser == power)
    return Proposal(not months, f"It surrendered in {months[0].name}." if months else "It never did.")


def _surrenders(position: Position, power: str, number: str | None, other: str | None) -> Proposal:
    losers = [row.loser for row in position.state.rows(SURRENDERS).values() if power in row.victors]
    met = _key(position, other) in losers if other else len(losers) >= int(number or 1)
    return Proposal(met, f"It accepted the surrender of {_names(position, losers)}.")


# Each wording with the function that judges it, which is given the pattern's groups. The first that matches is used.
WORDINGS: dict[str, Callable[..., Proposal]] = {
    rf"end on ({'|'.join(ZONES)}) ([0-9]+) or higher": _square,
    r"end higher than (.+)": _above,
    r"end highest on the status track": _highest,
    r"control at least ([0-9]+) minors?": _many_minors,
    r"control (.+)": _minors,
    r"end at (war|peace)(?: with (.+))?": _war,
    r"never surrender": _never_surrenders,
    r"accept (?:at least ([0-9]+) surrenders?|a surrender|the surrender of (.+))": _surrenders,
}


def propose(position: Position, power: str, condition: str) -> Proposal | None:
    """Answers what the record says of a power's condition, or None if the record cannot judge it."""
    text = " ".join(condition.casefold().rstrip(".").split())
    for wording, judge in WORDINGS.items():
        if match := re.fullmatch(wording, text):
            try:
                return judge(position, power, *match.groups())
            except KeyError:  # it names something that the record does not keep, such as a city
                return None
    return None
