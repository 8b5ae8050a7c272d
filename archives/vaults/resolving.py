"""Which file of a vault a link leads to, by Obsidian's rules."""

import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache


def _stem(path: str) -> str:
    return re.sub(r"(?i)\.(md|markdown)$", "", path)


class Resolver:
    """By its path from the top, then from the linking file, then the nearest of that name."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._exact: dict[str, str] = {}
        self._caseless: dict[str, str] = {}
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path in sorted(paths):
            stem = _stem(path)
            self._exact.setdefault(stem, path)
            self._caseless.setdefault(stem.casefold(), path)
            self._by_name[posixpath.basename(stem).casefold()].append(path)
        self._find = cache(self._find_from)

    def find(self, typed: str, source: str) -> str | None:
        """`typed` may name a heading or a block too."""
        folder = posixpath.dirname(source)
        typed = unicodedata.normalize("NFC", typed).replace("\\", "/")
        for name in dict.fromkeys((typed.partition("#")[0], re.split("[#^]", typed)[0], typed)):
            if name and (found := self._find(_stem(name.strip()), folder)):
                return found
        return None

    def surely(self, name: str, source: str) -> str | None:
        """Only if no app could take it for another file."""
        stem = _stem(unicodedata.normalize("NFC", name).strip())
        if stem.startswith(("./", "../")):
            stem = posixpath.normpath(posixpath.join(posixpath.dirname(source), stem))
        if "/" in stem:
            return self._caseless.get(stem.casefold())
        alike = self._by_name.get(stem.casefold(), [])
        return alike[0] if len(alike) == 1 else None

    def _find_from(self, name: str, folder: str) -> str | None:
        beside = posixpath.normpath(posixpath.join(folder, name))
        for path in [beside] if name.startswith(("./", "../")) else [name.lstrip("/"), beside]:
            if found := self._exact.get(path) or self._caseless.get(path.casefold()):
                return found
        ending = "/" + re.sub(r"^(\.{0,2}/)+", "", name)
        alike = [
            path
            for path in self._by_name.get(posixpath.basename(ending).casefold(), ())
            if _ends_alike(f"/{_stem(path)}".casefold(), ending.casefold())
        ]

        def distance(path: str) -> tuple[int, bool, int]:
            shared = posixpath.commonprefix([f"{folder}/", path]).count("/")
            return -shared, not f"/{_stem(path)}".endswith(ending), len(path)

        return min(alike, key=distance, default=None)


def _ends_alike(path: str, ending: str) -> bool:
    """The link has more folders if only a part of its vault has come."""
    return path.endswith(ending) or ending.endswith(path)
