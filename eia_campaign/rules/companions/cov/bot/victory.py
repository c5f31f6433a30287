"""Who wins against the bot: in the full campaign, and in the scenario of Spring 1813."""

from collections.abc import Iterator, Sequence

from eia_campaign.engine.words import listed, plain
from eia_campaign.rules.companions.aid import Aid, aid
from eia_campaign.rules.companions.cov.record import ALLIES
from eia_campaign.rules.companions.panels import Panel
from eia_campaign.rules.companions.turn import Position, Turn


@aid("cov.bot.victory")
class Victory(Aid):
    def check(self, position: Position) -> tuple[bool, str]:
        """Answers whether the Allies win, and why."""
        france = position.points("france")
        if behind := [position.name(power) for power in ALLIES if position.points(power) <= france]:
            return False, f"its {plain(france)} VP are not beaten by {listed(behind, 'or')}"
        return True, f"each of them has more than the {plain(france)} VP of France"

    def _governs(self, position: Position) -> bool:
        """Answers whether this rule decides the game. A scenario's rule comes later, and so outranks the campaign's."""
        return position.having(Victory)[-1] is self

    def _verdict(self, position: Position) -> str:
        won, cause = self.check(position)
        return f"the Allies win: {cause}." if won else f"France wins: {cause}."

    def winners(self, position: Position) -> Sequence[str]:
        won, _ = self.check(position)
        return ALLIES if won else ["france"]

    def game_ends(self, turn: Turn) -> None:
        if self._governs(turn):
            turn.note(self.why(f"Against the bot, {self._verdict(turn)}"))

    def panels(self, position: Position) -> Iterator[Panel]:
        if self._governs(position):
            when = "Against the bot" if position.progress.finished else "If the game ends now"
            yield Panel("Victory points", lines=[self.why(f"{when}, {self._verdict(position)}")])


@aid("cov.bot.spring-1813")
class SpringVictory(Victory):
    most_behind: int

    def check(self, position: Position) -> tuple[bool, str]:
        leader = max(ALLIES, key=position.points)
        gap = position.points("france") - position.points(leader)
        stands = f"{gap} VP behind France" if gap > 0 else "not behind France"
        cause = f"{position.name(leader)}, the leading ally, is {stands}, and may trail by {self.most_behind}"
        return gap <= self.most_behind, cause
