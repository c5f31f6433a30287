from django.db import migrations, models

import eia_campaign.schedule.notices.ids


class Migration(migrations.Migration):
    dependencies = [
        ("notices", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="notice",
            name="id",
            field=models.BigIntegerField(
                default=eia_campaign.schedule.notices.ids.new_notice_id, primary_key=True, serialize=False
            ),
        ),
    ]
