from notes.models import Note
from notes.nesting import MAX_DEPTH
from tests.world.pages import fresh, many, offer, page, second_gm, shown, take_back, tree


def chain(table, length):
    pages = [page(table, "Level 1", "place")]
    for number in range(2, length + 1):
        pages += many(table, 1, f"Level {number}", parent=pages[-1])
    return pages


def share_branch(person, root, **readers):
    seen = person.get("branch_readers", root, **readers).context["seen"]
    return person.post("share_branch", root, seen=seen, **readers)


def test_a_move_is_said_and_can_be_taken_back(either):
    coast, town = page(either, "Coast", "place"), page(either, "Town", "place")
    either.gm.does("move_note", town, parent=coast)
    assert "already" in either.gm.is_refused("move_note", town, parent=coast)
    assert "“Town” is now inside “Coast”. Take back" in either.gm.reads("note", town)
    token = offer(either.gm).token
    assert take_back(either.gm) == "Taken back, for 1 page."
    assert fresh(town).parent is None
    assert "no longer" in either.gm.is_refused("take_back_pages", token=token)


def test_a_drop_on_a_heading_gives_the_page_that_kind(table):
    guild = page(table, "Guild", parent=(lore := page(table, "Lore")))
    table.gm.does("move_note", guild, kind="faction")
    assert (fresh(guild).page_kind, fresh(guild).parent) == ("faction", None)
    take_back(table.gm)
    assert (fresh(guild).page_kind, fresh(guild).parent) == ("note", lore)


def test_two_gms_cannot_make_a_ring_by_moving_or_by_taking_back(table):
    other = second_gm(table)
    coast = page(table, "Coast", "place")
    town = page(table, "Town", "place", coast)
    assert "inside itself" in other.is_refused("move_note", coast, parent=town)
    table.gm.does("move_note", town)
    other.does("move_note", coast, parent=town)
    refusal = table.gm.is_refused("take_back_pages", token=offer(table.gm).token)
    assert "Nothing was taken back" in refusal
    assert (fresh(town).parent, fresh(coast).parent) == (None, town)


def test_the_depth_limit_counts_what_lies_inside(table):
    levels = chain(table, MAX_DEPTH - 1)
    inn = page(table, "Inn", "place")
    cellar = page(table, "Cellar", "place", inn)
    assert f"at most {MAX_DEPTH} deep" in table.gm.is_refused("move_note", inn, parent=levels[-1])
    table.gm.does("move_note", inn, parent=levels[-2])
    assert "at most 20 deep" in table.gm.post("new_note", title="Rat", parent=cellar).text


def test_a_player_moves_only_own_notes_and_only_into_what_is_readable(table):
    town, lair = shown(table, "Town", "place"), page(table, "Lair", "place")
    hunch = shown(table, "Hunch", by=table.ana)
    assert table.ana.post("move_note", town).status_code == 403
    assert table.ben.post("move_note", hunch, parent=town).status_code == 403
    refusals = {table.ana.is_refused("move_note", hunch, parent=pk) for pk in (lair.pk, 999)}
    assert len(refusals) == 1
    assert "player’s note" in table.gm.is_refused("move_note", town, parent=hunch)
    table.ana.does("move_note", hunch, parent=town)
    assert fresh(hunch).parent == town


def test_several_notes_are_sorted_into_a_kind_with_what_lies_inside(table):
    ford, inn, _ = (shown(table, title) for title in ("Ford", "Inn", "Guild"))
    page(table, "Cellar", parent=inn)
    shown(table, "Hunch", parent=inn, by=table.ana)
    assert "Sort them into kinds" in table.gm.reads("notes")
    assert "Tick at least one" in table.gm.is_refused("sort_notes", kind="place")
    table.gm.does("sort_notes", pages=[ford.pk, inn.pk], kind="place", with_inside="on")
    places = Note.objects.filter(page_kind="place")
    assert {each.title for each in places} == {"Ford", "Inn", "Cellar"}
    assert offer(table.gm).said == "3 pages are now among the Places."
    take_back(table.gm)
    assert not places.all()


def test_several_pages_move_at_once(table):
    ford, inn, coast = (page(table, title, "place") for title in ("Ford", "Inn", "Coast"))
    table.gm.does("sort_notes", pages=[ford.pk, inn.pk], parent=coast, kind="item", moving="on")
    assert tree(table.gm, coast) == ["Coast", "  Ford", "  Inn"]
    assert fresh(ford).page_kind == "place"


