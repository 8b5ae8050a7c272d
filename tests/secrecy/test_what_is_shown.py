"""Showing, faces and whispers give away nothing but what the GM chose, and only to whom."""

import re

import pytest

from campaigns.emblems.designs import design_for
from characters.models import Character
from tests.maps.area import a_picture
from tests.secrecy.planted import STEM, whole_world, words_in
from tests.secrecy.walking import ViewingAs, unpacked
from tests.showing.cast import keys_of, on_tv, show
from tests.world.pages import page
from whispers.actions import note_for_recap, whisper_to, whisper_to_gm

PHONE = ("play", "waiting", "shown", "notes", "whispers", "log")
CHOSEN_EMBLEM = str(design_for("A design that no name in the test gives"))


def on_the_tv(table):
    """Whoever has the shared screen open, and in either shell."""
    asked = [(table.screen, {}), (table.screen, {"plain": ""}), (table.gm, {})]
    pages = [person.get("screen", **query) for person, query in asked]
    return b"".join(map(unpacked, [*pages, table.screen.get("map_view")]))


def on_a_phone(person):
    pages = [person.get(route) for route in PHONE]
    pages += [person.get("shown", it=key) for key in keys_of(person)[:1]]
    return b"".join(map(unpacked, pages))


def pictures_in(data):
    return {int(pk) for pk in re.findall(rb"/(?:images|pictures?|portrait)/(\d+)\b", data)}


def test_showing_each_thing_gives_away_none_of_its_secrets(either):
    world = whole_world(either)
    world.gm.saves("edit_scene", world.now, aloud=f"Mist. %%{STEM}aloud {world.embed('y')}%%")
    world.gm.does("send_read_aloud", world.now, on="on")
    secret = {each.pk for each in world.secret_pictures}
    things = [("note", each) for each in (world.town, world.lore, world.quest, world.weather)]
    things += [("map", world.coast), ("picture", world.view)]
    for kind, row in [*things, ("person", world.varr), ("person", world.masked)]:
        show(either, kind, row)
        assert on_tv(either).pages == 1
        assert on_tv(either).card.title in either.screen.get("screen").content.decode()
        seen = on_the_tv(either) + b"".join(unpacked(either.ana.get(it)) for it in PHONE[:3])
        assert (words_in(seen), pictures_in(seen) & secret) == (set(), set()), row
    assert "Mist." in either.ana.reads("play")
    for person in (either.ana, either.screen):
        assert {person.get("picture", pk).status_code for pk in secret} == {404}


def test_the_tv_does_not_name_an_embedded_page_that_is_not_shared(table):
    crypt = page(table, "Crypt", text="Bones")
    table.gm.does("share_note", crypt, audience="chosen", readers=[table.ana.seat.pk])
    show(table, "note", page(table, "The writ", text="Pay. [[Crypt|Below]]\n\n![[Crypt]]"))
    seen = on_the_tv(table) + unpacked(table.ana.get("screen"))
    assert "Pay. Below" in table.screen.reads("screen")
    assert not re.search(b"Crypt|Bones", seen)


def test_what_goes_to_one_phone_reaches_no_other_nor_the_tv(either):
    world = whole_world(either)
    ana, ben = either.ana, either.ben

    def others():
        return on_a_phone(ana) + on_a_phone(ViewingAs(either.gm, ana.seat)) + on_the_tv(either)

    picture = world.secret_picture("sent")
    sent = [("note", world.lair), ("map", world.lair), ("picture", picture)]
    for kind, row in [*sent, ("person", world.unmet)]:
        show(either, kind, row, ben)
    whisper_to(either.gm.seat, [ben.seat.pk], f"{STEM}whisper")
    whisper_to_gm(ben.seat, f"{STEM}answer")
    note_for_recap(either.gm.seat, f"{STEM}jotted")
    got = words_in(on_a_phone(ben))
    assert got >= {"parent", "unmet", "whisper", "answer"}
    assert not got & {"jotted", "sentname", "unmetwant"}
    seen = others()
    secret = {each.pk for each in world.secret_pictures}
    assert (words_in(seen), pictures_in(seen) & secret) == (set(), set())
    assert {ana.get("shown", it=key).status_code for key in keys_of(ben)} == {404}
    statuses = [each.get("picture", picture).status_code for each in (ben, ana, either.screen)]
    assert statuses == [200, 404, 404]


@pytest.mark.parametrize("mask", [{"alias": "A beggar"}, {"hidden": "on"}])
def test_a_masked_gmcs_name_portrait_and_emblem_are_only_on_the_gms_screen(either, mask):
    either.pc("Ash", either.ana)
    portrayed, emblazoned = either.gmc(f"{STEM}one"), either.gmc(f"{STEM}two")
    portrait = a_picture(either)
    either.gm.does("set_portrait", portrayed, picture_id=portrait)
    Character.objects.filter(pk=emblazoned.pk).update(emblem=CHOSEN_EMBLEM)
    scene = either.scene("The gate", portrayed, emblazoned, either.gmc("Guard"))
    for number, gmc in enumerate((portrayed, emblazoned)):
        worn = {name: f"{it} {number}" if name == "alias" else it for name, it in mask.items()}
        either.gm.does("mask", either.appearance(scene, gmc), **worn)

    def tells(data):
        return [
            bool(words_in(data)),
            portrait.pk in pictures_in(data),
            CHOSEN_EMBLEM.encode() in data,
        ]

    for step in ("start_scene", "start_encounter"):
        either.gm.does(step, scene)
        assert tells(unpacked(either.gm.get("play"))) == [True, True, True]
        for gmc in (portrayed, emblazoned):
            if "alias" in mask:
                assert "only a face, as “A beggar" in show(either, "person", gmc)
            else:
                assert "is hidden" in either.gm.is_refused("show", kind="person", which=gmc)
            assert tells(on_the_tv(either) + on_a_phone(either.ana)) == [False, False, False]
    assert either.ana.get("picture", portrait).status_code == 404
    assert either.ana.get("portrait", portrayed, portrait).status_code == 404
