from typing import Any

from django.core.management import call_command
from django.db import migrations


def make_cache_table(apps: Any, schema_editor: Any) -> None:
    """For the "answers" cache, which is in memory on SQLite."""
    if schema_editor.connection.vendor == "postgresql":
        alias = schema_editor.connection.alias
        call_command("createcachetable", "countup_answers", database=alias, verbosity=0)
        schema_editor.execute("ALTER TABLE countup_answers SET UNLOGGED")  # so no wait for the disk


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0010_founders")]

    operations = [migrations.RunPython(make_cache_table, migrations.RunPython.noop)]
