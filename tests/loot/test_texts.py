"""A piece of loot's text: revealing its secrets, finding it, and who is said to read it."""

import html
import json
import re

import pytest

from notes.models import Note
from tests.loot.cast import give, lot, prepare
from tests.pictures.files import sees, stored


@pytest.fixture
def scene(either, ash):
    return either.scene("The ford")


@pytest.fixture
def seal(either):
    note = either.note("The seal", "Red wax. %%It is forged.%%")
    Note.objects.filter(pk=note.pk).update(page_kind="item")
    return note


def reveals(response):
    found = re.findall(r'class="reveal [^>]*hx-post="(.*?)" hx-vals="(.*?)"', response.text)
    return [(url, json.loads(html.unescape(values))) for url, values in found]


def found(person, words):
    hits = person.get("search", q=words).context["hits"]
    return [(hit.title, hit.url) for hit in hits if hit.sort == "Loot"]


def test_reveal_opens_one_secret_with_its_picture_and_undo_closes_it(either, scene, ash):
    picture = stored(either.gm, "map.png")
    loot = prepare(either, scene, "Locket", text="%%A map: ![[map.png]]%% and %%a curse%%")
    give(either, loot, ash)
    holding = lot(either, "Locket", ash).holding_id
    assert reveals(either.ana.get("held_thing", holding)) == []
    (url, values), _ = reveals(either.gm.get("loot", loot))
    assert either.gm.client.post(url, values).json()["message"] == "Revealed. It is held by Ash."
    assert either.gm.client.post(url, values).status_code == 409
    page = either.ana.reads("held_thing", holding)
    assert ("A map" in page, "curse" in page, sees(either.ana, picture)) == (True, False, True)
    assert "Undo A secret is revealed in the loot: Locket" in either.gm.reads("loot", loot)
    either.gm.does("undo", either.last_entry)
    assert "A map" not in either.ana.reads("held_thing", holding)
    assert not sees(either.ana, picture)


def test_a_secret_of_its_items_page_is_revealed_from_the_loot(either, scene, ash, seal):
    loot = prepare(either, scene, note=seal)
    give(either, loot, ash)
    [(url, values)] = reveals(either.gm.get("loot", loot))
    assert "to any player who holds this as loot" in either.gm.client.post(url, values).text
    assert "forged" in either.ana.reads("held_thing", lot(either, "The seal", ash).holding_id)


def test_the_gm_is_told_who_has_it_now(either, scene, ash, seal):
    loot = prepare(either, scene, note=seal, amount="2")
    assert "It is held by" not in either.gm.reads("note", seal)
    give(either, loot, ash, number=1)
    give(either, loot)
    assert "It is held by Ash and the party stash. Whoever" in either.gm.reads("note", seal)
    either.ana.does("pass_thing", ash, lot=lot(either, "The seal", ash).token, to="stash")
    assert "Held by the party stash" in either.gm.reads("loot", loot)


def test_search_finds_it_for_the_gm_and_for_whoever_holds_it(either, scene, ash, seal):
    loot = prepare(either, scene, "Locket", text="Tarnished. %%Cursed.%%", note=seal)
    for words in ("locket", "tarnished", "cursed"):
        assert found(either.gm, words) == [("Locket", loot.get_absolute_url())]
        assert found(either.ana, words) == []
    give(either, loot, ash)
    url = either.ana.url("held_thing", lot(either, "Locket", ash).holding_id)
    assert found(either.ana, "tarnished") == found(either.ana, "wax") == [("Locket", url)]
    assert found(either.ana, "cursed") == found(either.ana, "forged") == []
    assert found(either.ben, "tarnished") == []


def test_search_leaves_out_what_lies_in_the_bin(either, scene):
    prepare(either, scene, "Locket")
    either.gm.does("delete_scene", scene)
    assert found(either.gm, "locket") == []


def test_the_library_knows_of_a_picture_in_its_text(either, scene):
    stored(either.gm, "map.png")
    prepare(either, scene, "Locket", text="![[map.png]]")
    assert "map.png In 1 place" in either.gm.reads("pictures")


def test_editing_an_unshared_items_page_gives_its_holder_no_secret(either, scene, ash, seal):
    maker = either.note("The stranger")
    either.gm.saves("edit_note", seal, text="Cut by [[The stranger]]. %%It is forged.%%")
    give(either, prepare(either, scene, note=seal), ash)
    either.gm.saves("edit_note", maker, title="Prince Aldric")
    form = either.gm.form("edit_note", seal)
    assert "Aldric" not in form["text"]
    bare = either.gm.post("edit_note", seal, **form | {"text": form["text"].replace("%%", "")})
    assert "Words of this secret would now be public" in bare.text
