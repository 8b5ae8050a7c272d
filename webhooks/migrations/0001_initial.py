import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import accounts.models
import webhooks.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0015_samples"),
    ]

    operations = [
        migrations.CreateModel(
            name="Webhook",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=80)),
                ("address", models.CharField(max_length=1000)),
                ("is_discord", models.BooleanField()),
                ("secret", models.CharField(default=webhooks.models.new_secret, max_length=60)),
                ("subjects", models.JSONField(blank=True, default=list)),
                ("chosen_at", models.JSONField(blank=True, default=dict)),
                ("revision", models.PositiveBigIntegerField()),
                ("announced_session", models.PositiveBigIntegerField(blank=True, null=True)),
                ("announced_stamp", models.CharField(blank=True, max_length=16)),
                ("announced_end", models.DateTimeField(blank=True, null=True)),
                ("held_until", models.DateTimeField(default=django.utils.timezone.now)),
                ("claimed_until", models.DateTimeField(default=django.utils.timezone.now)),
                ("tries", models.PositiveIntegerField(default=0)),
                ("is_stopped", models.BooleanField(default=False)),
                ("failure", models.CharField(blank=True, max_length=300)),
                ("failed_at", models.DateTimeField(blank=True, null=True)),
                ("delivered_at", models.DateTimeField(blank=True, null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "db_table": "webhooks_webhook",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(default=accounts.models.new_token, max_length=22)),
                ("revision", models.PositiveBigIntegerField()),
                ("subject", models.CharField(max_length=10)),
                ("row", models.PositiveBigIntegerField(default=0)),
                ("parts_sent", models.PositiveSmallIntegerField(default=0)),
                ("parts_digest", models.CharField(blank=True, max_length=64)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "webhook",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="webhooks.webhook",
                    ),
                ),
            ],
            options={
                "db_table": "webhooks_delivery",
                "ordering": ["revision", "pk"],
            },
        ),
    ]
