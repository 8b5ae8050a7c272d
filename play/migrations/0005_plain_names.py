from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("play", "0004_stored_names")]

    # The tables keep their names, so the database is not touched.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameModel("Check", "SkillRoll"),
                migrations.RenameModel("Proposal", "PendingEffect"),
                migrations.RenameModel("Attempt", "StepRoll"),
                migrations.AlterModelOptions("pendingeffect", {"verbose_name": "proposal"}),
            ]
        )
    ]
