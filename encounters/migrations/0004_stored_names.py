from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("encounters", "0003_step_rules"),
    ]

    operations = [
        migrations.AlterModelTable(
            name="clash",
            table="encounters_clash",
        ),
        migrations.AlterModelTable(
            name="consequence",
            table="encounters_consequence",
        ),
        migrations.AlterModelTable(
            name="encounter",
            table="encounters_encounter",
        ),
        migrations.AlterModelTable(
            name="hand",
            table="encounters_hand",
        ),
        migrations.AlterModelTable(
            name="round",
            table="encounters_round",
        ),
    ]
