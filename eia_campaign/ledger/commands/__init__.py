"""The commands that every game has. Importing them declares them."""

from eia_campaign.ledger.commands import corrections, figures, remarks, settings

__all__ = ["corrections", "figures", "remarks", "settings"]
