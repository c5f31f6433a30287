from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ledger", "0006_ordered_json"),
    ]

    operations = [
        migrations.AlterField(
            model_name="entry",
            name="format",
            field=models.PositiveSmallIntegerField(default=2),
        ),
    ]
