"""A word is planted in every GM-only field, and every route is read as a player and as the TV."""

import io
from itertools import product

import pytest
from PIL import Image

from campaigns.models import Picture
from characters import actions as characters
from characters.models import Character
from notes.models import Note
from scenes.actions import pictures
from scenes.models import GameSession, Illustration, Scene
from tests.archives.trips import members
from tests.test_site import routes
from tests.world.pages import page, shown

WORD = "xyzzy"


def jpeg(colour):
    file = io.BytesIO()
    Image.new("RGB", (8, 8), colour).save(file, "JPEG", comment=WORD if colour == "red" else "")
    return file.getvalue()


def plant_in_the_world(table, played, coming):
    """In a parent, a child, properties, other names, a step, a date, a place and a tie."""
    lair = page(table, f"Lair {WORD}", "place", subtitle=WORD, day=-2)
    facts = [[WORD, WORD, False], ["Smell", f"Damp %%{WORD}%%", True]]
    steps = f"> [!secret]\n> - [ ] {WORD} [[Open]]\n\n- [ ] Go down"
    well = shown(table, "Well", "thread", lair, steps, properties=facts, aliases=WORD, day=-1)
    page(table, f"Hoard {WORD}", "item", well)
    table.gm.does("tie_scene", well, scene=coming)
    Scene.objects.filter(pk=played.pk).update(place=lair)


@pytest.fixture
def planted(table):
    gm, ash = table.gm, table.pc("Ash", table.ana, hates=["Varr"])
    varr, unmet, masked, hidden = (table.gmc(n) for n in ("Varr", *(f"{WORD} {n}" for n in "abc")))
    gm.saves(
        "edit_character", varr, situational_flaw=WORD, love_slots=WORD, weapon_name=WORD, armor=0
    )
    gm.does("add_condition", varr, name=WORD)
    for each in (ash, varr, unmet):
        gm.saves("edit_gm_notes", each, notes=f"{WORD} [[Ash]] [[Open]]")
        gm.does("jot", each, text=WORD)
    for each in (unmet, masked, hidden):
        characters.set_portrait(gm.seat, each, jpeg("red"))
    past, now, coming = (
        table.scene("Past", varr),
        table.scene("Now", varr),
        table.scene(WORD, unmet),
    )
    gm.does("skip_scene", table.scene(f"Skipped {WORD}"), on="on")
    gm.does("rename_session", past.session, title=WORD)
    for scene in (past, now, coming):
        gm.saves("edit_scene", scene, aloud=f"{WORD} [[Ash]]", notes=f"{WORD} [[Open]] [[Past]]")
        kept, _ = pictures.add(gm.seat, scene, [jpeg("red"), jpeg("blue")])
    gm.does("show_picture", kept, on="on")
    for scene in (past, now):
        gm.does("add_to_cast", scene, character=masked, alias="Stranger")
        gm.does("add_to_cast", scene, character=hidden, hidden="on")
        gm.does("add_extras", scene, number=1, like="rabble", name=WORD, hidden="on")
        gm.does("start_scene", scene)
        gm.does("start_encounter", scene)
        gm.does("play_defaults", table.round)
        table.resolve()
        if scene == past:
            gm.does("end_scene", scene)
            gm.does("end_session", GameSession.objects.get(), who=[ash.pk], xp=1)
            gm.does("share_note", Note.objects.latest("pk"), audience="everyone")
    renamed = table.note("Old name")
    text = f"Open [[Ash]] [[Old name]] %%{WORD} [[{WORD} a]] [[Varr]]%% then %%\n\n# {WORD}"
    table.note("Open", text, audience="everyone")
    gm.saves("edit_note", renamed, title=f"New {WORD}")
    table.note(f"Closed {WORD}", f"{WORD} [[Ash]] [[Open]] [[Varr]] [[Past]]", tags=WORD)
    for_ben = table.note(f"Ben’s {WORD}", f"{WORD} [[Open]]")
    gm.does("share_note", for_ben, audience="chosen", readers=[table.ben.seat.pk])
    table.note(f"Diary {WORD}", f"{WORD} [[Ash]]", by=table.ben)
    gm.does("delete_note", table.note(f"Gone {WORD}", WORD, audience="everyone"))
    plant_in_the_world(table, past, coming)
    table.note("Guesses", "[[Old name]] [[Stranger]]", by=table.ana)
    return {
        "character": Character.everything.all(),
        "target": range(1, 9),
        "kind": ["character", "scene", "note"],
        "note": Note.everything.all(),
        "scene": Scene.everything.all(),
        "session": GameSession.objects.all(),
        "picture": Picture.objects.all(),
        "illustration": Illustration.objects.all(),
        "task": ["persuade", "first_aid"],
    }


def unpacked(response):
    data = response.getvalue()
    return repr(members(data)).encode() if data.startswith(b"PK") else data


def test_it_reaches_no_player_and_no_screen(table, planted):
    planted["target"] = sorted({row.pk for kind in planted["kind"] for row in planted[kind]})
    queries = [{}, {"q": "xyz", "tag": "xyz"}, {"q": "a"}]
    read = set()
    for name, kinds in routes():
        if not set(kinds) <= set(planted):
            continue
        for person, rows in product((table.ana, table.screen), product(*map(planted.get, kinds))):
            for query in [{}] if kinds else queries:
                response = person.get(name, *rows, **query)
                assert WORD.encode() not in unpacked(response).lower(), (name, rows, query)
                read |= {name} if response.status_code == 200 else set()
            if response.status_code == 405:
                break
    assert read >= {
        "play", "screen", "log", "notes", "note", "search", "link_names", "mentions", "bin",
        "character", "print_character", "declare", "timeline", "parent_options",
    }  # fmt: skip
    assert table.gm.reads("search", q="xyz").count(WORD) > 15


def test_nor_can_it_be_felt_for(table, planted):
    """An answer that changes with a secret gives it away as surely as its text does."""
    for name in ("search", "notes", "log", "link_names"):
        right, wrong = (table.ana.reads(name, q=word) for word in (WORD, "plugh"))
        assert right == wrong, name
    varr = Character.objects.get(name="Varr")
    assert "Open" not in table.ana.reads("mentions", "character", varr)
    assert "Open note" in table.gm.reads("character", varr)
