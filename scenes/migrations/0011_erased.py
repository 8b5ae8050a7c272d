from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("scenes", "0010_fill_mask_periods"),
    ]

    operations = [
        migrations.AddField(
            model_name="illustration",
            name="erased_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="scene",
            name="erased_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
    ]
