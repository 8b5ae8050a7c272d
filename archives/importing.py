"""Importing a campaign's archive. It comes in whole, as a new campaign, or not at all."""

from contextlib import suppress
from typing import IO

from django.db import InterfaceError, OperationalError
from django.utils import timezone

from accounts.models import User
from archives import erasing, pg_analyze, seating, unpacking, validation
from archives.exporting import MANIFEST, UNPAIRED_AT, Manifest
from archives.loading import Loader, Progress
from archives.unpacking import Archive, reading
from campaigns.models import MAX_ROWS, MAX_SEATS, Campaign, Role, Seat
from characters.models import Character
from notes import fill_spellings, refill
from notes.models import Link, Note
from rules.errors import RuleError
from scenes import fill_mask_periods
from scenes.models import Appearance, MaskPeriod, Scene

UPLOAD_MEGABYTES = 2000
TOO_LARGE_TO_UPLOAD = (
    f"That file is over this page’s limit of {UPLOAD_MEGABYTES:,} MB. "
    "The host can bring it in with `countup import`."
)
# Undo, the bin and an importer's own seat can each take a campaign past a limit, and it exports.
LEEWAY = 2


def import_campaign(
    user: User, source: IO[bytes], progress: Progress = lambda done: None, new_seat: bool = False
) -> Campaign:
    """The importer gets the founder's seat, or else a `new_seat`. All others are unclaimed.

    The campaign is marked as unfinished, and so out of everyone's reach, until the last step.
    """
    with unpacking.opened(source) as archive, reading("archive", "how its rows fit together"):
        manifest = unpacking.manifest_of(archive)
        campaign = Campaign(
            name=manifest.name,
            game=manifest.game,
            revision=manifest.revision,
            foe_health=manifest.foe_health,
            inviting=manifest.inviting,
            backdrop=manifest.backdrop,
            unfinished_at=timezone.now(),
        )
        with reading("archive", MANIFEST):
            campaign.full_clean()
        campaign.save()
        try:
            _fill(campaign, archive, manifest, progress)
            validation.try_campaign(_seat_founder(campaign, manifest, user, new_seat))
            campaign.unfinished_at = None
            campaign.save(update_fields=["unfinished_at"])
        except BaseException:
            with suppress(OperationalError, InterfaceError):  # a later start will erase it
                erasing.erase_campaign(campaign.pk)
            raise
        return campaign


def _fill(campaign: Campaign, archive: Archive, manifest: Manifest, progress: Progress) -> None:
    Loader(archive, campaign, manifest, progress).load()
    pg_analyze.refresh_statistics()
    if manifest.minor < 1:
        fill_mask_periods.fill(campaign, Appearance, MaskPeriod)
        fill_spellings.fill(campaign, Note, Link)
    if manifest.minor < 2:
        refill.refill(campaign, Note, Link)


def _seat_founder(campaign: Campaign, manifest: Manifest, user: User, new_seat: bool) -> Seat:
    seats = Seat.everything.filter(campaign=campaign).order_by("pk")
    seats.filter(role=Role.SCREEN).update(deleted_at=UNPAIRED_AT)
    old_founder = seats[manifest.founder - 1]
    seats.filter(pk=old_founder.pk).update(role=Role.GM, deleted_at=None)
    _check_limits(campaign)
    if new_seat:
        return seating.add_founder(campaign, user)
    return seating.make_founder(old_founder, user)


def _check_limits(campaign: Campaign) -> None:
    limits = (
        ("seats", Seat.objects.filter(campaign=campaign), MAX_SEATS),
        ("characters", Character.objects.filter(campaign=campaign), MAX_ROWS),
        ("scenes", Scene.objects.filter(campaign=campaign), MAX_ROWS),
        ("notes", Note.objects.filter(campaign=campaign, subject=None), MAX_ROWS),
    )
    for what, rows, most in limits:
        if rows.count() > LEEWAY * most:
            raise RuleError(f"That archive is far over the limit of {most:,} {what}.", "file")
