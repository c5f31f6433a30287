from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("variants", "0004_ordered_json"),
    ]

    operations = [
        migrations.AddField(
            model_name="unit",
            name="room",
            field=models.CharField(
                blank=True,
                choices=[
                    ("infantry", "Infantry"),
                    ("cavalry", "Cavalry"),
                    ("guard", "Guard"),
                    ("artillery", "Artillery"),
                ],
                max_length=20,
            ),
        ),
    ]
