from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_hosting"),
    ]

    operations = [
        migrations.AlterModelTable(
            name="accountlink",
            table="accounts_accountlink",
        ),
        migrations.AlterModelTable(
            name="strike",
            table="accounts_strike",
        ),
        migrations.AlterModelTable(
            name="user",
            table="accounts_user",
        ),
    ]
