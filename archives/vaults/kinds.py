"""The kind of note that a folder's name, or a word in front matter, says."""

import re

from notes.models import PageKind

# The top folders of an export.
FOLDERS = {
    PageKind.NOTE: "Notes",
    PageKind.PLACE: "Places",
    PageKind.FACTION: "Factions",
    PageKind.PERSON: "People",
    PageKind.THREAD: "Threads",
    PageKind.HANDOUT: "Handouts",
    PageKind.ITEM: "Items",
    PageKind.EVENT: "Events",
    PageKind.TABLE: "Tables",
}

# A folder of this name says nothing but its kind.
_NAMES = {
    PageKind.NOTE: "note notes",
    PageKind.PLACE: "place places location locations",
    PageKind.FACTION: "faction factions organization organizations organisation organisations",
    PageKind.PERSON: "person persons people npc npcs gmc gmcs character characters",
    PageKind.THREAD: "thread threads quest quests",
    PageKind.HANDOUT: "handout handouts",
    PageKind.ITEM: "item items",
    PageKind.EVENT: "event events",
    PageKind.TABLE: "table tables",
}
_HINTS = {
    PageKind.PLACE: """atlas geography region regions settlement settlements city cities town towns
        village villages tavern taverns dungeon dungeons landmark landmarks""",
    PageKind.FACTION: "guild guilds cult cults group groups",
    PageKind.PERSON: "villain villains deity deities gods pc pcs",
    PageKind.THREAD: "plot plots hook hooks mission missions",
    PageKind.HANDOUT: "letter letters",
    PageKind.ITEM: "loot treasure treasures artifact artifacts artefact artefacts equipment",
    PageKind.EVENT: "timeline history",
}


def _by_word(table: dict[PageKind, str]) -> dict[str, PageKind]:
    return {word: kind for kind, words in table.items() for word in words.split()}


_NAMED = _by_word(_NAMES)
_HINTED = _NAMED | _by_word(_HINTS)


def _words(name: str) -> list[str]:
    """Without the numbers and signs by which folders are put in order."""
    return re.findall(r"[^\W\d_]+", name.casefold().replace("'s", "s"))


def kind_named(name: str) -> PageKind | None:
    """As by "Places" or "02 NPCs"."""
    return _NAMED.get(" ".join(_words(name)))


def kind_hinted(name: str) -> PageKind | None:
    """As by "Towns" or "Magic items"."""
    words = _words(name)
    return _HINTED.get(words[-1]) if words else None


def names_many(name: str) -> bool:
    """As "NPCs" and "03 Towns" do, and "Tavern" and "Twin Towns" do not."""
    word = " ".join(_words(name))
    return word in _HINTED and (word.endswith("s") or word == "people")


def kind_called(word: str) -> PageKind | None:
    """As by the tag "npc" or "town"."""
    return _HINTED.get(word.casefold().strip(" #"))
