import re

import pytest
from django.utils import timezone

from campaigns.models import Picture
from maps import actions
from maps.models import MAX_PINS, Pin, Spot
from notes.models import Note, PageKind
from scenes import bin
from scenes.actions import casting, playing
from scenes.actions.bin import erase
from tests.maps.area import a_map, a_picture


def add(table, note, /, **values):
    table.gm.does("add_pin", note, **{"x": 100, "y": 200, **values})
    return Pin.objects.latest("pk")


def listed(person, note):
    html = person.get("map", note).content.decode()
    return re.findall(r'class="pin-name">(.*?)<', html)


def rows_of(person, note):
    return re.findall(r'<li id="pin-.*?</li>', person.get("map", note).content.decode(), re.S)


def undo(table):
    table.gm.does("undo", table.last_entry)


def erase_the_bin(table):
    ids = {sort: [row.pk for row in rows] for sort, rows in bin.contents(table.gm.seat).items()}
    erase(table.gm.seat, bin.Seen(until=timezone.now(), ids=ids))


def test_a_pin_leads_to_its_target_under_todays_name(either):
    coast = a_map(either)
    inn = either.note("The Dry Eel", audience="everyone")
    add(either, coast, note=inn)
    add(either, coast, character=either.pc("Ash", either.ana))
    either.gm.saves("edit_note", inn, title="The Wet Eel")
    assert listed(either.ana, coast) == ["Ash", "The Wet Eel"]
    assert inn.get_absolute_url() in rows_of(either.ana, coast)[1]
    assert "The Wet Eel" in either.ana.reads("note", coast)


def test_a_secret_pin_leaves_no_trace_until_it_is_revealed(table):
    coast = a_map(table)
    inn = table.note("The Dry Eel", audience="everyone")
    before = [table.ana.reads("map", coast), table.ana.reads("note", inn)]
    pin = add(table, coast, note=inn, secret="on", x=31337)
    assert [table.ana.reads("map", coast), table.ana.reads("note", inn)] == before
    assert b"31337" not in table.ana.get("note", coast).content
    as_ana = table.gm.client.get(f"/as/{table.ana.seat.pk}{table.gm.url('map', coast)}")
    assert as_ana.status_code == 200
    assert b"Dry Eel" not in as_ana.content
    table.gm.does("hide_pin", pin)
    assert listed(table.ana, coast) == ["The Dry Eel"]
    assert "On the map of The coast" in table.ana.reads("note", inn)
    assert not any("Eel" in line for line in table.log(for_gm=False))


def test_a_pin_to_an_unread_note_is_unseen_and_the_gm_is_told(table):
    coast = a_map(table)
    answer = table.gm.does("add_pin", coast, x=1, y=1, note=table.note("The lair"))
    assert answer.json()["message"] == "Players do not see it: they cannot read its page."
    assert listed(table.ana, coast) == []
    assert "1 not secret but still unseen" in table.gm.reads("map", coast)


def test_a_label_on_an_unknown_target_looks_like_a_bare_label(table):
    coast = a_map(table)
    lair = a_map(table, "The lair", audience=None)
    table.gm.does("place_party", lair, x=1, y=1)
    add(table, coast, q="Smoke")
    for target in ({"note": lair}, {"character": table.gmc("Varr")}):
        table.gm.does("label_pin", add(table, coast, **target), label="Smoke")
    rows = [re.sub("[0-9a-f]{12}", "", row) for row in rows_of(table.ana, coast)]
    assert rows == [rows[0]] * 3
    assert "lair" not in table.ana.reads("map", coast)


def test_a_note_for_chosen_players_is_pinned_only_for_them(table):
    coast = a_map(table)
    cache = table.note("The cache")
    table.gm.does("share_note", cache, audience="chosen", readers=[table.ana.seat.pk])
    add(table, coast, note=cache)
    assert (listed(table.ana, coast), listed(table.ben, coast)) == (["The cache"], [])


def test_a_gmc_seen_only_in_disguise_has_no_pin_until_unmasked(table):
    coast = a_map(table)
    table.pc("Ash", table.ana)
    varr = table.gmc("Varr")
    add(table, coast, character=varr)
    scene = table.scene("Market")
    casting.add_to_cast(table.gm.seat, scene, varr, casting.Entrance(alias="A pedlar"))
    playing.start_scene(table.gm.seat, scene)
    assert listed(table.ana, coast) == []
    table.gm.does("reveal", table.appearance(scene, varr), name="on")
    assert listed(table.ana, coast) == ["Varr"]


