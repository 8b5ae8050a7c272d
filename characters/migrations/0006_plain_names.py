from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("characters", "0005_stored_names")]

    # The tables keep their names, so the database is not touched.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameModel("Jotting", "SheetNote"),
                migrations.RenameModel("HalfMade", "CharacterDraft"),
                migrations.RenameModel("Draw", "RolledDice"),
            ]
        )
    ]
