from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("archives", "0001_hosting"),
    ]

    operations = [
        migrations.AlterModelTable(
            name="application",
            table="archives_application",
        ),
    ]
