"""Importing an upload: its pictures, then an empty note for each new page, then what each says.

Each step records what it has done, so an import that is cut short can go on or be taken back.
"""

import posixpath
from collections.abc import Sequence
from itertools import groupby

from django.utils import timezone
from msgspec.structs import asdict

from archives.loading import Progress
from archives.models import Vault, VaultChange, VaultFile, VaultImport
from archives.vaults import staging
from archives.vaults.actions.filling import Filling
from archives.vaults.actions.steps import in_steps, step_of
from archives.vaults.content import Content, Field, agreement, stamp_of
from archives.vaults.entries import Choices, Entry, Outcome
from archives.vaults.planning import Plan
from archives.vaults.report import LONGEST_LIST, Remark, Report
from archives.vaults.staging import Upload
from campaigns.errors import Stale
from campaigns.history.transaction import write
from campaigns.large_work import large_work
from campaigns.models import MAX_ROWS, Seat
from notes import derived, pictures
from notes.models import Note
from rules.errors import RuleError

PICTURE_WORK = 30  # a picture takes about as long as this many notes


def import_upload(
    seat: Seat, token: str, choices: Choices, progress: Progress = lambda done: None
) -> VaultImport:
    """The same upload sent twice is imported once."""
    with staging.alone(seat.campaign_id), large_work():
        earlier = VaultImport.objects.filter(vault__campaign=seat.campaign_id, token=token).first()
        if earlier and earlier.finished_at:
            return earlier
        if earlier and earlier.taken_back_at:
            raise Stale("That import was taken back. Choose the vault again.")
        if earlier and choices.vault != earlier.vault:
            raise Stale("That upload is partly imported already. Look at its preview again.")
        plan = Plan(seat, Upload(seat.campaign_id, token), choices)
        if refusal := plan.too_many:
            raise RuleError(refusal)
        record = _begin(plan, earlier or _cut_short(choices.vault))
        report = _carry_out(plan, record, progress)
        with step_of(seat, record):
            record.report = report
            record.finished_at = timezone.now()
            record.save(update_fields=["report", "finished_at"])
        if any(each.answer is None for each in plan.having(Outcome.ASKED)):
            staging.keep_for_later(seat.campaign_id, token)
        staging.discard(seat.campaign_id, token)
        return record


def _cut_short(vault: Vault | None) -> VaultImport | None:
    """A new upload finishes it, so that all of it is taken back as one."""
    last = vault.imports.order_by("pk").last() if vault else None
    if vault is None or last is None or last.finished_at or last.taken_back_at:
        return None
    staging.discard(vault.campaign_id, last.token)
    return last


def _begin(plan: Plan, earlier: VaultImport | None) -> VaultImport:
    """The pictures are noted before they are added, so that a kill leaves none unaccounted for."""
    with write(plan.seat):
        vault = plan.choices.vault or Vault(campaign=plan.seat.campaign, name=plan.index.name)
        vault.folders = plan.chosen
        vault.save()
        record = earlier or VaultImport()
        record.token = plan.upload.token
        record.vault = vault
        record.seat = plan.seat
        record.started_at = timezone.now()
        digests = (each.blob.digest for each in plan.new_pictures)
        record.pictures = tuple(dict.fromkeys([*record.pictures, *digests]))
        record.save()
    return record


def _carry_out(plan: Plan, record: VaultImport, progress: Progress) -> Report:
    new_pictures = plan.new_pictures
    new_notes = plan.having(Outcome.NEW)
    work = PICTURE_WORK * len(new_pictures) + len(new_notes) / 4 + len(plan.entries) + 1
    done = 0.0

    def advance(amount: float) -> None:
        nonlocal done
        done += amount
        progress(min(1, done / work))

    added = {}
    unread = list(plan.unread)
    files = ((posixpath.basename(it.path), plan.upload.bytes_of(it.blob)) for it in new_pictures)
    for staged, result in zip(new_pictures, pictures.add_many(plan.seat, files), strict=True):
        if isinstance(result, RuleError):
            unread.append(Remark(staged.path, str(result)))
        else:
            added[staged.blob.digest] = result.pk
        advance(PICTURE_WORK)
    for _, level in groupby(new_notes, lambda entry: len(list(entry.page.above()))):
        for some in in_steps(list(level)):
            _make(plan, record, some)
            advance(len(some) / 4)
    plan.catch_up(added)
    filling = Filling(plan, record)
    for some in in_steps([each for each in plan.entries.values() if each.is_settled]):
        filling.fill(some)
        advance(len(some))
    return _report(plan, record, filling).but(unread=tuple(unread[:LONGEST_LIST]))


def _make(plan: Plan, record: VaultImport, entries: Sequence[Entry]) -> None:
    """Links and pins need every id, so the notes are filled in only when all are there."""
    notes = []
    stamps = []
    for entry in entries:
        wanted = plan.content(entry.page)
        empty = Content().taking(wanted, [Field.TITLE, Field.KIND, Field.PARENT])
        note = Note(campaign_id=plan.seat.campaign_id, edited_by=plan.seat)
        empty.put_on(note, list(Field))
        vars(note).update(derived.columns(note, ""))
        notes.append(note)
        marks = empty.marks()
        stamps.append(stamp_of(agreement(marks, marks)))
    with step_of(plan.seat, record):
        held = Note.objects.filter(campaign=plan.seat.campaign_id, subject=None)
        if held.count() + len(notes) > MAX_ROWS:
            raise RuleError(f"The import has stopped: a campaign holds at most {MAX_ROWS:,} notes.")
        parents = set(held.filter(pk__in={it.parent_id for it in notes}).values_list("pk"))
        for note in notes:
            note.parent_id = note.parent_id if (note.parent_id,) in parents else None
        Note.objects.bulk_create(notes)
        VaultFile.objects.filter(pk__in=[each.row.pk for each in entries if each.row]).delete()
        rows = []
        changes = []
        for entry, note, stamp in zip(entries, notes, stamps, strict=True):
            entry.id = note.pk
            entry.link = ("note", note.pk)
            entry.row = None
            columns = asdict(entry.file_row(stamp))
            entry.row = VaultFile(vault=record.vault, note_id=note.pk, **columns)
            rows.append(entry.row)
            changes.append(
                VaultChange(vault_import=record, note_id=note.pk, is_new=True, stamp=stamp)
            )
        VaultFile.objects.bulk_create(rows)
        VaultChange.objects.bulk_create(changes)


def _report(plan: Plan, record: VaultImport, filling: Filling) -> Report:
    entries = plan.entries.values()
    left_alone = [Remark(str(it.page), it.why_left_alone) for it in entries if it.why_left_alone]
    left_alone += [*filling.overtaken, *plan.gone]
    changes = record.changes.exclude(is_new=False, is_update=False)
    changed = dict(changes.values_list("note", "is_new"))
    made = len([pk for pk, is_new in changed.items() if is_new])
    own = pictures.access.own(plan.seat).values_list("digest", flat=True)
    dead_links = filling.dead_links()
    return Report(
        made=made,
        updated=len(changed) - made,
        same=len([each for each in plan.having(Outcome.SAME) if each.id not in changed]),
        pictures=len(set(record.pictures).intersection(own)),
        left_out=plan.left_out,
        left_alone=tuple(left_alone[:LONGEST_LIST]),
        remarks=tuple([*plan.remarks, *filling.remarks][:LONGEST_LIST]),
        dead_links=tuple(dead_links[:LONGEST_LIST]),
        dead_total=len(dead_links),
        others=tuple(plan.index.others[:LONGEST_LIST]),
        others_total=len(plan.index.others),
    )
