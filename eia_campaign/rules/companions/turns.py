"""What every companion game keeps: the turn, the victory points and the end."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.audiences import Viewer
from eia_campaign.engine.buttons import Button
from eia_campaign.engine.commands import Command, Pick
from eia_campaign.engine.picks import AnyPower
from eia_campaign.engine.refusals import Impossible, Malformed
from eia_campaign.engine.turn import Why
from eia_campaign.engine.values import Sentence
from eia_campaign.engine.words import listed, plain
from eia_campaign.rules.companions.aid import Aid, Occasion, Question, aid
from eia_campaign.rules.companions.panels import Panel
from eia_campaign.rules.companions.turn import POINTS, PROGRESS, Position, Progress, Turn


class TableCommand(Command):
    """These games are played round one table and keep few secrets, so anyone who has a seat may record a step."""

    kind = "table"
    for_players = True

    def admit(self, position: object, viewer: Viewer) -> str:
        # These commands act for no power, so every seat is treated as holding that too.
        power = super().admit(position, replace(viewer, powers=viewer.powers | {""}))
        assert isinstance(position, Position)
        if position.progress.finished:
            raise Impossible("The game is over. Rewind to play on.")
        return power


def asked(position: Position, *occasions: Occasion) -> list[Question]:
    """Lists the questions that the rules ask on these occasions, each only once."""
    questions = {}
    for occasion in occasions:
        for rule in position.having(Aid):
            for question in rule.asks(position, occasion):
                questions[question.key] = question
    return list(questions.values())


class Asking(TableCommand):
    """A command whose form has a box for each number that the rules in force ask for."""

    numbers: Annotated[dict[str, int], Pick("number", lambda position: (), strict=False)] = Field(
        {}, title="As things stand on the board", max_length=50
    )

    @classmethod
    def questions(cls, position: Position) -> list[Question]:
        raise NotImplementedError

    def take_answers(self, turn: Turn) -> None:
        """Stores the numbers that were given. One that was left out keeps its value on record, if it has one."""
        questions = {each.key: each for each in self.questions(turn)}
        if self.numbers.keys() - questions.keys():
            wanted = listed(questions) or "none"
            raise Malformed(f"The numbers asked for here are: {wanted}.", field="numbers")
        for key, each in questions.items():
            number = self.numbers.get(key, turn.state.get(each.table, each.row))
            if number is None:
                raise Malformed(f"This is needed first: {each.label}.", rule=each.source, field="numbers")
            if key in self.numbers and not each.least <= number <= each.most:
                raise Malformed(f"{each.label}: give {plain(each.least)} to {each.most}.", field="numbers")
            turn.set(each.table, each.row, number, Why(f"{each.label}: {plain(number)}.", each.source))


class EndTurn(Asking):
    """Apply whatever the end of a turn brings, and begin the next."""

    label = "End the turn"
    kind = "calendar"

    type: Literal["turn.end"] = "turn.end"

    @classmethod
    def questions(cls, position: Position) -> list[Question]:
        if position.number == len(position.turn_names):
            return asked(position, "turn_ends", "game_ends")
        return asked(position, "turn_ends", "turn_opens")

    def run(self, turn: Turn) -> str:
        self.take_answers(turn)
        for each in turn.having(Aid):
            each.turn_ends(turn)
        if turn.progress.finished or turn.number == len(turn.turn_names):
            return finish(turn)
        if turn.draft.changes or turn.draft.rolls:
            turn.cut(f"{turn.turn_name(turn.number)} ends")
        turn.set(PROGRESS, "now", Progress(turn=turn.number + 1))
        turn.open_period()
        for each in turn.having(Aid):
            each.turn_opens(turn)
        return f"{turn.turn_name(turn.number)} begins"


class EndGame(Asking):
    """End the last turn, award the last points and name the winner. A rewind takes this back."""

    label = "End the game"
    kind = "victory"

    type: Literal["game.end"] = "game.end"

    @classmethod
    def questions(cls, position: Position) -> list[Question]:
        return asked(position, "game_ends")

    def run(self, turn: Turn) -> str:
        self.take_answers(turn)
        return finish(turn)


def finish(turn: Turn) -> str:
    """Ends the game, and answers the entry's title. A rule may also call this, to end the game at once."""
    if not turn.progress.finished:
        for each in turn.having(Aid):
            each.game_ends(turn)
        turn.set(PROGRESS, "now", Progress(turn=turn.number, finished=True, winners=tuple(_winners(turn))))
    winners = [turn.name(power) for power in turn.progress.winners]
    if not winners:
        return "The game is over"
    verb = "wins" if len(winners) == 1 else "win"
    return f"The game is over: {listed(winners)} {verb}"


def _winners(position: Position) -> Sequence[str]:
    """Answers the winners that a rule names, or else the powers with the most points."""
    for rule in reversed(position.having(Aid)):
        winners = rule.winners(position)
        if winners is not None:
            return winners
    best = max(map(position.points, position.power_names))
    return [power for power in position.power_names if position.points(power) == best]


class Score(TableCommand):
    """Points from the boxed game's own rules, with a minus for those lost."""

    label = "Score points"
    kind = "victory"

    type: Literal["points.score"] = "points.score"
    power: AnyPower
    points: Annotated[int, Field(ge=-1000, le=1000)]
    cause: Sentence | None = Field(None, title="For")

    def run(self, turn: Turn) -> str:
        if not self.points:
            raise Malformed("Give a number other than 0.", field="points")
        turn.score(self.power, self.points, Why(self.cause or "as scored at the table"))
        return f"Points for {turn.name(self.power)}"


@aid("companion.turns")
class Turns(Aid):
    commands = (EndTurn, EndGame, Score)
    reports = (POINTS,)

    def open(self, turn: Turn) -> None:
        for power in turn.power_names:
            turn.set(POINTS, power, 0)

    def panels(self, position: Position) -> Iterator[Panel]:
        facts = [(name, plain(position.points(power))) for power, name in position.power_names.items()]
        yield Panel("Victory points", facts, buttons=[Button(Score), Button(EndGame)])
