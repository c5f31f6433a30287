from typing import Any

from django.db import migrations, models

from eia_campaign.ledger.packing import PackedJSONField, QuickDecoder, QuickEncoder


def pack(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("ledger", "Entry").objects.using(schema_editor.connection.alias)
    for pk in list(entries.values_list("pk", flat=True)):
        entry = entries.filter(pk=pk)
        entry.update(changes=entry.values_list("loose_changes", flat=True).get())


class Migration(migrations.Migration):
    dependencies = [("ledger", "0002_dice_secrets")]

    operations = [
        migrations.RenameField("entry", "changes", "loose_changes"),
        migrations.AddField("entry", "changes", PackedJSONField(default=list)),
        migrations.RunPython(pack),
        migrations.RemoveField("entry", "loose_changes"),
        migrations.AlterField(
            "campaign", "state", models.JSONField(default=dict, encoder=QuickEncoder, decoder=QuickDecoder)
        ),
    ]
