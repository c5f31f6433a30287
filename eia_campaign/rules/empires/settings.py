"""How a rule describes one of its settings, so that the workshop can ask for it and the checker can check it."""

from dataclasses import dataclass, replace

from pydantic.fields import FieldInfo


@dataclass(frozen=True)
class Setting:
    """Marks a rule's field: `emperor: Annotated[str, Setting("The emperor", names="leader")]`."""

    label: str
    names: str = ""
    """What its value names, such as a power or a leader."""
    key: str = ""
    """For a table: what its first column names."""
    value: str = "Number"
    """For a table: the heading of its second column."""
    least: int = -1000
    dispensable: bool = False
    """It only favours or burdens whom it names, so the rule works without him."""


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
    """The field's own mark, or else what its name and title say."""
    for mark in field.metadata:
        if isinstance(mark, Setting):
            return mark
    usual = USUAL.get(name) or Setting(name.replace("_", " ").capitalize())
    return replace(usual, label=field.title) if field.title else usual
