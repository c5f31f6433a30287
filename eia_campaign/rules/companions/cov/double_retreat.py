"""The double retreat (CoV 15.15): the French fall back two spaces before an attack out of Russia."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.buttons import Button
from eia_campaign.engine.commands import Choice, Pick
from eia_campaign.engine.values import Record
from eia_campaign.engine.words import listed
from eia_campaign.rules.companions.aid import Aid, aid
from eia_campaign.rules.companions.cov.record import BATTLES
from eia_campaign.rules.companions.panels import Panel
from eia_campaign.rules.companions.turn import Position, Turn
from eia_campaign.rules.companions.turns import TableCommand


class Route(Record):
    home: str
    army: str
    leaves: str
    reaches: str
    pursuit: str


def _routes(position: Position) -> Iterator[Choice]:
    routes = position.rule(DoubleRetreat).routes
    return (Choice(track, f"{route.home}, on Track {track}") for track, route in sorted(routes.items()))


class FallBack(TableCommand):
    """The Allies attacked from a Russian home space, and the French withdrew or retreated."""

    label = "Double retreat"
    kind = "battles"
    direct = True

    type: Literal["cov.double_retreat"] = "cov.double_retreat"
    track: Annotated[str, Pick("track with a Russian home space", _routes)] = Field(title="The Allies attacked from")

    def run(self, turn: Turn) -> str:
        rule = turn.rule(DoubleRetreat)
        route = rule.routes[self.track]
        moves = f"Move the {route.army} from {route.leaves} to {route.reaches}, and the Allies into {route.pursuit}."
        turn.note(rule.why(f"{moves} Score the usual points."))
        return f"The {route.army} falls back two spaces"


@aid("cov.double-retreat")
class DoubleRetreat(Aid):
    commands = (FallBack,)

    routes: dict[str, Route]

    def panels(self, position: Position) -> Iterator[Panel]:
        homes = listed(sorted(route.home for route in self.routes.values()), "or")
        line = self.why(f"If the French withdraw or retreat from an attack out of {homes}, they go back two spaces.")
        yield Panel(BATTLES, lines=[line], buttons=[Button(FallBack)])
