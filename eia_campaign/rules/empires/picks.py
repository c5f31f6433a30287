"""Fields that name a leader, a minor or a month."""

from collections.abc import Iterator

from eia_campaign.engine.commands import Choice, Pick
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.tables import MINORS, LeaderState


def leader_who_is(*states: LeaderState) -> Pick:
    """Forms offer the leaders in these states, or all of them if none is named."""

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
