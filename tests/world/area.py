from notes.models import Note
from tests.areas import Area
from tests.growth.tour_requests import filled, get, newest, submit, tap
from tests.world.pages import many, offer


def tour(table, size, scene, ash, villain):
    gm, ana = table.gm, table.ana
    yield get(gm, "new_note", kind="place")
    yield submit(gm, "new_note", title="The marsh", kind="place", text="Wet.", day=3, month=0)
    marsh = newest(Note)
    yield filled(gm, "edit_note", marsh, properties='[["Ruler", "[[Ash]]", true]]', aliases="Fen")
    steps = "In [[The marsh]].\n\n- [x] Set out\n- [ ] Come back"
    yield submit(gm, "new_note", title="The crossing", kind="thread", text=steps)
    thread = newest(Note)
    many(table, 1, "Guild", parent=many(table, 1, "Lore")[0], page_kind="faction")
    pools = many(table, min(size, 500), "Pool", parent=marsh, page_kind="place", dated=size)
    yield tap(gm, "set_thread_status", thread, status="open")
    yield tap(gm, "set_cover", marsh, remove="on")
    yield tap(gm, "tie_scene", thread, scene=scene)
    yield get(gm, "move_page", thread)
    yield get(gm, "parent_options", sought="pool")
    yield tap(gm, "move_note", thread, parent=marsh)
    yield get(gm, "branch_readers", marsh)
    seen = gm.get("branch_readers", marsh).context["seen"]
    yield tap(gm, "share_branch", marsh, audience="everyone", seen=seen)
    for person in (gm, ana):
        yield get(person, "notes")
        yield get(person, "notes", inside=marsh)
        yield get(person, "note", marsh)
        yield get(person, "note", thread)
        yield get(person, "timeline")
    yield get(gm, "sort_pages")
    yield tap(gm, "sort_notes", pages=[pools[0]], kind="item")
    yield tap(gm, "take_back_pages", token=offer(gm).token)
    yield tap(gm, "untie_scene", thread, scene=scene)


AREA = Area(
    players="timeline parent_options take_back_pages set_thread_status set_cover",
    owner="move_page move_note",
    gm="sort_pages sort_notes branch_readers share_branch tie_scene untie_scene",
    no_pages="parent_options",
    linear="share_branch branch_readers sort_pages move_page parent_options",
    pages=6,
    subjects="timeline move_page sort_pages branch_readers",
    knows_no_game=True,
    tour=tour,
)
