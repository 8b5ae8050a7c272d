import django.db.models.deletion
import django.db.models.manager
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notes", "0006_world"),
        ("scenes", "0011_erased"),
    ]

    operations = [
        migrations.AddField(
            model_name="scene",
            name="backdrop",
            field=models.CharField(
                blank=True,
                choices=[
                    ("road", "Road"),
                    ("town", "Town"),
                    ("tavern", "Tavern"),
                    ("forest", "Forest"),
                    ("marsh", "Marsh"),
                    ("coast", "Coast"),
                    ("mountains", "Mountains"),
                    ("desert", "Desert"),
                    ("ruins", "Ruins"),
                    ("cave", "Cave"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="scene",
            name="dated",
            field=models.PositiveBigIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="scene",
            name="kind",
            field=models.CharField(
                blank=True,
                choices=[("talk", "Talk"), ("explore", "Explore"), ("fight", "Fight")],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="scene",
            name="place",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="notes.note",
            ),
        ),
        migrations.CreateModel(
            name="SceneTie",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("deleted_at", models.DateTimeField(blank=True, null=True)),
                (
                    "note",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="notes.note",
                    ),
                ),
                (
                    "scene",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="scenes.scene",
                    ),
                ),
            ],
            options={
                "verbose_name": "tie",
                "db_table": "scenes_scenetie",
            },
            managers=[
                ("everything", django.db.models.manager.Manager()),
            ],
        ),
    ]
