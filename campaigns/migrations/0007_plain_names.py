from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0006_stored_names")]

    # The tables keep their names, so the database is not touched.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameModel("Entry", "LogEntry"),
                migrations.AlterModelOptions("logentry", {"verbose_name_plural": "log entries"}),
            ]
        )
    ]
