from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0007_shared_things"),
    ]

    operations = [
        migrations.AddField(
            model_name="pendingeffect",
            name="declined",
            field=models.BooleanField(default=False),
        ),
    ]
