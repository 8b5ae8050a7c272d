from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("encounters", "0004_stored_names")]

    # The tables keep their names, so the database is not touched.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameModel("Hand", "RoundSubmission"),
                migrations.RenameModel("Clash", "StepCombat"),
                migrations.AlterModelOptions("roundsubmission", {"verbose_name": "hand"}),
            ]
        )
    ]
