from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ledger", "0010_own_board"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="game_master_reads_letters",
            field=models.BooleanField(default=False),
        ),
    ]
