"""How a rule describes one of its settings, so that the workshop can ask for it and the checker can check it."""

from dataclasses import dataclass, replace

from pydantic.fields import FieldInfo


@dataclass(frozen=True)
class Setting:
    """Marks a rule's field: `emperor: Annotated[str, Setting("The emperor", names="leader")]`."""

    label: str
    names: str = ""
    """What the setting's value names, such as a power or a leader."""
    key: str = ""
    """What the first column names, if the setting is a table."""
    value: str = "Number"
    """The heading of the second column, if the setting is a table."""
    least: int = -1000
    dispensable: bool = False
    """The setting only favours or burdens whom it names, so the rule also works in a variant that lacks him."""


# A field with one of these names means the same in every rule, and needs no mark.
USUAL = {
    "power": Setting("Power", names="power"),
    "powers": Setting("Powers", names="power"),
    "leader": Setting("Leader", names="leader"),
    "minors": Setting("Minors", names="minor"),
    "phase": Setting("In the phase", names="phase"),
    "phases": Setting("In the phases", names="phase"),
    "money": Setting("Money each quarter ($)"),
    "points": Setting("Political points"),
}


def setting_of(name: str, field: FieldInfo) -> Setting:
    """Answers the `Setting` that marks a field, or else makes one from the field's name and title."""
    for mark in field.metadata:
        if isinstance(mark, Setting):
            return mark
    usual = USUAL.get(name) or Setting(name.replace("_", " ").capitalize())
    return replace(usual, label=field.title) if field.title else usual
