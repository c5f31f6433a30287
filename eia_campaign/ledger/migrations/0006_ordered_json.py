from django.db import migrations

import eia_campaign.hosting.columns
import eia_campaign.ledger.packing


class Migration(migrations.Migration):
    dependencies = [
        ("ledger", "0005_sealed_by_purpose"),
    ]

    operations = [
        migrations.AlterField(
            model_name="campaign",
            name="figures",
            field=eia_campaign.hosting.columns.OrderedJSONField(default=dict),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="state",
            field=eia_campaign.hosting.columns.OrderedJSONField(
                decoder=eia_campaign.ledger.packing.QuickDecoder,
                default=dict,
                encoder=eia_campaign.ledger.packing.QuickEncoder,
            ),
        ),
    ]
