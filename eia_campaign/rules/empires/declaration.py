"""What a rule declares about itself: its id, its commands, its rolls and the tables that it reports."""

from collections.abc import Mapping
from typing import Any, ClassVar

from eia_campaign.engine.commands import Command
from eia_campaign.engine.state import Table
from eia_campaign.rules.empires.figures import Sourced
from eia_campaign.rules.empires.standing_answers import Occasion


class SilentHook:
    """A placeholder on `Rule` for a hook method that an earlier release had there.

    It answers as if the rule had nothing to say, and a rule that only inherits it takes no part in the hook.
    """

    def __init__(self, answer: object) -> None:
        self.answer = answer

    def __get__(self, rule: object, kind: type) -> object:
        return self if rule is None else self.answer


class Declared(Sourced):
    """The base class of `Rule`, kept apart so that `Position` can import it. `@rule` fills in the first five names."""

    id: ClassVar[str]
    title: ClassVar[str]
    essential: ClassVar[bool] = False
    needs: ClassVar[tuple[str, ...]] = ()
    replaces: ClassVar[tuple[str, ...]] = ()
    commands: ClassVar[tuple[type[Command], ...]] = ()
    abolishes: ClassVar[tuple[str, ...]] = ()
    """The steps of the month that the rule does away with."""
    reports: ClassVar[tuple[Table[Any], ...]] = ()
    """The rule's tables that the API's state shows."""
    rolls: ClassVar[Mapping[str, int]] = {}
    """The number of dice in each roll that the rule makes, by purpose, where that number is fixed."""
    occasions: ClassVar[Mapping[str, Occasion]] = {}
    """The questions for which a player may leave a standing answer. The keys are stored, so they never change."""

    def takes_part_in(self, hook: type) -> bool:
        """Answers whether the rule has the methods of a protocol, or is of a kind of rule."""
        if not isinstance(self, hook):
            return False
        if issubclass(hook, Declared):  # a kind of rule, and not a protocol
            return True
        return not any(isinstance(getattr(type(self), name, None), SilentHook) for name in vars(hook))

    @classmethod
    def explanation(cls) -> str:
        """Answers the first paragraph of the rule's docstring, on one line."""
        first_paragraph = (cls.__doc__ or "").partition("\n\n")[0]
        return " ".join(first_paragraph.split())
