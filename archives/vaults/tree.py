"""The pages that a vault's files and folders make, and which lies inside which."""

import posixpath
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from archives.vaults.kinds import kind_hinted, kind_named, names_many
from archives.vaults.staging import Blob, StagedNote
from notes.models import PageKind
from notes.nesting import MAX_DEPTH

LEAVE_OUT = "out"
AS_ABOVE = "above"  # the kind of the folder that it is in
CHOICES = (*PageKind.values, AS_ABOVE, LEAVE_OUT)


def folders_above(path: str) -> Iterator[str]:
    """The nearest first."""
    while path := posixpath.dirname(path):
        yield path


def stem_of(path: str) -> str:
    return posixpath.basename(path).rpartition(".")[0]


class Folders:
    """The folders of a vault, with what the GM has chosen for each, or else a guess."""

    def __init__(self, paths: Iterable[str], chosen: Mapping[str, str]) -> None:
        self.sizes = Counter(folder for path in paths for folder in folders_above(path))
        self._chosen = chosen
        self._kinds: dict[str, PageKind | None] = {}
        for folder in sorted(self.sizes):
            choice = self.choice(folder)
            above = self.kind_in(posixpath.dirname(folder))
            self._kinds[folder] = PageKind(choice) if choice in PageKind.values else above

    def guess(self, folder: str) -> str:
        """A mere hint yields to the folder above: "NPCs/Mill Town" holds people."""
        above, name = posixpath.split(folder)
        kind = kind_named(name) or kind_hinted(name)
        if kind and not kind_named(name) and self.kind_in(above) not in (None, PageKind.NOTE):
            return AS_ABOVE
        return kind.value if kind else AS_ABOVE

    def choice(self, folder: str) -> str:
        return self._chosen.get(folder) or self.guess(folder)

    def is_left_out(self, path: str) -> bool:
        return any(self._chosen.get(each) == LEAVE_OUT for each in folders_above(path))

    def kind_in(self, folder: str) -> PageKind | None:
        return self._kinds.get(folder)

    def only_says_its_kind(self, folder: str) -> bool:
        named = kind_named(folder)
        return "/" not in folder and named is not None and named == self.kind_in(folder)


@dataclass(eq=False)
class Page:
    """A file, a later part of a long one, or a folder."""

    path: str = ""
    file: StagedNote | None = None
    part: int = 1
    folder: str = ""  # whose page it is
    parent: "Page | None" = None
    kind: PageKind | None = None  # as its folders say

    def __str__(self) -> str:
        return self.path or f"{self.folder}/"

    @property
    def blob(self) -> Blob | None:
        return self.file.parts[self.part - 1] if self.file else None

    @property
    def digest(self) -> str:
        """All empty files are alike, so they have none."""
        return self.blob.digest if self.blob and self.blob.size else ""

    @property
    def name(self) -> str:
        return stem_of(self.path) if self.path else posixpath.basename(self.folder)

    @property
    def file_id(self) -> str:
        return self.file.own.id if self.file and self.file.own and self.part == 1 else ""

    @property
    def only_holds_others(self) -> bool:
        """A folder may itself be a town or a guild, and its note anything, but not "Villains"."""
        if not self.folder or (self.file and self.file.own):
            return False
        may_be_one = self.file is not None or self.kind in (PageKind.PLACE, PageKind.FACTION)
        return names_many(self.name) or not may_be_one

    def above(self) -> Iterator["Page"]:
        page = self.parent
        while page:
            yield page
            page = page.parent


def pages_of(files: Sequence[StagedNote], folders: Folders, paged: Collection[str]) -> list[Page]:
    """Each after its parent. The `paged` folders have a page already."""
    pages = [Page(each.path, each) for each in files if not folders.is_left_out(each.path)]
    of_folder = _folder_pages(pages, folders, paged)
    for page in [*pages, *(each for each in of_folder.values() if not each.path)]:
        place = page.folder or page.path
        line = [of_folder[each] for each in folders_above(place) if each in of_folder]
        page.parent = next(iter(line[-(MAX_DEPTH - 1) :]), None)
        page.kind = folders.kind_in(page.folder or posixpath.dirname(page.path))
    later_parts = [
        Page(page.path, page.file, part, parent=_holder(page), kind=page.kind)
        for page in pages
        for part in range(2, len(page.file.parts if page.file else ()) + 1)
    ]
    every = dict.fromkeys([*pages, *of_folder.values(), *later_parts])
    return sorted(every, key=lambda page: len(list(page.above())))


def _holder(page: Page) -> Page | None:
    return page if len(list(page.above())) < MAX_DEPTH - 1 else page.parent


def _folder_pages(pages: list[Page], folders: Folders, paged: Collection[str]) -> dict[str, Page]:
    """A note of a folder's name is its page, whether it lies beside the folder or inside."""
    exact = {page.path.rpartition(".")[0]: page for page in pages}
    caseless = {stem.casefold(): page for stem, page in exact.items()}
    found = {}
    for folder in sorted({each for page in pages for each in folders_above(page.path)}):
        stems = (folder, f"{folder}/{posixpath.basename(folder)}")
        options = [*map(exact.get, stems), *(caseless.get(each.casefold()) for each in stems)]
        page = next((each for each in options if each and not each.folder), None)
        if page or folder in paged or not folders.only_says_its_kind(folder):
            found[folder] = page or Page()
            found[folder].folder = folder
    return found
