"""The `eia` command, which is also `python manage.py`."""

import os
import sys

import django
from django.core.management import CommandError, execute_from_command_line

from eia_campaign.hosting.database import prepare

# Django's own commands that read the database. Ours prepare it themselves.
NEED_DATABASE = {
    "changepassword",
    "clearsessions",
    "createsuperuser",
    "dumpdata",
    "loaddata",
    "runserver",
    "shell",
}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "eia_campaign.settings")
    if NEED_DATABASE.intersection(sys.argv[1:2]):
        django.setup()
        try:
            prepare()
        except CommandError as error:
            sys.exit(str(error))
    execute_from_command_line(sys.argv)
