"""What a rule says about itself, before it meets any position."""

from collections.abc import Mapping
from typing import Any, ClassVar

from eia_campaign.engine.commands import Command
from eia_campaign.engine.state import Table
from eia_campaign.rules.empires.figures import Sourced
from eia_campaign.rules.empires.standing_answers import Occasion


class SilentHook:
    """Stands on `Rule` for a hook that was released there. It answers as if the rule had nothing to say."""

    def __init__(self, answer: object) -> None:
        self.answer = answer

    def __get__(self, rule: object, kind: type) -> object:
        return self if rule is None else self.answer


class Declared(Sourced):
    """The half of a `Rule` that a position may know of. `@rule` fills in the first five."""

    id: ClassVar[str]
    title: ClassVar[str]
    essential: ClassVar[bool] = False
    needs: ClassVar[tuple[str, ...]] = ()
    replaces: ClassVar[tuple[str, ...]] = ()
    commands: ClassVar[tuple[type[Command], ...]] = ()
    abolishes: ClassVar[tuple[str, ...]] = ()
    """Steps of the month that it does away with."""
    reports: ClassVar[tuple[Table[Any], ...]] = ()
    """Its tables that the API's state shows."""
    rolls: ClassVar[Mapping[str, int]] = {}
    """The dice that its calendar rolls take, where that number is fixed."""
    occasions: ClassVar[Mapping[str, Occasion]] = {}
    """Its questions for which a player may leave a default. The keys are stored with his orders, so they stay."""

    def takes_part_in(self, hook: type) -> bool:
        if not isinstance(self, hook):
            return False
        if issubclass(hook, Declared):  # a kind of rule, and not a protocol
            return True
        return not any(isinstance(getattr(type(self), name, None), SilentHook) for name in vars(hook))

    @classmethod
    def explanation(cls) -> str:
        """The first paragraph of the rule's docstring."""
        return " ".join((cls.__doc__ or "").partition("\n\n")[0].split())
