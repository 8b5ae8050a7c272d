"""Making notes say what their files do, and tying their links."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import asdict

from archives.models import VaultChange, VaultFile, VaultImport
from archives.vaults.actions import rewriting
from archives.vaults.actions.attaching import Attaching
from archives.vaults.actions.rewriting import Rewrite
from archives.vaults.actions.steps import step_of
from archives.vaults.content import Content, Field, stamp_of
from archives.vaults.entries import Entry, with_notes
from archives.vaults.planning import Plan
from archives.vaults.report import DeadLink, Remark
from archives.vaults.stored import FileRow, Replaced
from campaigns.database import bulk
from campaigns.search_text import name_order
from notes import markup, references
from notes.links import LinkIndex
from notes.models import Link, Note
from notes.relinking import Relinking

PATHS_SHOWN = 3  # for each link that leads nowhere
OVERTAKEN = "It was changed here while the import ran. Import again to compare the two."
_ROW = FileRow.__struct_fields__

StoredTies = dict[str, tuple[str, int | None]]


@dataclass(frozen=True)
class _Work:
    entry: Entry
    rewrite: Rewrite
    row: FileRow
    replaced: Replaced
    is_retied: bool

    @property
    def changes_the_note(self) -> bool:
        return bool(self.rewrite.fields or self.is_retied)


class Filling:
    def __init__(self, plan: Plan, record: VaultImport) -> None:
        self.plan = plan
        self.record = record
        self.remarks: list[Remark] = []
        self.overtaken: list[Remark] = []
        self._untied: dict[tuple[str, str, int | None], list[str]] = defaultdict(list)
        self._index = LinkIndex(plan.seat)
        self._attaching = Attaching(plan, self.remarks)

    def dead_links(self) -> list[DeadLink]:
        """The commonest first. One may lead to an alias, or to a character of the campaign."""
        index = LinkIndex(self.plan.seat)
        dead: dict[str, dict[str, None]] = defaultdict(dict)
        for (typed, kind, pk), paths in self._untied.items():
            if index.leads_to(typed, kind, pk) is None:
                dead[typed.partition("#")[0].strip()] |= dict.fromkeys(paths)
        found = (DeadLink(it, len(at), tuple(at)[:PATHS_SHOWN]) for it, at in dead.items())
        return sorted(found, key=lambda each: (-each.notes, name_order(each.target)))

    def fill(self, entries: Sequence[Entry]) -> None:
        stored: dict[int | None, StoredTies] = defaultdict(dict)
        links = Link.objects.filter(note__in=[each.id for each in entries], past=False)
        for pk, typed, kind, target in links.values_list("note", "spelling", "kind", "target"):
            stored[pk][typed] = (kind, target)
        works = []
        for entry, note in with_notes(entries):
            if note is None or note.deleted_at or not self._is_as_planned(entry, note):
                self.overtaken.append(Remark(str(entry.page), OVERTAKEN))
            elif note.is_gms:
                work = self._work(entry, note, stored[entry.id])
                if work.changes_the_note or work.row != work.replaced.file:
                    works.append(work)
        if works:
            self._save(works)

    def _is_as_planned(self, entry: Entry, note: Note) -> bool:
        is_shared_since = note.is_shared and not entry.is_shared
        return not entry.taken or (Content.of(note).marks() == entry.here and not is_shared_since)

    def _work(self, entry: Entry, note: Note, stored: StoredTies) -> _Work:
        ours = Content.of(note)
        fields = entry.taken
        content = ours.taking(self.plan.content(entry.page), fields) if fields else ours
        ties: dict[str, tuple[str, int]] = {}
        rewrite = Rewrite(self.plan.seat, note, content, fields, ties)
        for typed, _, _ in rewrite.links.mentions:
            found = self.plan.target(typed, entry.page)
            was = stored.get(typed, ("", None))
            if found and self._may_tie(entry, found, was):
                ties[typed] = found
            elif not (found or references.is_own_part(typed)):
                self._untied[typed, *was].append(str(entry.page))
        if Field.TEXT in fields and (fault := markup.fault(content.text, True)):
            self.remarks.append(Remark(str(entry.page), f"It is shown as plain text. {fault}"))
        kept = [*fields, Field.KNOWN] if Field.PROPERTIES in fields else fields
        row = FileRow.of(entry.row) if entry.row else None
        replaced = Replaced(tuple(fields), Content().taking(ours, kept), note.version, stored, row)
        is_retied = any(stored.get(typed) != tie for typed, tie in ties.items())
        wanted = entry.file_row(stamp_of(entry.agreed))
        return _Work(entry, rewrite, wanted, replaced, is_retied)

    def _may_tie(self, entry: Entry, found: tuple[str, int], was: tuple[str, int | None]) -> bool:
        """A link keeps its target while its text stands, but a picture's file may have changed."""
        if Field.TEXT in entry.taken or self._index.target(*was) is None:
            return True
        return found[0] == "picture" and not entry.has_own_text

    def _save(self, works: Sequence[_Work]) -> None:
        relinking = Relinking()
        changing = [each.rewrite for each in works if each.changes_the_note]
        relinking.rehearse(self._index, {each.new.pk: each.links for each in changing})
        with step_of(self.plan.seat, self.record):
            fresh = set(rewriting.still_fresh([each.rewrite for each in works]))
            saved = [each for each in works if each.rewrite in fresh]
            rewriting.save(self._index, [each for each in changing if each in fresh], relinking)
            self._save_rows(saved)
            self._save_changes([it for it in saved if it.changes_the_note or it.entry.answer])
        for each in works:
            if each.rewrite not in fresh:
                self.overtaken.append(Remark(str(each.entry.page), OVERTAKEN))
            elif each.rewrite.fault:
                self.remarks.append(Remark(str(each.entry.page), each.rewrite.fault))

    def _save_rows(self, works: Sequence[_Work]) -> None:
        old = [(*asdict(it.row).values(), it.entry.row.pk) for it in works if it.entry.row]
        bulk.update(VaultFile, _ROW, old)
        new = [(*asdict(it.row).values(), it.entry.id) for it in works if not it.entry.row]
        bulk.insert(VaultFile(vault=self.record.vault), [*_ROW, "note"], new)

    def _save_changes(self, works: Sequence[_Work]) -> None:
        """A note has one already if it is new, or if the import was cut short after its turn."""
        earlier = self.record.changes.filter(note__in=[each.entry.id for each in works])
        by_note = {each.note_id: each for each in earlier}
        changes = []
        for work in works:
            note = work.rewrite.new
            change = by_note.get(note.pk) or VaultChange(vault_import=self.record, note_id=note.pk)
            if not (change.is_new or change.is_update):
                change.replaced = work.replaced
                change.is_update = bool(work.rewrite.fields)
            change.pk = None
            change.version = note.version if work.rewrite.fields else change.version
            change.stamp = work.row.stamp
            if Field.ATTACHED in work.rewrite.fields:
                change.made += self._attaching.attach(work.entry, note)
            changes.append(change)
        earlier.delete()
        VaultChange.objects.bulk_create(changes)
