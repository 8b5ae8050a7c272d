from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0011_answers")]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="unfinished_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
    ]
