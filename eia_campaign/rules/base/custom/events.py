"""Events that the game master puts on the calendar himself, and the reminders that they leave."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from eia_campaign.engine.changes import GAME_MASTER_ONLY, PUBLIC
from eia_campaign.engine.commands import Choice, Command, Labels, Pick
from eia_campaign.engine.month import Month
from eia_campaign.engine.picks import ANY_POWER
from eia_campaign.engine.refusals import Impossible
from eia_campaign.engine.state import Table
from eia_campaign.engine.turn import Why
from eia_campaign.engine.values import Money, Record, Sentence
from eia_campaign.engine.words import counted, signed, signed_dollars
from eia_campaign.rules.base.diplomacy.status import Points
from eia_campaign.rules.empires.picks import MONTH_AHEAD
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rule import Answer, Due, Event, Rule, rule
from eia_campaign.rules.empires.turn import Turn

Audience = Literal["everyone", "surprise", "game_master"]


class OwnEvent(Record):
    month: Month
    text: str
    audience: Audience
    power: str | None = None
    status: int | None = None
    money: Money | None = None
    every: int | None = None
    remind: bool = False
    rule: str | None = None

    @property
    def powers(self) -> tuple[str, ...]:
        return (self.power,) if self.power else ()

    def described(self, position: Position) -> str:
        details = []
        if self.power:
            details.append(self._effects_told(position.name(self.power)))
        if self.every:
            details.append(f"every {counted(self.every, 'month')}")
        return f"{self.text} ({'; '.join(details)})" if details else self.text

    def _effects_told(self, name: str) -> str:
        effects = []
        if self.status:
            effects.append(f"{signed(self.status)} PP")
        if self.money:
            effects.append(signed_dollars(self.money))
        return f"{name} {', '.join(effects)}".strip()

    def months_through(self, last: Month) -> list[Month]:
        """Lists the months in which it happens."""
        if not self.every:
            return [self.month]
        return list(self.month.through(last))[:: self.every]


EVENTS: Table[OwnEvent] = Table(
    "events",
    OwnEvent,
    topic=lambda row: PUBLIC if row.audience == "everyone" else GAME_MASTER_ONLY,
    powers=lambda key, row: row.powers,
    kind="calendar",
)
REMINDERS: Table[OwnEvent] = Table(
    "reminders",
    OwnEvent,
    fleeting=True,
    topic=lambda row: GAME_MASTER_ONLY if row.audience == "game_master" else PUBLIC,
    powers=lambda key, row: row.powers,
)
AUDIENCES = Labels(
    everyone="Everyone, from now on, amounts included",
    surprise="Only the game master, until it happens",
    game_master="Only the game master, always",
)


def remind(turn: Turn, power: str, why: Why) -> None:
    """Leaves a reminder of something that a rule demands and only the people at the table can do."""
    reminder = OwnEvent(month=turn.month, text=why.text, rule=why.rule, audience="everyone", power=power or None)
    turn.set(REMINDERS, f"{turn.seq}-{len(turn.draft.changes)}", reminder, why)


class AddEvent(Command):
    """Put something of your own on the calendar. It happens as its month opens."""

    label = "Add an event"
    kind = "calendar"

    type: Literal["event.add"] = "event.add"
    text: Sentence = Field(title="What happens")
    month: Annotated[Month, MONTH_AHEAD]
    every: Annotated[int, Field(ge=1, le=240)] | None = Field(None, title="Repeat every so many months")
    power: Annotated[str | None, ANY_POWER] = Field(None, title="To whom")
    status: Points | None = Field(None, title="Political points for that power")
    money: Money | None = Field(None, title="Money for that power")
    audience: Annotated[Audience, AUDIENCES] = Field("everyone", title="Who knows of it")
    remind: bool = Field(True, title="Keep it on the list of what is due until it is ticked off")

    @model_validator(mode="after")
    def effects_can_be_shown(self) -> Self:
        if (self.status or self.money) and not self.power:
            raise ValueError("Say which power gets the points or the money.")
        if (self.status or self.money) and self.audience == "game_master":
            raise ValueError("Points and money need a reason that players can see. Make it a surprise instead.")
        return self

    def run(self, turn: Turn) -> str:
        if not turn.month < self.month <= turn.rulebook.end:
            raise Impossible(
                f"Choose a month after {turn.month.name} and no later than {turn.rulebook.end.name}.",
                field="month",
            )
        event = OwnEvent(**{name: getattr(self, name) for name in self.own_fields()})
        turn.set(EVENTS, str(turn.seq), event, Why(f"For {self.month.name}: {event.described(turn)}"))
        return "The game master adds to the calendar"


def _events(position: Position) -> Iterator[Choice]:
    return (Choice(key, f"{row.month.name}: {row.text}") for key, row in position.state.rows(EVENTS).items())


class CancelEvent(Command):
    """Take one of your own events off the calendar."""

    label = "Cancel an event"
    kind = "calendar"

    type: Literal["event.cancel"] = "event.cancel"
    event: Annotated[str, Pick("event", _events)]

    def run(self, turn: Turn) -> str:
        turn.remove(EVENTS, self.event, Why(f"Cancelled: {turn.state[EVENTS, self.event].text}"))
        return "The game master cancels an event"


def _reminders(position: Position) -> Iterator[Choice]:
    for key, row in position.state.rows(REMINDERS).items():
        yield Choice(key, f"{row.month.name}: {row.text}", power=_awaited(row))


def _awaited(reminder: OwnEvent) -> str:
    """Answers the power that is to tick a reminder off. Empty means the game master."""
    if reminder.audience == "game_master":
        return ""
    return reminder.power or ""


class TickOff(Command):
    """Take a reminder off the list of what is due."""

    label = "Tick off"
    kind = "calendar"
    for_players = True

    type: Literal["reminder.done"] = "reminder.done"
    reminder: Annotated[str, Pick("reminder", _reminders, acts=True)]

    def run(self, turn: Turn) -> str:
        turn.remove(REMINDERS, self.reminder, Why(f"Done: {turn.state[REMINDERS, self.reminder].text}"))
        return "A reminder is ticked off"


@rule("base.own-events", title="The game master's events", essential=True)
class OwnEvents(Rule):
    """The game master can put events on the calendar during play."""

    commands = (AddEvent, CancelEvent, TickOff)
    reports = (EVENTS,)

    def events(self, position: Position, first: Month, last: Month) -> Iterator[Event]:
        for key, row in position.state.rows(EVENTS).items():
            why = Why(row.described(position))
            secret = row.audience != "everyone"
            for month in row.months_through(last):
                yield Event(month, why, row.powers, partial(self._fire, key), secret)

    def due(self, position: Position) -> Iterator[Due]:
        for key, row in position.state.rows(REMINDERS).items():
            power = _awaited(row)
            why = Why(f"{row.text} (since {row.month.name})", row.rule or "")
            answers = [Answer(TickOff, {"reminder": key}, power)]
            powers = (power,) if power else ()
            secret = row.audience == "game_master"
            yield Due(f"reminder/{key}", why, powers, answers, secret=secret, kind="reminder")

    @staticmethod
    def _fire(key: str, turn: Turn) -> None:
        event = turn.state[EVENTS, key]
        turn.note(Why(event.text), topic=REMINDERS.topic_of(event), powers=event.powers)
        if event.power and event.status:
            turn.shift_status(event.power, event.status, Why(event.text))
        if event.power and event.money:
            turn.collect(event.power, event.money, Why(event.text))
        if event.remind and not turn.state.get(REMINDERS, key):
            turn.set(REMINDERS, key, event.model_copy(update={"status": None, "money": None, "every": None}))
        if event.every:
            turn.set(EVENTS, key, event.model_copy(update={"month": event.month + event.every}))
        else:
            turn.remove(EVENTS, key)
