"""How many corps a leader can command before his tactical rating suffers."""

from eia_campaign.engine.turn import Why
from eia_campaign.rules.empires.notation.ratings import Ratings
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rule import Rule, rule


@rule("base.command", title="Command capacity", essential=True)
class CommandCapacity(Rule):
    """A leader commands only so many corps before his rating suffers."""

    def tactical(
        self, position: Position, ratings: Ratings, corps: int, cavalry_corps: int, subordinates: int
    ) -> tuple[int, list[Why]]:
        """Answers a leader's tactical rating with so many corps, and the lines that explain it."""
        rating = ratings.tactical
        if corps > 2 * ratings.maximum:
            rating += position.figures["leaders.over-twice-maximum"].whole
        elif corps > ratings.maximum:
            rating += position.figures["leaders.over-maximum"].whole
        rating = max(rating, 0)
        return rating, [self.why(f"With {corps} corps against a maximum of {ratings.maximum}, his rating is {rating}.")]
