"""Erasing pictures from the bin."""

from django.db.models import QuerySet

from campaigns.models import Picture
from notes.models import Link, Note
from notes.pictures.access import KIND


def mark(pictures: QuerySet[Picture]) -> int:
    """Inside a `write`. With no name, and no note to hold it, the next tidying drops it."""
    ids = list(pictures.values_list("pk", flat=True))
    Link.objects.filter(kind=KIND, target__in=ids).update(kind="", target=None)
    Note.everything.filter(cover__in=ids).update(cover=None)
    Note.everything.filter(map__in=ids).update(map=None)
    return Picture.objects.filter(pk__in=ids).update(name="", digest="")
