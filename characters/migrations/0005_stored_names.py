from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0004_indexes"),
    ]

    operations = [
        migrations.AlterModelTable(
            name="character",
            table="characters_character",
        ),
        migrations.AlterModelTable(
            name="draw",
            table="characters_draw",
        ),
        migrations.AlterModelTable(
            name="halfmade",
            table="characters_halfmade",
        ),
        migrations.AlterModelTable(
            name="housetables",
            table="characters_housetables",
        ),
        migrations.AlterModelTable(
            name="jotting",
            table="characters_jotting",
        ),
        migrations.AlterModelTable(
            name="ledgerline",
            table="characters_ledgerline",
        ),
    ]
