"""How a rule offers a command on a page."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from eia_campaign.engine.commands import Command


@dataclass(frozen=True)
class Button:
    """A command's form, as far as it can be filled in beforehand."""

    command: type[Command]
    fields: Mapping[str, str | bool | int | float] = field(default_factory=dict)
    text: str = field(default="", kw_only=True)

    @property
    def type_name(self) -> str:
        return self.command.type_name()

    @property
    def label(self) -> str:
        return self.text or self.command.label
