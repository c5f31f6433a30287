"""The answers that a player may leave standing, for the clock to give if a deadline finds him away."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from eia_campaign.engine.commands import Command


@dataclass(frozen=True)
class Default:
    """One standing answer: its words, and the fields that it gives the command."""

    label: str
    fields: Mapping[str, str | bool | int] = field(default_factory=dict)


@dataclass(frozen=True)
class Occasion:
    """A kind of question, and the defaults that a player may choose between for it."""

    label: str
    command: type[Command]
    choices: Mapping[str, Default]


def yes_or_no(name: str, yes: str, no: str) -> dict[str, Default]:
    """Makes the two defaults for a command whose field of that name is true or false."""
    return {"yes": Default(yes, {name: True}), "no": Default(no, {name: False})}
