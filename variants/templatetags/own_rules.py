from django import template

from eia_campaign.rules.base.custom.rules import describe

register = template.Library()
register.filter("described", describe)
