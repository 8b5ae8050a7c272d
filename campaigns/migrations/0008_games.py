from django.db import migrations, models

import campaigns.games


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0007_plain_names"),
    ]

    operations = [
        migrations.AlterField(
            model_name="campaign",
            name="game",
            field=models.CharField(
                choices=campaigns.games.choices, default="sixten", max_length=10
            ),
        ),
    ]
