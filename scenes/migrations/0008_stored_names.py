from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("scenes", "0007_indexes"),
    ]

    operations = [
        migrations.AlterModelTable(
            name="absence",
            table="scenes_absence",
        ),
        migrations.AlterModelTable(
            name="appearance",
            table="scenes_appearance",
        ),
        migrations.AlterModelTable(
            name="gamesession",
            table="scenes_gamesession",
        ),
        migrations.AlterModelTable(
            name="illustration",
            table="scenes_illustration",
        ),
        migrations.AlterModelTable(
            name="scene",
            table="scenes_scene",
        ),
    ]
