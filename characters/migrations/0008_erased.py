from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0007_mask_periods"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="erased_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
    ]
