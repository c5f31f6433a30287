from django.db import migrations

import eia_campaign.hosting.columns


class Migration(migrations.Migration):
    dependencies = [
        ("variants", "0003_withdrawing"),
    ]

    operations = [
        migrations.AlterField(
            model_name="ownrule",
            name="definition",
            field=eia_campaign.hosting.columns.OrderedJSONField(default=dict),
        ),
        migrations.AlterField(
            model_name="rule",
            name="settings",
            field=eia_campaign.hosting.columns.OrderedJSONField(blank=True, default=dict),
        ),
        migrations.AlterField(
            model_name="setupline",
            name="forces",
            field=eia_campaign.hosting.columns.OrderedJSONField(default=dict),
        ),
    ]