def test_a_known_gmcs_pin_does_not_give_a_later_disguise_away(table):
    coast = a_map(table)
    table.pc("Ash", table.ana)
    varr = table.gmc("Varr")
    table.gm.does("end_scene", table.scene("Market", varr, start=True))
    add(table, coast, character=varr)
    before = rows_of(table.ana, coast)
    scene = table.scene("Ford")
    casting.add_to_cast(table.gm.seat, scene, varr, casting.Entrance(alias="A pedlar"))
    playing.start_scene(table.gm.seat, scene)
    assert rows_of(table.ana, coast) == before != []


def test_a_person_is_on_only_the_maps_that_the_viewer_may_open(table):
    ash = table.pc("Ash", table.ana)
    add(table, a_map(table), character=ash)
    add(table, a_map(table, "The lair", audience=None), character=ash)
    page = table.ana.reads("person", ash)
    assert "On the map of The coast" in page
    assert "lair" not in page


def test_every_change_to_a_pin_is_undone_in_turn(either):
    coast = a_map(either)
    inn = either.note("The inn")

    def state():
        return list(Pin.objects.values_list("x", "y", "label", "note", "secret"))

    states = [state()]
    pin = add(either, coast, q="Smoke")
    for route, values in (
        ("move_pin", {"x": 5, "y": 6}),
        ("label_pin", {"label": "Fire"}),
        ("link_pin", {"note": inn}),
        ("hide_pin", {"on": "on"}),
        ("remove_pin", {}),
    ):
        states.append(state())
        either.gm.does(route, pin, **values)
        assert state() != states[-1]
    for earlier in reversed(states):
        undo(either)
        assert state() == earlier


def test_a_pin_can_make_a_place_inside_the_maps_own(table):
    coast = a_map(table)
    pin = add(table, coast, q="The pans", new_place="on", key="once")
    assert (pin.note.title, pin.note.page_kind) == ("The pans", PageKind.PLACE)
    assert (pin.note.parent, pin.note.is_shared) == (coast, False)
    table.gm.is_refused("add_pin", coast, x=1, y=1, q="The pans", new_place="on", key="once")
    assert Note.objects.filter(title="The pans").count() == 1


def test_the_party_is_on_one_map_and_the_others_say_where(table):
    coast = a_map(table)
    town = a_map(table, "Brinemarket")
    add(table, coast, note=town)
    table.gm.does("place_party", coast, x=1, y=1)
    table.gm.does("place_party", town, x=2, y=2)
    assert listed(table.ana, town) == ["The party"]
    assert listed(table.ana, coast) == ["Brinemarket"]
    assert "The party: on the map of Brinemarket" in table.ana.reads("map", coast)
    assert "the party is here" in table.ana.reads("map", coast)
    undo(table)
    assert listed(table.ana, coast) == ["The party", "Brinemarket"]


def test_a_group_that_splits_off_moves_by_itself(table):
    coast = a_map(table)
    town = a_map(table, "Brinemarket")
    table.gm.does("place_party", coast, x=1, y=1)
    table.gm.does("place_party", coast, x=2, y=2, group="Scouts")
    table.gm.does("place_party", town, x=3, y=3, group="scouts")
    assert (listed(table.ana, coast), listed(table.ana, town)) == (["The party"], ["Scouts"])
    scouts = Pin.objects.get(label="Scouts")
    assert "has a marker already" in table.gm.is_refused("label_pin", scouts, label="")


def test_pins_outlast_a_change_of_picture_and_its_removal(table):
    coast = a_map(table)
    pin = add(table, coast, q="Smoke")
    table.gm.does("set_map", coast, remove="on")
    assert "Smoke" not in table.ana.reads("map", coast)
    assert "has no map now" in table.gm.is_refused("move_pin", pin, x=1, y=1)
    table.gm.does("set_map", coast, picture_id=a_picture(table, "teal"))
    assert listed(table.ana, coast) == ["Smoke"]


def test_only_readers_of_the_note_get_its_map(table):
    lair = a_map(table, "The lair", audience=None)
    assert table.ana.get("map", lair).status_code == 404
    assert table.ana.get("full_picture", lair.map_id).status_code == 404
    table.gm.does("share_note", lair, audience="everyone")
    assert table.ana.get("full_picture", lair.map_id).status_code == 200


