from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def forget(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Failed sign-ins were kept with all their fields, sealed answers among them."""
    connection = schema_editor.connection  # not the site's own, if this is a backup on its way in
    if connection.vendor == "sqlite":
        schema_editor.execute("PRAGMA secure_delete = ON")  # or the text would stay in the file's free space
    attempts = apps.get_model("axes", "AccessAttempt").objects.using(connection.alias)
    attempts.update(get_data="", post_data="")


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_initial"),
        ("axes", "0008_accessfailurelog"),
    ]

    operations = [migrations.RunPython(forget, migrations.RunPython.noop)]
