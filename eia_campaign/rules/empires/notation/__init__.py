"""The shorthand in which game masters write forces, months, ratings and squares.

A `read_` function raises `Malformed` with the cause, and can read whatever its `write_` function writes.
"""

from eia_campaign.rules.empires.notation.counters import read_numbers, read_ratings, read_size
from eia_campaign.rules.empires.notation.forces import read_forces, write_forces
from eia_campaign.rules.empires.notation.months import read_month, write_month
from eia_campaign.rules.empires.notation.status import read_status, write_status

__all__ = [
    "read_forces", "read_month", "read_numbers", "read_ratings", "read_size", "read_status",
    "write_forces", "write_month", "write_status",
]  # fmt: skip
