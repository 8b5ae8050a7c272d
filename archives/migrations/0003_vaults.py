import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import archives.vaults.report
import archives.vaults.stored


class Migration(migrations.Migration):
    dependencies = [
        ("archives", "0002_stored_names"),
        ("campaigns", "0014_world"),
        ("notes", "0006_world"),
    ]

    operations = [
        migrations.AddField(
            model_name="application",
            name="emblem",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.CreateModel(
            name="Vault",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("folders", models.JSONField(blank=True, default=dict)),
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
                "db_table": "archives_vault",
            },
        ),
        migrations.CreateModel(
            name="VaultFile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("path", models.TextField(blank=True)),
                ("part", models.PositiveIntegerField(default=1)),
                ("folder", models.TextField(blank=True)),
                ("digest", models.CharField(blank=True, max_length=64)),
                ("file_id", models.CharField(blank=True, max_length=80)),
                ("file_stamp", models.TextField(blank=True)),
                ("stamp", models.TextField()),
                (
                    "note",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="notes.note",
                    ),
                ),
                (
                    "vault",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="files",
                        to="archives.vault",
                    ),
                ),
            ],
            options={
                "db_table": "archives_vaultfile",
            },
        ),
        migrations.CreateModel(
            name="VaultImport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token", models.CharField(max_length=32, unique=True)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                ("taken_back_at", models.DateTimeField(blank=True, null=True)),
                ("pictures", models.JSONField(blank=True, default=tuple)),
                ("report", models.JSONField(default=archives.vaults.report.Report)),
                (
                    "seat",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaigns.seat",
                    ),
                ),
                (
                    "vault",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="imports",
                        to="archives.vault",
                    ),
                ),
            ],
            options={
                "db_table": "archives_vaultimport",
            },
        ),
        migrations.CreateModel(
            name="VaultChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_new", models.BooleanField(default=False)),
                ("is_update", models.BooleanField(default=False)),
                ("version", models.PositiveIntegerField(default=0)),
                ("stamp", models.TextField()),
                ("made", models.JSONField(blank=True, default=tuple)),
                ("replaced", models.JSONField(default=archives.vaults.stored.Replaced)),
                (
                    "note",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="notes.note",
                    ),
                ),
                (
                    "vault_import",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="archives.vaultimport",
                    ),
                ),
            ],
            options={
                "db_table": "archives_vaultchange",
                "constraints": [
                    models.UniqueConstraint(
                        fields=("vault_import", "note"), name="one_change_per_note"
                    )
                ],
            },
        ),
    ]
