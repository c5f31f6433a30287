from importlib import import_module

from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "eia_campaign.schedule.notices"

    def ready(self) -> None:
        import_module(f"{self.name}.queue")  # it listens for commands
