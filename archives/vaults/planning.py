"""What an import would do, worked out without the lock, for its preview and for itself.

Each field is merged by itself, from what the file and the note said when they last met. So a note
that was renamed here takes a new text from the vault with no question.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property

from archives.vaults import library, meaning, recognising, reveals
from archives.vaults.content import (
    Agreed,
    Agreement,
    Content,
    Field,
    agreement,
    id_prefix,
    read_stamp,
)
from archives.vaults.entries import Choices, Entry, Outcome, with_notes
from archives.vaults.matching import Match, Matching, without_spare_stand_ins
from archives.vaults.report import Remark
from archives.vaults.resolving import Resolver
from archives.vaults.staging import StagedPicture, Upload
from archives.vaults.tree import Folders, Page, pages_of
from campaigns.clock import load_clock
from campaigns.models import MAX_ROWS, Seat
from notes import icons, pictures
from notes.models import Audience, Note, PageKind

GONE = "The file, or a part of it, is no longer in the vault. Its note stays."


class Plan:
    def __init__(self, seat: Seat, upload: Upload, choices: Choices) -> None:
        self.seat = seat
        self.upload = upload
        self.choices = choices
        rows = list(choices.vault.files.order_by("pk")) if choices.vault else []
        self.index, whole = recognising.placed(upload.index, rows)
        paths = self.index.paths
        self.chosen = {**(choices.vault.folders if choices.vault else {}), **choices.folders}
        self.folders = Folders(paths, self.chosen)
        self.left_out = len([path for path in paths if self.folders.is_left_out(path)])
        self.pictures = [it for it in self.index.pictures if not self.folders.is_left_out(it.path)]
        self._known_pictures = library.known_pictures(seat, self.pictures)
        self._held = reveals.held_as_loot(seat.campaign_id)
        self._calendar = load_clock(seat.campaign_id).calendar

        needed = without_spare_stand_ins(seat.campaign, self.index.notes)
        pages = pages_of(needed, self.folders, {row.folder for row in rows})
        present = {*paths, *self.folders.sizes, *(each.path for each in self.index.unread)}
        missing = [
            row
            for row in rows
            if whole is not None and str(row).startswith(whole) and str(row) not in present
        ]
        matches = Matching(seat.campaign, upload, pages).run(rows, missing)
        self.entries = {page: Entry(page) for page in pages}
        self._identify(matches)
        used = {match.row.pk for match in matches.values() if match.row}
        self._unused = [row for row in rows if row.pk not in used and row.path and row.note_id]
        files = {each.path for each in pages}.union(map(str, missing))
        self.gone = [Remark(row.path, GONE) for row in self._unused if row.path in files]
        self.unread = [it for it in self.index.unread if not self.folders.is_left_out(it.path)]
        self.remarks = [it for it in self.index.remarks if not self.folders.is_left_out(it.path)]
        self._targets = self._link_targets()
        self._resolver = Resolver(self._targets.keys() | set(paths))
        self._compare_all()

    def catch_up(self, added: Mapping[str, int]) -> None:
        """Once the new notes are there, though still empty, and these pictures by their digests."""
        self._known_pictures |= added
        self.pictures = [it for it in self.pictures if it.blob.digest in self._known_pictures]
        for entry in self.entries.values():
            if entry.outcome is Outcome.UNNEEDED:
                entry.id = entry.link = None
            elif entry.outcome in (Outcome.NEW, Outcome.CHANGED, Outcome.ASKED):
                entry.outcome = Outcome.SAME
                entry.answer = None
        self._targets = self._link_targets()
        self._compare_all()

    def having(self, outcome: Outcome) -> list[Entry]:
        return [each for each in self.entries.values() if each.outcome is outcome]

    @property
    def new_pictures(self) -> list[StagedPicture]:
        first = {each.blob.digest: each for each in reversed(self.pictures)}
        return [each for it, each in reversed(first.items()) if it not in self._known_pictures]

    @property
    def too_many(self) -> str:
        new = len(self.having(Outcome.NEW))
        held = Note.objects.filter(campaign=self.seat.campaign_id, subject=None).count()
        if not new or held + new <= MAX_ROWS:
            return ""
        return (
            f"A campaign holds at most {MAX_ROWS:,} notes. This one has {held:,}, and the vault "
            f"would add {new:,}, counting its folders. Leave some folders out."
        )

    def _identify(self, matches: Mapping[Page, Match]) -> None:
        notes = Note.everything.filter(campaign=self.seat.campaign_id)
        columns = ("pk", "deleted_at", "audience", "author", "kind", "subject")
        found = {row.pk: row for row in notes.values_list(*columns, named=True)}
        for number, entry in enumerate(self.entries.values(), 1):
            note_id, entry.row = matches.get(entry.page, (-number, None))
            note = found.get(note_id or 0)
            is_erased = note is None or (note.audience == Audience.PRIVATE and not note.author)
            if entry.page not in matches or (is_erased and self.choices.erased_too):
                entry.id = -number
                entry.is_new = True
                entry.link = ("note", -number)
            elif note is None or is_erased:
                entry.outcome = Outcome.ERASED
            elif note.audience == Audience.PRIVATE:
                entry.outcome = Outcome.PLAYERS
            else:
                entry.id = note.pk
                entry.link = (note.kind or "note", note.subject or note.pk)
                entry.outcome = Outcome.BINNED if note.deleted_at else Outcome.SAME
        self._holders = {  # the notes in which a GM's may lie
            each.pk for each in found.values() if not (each.author or each.subject)
        }

    def _link_targets(self) -> dict[str, tuple[str, int]]:
        """By path. A link also finds a file that came with an earlier import."""
        targets = {row.path: ("note", row.note_id or 0) for row in self._unused if row.part == 1}
        for page, entry in self.entries.items():
            if entry.link and page.path and page.part == 1:
                targets[page.path] = entry.link
        for number, each in enumerate(self.pictures, 1):
            targets[each.path] = ("picture", self._known_pictures.get(each.blob.digest, -number))
        return targets

    def target(self, typed: str, page: Page) -> tuple[str, int] | None:
        """The kind and id of what a link in this page leads to, within the vault."""
        return self._targets.get(self._resolver.find(typed, page.path) or "")

    def picture(self, typed: str, page: Page) -> int | None:
        name = meaning.picture_named(typed)
        if not name:
            return None
        if found := self.target(name, page):
            return found[1] if found[0] == "picture" else None
        return self._library.get(name.rpartition("/")[2].casefold())

    @cached_property
    def _library(self) -> dict[str, int]:
        named = pictures.access.own(self.seat).values_list("name", "pk")
        return {name.casefold(): pk for name, pk in named}

    def _holder_of(self, page: Page) -> Entry | None:
        """The nearest page above it that is not in the bin."""
        for entry in map(self.entries.__getitem__, page.above()):
            is_there = entry.outcome is not Outcome.BINNED and entry.id in self._holders
            if is_there or (entry.is_new and entry.id):
                return entry
        return None

    def content(self, page: Page) -> Content:
        """What the vault says of it."""
        file = page.file
        content = meaning.content_of(
            page.name,
            file.entries if file else (),
            file.own if file else None,
            kind=page.kind,
            calendar=self._calendar,
            picture=lambda typed: self.picture(typed, page),
        )
        if page.part > 1:
            title = meaning.shortened(content.title, f" (part {page.part})")
            content = Content(title=title, page_kind=content.page_kind)
        if page.only_holds_others and not content.icon:
            content = content.but(icon=icons.FOLDER)
        holder = self._holder_of(page)
        text = self.upload.text_of(page.blob) if page.blob else ""
        return content.but(text=text, parent_id=holder.id if holder else None)

    def _compare_all(self) -> None:
        for entry, note in with_notes(self.having(Outcome.SAME)):
            if note is None:
                entry.outcome = Outcome.ERASED
            else:
                self._compare(entry, note)
        needed = set()
        for entry in reversed(self.entries.values()):
            if entry.outcome is Outcome.NEW and not entry.page.path and entry not in needed:
                entry.outcome = Outcome.UNNEEDED
            elif entry.outcome is Outcome.NEW or Field.PARENT in entry.taken:
                needed.add(self._holder_of(entry.page))

    def _compare(self, entry: Entry, note: Note) -> None:
        ours = Content.of(note)
        theirs = self.content(entry.page)
        here = entry.here = ours.marks()
        there = theirs.marks()
        last = self._last_agreed(entry) or agreement(there, there)
        changed = [it for it in self._spoken_of(entry, note, theirs) if there[it] != last[it].there]
        differing = [it for it in changed if there[it] != here[it] or it is Field.ATTACHED]
        entry.clashes = [
            it for it in differing if here[it] not in last[it] and it is not Field.ATTACHED
        ]
        entry.news = [it for it in differing if it not in entry.clashes]
        entry.agreed = last | {it: Agreed(there[it], there[it]) for it in changed}
        entry.title = note.title or entry.page.name
        entry.parent = note.parent_id
        entry.is_shared = reveals.is_read_by_players(note) or note.pk in self._held
        if not differing:
            return
        if not note.is_gms:
            entry.outcome = Outcome.PLAYERS
            return
        entry.reveals = entry.is_shared and any(
            reveals.reveals(ours, ours.taking(theirs, each)) for each in (differing, entry.news)
        )
        if entry.is_shared and not entry.reveals and Field.TEXT in differing:
            entry.doubt = reveals.doubt(ours.text, theirs.text)
            entry.reveals = bool(entry.doubt)
        if entry.clashes or entry.reveals:
            entry.outcome = Outcome.ASKED
            otherwise = self.choices.secrets if entry.reveals else self.choices.others
            entry.answer = self.choices.settled.get(entry.question, otherwise)
        else:
            entry.outcome = Outcome.CHANGED

    def _last_agreed(self, entry: Entry) -> Agreement | None:
        """At the last import, unless the file has come from a later export of this campaign."""
        page, row = entry.page, entry.row
        own = page.file.own if page.file else None
        is_exported = own and page.file_id == f"{id_prefix(self.seat.campaign)}{entry.id}"
        if own and is_exported and not (row and row.file_stamp == own.stamp):
            return read_stamp(own.stamp) or dict.fromkeys(Field, Agreed("", ""))
        return read_stamp(row.stamp) if row else None

    def _spoken_of(self, entry: Entry, note: Note, theirs: Content) -> Sequence[Field]:
        page = entry.page
        if note.subject:
            return [Field.TEXT]
        if page.file is None and entry.row and entry.row.path:
            return []  # the folder's own note has not come this time
        silent = set()
        if not (page.file and page.file.own):
            silent |= {Field.KNOWN, Field.ATTACHED}
        if theirs.page_kind != PageKind.THREAD:
            silent.add(Field.STATUS)
        if not note.is_gms or self._holder_of(page) is not self.entries.get(page.parent or Page()):
            silent.add(Field.PARENT)
        return [each for each in Field if each not in silent]
