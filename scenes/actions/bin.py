"""Erasing what is in the bin.

First each row is marked, which takes it out of the bin for good. Then `clear_away` removes what
takes room, in steps that can be cut short and run again. A character or a scene keeps a bare row,
since the log, masks, slots and rounds name it.
"""

from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.transaction import atomic
from django.utils import timezone

from campaigns import extensions, undo_data
from campaigns.database import steps
from campaigns.history.changes import Changes, RowRef
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Campaign, Picture, Seat
from characters.models import Character, SheetNote
from notes import nesting
from notes.models import Audience, Link, Note, NoteVersion
from notes.pictures import erasing
from rules.errors import RuleError
from scenes import bin, events
from scenes.bin import Seen, Sort
from scenes.models import GameSession, Illustration, Scene

ERASED = Q(erased_at__isnull=False, deleted_at__isnull=False)
# The mark of an erased note is that nobody can read it: it is private, and has no author.
NOBODYS = {"author": None, "audience": Audience.PRIVATE}
# Undo cannot change these in an erased row.
FINAL = {("deleted_at",), ("portrait_id",), ("picture_id",)}


def erase(seat: Seat, seen: Seen) -> dict[Sort, int]:
    """Gives how many of each sort went. Whatever has been restored meanwhile stays."""
    counts = dict.fromkeys(Sort, 0)
    for sort, rows in bin.contents(seat).items():
        still_there = rows.filter(deleted_at__lte=seen.until)
        for ids in steps.batches_among(still_there, seen.ids.get(sort, [])):
            with write(seat) as transaction:
                number = _mark(still_there.filter(pk__in=ids))
                if number and sort not in (Sort.NOTE, Sort.IMAGE):  # which may be private
                    transaction.log(events.Erased(sort.value, number), secret=True)
            counts[sort] += number
    if any(counts.values()):
        with steps.or_later():
            clear_away(seat.campaign)
    return counts


def _mark(rows: QuerySet[Any]) -> int:
    now = timezone.now()
    if rows.model is Note:
        GameSession.everything.filter(recap__in=rows).update(recap=None)
        nesting.lift_children(rows)
        return rows.update(**NOBODYS)
    if rows.model is Picture:
        return erasing.mark(rows)
    if rows.model is Scene:
        bin.extras_of(rows).update(erased_at=now)
        Illustration.everything.filter(scene__in=rows).update(deleted_at=now, erased_at=now)
    return rows.update(erased_at=now)


def check_erased(transaction: CampaignTransaction) -> None:
    """For an undo or a redo that comes before `clear_away` has sealed its entry."""
    labels = {ref.model for ref in transaction.changes.rows()}
    for model in (Character, Scene, Illustration):
        if model.stored_label() in labels:
            own = model.objects.filter(**{model.campaign_lookup: transaction.campaign})
            for row in own.filter(erased_at__isnull=False):
                if transaction.changes.touches(row, "deleted_at"):
                    raise RuleError(row.why_not_restore())


class _Erased:
    """The marked rows of a campaign."""

    def __init__(self, campaign: Campaign) -> None:
        self.characters = Character.everything.filter(ERASED, campaign=campaign)
        self.scenes = Scene.everything.filter(ERASED, campaign=campaign)
        self.illustrations = Illustration.everything.filter(ERASED, scene__campaign=campaign)
        self.portrayed = self.characters.exclude(portrait=None)
        self.sheet_notes = SheetNote.objects.filter(character__in=self.characters)
        self.notes = Note.everything.filter(
            Q(deleted_at__isnull=False, **NOBODYS)
            | Q(kind="character", subject__in=self.characters.values("pk"))
            | Q(kind="scene", subject__in=self.scenes.values("pk")),
            campaign=campaign,
        )
        self.others = [find(self.scenes, self.notes) for find in extensions.erased_with]


def has_leftovers(campaign: Campaign) -> bool:
    """Whether `clear_away` was cut short."""
    erased = _Erased(campaign)
    left = (erased.notes, erased.sheet_notes, erased.illustrations, erased.portrayed)
    return any(rows.exists() for rows in (*left, *erased.others))


def clear_away(campaign: Campaign) -> None:
    """Only rows that Undo has been told of go, though someone may mark more meanwhile."""
    erased = _Erased(campaign)
    notes = _ids(erased.notes)
    illustrations = _ids(erased.illustrations)
    portrayed = _ids(erased.portrayed)
    others = [(rows, _ids(rows)) for rows in erased.others]
    _tell_undo(campaign, erased)
    for rows, wanted in others:  # while they still point to their scenes and notes
        for ids in steps.batches_among(rows, wanted):
            with write(campaign):
                steps.delete_ids(rows.model, _ids(rows.filter(pk__in=ids)))
    for ids in steps.batches_among(erased.portrayed, portrayed):
        Character.everything.filter(pk__in=ids).update(portrait=None)
    for ids in steps.batches_among(erased.illustrations, illustrations):
        _delete_illustrations(campaign, ids)
    for ids in steps.batches_among(erased.notes, notes):
        steps.delete(NoteVersion.objects.filter(note__in=ids))
        steps.delete(Link.objects.filter(note__in=ids))
        with atomic():
            Note.everything.filter(pk__in=ids).only("pk").delete()
    steps.delete(erased.sheet_notes)
    for tidy in extensions.after_losing_pictures:
        tidy(campaign)
    steps.give_room_back()


def _ids(rows: QuerySet[Any]) -> list[int]:
    return list(rows.values_list("pk", flat=True))


def _refs(rows: QuerySet[Any]) -> set[RowRef]:
    return {RowRef(rows.model.stored_label(), pk) for pk in _ids(rows)}


def _delete_illustrations(campaign: Campaign, ids: list[int]) -> None:
    """An upload that was undone may have left its picture on show."""
    shown = Illustration.everything.filter(
        pk__in=ids, scene=OuterRef("pk"), picture=OuterRef("picture")
    )
    with write(campaign):
        Scene.everything.filter(Exists(shown), campaign=campaign).update(picture=None)
        steps.delete_ids(Illustration, ids)


def _tell_undo(campaign: Campaign, erased: _Erased) -> None:
    """An entry that would bring back an erased row or its picture is sealed."""
    rows = _refs(erased.characters) | _refs(erased.scenes) | _refs(erased.illustrations)
    gone = undo_data.with_dependants(Note, _ids(erased.notes)).union(*map(_refs, erased.others))
    shown = {
        (RowRef(Scene.stored_label(), scene), picture)
        for scene, picture in erased.illustrations.values_list("scene", "picture")
    }

    def brings_back(changes: Changes) -> bool:
        return not rows.isdisjoint(changes.made) or any(
            each.row in rows or {(each.row, each.before), (each.row, each.after)} & shown
            for each in changes.values
            if each.path in FINAL
        )

    sealed = []
    naming_gone = []
    for entry, changes in undo_data.undoable(campaign):
        if brings_back(changes):
            sealed.append(entry)
        elif undo_data.without(changes, gone) != changes:
            naming_gone.append(entry)
    undo_data.seal(campaign, sealed)
    for entry in naming_gone:
        undo_data.leave_out(campaign, entry, gone)
