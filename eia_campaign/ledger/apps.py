from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class LedgerConfig(AppConfig):
    name = "eia_campaign.ledger"

    def ready(self) -> None:
        commands = import_module(f"{self.name}.commands")
        for module in iter_modules(commands.__path__, f"{commands.__name__}."):
            import_module(module.name)  # importing a command declares it
        post_migrate.connect(self.finish_restore, sender=self)  # every command and every start migrates first

    def finish_restore(self, **signal: Any) -> None:
        import_module(f"{self.name}.keys").finish_restore()
