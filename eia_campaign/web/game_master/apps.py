from django.apps import AppConfig


class GameMasterConfig(AppConfig):
    name = "eia_campaign.web.game_master"
    label = "console"  # as released
