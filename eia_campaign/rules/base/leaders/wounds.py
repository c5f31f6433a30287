"""The check on a wound that the game master enters himself."""

from eia_campaign.engine.month import Month


def return_is_valid(wounded: bool, back: Month | None, now: Month) -> bool:
    """Says whether a month of return fits a leader. If he is wounded he needs a later one, and otherwise none."""
    if wounded:
        return back is not None and back > now
    return back is None
