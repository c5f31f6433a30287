from django import template

from eia_campaign.rules.base.custom.words import describe

register = template.Library()
register.filter("described", describe)
