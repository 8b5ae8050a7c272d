from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("notes", "0002_indexes"),
    ]

    operations = [
        migrations.AlterModelTable(
            name="link",
            table="notes_link",
        ),
        migrations.AlterModelTable(
            name="note",
            table="notes_note",
        ),
    ]
