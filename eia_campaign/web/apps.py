from django.apps import AppConfig


class WebConfig(AppConfig):
    name = "eia_campaign.web"
    label = "players"  # as released
