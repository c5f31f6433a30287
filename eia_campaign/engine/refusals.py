"""The ways in which a request is turned down. A refused command changes nothing and rolls nothing."""

from collections.abc import Container

from pydantic import ValidationError
from pydantic_core import ErrorDetails

_PLAINER_MESSAGES = {
    "missing": "This is required.",
    "string_too_short": "This is required.",
    "too_short": "Too few are given.",
    "extra_forbidden": "There is no such field.",
}


class Refusal(Exception):
    code = "refused"

    def __init__(self, message: str, *, rule: str = "", field: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.rule = rule
        self.field = field


class Malformed(Refusal):
    code = "malformed"

    @classmethod
    def each_of(cls, error: ValidationError, nested: Container[str] = ()) -> list["Malformed"]:
        """Pydantic's findings in plainer words. They never repeat what was sent."""
        return [cls(_message_for(fault), field=_field_of(fault, nested)) for fault in error.errors()]


def _message_for(fault: ErrorDetails) -> str:
    if fault["type"] == "too_long":
        return f"Too many are given. There can be at most {fault['ctx']['max_length']:,}."
    if fault["type"] in _PLAINER_MESSAGES:
        return _PLAINER_MESSAGES[fault["type"]]
    message = fault["msg"].removeprefix("Value error, ")
    message = message.replace("Input should", "This must").replace("String should", "This must")
    return message.rstrip(".") + "."


def _field_of(fault: ErrorDetails, nested: Container[str]) -> str:
    """The outermost field at fault, or a path such as `attacker.power` if that is among the nested fields."""
    path = ".".join(map(str, fault["loc"][:2]))
    return path if path in nested else path.partition(".")[0]


class TooLarge(Refusal):
    code = "too_large"


class TooMany(Refusal):
    code = "too_many"


class NotYours(Refusal):
    code = "not_yours"


class NotFound(Refusal):
    code = "not_found"


class Stale(Refusal):
    code = "stale"


class Impossible(Refusal):
    """There is nothing that the command could mean here, so no override helps."""

    code = "impossible"


class Forbidden(Refusal):
    """A rule says no. The game master may override it."""

    code = "forbidden"


class FigureNeeded(Refusal):
    """The command needs a figure from the boxed game that nobody has entered."""

    code = "figure_needed"

    def __init__(self, message: str, *, figure: str, rule: str = "") -> None:
        super().__init__(message, rule=rule)
        self.figure = figure
