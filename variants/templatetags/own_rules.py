from django import template

from eia_campaign.rules.base.own_rules import describe

register = template.Library()
register.filter("described", describe)
