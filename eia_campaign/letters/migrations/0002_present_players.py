from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def note_the_players(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Records who plays now, so that a game master cannot come to read letters by giving up his seat."""
    Box = apps.get_model("letters", "Box")
    Seat = apps.get_model("accounts", "Seat")
    database = schema_editor.connection.alias
    players = Seat.objects.using(database).values_list("campaign", "holder").distinct()
    Box.objects.using(database).bulk_create(
        Box(campaign_id=campaign, account_id=account, has_played=True) for campaign, account in players
    )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_forget_failed_forms"), ("letters", "0001_initial")]

    operations = [migrations.RunPython(note_the_players, migrations.RunPython.noop)]
