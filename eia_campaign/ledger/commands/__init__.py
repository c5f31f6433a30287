"""The commands that need more than the state. Importing them declares them."""

from eia_campaign.ledger.commands import (
    adopting,
    books,
    corrections,
    estimates,
    figures,
    gazette,
    remarks,
    settings,
    showing,
)

__all__ = ["adopting", "books", "corrections", "estimates", "figures", "gazette", "remarks", "settings", "showing"]
