from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0003_indexes"),
    ]

    operations = [
        migrations.AlterModelTable(
            name="attempt",
            table="play_attempt",
        ),
        migrations.AlterModelTable(
            name="check",
            table="play_check",
        ),
        migrations.AlterModelTable(
            name="proposal",
            table="play_proposal",
        ),
    ]
