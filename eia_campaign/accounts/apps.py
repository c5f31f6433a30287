from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import pre_migrate, pre_save

from eia_campaign.accounts.throttle import forget_the_form
from eia_campaign.hosting.database import back_up_before_migrating


class AccountsConfig(AppConfig):
    name = "eia_campaign.accounts"

    def ready(self) -> None:
        import_module(f"{self.name}.commands")
        pre_migrate.connect(back_up_before_migrating, sender=self)  # it is sent once for each app
        pre_save.connect(forget_the_form, sender="axes.AccessAttempt")
