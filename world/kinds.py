"""What each kind of page is called, and the text that a new one starts with."""

from notes.models import PageKind

PLURALS = {
    PageKind.PLACE: "Places",
    PageKind.FACTION: "Factions",
    PageKind.THREAD: "Threads",
    PageKind.PERSON: "People",
    PageKind.HANDOUT: "Handouts",
    PageKind.ITEM: "Items",
    PageKind.EVENT: "Events",
    PageKind.TABLE: "Random tables",
    PageKind.NOTE: "Notes",
}
FOREMOST = (PageKind.PLACE, PageKind.FACTION, PageKind.THREAD)  # each has a heading in the tree

_OPEN_PARTS = {
    PageKind.PLACE: "What a visitor notices first.\n\n## Who holds sway\n\n## Worth a look\n",
    PageKind.FACTION: "Who they are, in a line.\n\n## What they want\n\n## How to know one\n",
    PageKind.PERSON: "How they look and speak.\n\n## Known for\n",
    PageKind.THREAD: (
        "What is at stake, and who asked.\n\n"
        "- [ ] The first lead\n- [ ] What stands in the way\n- [ ] How it ends\n"
    ),
    PageKind.HANDOUT: "> The words, just as the players will read them.\n",
    PageKind.ITEM: "How it looks and feels.\n\n## What it does\n",
    PageKind.EVENT: "What happened, as people tell it.\n\n## What came of it\n",
    PageKind.TABLE: (
        "| d6 | Result |\n| --- | --- |\n"
        "| 1-3 | Something common |\n| 4-5 | Something odd |\n| 6 | Something rare |\n"
    ),
}
_SECRET_PARTS = {
    PageKind.PLACE: "What is hidden here.",
    PageKind.FACTION: "What they would never admit.",
    PageKind.PERSON: "What they want, and what they fear.",
    PageKind.THREAD: "What is really going on, and what happens if nobody acts.",
    PageKind.HANDOUT: "Who made it, and what it leaves out.",
    PageKind.ITEM: "Where it came from, and who wants it back.",
    PageKind.EVENT: "What really happened.",
}


def template(kind: PageKind, keeps_secrets: bool) -> str:
    """A player's note keeps no secrets, so it gets no secret part."""
    text = _OPEN_PARTS.get(kind, "")
    if keeps_secrets and kind in _SECRET_PARTS:
        return f"{text}\n> [!secret]\n> {_SECRET_PARTS[kind]}\n"
    return text


def named(value: str) -> PageKind | None:
    return PageKind(value) if value in PageKind.values else None
