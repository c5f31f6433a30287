"""Which of the figures that a game master has entered carry over to his next campaign."""

from collections.abc import Mapping

from eia_campaign.rules.empires.rulebook import Rulebook


def remembered_as(rulebook: Rulebook, figure: str) -> str:
    """Answers the name under which an entered figure is remembered.

    A figure from the box holds in all of a game master's campaigns, but a victory target only in those of its dates.
    """
    if figure.startswith("target."):
        return f"{figure[:60]}@{rulebook.start}/{rulebook.end}"
    return figure


def recalled(rulebook: Rulebook, remembered: Mapping[str, str]) -> dict[str, str]:
    """Answers the remembered values that apply to this rulebook, by figure.

    A target that was remembered without its dates is used only if the rulebook has no value for it.
    """
    gaps = {key: remembered[key] for key, figure in rulebook.figure.items() if key in remembered and not figure.known}
    names = {key: remembered_as(rulebook, key) for key in rulebook.figure}
    return gaps | {key: remembered[name] for key, name in names.items() if name in remembered}
