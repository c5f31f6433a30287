from importlib import import_module

from django.apps import AppConfig


class LettersConfig(AppConfig):
    name = "eia_campaign.letters"

    def ready(self) -> None:
        import_module(f"{self.name}.changing_hands")  # it listens for commands
