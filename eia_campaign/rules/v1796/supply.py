"""Supply in the early years: worse foraging (1796 §4.4) and fewer corps to a depot (1796 §4.5)."""

from eia_campaign.rules.base.calendar.dated_values import DatedTable
from eia_campaign.rules.empires.rule import rule


@rule("1796.foraging")
class Foraging(DatedTable):
    measures = ("forage", "minor_forage")


@rule("1796.depot-limits")
class DepotLimits(DatedTable):
    measures = ("depot_limit",)
