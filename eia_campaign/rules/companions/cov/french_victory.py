"""The alternate French victory (CoV 15.17): Napoleon need only survive, and France not come last."""

from collections.abc import Iterator, Sequence

from eia_campaign.engine.state import Table
from eia_campaign.rules.companions.aid import Aid, Occasion, Question, aid
from eia_campaign.rules.companions.cov.record import ALLIES, Mark, Marked
from eia_campaign.rules.companions.panels import Panel
from eia_campaign.rules.companions.turn import Position, Turn

BONUS: Table[int] = Table("cov_survival_bonus", int)


@aid("cov.french-victory")
class FrenchVictory(Marked):
    mark = Mark(key="surrendered", so="Napoleon has surrendered", not_so="Napoleon fights on")

    def earns_bonus(self, position: Position) -> bool:
        return not (self.mark.holds(position) or position.find(NoSurvivalBonus))

    def asks(self, position: Position, occasion: Occasion) -> Iterator[Question]:
        if occasion == "game_ends" and self.earns_bonus(position):
            label = "France's points for Napoleon's survival (rule 14.2.1.2 in the box)"
            yield Question("survival_bonus", label, BONUS, "france", self.source)

    def obstacle(self, position: Position) -> str:
        """Says what keeps France from this victory. It is empty if nothing does."""
        if self.mark.holds(position):
            return "Napoleon has surrendered"
        if position.points("france") <= min(map(position.points, ALLIES)):
            return "France is ahead of no Ally"
        return ""

    def verdict(self, position: Position) -> str:
        if obstacle := self.obstacle(position):
            return f"the most points win, since {obstacle}"
        return "France wins, since Napoleon has not surrendered and France is not last"

    def game_ends(self, turn: Turn) -> None:
        if self.earns_bonus(turn):
            turn.score("france", turn.state.get(BONUS, "france") or 0, self.why("Napoleon survives"))
        turn.note(self.why(f"At the end, {self.verdict(turn)}."))

    def winners(self, position: Position) -> Sequence[str] | None:
        return None if self.obstacle(position) else ["france"]

    def panels(self, position: Position) -> Iterator[Panel]:
        line = self.why(f"On these points, {self.verdict(position)}.")
        yield Panel("Victory points", lines=[line], buttons=[self.mark.button(position)])


@aid("cov.no-survival-bonus")
class NoSurvivalBonus(Aid):
    def panels(self, position: Position) -> Iterator[Panel]:
        yield Panel("Victory points", lines=[self.why("France gets no points for Napoleon's survival.")])
