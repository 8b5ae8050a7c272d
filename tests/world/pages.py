"""Making pages through their editor, and reading the tree."""

import json

from notes.models import Note
from world.tree import Sort


def page(table, title, kind="note", parent=None, text="", **more):
    if "properties" in more:
        more["properties"] = json.dumps(more["properties"])
    return table.note(title, text, kind=kind, parent=parent or "", **more)


def shown(table, title, kind="note", parent=None, text="", **more):
    return page(table, title, kind, parent, text, audience="everyone", **more)


def many(table, count, name="Page", **fields):
    rows = (Note(campaign=table.campaign, title=f"{name} {n}", **fields) for n in range(count))
    return Note.objects.bulk_create(rows)


def fresh(note):
    return Note.everything.get(pk=note.pk)


def tree(person, *at, **query):
    """Its pages and pagers, each indented by its depth and with its figure."""
    rows = person.get("note" if at else "notes", *at, **query).context["tree"].rows
    return [
        "  " * (row.level - 1) + row.title + (f" ({row.figure})" if row.figure else "")
        for row in rows
        if row.sort in (Sort.PAGE, Sort.SHORTCUT, Sort.PAGER)
    ]


def offer(person):
    return person.get("notes").context["last_change"]


def take_back(person):
    return person.does("take_back_pages", token=offer(person).token).json()["message"]


def second_gm(table):
    other = table.player("Cy")
    table.gm.does("set_co_gm", other.seat, on="on")
    other.seat.refresh_from_db()
    return other
