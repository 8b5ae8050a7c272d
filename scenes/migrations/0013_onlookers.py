from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("scenes", "0012_world"),
    ]

    operations = [
        migrations.AddField(
            model_name="appearance",
            name="onlooker",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="scene",
            name="kind",
            field=models.CharField(
                blank=True,
                choices=[
                    ("talk", "Talk"),
                    ("explore", "Explore"),
                    ("argument", "Argument"),
                    ("fight", "Fight"),
                    ("chase", "Chase"),
                ],
                max_length=10,
            ),
        ),
    ]
