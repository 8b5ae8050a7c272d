"""Taking an import back. Whatever anyone has done to its notes since is kept, and listed."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from django.apps import apps
from django.db.models import Q
from django.utils import timezone
from msgspec.structs import asdict

from archives.loading import Progress
from archives.models import VaultChange, VaultFile, VaultImport
from archives.pictures import drop_unused
from archives.vaults import reveals, staging
from archives.vaults.actions import rewriting, steps
from archives.vaults.actions.attaching import MODELS, made
from archives.vaults.actions.rewriting import Rewrite
from archives.vaults.content import Content, Field, read_stamp
from archives.vaults.report import Remark
from archives.vaults.stored import Made
from campaigns.database import steps as database_steps
from campaigns.history.transaction import write
from campaigns.large_work import large_work
from campaigns.models import Picture, Seat
from loot.models import Loot
from notes import nesting, pictures
from notes.links import LinkIndex
from notes.models import Audience, Link, Note, NoteVersion
from notes.relinking import Relinking
from rules.wording import listed
from scenes.actions import bin

JUST_THEN = "It was being changed just then."

_BOOKKEEPING = (Note, NoteVersion, Link, VaultFile, VaultChange, Note.readers.through)


@dataclass
class Reversal:
    """What taking an import back would do now."""

    going: list[int] = field(default_factory=list)  # notes that it made
    returning: int = 0  # notes that get back what it replaced
    staying: dict[int, Remark] = field(default_factory=dict)  # with each note's title


def _in_steps(record: VaultImport, ids: Sequence[int]) -> Iterator[list[VaultChange]]:
    size = steps.NOTES // 2
    for start in range(0, len(ids), size):
        changes = record.changes.filter(note__in=ids[start : start + size])
        yield list(changes.select_related("note").defer("note__folded", "note__folded_secrets"))


def _ids(record: VaultImport, is_new: bool) -> list[int]:
    """The newest first, so a child comes before its parent."""
    changes = record.changes.filter(is_new=is_new).order_by("-note")
    return list(changes.values_list("note", flat=True))


def _untouched(record: VaultImport) -> set[Made]:
    """Of the pins, relations and loot that it made."""
    recorded = {it for each in record.changes.values_list("made", flat=True) for it in each}
    found = set()
    for table, model in MODELS.items():
        ids = [each.id for each in recorded if each.table == table]
        found |= {made(row) for row in model.everything.in_bulk(ids).values()}
    return recorded & found


def _differing(change: VaultChange) -> list[Field]:
    """The fields that are no longer as the import left them."""
    left = read_stamp(change.stamp) or {}
    now = Content.of(change.note).marks()
    return [each for each in left if each is not Field.ATTACHED and now[each] != left[each].here]


def _in_use(ids: Collection[int], ours: Collection[Made]) -> set[int]:
    """Those to which a pin, a scene or the like points, unless the import made that."""
    own = {(each.table, each.id) for each in ours}
    found = set()
    for model in apps.get_models():
        for column in model._meta.concrete_fields:
            if column.related_model is Note and model not in _BOOKKEEPING:
                rows = model._base_manager.filter(**{f"{column.name}__in": ids})
                pairs = rows.values_list("pk", column.name)
                found |= {note for pk, note in pairs if (model._meta.db_table, pk) not in own}
    return found


def _reasons_to_stay(changes: Sequence[VaultChange], ours: Collection[Made]) -> dict[int, str]:
    in_use = _in_use([each.note_id for each in changes], ours)
    reasons = {}
    for change in changes:
        note = change.note
        if note.audience == Audience.PRIVATE:  # it is being erased already
            continue
        if fields := _differing(change):
            reasons[note.pk] = f"It has been changed since: {listed(it.label for it in fields)}."
        elif note.version != change.version:
            reasons[note.pk] = "It has been edited since."
        elif note.is_shared:
            reasons[note.pk] = "It has been shared since."
        elif note.pk in in_use:
            reasons[note.pk] = "A pin, a relation, a scene or some loot has been tied to it since."
    return reasons


def _restorable(change: VaultChange, held: Collection[int]) -> tuple[Content, list[Field], str]:
    """What the note would say, the fields that go back, and why any do not."""
    now = Content.of(change.note)
    old = change.replaced.content
    replaced = [each for each in change.replaced.fields if each is not Field.ATTACHED]
    differing = _differing(change)
    kept = [it for it in replaced if it in differing and getattr(now, it) != getattr(old, it)]
    fields: list[Field] = [each for each in replaced if each not in differing]
    content = now.taking(old, fields)
    if Field.PROPERTIES in fields and Field.KNOWN not in fields:
        returning = set(old.known) - {name for name, _ in now.properties}
        content = content.but(known=tuple(returning.union(now.known)))
    is_read = reveals.is_read_by_players(change.note) or change.note_id in held
    if is_read and reveals.reveals(now, content):
        return now, [], "Players read it, and what it said before would tell them a secret."
    labels = listed(each.label for each in kept)
    return content, fields, f"It keeps what has been changed since: {labels}." if kept else ""


def reversal(record: VaultImport) -> Reversal:
    result = Reversal()
    ours = _untouched(record)
    held = reveals.held_as_loot(record.vault.campaign_id)
    parents = nesting.Nesting.of(record.vault.campaign_id)
    for changes in _in_steps(record, _ids(record, is_new=False)):
        for change in changes:
            content, fields, reason = _restorable(change, held)
            result.returning += 1 if fields else 0
            parents.parents[change.note_id] = content.parent_id
            if reason:
                result.staying[change.note_id] = Remark(str(change.note), reason)
    titles: dict[int, str] = {}
    for changes in _in_steps(record, new := _ids(record, is_new=True)):
        titles |= {each.note_id: each.note.title for each in changes}
        for pk, reason in _reasons_to_stay(changes, ours).items():
            result.staying[pk] = Remark(titles[pk], reason)
    others = [pk for pk in parents.parents if pk not in titles or pk in result.staying]
    for pk in {above for each in others for above in parents.above(each)} & titles.keys():
        result.staying.setdefault(pk, Remark(titles[pk], "A note that stays lies inside it."))
    result.going = [pk for pk in new if pk not in result.staying]
    return result


def take_back(seat: Seat, record: VaultImport, progress: Progress = lambda done: None) -> None:
    """It can be cut short and run again, and does nothing the second time."""
    with staging.alone(seat.campaign_id), large_work():
        record.refresh_from_db()
        if record.taken_back_at:
            return
        planned = reversal(record)
        total = record.changes.count() * 2 + 1
        done = 0
        ours = _untouched(record)
        for changes in _in_steps(record, _ids(record, is_new=False)):
            planned.staying |= _restore(seat, record, changes, ours)
            progress((done := done + len(changes)) / total)
        for ids in _chunks(planned.going):
            planned.staying |= _erase(seat, record, ids, ours)
            progress((done := done + len(ids)) / total)
        bin.clear_away(seat.campaign)
        _drop_pictures(seat, record)
        with write(seat):
            record.report = record.report.but(stayed=tuple(planned.staying.values()))
            record.taken_back_at = timezone.now()
            record.save(update_fields=["report", "taken_back_at"])
        database_steps.delete(record.changes.all())
        staging.discard(seat.campaign_id, record.token)


def _chunks(ids: Sequence[int]) -> Iterator[Sequence[int]]:
    return (ids[start : start + steps.NOTES] for start in range(0, len(ids), steps.NOTES))


def _restore(
    seat: Seat, record: VaultImport, changes: Sequence[VaultChange], ours: Collection[Made]
) -> dict[int, Remark]:
    """As a new version, so that what the import said is kept too."""
    index = LinkIndex(seat)
    held = reveals.held_as_loot(seat.campaign_id)
    by_rewrite = {}
    for change in changes:
        content, fields, reason = _restorable(change, held)
        old = {} if reason else change.replaced.ties
        ties = {typed: (kind, pk) for typed, (kind, pk) in old.items() if pk}
        by_rewrite[Rewrite(seat, change.note, content, fields, ties)] = change
    relinking = Relinking()
    relinking.rehearse(index, {each.new.pk: each.links for each in by_rewrite})
    with write(seat):
        fresh = rewriting.still_fresh(list(by_rewrite))
        rewriting.save(index, fresh, relinking)
        for rewrite in fresh:
            _forget(record, by_rewrite[rewrite], rewrite, ours)
    database_steps.pause()
    return {it.old.pk: Remark(str(it.old), JUST_THEN) for it in by_rewrite if it not in fresh}


def _forget(
    record: VaultImport, change: VaultChange, rewrite: Rewrite, ours: Collection[Made]
) -> None:
    """The next import meets the note as if this one had never been, and so does an earlier one."""
    rows = VaultFile.objects.filter(vault=record.vault, note=change.note_id, stamp=change.stamp)
    if change.replaced.file:
        rows.update(**asdict(change.replaced.file))
    else:
        rows.delete()
    if rewrite.old.version == change.version:
        earlier = VaultChange.objects.filter(note=change.note_id, version=change.replaced.version)
        earlier.update(version=rewrite.new.version)
    _remove([each for each in change.made if each in ours])
    change.delete()


def _remove(rows: Collection[Made]) -> None:
    ids = defaultdict(list)
    for each in rows:
        ids[each.table].append(each.id)
    for table, some in ids.items():
        for chunk in _chunks(some):
            MODELS[table].everything.filter(pk__in=chunk).delete()


def _erase(
    seat: Seat, record: VaultImport, ids: Sequence[int], ours: Collection[Made]
) -> dict[int, Remark]:
    """They are marked as the bin marks what it erases, and then cleared away."""
    changes = [each for some in _in_steps(record, ids) for each in some]
    reasons = _reasons_to_stay(changes, ours)
    with write(seat):
        touched = rewriting.changed_since([each.note for each in changes]) | _in_use(ids, ours)
        reasons = dict.fromkeys(touched, JUST_THEN) | reasons
        going = [each for each in changes if each.note_id not in reasons]
        notes = Note.everything.filter(pk__in=[each.note_id for each in going])
        _remove([it for each in going for it in each.made if it in ours])
        VaultFile.objects.filter(note__in=notes).delete()
        if Note.everything.filter(parent__in=notes).exclude(Q(pk__in=notes) | Q(**bin.NOBODYS)):
            nesting.lift_children(notes)
        notes.update(deleted_at=timezone.now(), **bin.NOBODYS)
    database_steps.pause()
    staying = (each.note for each in changes if each.note_id in reasons)
    return {note.pk: Remark(note.title, reasons[note.pk]) for note in staying}


def _drop_pictures(seat: Seat, record: VaultImport) -> None:
    """Those of the import that nothing shows. With no name, one lasts only while it is used."""
    own = pictures.access.own(seat)
    loot = Loot.everything.filter(campaign=seat.campaign_id).exclude(text="")
    for start in range(0, len(record.pictures), steps.NOTES):
        with write(seat):
            added = own.filter(digest__in=record.pictures[start : start + steps.NOTES])
            unused = set(added.values_list("pk", flat=True))
            shown = Link.objects.filter(kind=pictures.access.KIND, target__in=unused, past=False)
            unused -= set(shown.values_list("target", flat=True))
            unused -= {tie.picture for ties in loot.values_list("ties", flat=True) for tie in ties}
            for column in pictures.access.columns():
                rows = column.model._base_manager.filter(**{f"{column.name}__in": unused})
                unused -= set(rows.values_list(column.name, flat=True))
            Picture.objects.filter(pk__in=unused).update(name="", digest="")
        database_steps.pause()
    drop_unused(seat.campaign)
