"""A backup with no digest is put to use before it replaces anything: each row, and the main pages.

This runs in a process of its own, whose database is the backup's copy.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from django.db import connection, models, transaction
from django.test import Client
from django.urls import reverse

from archives import validation
from archives.backups.checks import Damaged
from archives.backups.rows import kept_models
from archives.tables import in_batches
from campaigns import extensions
from campaigns.models import Campaign, LogEntry, Seat
from characters.models import Character
from notes.models import Note
from scenes.models import Scene

NEWEST = 20  # of each campaign's sheets, scenes and notes, whose pages are opened
GM_PAGES = ("screen", "log", "notes", "scenes", "characters", "table", "bin")


def run() -> None:
    with _trying("rows that name others"):
        connection.check_constraints()
    for model in kept_models():
        with _trying(f"a row of {model._meta.db_table}"):
            for row in in_batches(model._base_manager.all()):
                _check_row(row)
    with transaction.atomic():
        Campaign.objects.update(deleted_at=None)
        for seat in Seat.objects.exclude(user=None).select_related("campaign", "user"):
            _open_pages(seat)
        transaction.set_rollback(True)


@contextmanager
def _trying(what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # damage can show as any error at all
        cause = " ".join(str(error).split())[:200].rstrip(".")
        raise Damaged(f"{what} cannot be read ({cause})") from error


def _check_row(row: models.Model) -> None:
    for field in row._meta.concrete_fields:
        value = getattr(row, field.attname)
        if value is None and not field.null:
            raise ValueError(f"its {field.name} is no date, or is missing")
        if value and field.choices and value not in dict(field.flatchoices):
            raise ValueError(f"its {field.name} is “{value}”")
        if isinstance(field, models.IntegerField) and not isinstance(value, int | None):
            raise ValueError(f"its {field.name} is no number")
        if isinstance(field, models.CharField | models.TextField) and isinstance(value, bytes):
            raise ValueError(f"its {field.name} is no text")
    if isinstance(row, LogEntry):
        msgspec.convert(row.data, extensions.event_types[row.kind], str_keys=True)


def _open_pages(seat: Seat) -> None:
    campaign = seat.campaign
    paths = [reverse("home"), reverse("play", args=[campaign.pk])]
    if seat.is_founder:
        with _trying(f"a sheet in “{campaign}”"):
            for character in Character.everything.filter(campaign=campaign):
                validation.try_sheet(campaign, character.sheet)
        paths += [reverse(name, args=[campaign.pk]) for name in GM_PAGES]
        rows = {
            "character": Character.objects.filter(campaign=campaign),
            "scene": Scene.objects.filter(campaign=campaign),
            "note": Note.objects.filter(campaign=campaign, subject=None),
        }
        for name, found in rows.items():
            newest = found.order_by("-pk").values_list("pk", flat=True)[:NEWEST]
            paths += [reverse(name, args=[campaign.pk, pk]) for pk in newest]
    assert seat.user
    client = Client()
    client.force_login(seat.user)
    for path in paths:
        with _trying(f"the page {path} of “{campaign}”"):
            if (status := client.get(path).status_code) >= 500:
                raise ValueError(f"it answers {status}")
