"""The note that each page of an upload already is, though either has been renamed or moved."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple

from archives.models import VaultFile
from archives.vaults.content import id_prefix, stand_in_prefix
from archives.vaults.staging import StagedNote, Upload
from archives.vaults.tree import Page
from campaigns.models import Campaign
from characters.models import Character
from notes.models import Audience, Note

ALIKE = 0.3  # the share of its words that a file which has moved and changed must have kept


class Match(NamedTuple):
    note_id: int | None  # with none, the note has been erased
    row: VaultFile | None


def without_spare_stand_ins(campaign: Campaign, files: Sequence[StagedNote]) -> list[StagedNote]:
    """An export's empty file for a character who is here needs no note, unless it has news."""
    names = set(Character.objects.filter(campaign=campaign).values_list("name", flat=True))
    prefix = stand_in_prefix(campaign)

    def is_spare(file: StagedNote) -> bool:
        own = file.own
        if own is None or file.parts[0].size or len(file.entries) > 1:  # more than its title
            return False
        return own.id.startswith(prefix) or (own.character in names and not own.relations)

    return [each for each in files if not is_spare(each)]


class Matching:
    """From the surest sign to the least. No note is matched twice."""

    def __init__(self, campaign: Campaign, upload: Upload, pages: Sequence[Page]) -> None:
        self.found: dict[Page, Match] = {}
        self._campaign = campaign
        self._upload = upload
        self._pages = pages
        self._notes: set[int] = set()
        self._rows: set[int] = set()

    def run(self, rows: Sequence[VaultFile], missing: Sequence[VaultFile]) -> dict[Page, Match]:
        """The `missing` rows are of files that the upload should have had, and has not."""
        self._by_exported_id(rows)
        self._pair(rows, lambda row: row.file_id, lambda page: page.file_id)
        firsts = [row for row in rows if row.part == 1]
        self._pair(firsts, lambda row: row.path, lambda page: page.part == 1 and page.path)
        self._moved([row for row in missing if row.part == 1 and row.path])
        self._later_parts(rows)
        self._pair(rows, lambda row: row.folder, lambda page: page.folder)
        self._renamed_folders(missing)
        self._twins()
        return self.found

    def _take(self, page: Page, note_id: int | None, row: VaultFile | None) -> None:
        if page in self.found or note_id in self._notes or (row and row.pk in self._rows):
            return
        self.found[page] = Match(note_id, row)
        if note_id:
            self._notes.add(note_id)
        if row:
            self._rows.add(row.pk)

    def _left(self) -> list[Page]:
        return [page for page in self._pages if page not in self.found]

    def _pair(
        self,
        rows: Iterable[VaultFile],
        of_row: Callable[[VaultFile], Hashable],
        of_page: Callable[[Page], Hashable],
        fits: Callable[[Page, VaultFile], bool] = lambda page, row: True,
    ) -> None:
        """Where both have the same key, and no other row has it."""
        by_key = defaultdict(list)
        for row in rows:
            if row.pk not in self._rows and (key := of_row(row)):
                by_key[key].append(row)
        for page in self._left():
            options = by_key.get(of_page(page), [])
            if len(options) == 1 and fits(page, options[0]):
                self._take(page, options[0].note_id, options[0])

    def _by_exported_id(self, rows: Sequence[VaultFile]) -> None:
        """A copy that was made of an exported file has its id too, and is a new note."""
        prefix = id_prefix(self._campaign)
        pages = [page for page in self._pages if page.file_id.startswith(prefix)]
        if not pages:
            return
        notes = Note.everything.filter(campaign=self._campaign).values_list("pk", flat=True)
        ids = {f"{prefix}{pk}": pk for pk in notes}
        row_of = {row.note_id: row for row in rows}
        imported_again = {row.file_id for row in rows}
        for page in sorted(pages, key=lambda page: len(page.name)):
            pk = ids.get(page.file_id)
            if pk or page.file_id not in imported_again:
                self._take(page, pk, row_of.get(pk) if pk else None)

    def _moved(self, rows: Sequence[VaultFile]) -> None:
        def name(path: str) -> str:
            return posixpath.basename(path).casefold()

        def text(page: Page) -> str | None:
            return page.digest if page.part == 1 else None

        self._pair(rows, lambda row: row.path.casefold(), lambda page: page.path.casefold())
        self._pair(
            rows, lambda row: (name(row.path), row.digest), lambda it: (name(it.path), text(it))
        )
        self._pair(rows, lambda row: row.digest, text)
        self._pair(rows, lambda row: name(row.path), lambda page: name(page.path), self._is_alike)

    def _is_alike(self, page: Page, row: VaultFile) -> bool:
        if page.blob is None or page.part > 1:
            return False
        here = Note.everything.filter(pk=row.note_id or 0).values_list("text", flat=True).first()
        old, new = (set(each.split()) for each in (here or "", self._upload.text_of(page.blob)))
        return len(old & new) >= ALIKE * len(old)

    def _later_parts(self, rows: Sequence[VaultFile]) -> None:
        was_at = {page.path: it.row.path for page, it in self.found.items() if it.row}
        self._pair(
            (row for row in rows if row.part > 1),
            lambda row: (row.path, row.part),
            lambda page: (was_at.get(page.path, page.path), page.part),
        )

    def _renamed_folders(self, missing: Sequence[VaultFile]) -> None:
        """A folder is the one in which most of its files were."""
        rows = {row.folder: row for row in missing if row.folder and not row.path}
        origins: dict[Page, Counter[str]] = defaultdict(Counter)
        for page in reversed(self._pages):
            if not page.path and origins[page]:
                [(folder, _)] = origins[page].most_common(1)
                if folder in rows:
                    self._take(page, rows[folder].note_id, rows[folder])
            if page.parent and (match := self.found.get(page)) and match.row:
                origins[page.parent][posixpath.dirname(match.row.folder or match.row.path)] += 1

    def _twins(self) -> None:
        """A note that came some other way, and has the very same title and words."""
        notes = Note.objects.filter(campaign=self._campaign, subject=None, author=None)
        titled = defaultdict(list)
        for pk, title in notes.exclude(audience=Audience.PRIVATE).values_list("pk", "title"):
            if pk not in self._notes:
                titled[title].append(pk)
        for page in self._left():
            options = [pk for pk in titled[page.name][:50] if pk not in self._notes]
            if page.blob and options and (page.digest or page.file_id):
                text = self._upload.text_of(page.blob)
                if twin := notes.filter(pk__in=options, text=text).values_list("pk").first():
                    self._take(page, twin[0], None)
