from importlib import import_module

from django.apps import AppConfig


class LedgerConfig(AppConfig):
    name = "eia_campaign.ledger"

    def ready(self) -> None:
        import_module(f"{self.name}.commands")
