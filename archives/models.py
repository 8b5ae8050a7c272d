from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import NAME_LENGTH
from archives.vaults.report import Report
from archives.vaults.stored import Made, Replaced
from campaigns.database.fields import state_field
from campaigns.models import Campaign, Picture, Seat, SoftDeleteModel
from characters.models import sheet_field
from notes.models import Note


class Application(SoftDeleteModel):
    """A character from another campaign, who waits for the GM's approval."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH)
    sheet = sheet_field(by_key=False)
    portrait = models.ForeignKey(Picture, models.SET_NULL, null=True, blank=True, related_name="+")
    emblem = models.CharField(max_length=40, blank=True)
    notes = models.TextField(blank=True)  # the player's own

    campaign_lookup = "seat__campaign"

    class Meta:
        db_table = "archives_application"
        verbose_name = "request"

    def __str__(self) -> str:
        return self.name


class Vault(models.Model):
    """A folder of notes that has been imported, and may be again."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH)
    folders = state_field(dict[str, str], default=dict, blank=True)  # what was chosen for each

    class Meta:
        db_table = "archives_vault"

    def __str__(self) -> str:
        return self.name


class VaultFile(models.Model):
    """The note that a file or a folder has become. With none, that note has been erased."""

    vault = models.ForeignKey(Vault, models.CASCADE, related_name="files")
    note = models.ForeignKey(Note, models.SET_NULL, null=True, blank=True, related_name="+")
    path = models.TextField(blank=True)  # none, for a folder that has no note of its own
    part = models.PositiveIntegerField(default=1)  # of a file that is too long for one note
    folder = models.TextField(blank=True)  # whose page it is
    digest = models.CharField(max_length=64, blank=True)  # of its text, to know it once it moves
    file_id = models.CharField(max_length=NAME_LENGTH, blank=True)  # which an export gave it
    file_stamp = models.TextField(blank=True)  # likewise
    stamp = models.TextField()  # of each field, as file and note had it at the last import

    class Meta:
        db_table = "archives_vaultfile"

    def __str__(self) -> str:
        return self.path or self.folder


class VaultImport(models.Model):
    """One import. Like undo data, it stays out of a campaign's archive."""

    vault = models.ForeignKey(Vault, models.CASCADE, related_name="imports")
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")
    token = models.CharField(max_length=32, unique=True)  # of its upload
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)
    taken_back_at = models.DateTimeField(null=True, blank=True)
    pictures = state_field(tuple[str, ...], default=tuple, blank=True)  # the digests of the new
    report = state_field(Report, default=Report)

    class Meta:
        db_table = "archives_vaultimport"

    def __str__(self) -> str:
        return f"Import of {self.vault}"

    def get_absolute_url(self) -> str:
        return reverse("vault_report", args=[self.vault.campaign_id, self.pk])


class VaultChange(models.Model):
    """What an import did to one note, so that it can be taken back."""

    vault_import = models.ForeignKey(VaultImport, models.CASCADE, related_name="changes")
    note = models.ForeignKey(Note, models.CASCADE, related_name="+")
    is_new = models.BooleanField(default=False)
    is_update = models.BooleanField(default=False)  # if neither, only its links or its file changed
    version = models.PositiveIntegerField(default=0)  # of the note, afterwards
    stamp = models.TextField()  # likewise
    made = state_field(tuple[Made, ...], default=tuple, blank=True)
    replaced = state_field(Replaced, default=Replaced)

    class Meta:
        db_table = "archives_vaultchange"
        constraints = [
            models.UniqueConstraint(fields=["vault_import", "note"], name="one_change_per_note")
        ]

    def __str__(self) -> str:
        return f"Change to note {self.note_id}"
