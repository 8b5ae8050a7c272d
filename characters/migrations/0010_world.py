from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0009_house_rules"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="emblem",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AddField(
            model_name="character",
            name="role",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name="character",
            name="wants",
            field=models.CharField(blank=True, max_length=200),
        ),
    ]
