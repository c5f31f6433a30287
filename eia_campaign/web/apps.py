from importlib import import_module
from pkgutil import walk_packages

from django.apps import AppConfig


class WebConfig(AppConfig):
    name = "eia_campaign.web"
    label = "players"  # as released

    def ready(self) -> None:
        # Importing a guide or a command's page registers it, so a new one needs no entry in a list.
        for package in ("actions", "companions", "deals"):
            found = import_module(f"{self.name}.{package}")
            for module in walk_packages(found.__path__, f"{found.__name__}."):
                import_module(module.name)
