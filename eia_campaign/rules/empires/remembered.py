"""Which of the figures that a game master has entered carry over to his next campaign."""

from collections.abc import Mapping

from eia_campaign.rules.empires.rulebook import Rulebook


def remembered_as(rulebook: Rulebook, figure: str) -> str:
    """A figure from the box holds in all of a game master's campaigns, but a target only in those of its dates."""
    return f"{figure[:60]}@{rulebook.start}/{rulebook.end}" if figure.startswith("target.") else figure


def recalled(rulebook: Rulebook, remembered: Mapping[str, str]) -> dict[str, str]:
    """By figure. A target that was remembered without its dates only fills a gap."""
    gaps = {key: remembered[key] for key, figure in rulebook.figure.items() if key in remembered and not figure.known}
    names = {key: remembered_as(rulebook, key) for key in rulebook.figure}
    return gaps | {key: remembered[name] for key, name in names.items() if name in remembered}
