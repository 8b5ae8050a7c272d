"""The Lucide icon that stands for a note: the one chosen for it, or else its kind's."""

from notes.models import PageKind, ThreadStatus

FOLDER = "folder"  # of a page that only holds others, and is no person or thread itself

OF_KIND: dict[str, str] = {
    PageKind.NOTE: "file-text",
    PageKind.PLACE: "map-pin",
    PageKind.FACTION: "flag",
    PageKind.PERSON: "user",
    PageKind.THREAD: "circle-dot",
    PageKind.HANDOUT: "scroll-text",
    PageKind.ITEM: "gem",
    PageKind.EVENT: "calendar-days",
    PageKind.TABLE: "dices",
}
OF_ENDED_THREAD: dict[str, str] = {
    ThreadStatus.DONE: "circle-check",
    ThreadStatus.FAILED: "circle-x",
}
CHOICES = {
    "mountain": "Mountains",
    "trees": "Forest",
    "waves": "Water",
    "castle": "Castle",
    "house": "House",
    "beer": "Tavern",
    "store": "Shop",
    "church": "Temple",
    "landmark": "Hall",
    "tent": "Camp",
    "pickaxe": "Mine",
    "ship": "Ship",
    "anchor": "Harbour",
    "compass": "Journey",
    "scale": "Scales",
    "crown": "Crown",
    "swords": "Swords",
    "shield": "Shield",
    "skull": "Skull",
    "paw-print": "Beast",
    "flame": "Flame",
    "sparkles": "Magic",
    "key-round": "Key",
    "coins": "Coins",
    "book-open": "Book",
    "folder": "Folder",
}


def icon_of(page_kind: str, icon: str = "", status: str = ThreadStatus.OPEN) -> str:
    """An icon that is not on offer, as from a file, counts as none."""
    if page_kind == PageKind.THREAD and status in OF_ENDED_THREAD:
        return OF_ENDED_THREAD[status]
    return icon if icon in CHOICES else OF_KIND.get(page_kind, OF_KIND[PageKind.NOTE])
