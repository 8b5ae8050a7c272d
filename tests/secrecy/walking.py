"""Every address of a campaign that gives something to read, with every id that exists."""

import re
from base64 import b64decode
from itertools import product

from archives.models import VaultImport
from campaigns.models import Picture
from characters.models import Character
from loot.models import Holding, Loot
from maps.models import Pin
from notes import markup, passages
from notes.models import Note
from notes.slots import TableSlot
from people.models import Relation
from scenes.models import Appearance, GameSession, Scene
from tests.archives.trips import members
from tests.table import Person
from tests.test_site import routes

MODELS = {
    "note": Note,
    "character": Character,
    "scene": Scene,
    "session": GameSession,
    "appearance": Appearance,
    "picture": Picture,
    "pin": Pin,
    "relation": Relation,
    "loot": Loot,
    "holding": Holding,
    "vault_import": VaultImport,
}
SEARCHES = [dict.fromkeys(("q", "find", "sought"), typed) for typed in ("xyz", "e")]
SEARCHED = [
    "search",
    "link_names",
    "log",
    "notes",
    "parent_options",
    "characters",
    "web",
    "pictures",
    "picture_choices",
]
LISTS = [{"kind": kind} for kind in ("place", "event", "person")] + [{"tag": "trade"}]


class ViewingAs(Person):
    """The GM, with a player's eyes."""

    def __init__(self, gm, seat):
        self.campaign, self.client, self.seat = gm.campaign, gm.client, seat

    def url(self, name, *rows):
        return f"/as/{self.seat.pk}{super().url(name, *rows)}"


def ids_in_use():
    """Those in the bin too."""
    return {
        kind: list(model._base_manager.order_by("pk").values_list("pk", flat=True))
        for kind, model in MODELS.items()
    }


def unpacked(response):
    data = response.getvalue()
    if data.startswith(b"PK"):
        data = b"\n".join(name.encode() + b"\n" + it for name, it in members(data).items())
    data = re.sub(rb"data:image/[\w+]+;base64,([\w+/=]+)", lambda it: b64decode(it[1]), data)
    return data + b"\n" + response.serialize_headers()


def addresses(gm, ids, only=None):
    """Each route that takes a GET, with its arguments and no query."""
    for name, kinds in routes(game=gm.campaign.game):
        if kinds == ["kind", "target"]:
            every = [(kind, pk) for kind in ("note", "character", "scene") for pk in ids[kind]]
        else:
            every = list(product(*(ids.get(kind, ()) for kind in kinds)))
        if every and (only is None or name in only) and gm.get(name, *every[0]).status_code != 405:
            yield from ((name, rows, {}) for rows in every)


def queries(world):
    """Searches and filters, and secrets named in a query, beside one thing that is known."""
    notes = [each.pk for each in (world.town, world.lair, world.cult, world.spy, world.diary)]
    people = (world.varr, world.unmet, world.masked)
    ends = [f"n{pk}" for pk in notes] + [f"c{each.pk}" for each in people]
    branches = ".".join(f"{pk}-1" for pk in (world.coast.pk, world.guild.pk, *notes))
    asked = {
        "notes": [*LISTS, {"open": branches}, *({"inside": pk} for pk in notes)],
        "new_note": [{"parent": pk} for pk in notes],
        "parent_options": [{"moving": pk} for pk in notes],
        "timeline": [{"at": pk} for pk in notes],
        "web": [{"around": end, "person": end} for end in ends],
        "relations": [{"of": end} for end in ends],
        "pictures": [{"picture": each.pk} for each in (world.view, *world.secret_pictures[::6])],
        "empty_bin": [{"note": pk} for pk in notes],
    }
    yield from ((name, (), query) for name, every in asked.items() for query in every)
    yield from product(SEARCHED, [()], SEARCHES)
    yield "note_history", (world.well.pk,), {"version": 1}


def answers(person, dice):
    """The POSTs that give text back: a preview of each note, and each row of each table."""
    notes = list(Note.everything.filter(campaign=person.campaign))
    names = [*filter(None, (it.title for it in notes)), "The Butcher", "Crypt#Door", "Lore#^ebb"]
    names += [f"picture-{pk}.jpg" for pk in Picture.objects.values_list("pk", flat=True)]
    for name in names:
        if "xyzzy" not in name:  # or the preview would only give back what was typed
            yield ("preview_text", name), person.post("preview_text", text=f"![[{name}]]")
    for note in notes:
        yield ("preview_text", note.pk), person.post("preview_text", text="![[#Tides]]", note=note)
        text = note.text
        for slot in {*_tables(text), *_tables(passages.public(text))}:
            for face in (1, 3):
                dice.coming = [face, face]
                yield ("roll_table", note.pk, face), person.post("roll_table", note, table=slot)


def _tables(text):
    slots = markup.parsed(text, mark_secrets=True).slots
    return [each.stamp for each in slots if isinstance(each, TableSlot)]