def test_a_players_note_takes_no_map(table):
    diary = table.note("Diary", by=table.ana, audience="everyone")
    assert "player’s note" in table.gm.is_refused("set_map", diary, picture_id=a_picture(table))


def test_a_target_in_the_bin_or_erased_does_no_harm(table):
    coast = a_map(table)
    inn = table.note("The inn", audience="everyone")
    pin = add(table, coast, note=inn)
    table.gm.does("link_pin", pin, character=table.pc("Ash", table.ana))
    undo(table)
    table.gm.does("delete_note", inn)
    assert listed(table.ana, coast) == []
    assert "in the bin" in table.gm.reads("map", coast)
    erase_the_bin(table)
    assert (listed(table.ana, coast), listed(table.gm, coast)) == ([], ["A pin to nowhere"])
    table.gm.does("remove_pin", pin)


def test_undo_survives_an_erased_map(table):
    coast = a_map(table)
    table.gm.does("move_pin", add(table, coast, q="Smoke"), x=9, y=9)
    entry = table.last_entry
    table.gm.does("delete_note", coast)
    erase_the_bin(table)
    assert "erased" in table.gm.is_refused("undo", entry)


def test_a_full_map_takes_no_more_by_any_way(table):
    coast = a_map(table)
    table.gm.does("remove_pin", add(table, coast, q="Smoke"))
    Pin.objects.bulk_create(Pin(map=coast, x=n, y=n, label=f"Reef {n}") for n in range(MAX_PINS))
    assert "at most 500 pins" in table.gm.is_refused("add_pin", coast, x=1, y=1, q="More")
    assert "at most 500 pins" in table.gm.is_refused("place_party", coast, x=1, y=1)
    assert "at most 500 pins" in table.gm.is_refused("undo", table.last_entry)


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"x": 1, "y": 1}, "Type a label"),
        ({"x": 1, "y": 1, "new_place": "on"}, "Type a name"),
        ({"x": 100_001, "y": 1, "q": "Far"}, "from 0 to 100000"),
        ({"x": 1, "y": 1, "q": "x" * 300}, "the limit is"),
    ],
)
def test_a_bad_pin_is_refused_with_its_cause(table, values, words):
    assert words in table.gm.is_refused("add_pin", a_map(table), **values)


def test_a_second_gm_is_told_that_a_pin_is_gone(table):
    pin = actions.add_pin(table.gm.seat, a_map(table), Spot(1, 1), label="Smoke")
    table.gm.does("remove_pin", pin)
    assert table.gm.is_refused("move_pin", pin, x=2, y=2) == "That pin is no longer there."


def test_the_search_offers_the_nearest_names_and_no_private_note(table):
    coast = a_map(table, "Salt coast")
    for number in range(12):
        table.note(f"Salt pan {number}")
    table.note("Salt diary", by=table.ana)
    table.gmc("Salt")
    found = re.findall(
        "<b>(.*?)</b>", table.gm.get("pin_targets", coast, q="salt").content.decode()
    )
    assert found == ["Salt", *(f"Salt pan {number}" for number in range(7))]


def test_a_pin_under_a_false_name_does_not_lead_to_the_true_one_until_the_reveal(either):
    coast = a_map(either)
    either.pc("Ash", either.ana)
    varr = either.gmc("Varr")
    either.gm.does("end_scene", either.scene("Market", varr, start=True))
    scene = either.scene("Ford", start=True)
    either.gm.does("add_to_cast", scene, character=varr, alias="The pedlar")
    either.gm.does("label_pin", add(either, coast, character=varr), label="The pedlar’s cart")
    assert listed(either.ana, coast) == ["The pedlar’s cart"]
    assert "Varr" not in either.ana.get("map", coast).text
    assert "On the map" not in either.ana.reads("person", varr)
    assert "Players see only the label: it has a false name" in either.gm.reads("map", coast)
    either.gm.does("reveal", either.appearance(scene, varr), name="on")
    assert "The pedlar’s cart Varr" in either.ana.reads("map", coast)
    assert "On the map" in either.ana.reads("person", varr)


def test_a_pin_does_not_promise_a_map_whose_picture_is_in_the_bin(table):
    coast, town = a_map(table), a_map(table, "The town")
    add(table, coast, note=town)
    assert "has a map" in table.ana.reads("map", coast)
    Picture.objects.filter(pk=Note.objects.get(pk=town.pk).map_id).update(deleted_at=timezone.now())
    assert "has a map" not in table.ana.reads("map", coast)
