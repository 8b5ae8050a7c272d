import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models
from django.db.migrations.operations.base import Operation


def add_list(model: str, name: str) -> list[Operation]:
    """The rows that are there get an empty one, as a StateField stores it."""
    empty = {"format": 1, "state": []}
    return [
        migrations.AddField(model, name, models.JSONField(blank=True, default=empty)),
        migrations.AlterField(model, name, models.JSONField(blank=True, default=tuple)),
    ]


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0014_world"),
        ("notes", "0005_fill_spellings"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="note",
            name="notes_note_campaig_230122_idx",
        ),
        *add_list("note", "aliases"),
        migrations.AddField(
            model_name="note",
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
            model_name="note",
            name="cover",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaigns.picture",
            ),
        ),
        migrations.AddField(
            model_name="note",
            name="dated",
            field=models.BigIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="note",
            name="emblem",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AddField(
            model_name="note",
            name="icon",
            field=models.CharField(blank=True, max_length=30),
        ),
        migrations.AddField(
            model_name="note",
            name="map",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaigns.picture",
            ),
        ),
        migrations.AddField(
            model_name="note",
            name="page_kind",
            field=models.CharField(
                choices=[
                    ("note", "Note"),
                    ("place", "Place"),
                    ("faction", "Faction"),
                    ("person", "Person"),
                    ("thread", "Thread"),
                    ("handout", "Handout"),
                    ("item", "Item"),
                    ("event", "Event"),
                    ("table", "Random table"),
                ],
                default="note",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="note",
            name="parent",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="notes.note",
            ),
        ),
        *add_list("note", "properties"),
        migrations.AddField(
            model_name="note",
            name="public_edited_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name="note",
            name="status",
            field=models.CharField(
                choices=[("open", "Open"), ("done", "Done"), ("failed", "Failed")],
                default="open",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="note",
            name="steps",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="note",
            name="subtitle",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name="note",
            name="text_tags",
            field=models.JSONField(blank=True, default=list),
        ),
        *add_list("noteversion", "aliases"),
        *add_list("noteversion", "properties"),
        migrations.AddField(
            model_name="noteversion",
            name="subtitle",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name="noteversion",
            name="icon",
            field=models.CharField(blank=True, max_length=30),
        ),
        migrations.AddField(
            model_name="noteversion",
            name="dated",
            field=models.BigIntegerField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="note",
            name="part",
            field=models.CharField(
                blank=True,
                choices=[
                    ("notes", "GM’s notes"),
                    ("aloud", "Read aloud"),
                    ("public", "What the table knows"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            model_name="note",
            index=models.Index(
                fields=[
                    "campaign",
                    "subject",
                    "deleted_at",
                    "audience",
                    "author",
                    "title",
                    "parent",
                    "page_kind",
                    "icon",
                    "status",
                    "dated",
                    "edited_at",
                    "public_edited_at",
                ],
                name="notes_note_campaig_bd67ce_idx",
            ),
        ),
        migrations.AddIndex(
            model_name="note",
            index=models.Index(
                fields=["campaign", "page_kind"], name="notes_note_campaig_499115_idx"
            ),
        ),
    ]