def test_sharing_a_branch_counts_first_spares_players_notes_and_can_be_taken_back(table):
    coast = shown(table, "Coast", "place")
    town = page(table, "Town", "place", coast)
    inn = page(table, "Inn", "place", town)
    table.gm.does("share_note", inn, audience="chosen", readers=[table.ben.seat.pk])
    hunch = page(table, "Hunch", parent=coast, by=table.ana, audience="gm")
    outside = page(table, "Lair", "place")
    said = table.gm.reads("branch_readers", coast)
    assert "2 pages will change" in said
    assert "Left alone: 1 note by players" in said
    assert share_branch(table.gm, coast, audience="everyone").status_code == 200
    audiences = [fresh(each).audience for each in (town, inn, hunch, outside)]
    assert audiences == ["everyone", "everyone", "gm", "gm"]
    assert take_back(table.gm) == "Taken back, for 2 pages."
    assert [fresh(each).audience for each in (coast, town, inn)] == ["everyone", "gm", "chosen"]
    assert list(inn.readers.all()) == [table.ben.seat]


def test_a_secret_that_has_lost_a_mark_is_pointed_out_before_it_is_shared(table):
    coast = page(table, "Coast", "place", text="%%Sinking.%%")
    town = page(table, "Town", "place", coast, text="> [!secert]\n> The reeve did it.")
    doubt = "Line 1, at “[!secert]”: this hides nothing."
    assert doubt in table.gm.reads("note", town)
    assert f"Town . {doubt}" in table.gm.reads("branch_readers", coast)
    assert "Line 1" not in table.gm.reads("note", coast)
    share_branch(table.gm, coast, audience="everyone")
    assert "hides nothing" not in table.ana.reads("note", town)
    assert "hides nothing" not in table.gm.reads("branch_readers", coast, audience="gm")


def test_a_page_that_joined_the_branch_after_the_count_is_not_shared_unseen(table):
    coast = page(table, "Coast", "place")
    seen = table.gm.get("branch_readers", coast).context["seen"]
    page(table, "Lair", "place", coast, by=second_gm(table))
    assert "has changed" in table.gm.is_refused(
        "share_branch", coast, audience="everyone", seen=seen
    )
    assert tree(table.ana) == []


def test_taking_back_leaves_what_a_second_gm_has_changed_since(table):
    coast = page(table, "Coast", "place")
    town = page(table, "Town", "place", coast)
    share_branch(table.gm, coast, audience="chosen", readers=table.ana.seat.pk)
    assert (tree(table.ana), tree(table.ben)) == (["Coast (1)"], [])
    second_gm(table).does("share_note", town, audience="everyone")
    assert "Left alone, as changed meanwhile: 1 page" in take_back(table.gm)
    assert tree(table.ana) == ["Town"]


def test_what_lay_inside_a_binned_page_moves_up_until_it_is_restored(table):
    coast = page(table, "Coast", "place")
    town = page(table, "Town", "place", coast)
    inn = page(table, "Inn", "place", town)
    table.gm.does("delete_note", town)
    assert "What stays (1 page) moves up until it is restored." in table.gm.reads("notes")
    assert tree(table.gm, inn) == ["Coast", "  Inn"]
    table.gm.saves("edit_note", inn, text="Edited meanwhile")
    table.gm.does("restore_note", town)
    assert tree(table.gm, inn) == ["Coast", "  Town", "    Inn"]


def test_a_branch_that_was_binned_together_comes_back_together(table):
    town = shown(table, "Town", "place")
    inn, well = page(table, "Inn", "place", town), page(table, "Well", "place", town)
    hunch = shown(table, "Hunch", parent=town, by=table.ana)
    table.gm.does("delete_note", well)
    table.gm.does("delete_note", town, with_inside="on")
    assert "is in the bin, with 1 page inside it." in table.gm.reads("notes")
    assert list(Note.objects.all()) == [hunch]
    assert "with 1 page inside" in table.gm.does("restore_note", town).json()["message"]
    assert list(Note.objects.all()) == [town, inn, hunch]


def test_erasing_a_page_moves_what_lay_inside_up_one_level(table):
    coast = page(table, "Coast", "place")
    town = page(table, "Town", "place", coast)
    inn = page(table, "Inn", "place", town)
    table.gm.does("delete_note", town)
    table.gm.post("empty_bin", seen=table.gm.get("empty_bin").context["seen"])
    assert not Note.everything.filter(pk=town.pk)
    assert fresh(inn).parent == coast
