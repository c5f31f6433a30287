"""Morale by the year (1796 §4.12), in place of the dominant powers."""

from eia_campaign.rules.base.dated_values import DatedTable
from eia_campaign.rules.empires.rule import rule


@rule("1796.yearly-morale", replaces=("base.dominance", "1796.french-dominance"))
class YearlyMorale(DatedTable):
    measures = ("infantry_morale", "trained_morale")
