"""Command fields that name a leader, a minor, a month or a treasury."""

from collections.abc import Iterator
from typing import Annotated

from eia_campaign.engine.commands import FROM_LINK, Choice, Pick
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.statements import power_of
from eia_campaign.rules.empires.tables import MINORS, LeaderState


def leader_who_is(*states: LeaderState) -> Pick:
    """Makes a field whose form offers the leaders in these states, or all of them if no state is named."""

    def choices(position: Position) -> Iterator[Choice]:
        for key, leader in position.leaders().items():
            label = f"{leader.name} {leader.ratings}"
            yield Choice(
                key,
                label if leader.state == "in_play" else f"{label} ({leader.condition})",
                power=position.master_of(leader),
                offered=not states or leader.state in states,
                group=position.name(leader.power),
            )

    return Pick("leader", choices, acts=True)


def minors(position: Position) -> Iterator[Choice]:
    return (Choice(key, position.name(key)) for key in position.state.rows(MINORS))


def months_ahead(position: Position) -> Iterator[Choice]:
    for month in (position.month + 1).through(position.rulebook.end):
        yield Choice(str(month), month.name, group=str(month.year))


ANY_MINOR = Pick("minor", minors)
MONTH_AHEAD = Pick("month", months_ahead, strict=False)


def accounts(position: Position) -> list[str]:
    """Lists every account: each power's own, followed by those of its free states."""
    free_states = {key: row for key, row in position.state.rows(MINORS).items() if row.status == "free_state"}
    found = []
    for power in position.rulebook.power:
        found.append(power)
        found += [f"{power}/{key}" for key, row in free_states.items() if row.controller == power]
    return found


def treasuries(position: Position) -> Iterator[Choice]:
    return (Choice(account, position.name(account), power_of(account)) for account in accounts(position))


Account = Annotated[str, Pick("treasury", treasuries, acts=True), FROM_LINK]
