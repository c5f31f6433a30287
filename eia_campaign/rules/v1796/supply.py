"""Supply in the early years: worse foraging (1796 §4.4) and fewer corps to a depot (1796 §4.5)."""

from eia_campaign.rules.base.calendar.dated_values import DatedTable
from eia_campaign.rules.empires.rule import rule


@rule("1796.foraging", title="Worse foraging")
class Foraging(DatedTable):
    """The foraging roll follows the dated values."""

    measures = ("forage", "minor_forage")


@rule("1796.depot-limits", title="Depot limits")
class DepotLimits(DatedTable):
    """The corps that one depot may supply follow the dated values."""

    measures = ("depot_limit",)
