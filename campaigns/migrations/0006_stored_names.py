from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0005_indexes"),
    ]

    operations = [
        migrations.AlterModelTable(
            name="campaign",
            table="campaigns_campaign",
        ),
        migrations.AlterModelTable(
            name="entry",
            table="campaigns_entry",
        ),
        migrations.AlterModelTable(
            name="pairing",
            table="campaigns_pairing",
        ),
        migrations.AlterModelTable(
            name="picture",
            table="campaigns_picture",
        ),
        migrations.AlterModelTable(
            name="seat",
            table="campaigns_seat",
        ),
        migrations.AlterModelTable(
            name="seatclaim",
            table="campaigns_seatclaim",
        ),
    ]
