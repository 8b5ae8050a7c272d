from notes import markup, tasks
from notes.models import Note
from notes.slots import TableSlot
from tests.areas import Area

TEXT = """\
# Tolls
A toll of 2d6+1 shells,[^1] ==paid in salt==. #trade %%Half is kept back.%%

> [!secret]
> The seal is false.

> [!tip]- At the gate
> Ask for the weigher.

- [ ] Find the seal
- [x] Pay the toll

| d6 | On the road |
| :-: | --- |
| 1-3 | 2d4 mules |
| 4+ | Rain |

![[Market days#Prices]]

[^1]: Or its worth in rope.
"""


def table_stamp(text, is_gm=True):
    slots = markup.parsed(text, mark_secrets=is_gm).slots
    return next(each.stamp for each in slots if isinstance(each, TableSlot))


def tour(table, size, scene, ash, villain):
    from tests.growth.tour_requests import get, tap

    table.note("Market days", "## Prices\nSalt is cheap.", audience="everyone")
    note = table.note("Tolls", TEXT, audience="everyone")
    for person in (table.gm, table.ana):
        yield get(person, "note", note)
        yield tap(person, "roll_text", dice="2d6+1")
        yield tap(person, "roll_table", note, table=table_stamp(TEXT))
    yield tap(table.gm, "tick_task", note, stamp=tasks.stamp(TEXT), number=0, done="true")
    yield tap(table.gm, "reveal_passage", note, stamp=tasks.stamp(TEXT), number=1)
    yield tap(table.gm, "hide_passage", note, version=Note.objects.get(pk=note.pk).version)


AREA = Area(
    players="roll_text roll_table tick_task",
    gm="reveal_passage hide_passage",
    knows_no_game=True,
    tour=tour,
)
