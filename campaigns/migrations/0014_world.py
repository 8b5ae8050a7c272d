import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0013_clock"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="backdrop",
            field=models.CharField(
                choices=[
                    ("road", "Road"),
                    ("town", "Town"),
                    ("tavern", "Tavern"),
                    ("forest", "Forest"),
                    ("marsh", "Marsh"),
                    ("coast", "Coast"),
                    ("mountains", "Mountains"),
                    ("desert", "Desert"),
                    ("ruins", "Ruins"),
                    ("cave", "Cave"),
                ],
                default="road",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="picture",
            name="added_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaigns.seat",
            ),
        ),
        migrations.AddField(
            model_name="picture",
            name="deleted_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="picture",
            name="digest",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="picture",
            name="full",
            field=models.BinaryField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="picture",
            name="height",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="picture",
            name="name",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AddField(
            model_name="picture",
            name="small",
            field=models.BinaryField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="picture",
            name="width",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddIndex(
            model_name="picture",
            index=models.Index(
                fields=["campaign", "deleted_at", "name", "added_by", "width", "height", "digest"],
                name="campaigns_p_campaig_869bdd_idx",
            ),
        ),
    ]
