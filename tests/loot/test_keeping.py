"""What was given outlasts renames, the bin and an archive."""

from io import BytesIO

import pytest

from archives import character_transfer
from archives.importing import import_campaign
from characters.models import Character
from loot.models import Loot
from rules.errors import RuleError
from scenes.models import Scene
from tests.archives.trips import check_round_trip, exported, with_first_row
from tests.loot.cast import counts, give, lot, money, prepare, purse
from tests.pictures.files import sees, stored
from tests.scenes.test_bin import empty


@pytest.fixture
def scene(either, ash):
    return either.scene("The ford")


def test_its_pictures_are_for_whoever_holds_it(either, scene, ash):
    face, inside, hidden = (stored(either.gm, f"{name}.png") for name in ("a", "b", "c"))
    loot = prepare(either, scene, "Locket", text="![[b.png]] %%![[c.png]]%%")
    either.gm.does("set_loot_picture", loot, picture_id=face)
    assert not sees(either.ana, face)
    give(either, loot, ash)
    assert [sees(either.ana, each) for each in (face, inside, hidden)] == [True, True, False]
    page = either.ana.get("held_thing", lot(either, "Locket", ash).holding_id).text
    assert page.split('id="thing"')[1].count("<img") == 2
    assert not sees(either.ben, face)
    either.ana.does("pass_thing", ash, lot=lot(either, "Locket", ash).token, to="stash")
    assert sees(either.ben, face)
    assert not sees(either.screen, face)


def test_a_link_in_its_text_follows_a_rename(either, scene):
    mill = either.note("The mill", audience="everyone")
    give(either, prepare(either, scene, "Key", text="It opens [[The mill]]."))
    either.gm.saves("edit_note", mill, title="The old mill")
    assert "It opens The old mill" in either.ana.reads("held_thing", lot(either, "Key").holding_id)


def test_erasing_the_scene_and_the_place_takes_nothing_away(either, scene, ash):
    mill = either.note("The mill")
    give(either, prepare(either, scene, "Key", text="Iron, for [[The mill]]."), ash)
    give(either, prepare(either, mill, "Flour", text="Damp."))
    gift = either.last_entry
    either.gm.does("delete_scene", scene)
    either.gm.post("delete_note", mill)
    empty(either.gm)
    assert not type(mill).everything.filter(pk=mill.pk).exists()
    assert "Iron" in either.ana.reads("held_thing", lot(either, "Key", ash).holding_id)
    assert "Damp" in either.ana.reads("held_thing", lot(either, "Flour").holding_id)
    check_round_trip(either)
    assert counts(either) == {"Flour": 1}
    assert gift.campaign.entries.get(pk=gift.pk).undone is None


def test_what_was_never_given_is_erased_with_its_scene_or_place(either, scene, ash):
    mill = either.note("The mill")
    prepare(either, scene, "Key", text="Iron.")
    prepare(either, mill, "Flour")
    give(either, prepare(either, scene, sort=money(either), amount="7"), ash)
    gift = either.last_entry
    kept = prepare(either, either.scene("The camp"), "Tent")
    either.gm.does("delete_scene", scene)
    either.gm.post("delete_note", mill)
    empty(either.gm)
    assert list(Loot.everything.all()) == [kept]
    check_round_trip(either)
    had = purse(either, ash)
    either.gm.does("undo", gift)
    assert purse(either, ash) == had - 7


def test_it_all_survives_export_and_import(either, scene, ash):
    loot = prepare(either, scene, "Key", amount="3", text="For [[Ash]], at [[The ford]].")
    either.gm.does("set_loot_picture", loot, picture_id=stored(either.gm, "key.png"))
    give(either, loot, ash, number=1)
    give(either, loot, number=1)
    coins = prepare(either, scene, sort=money(either), amount="2d6+10")
    either.gm.does("split_loot", coins, among=[ash.pk], number=3)
    check_round_trip(either)
    copy = Character.objects.exclude(pk=ash.pk).get()
    assert Loot.objects.filter(campaign=copy.campaign).first().ties[0].character == copy.pk


def test_a_characters_file_has_the_thing_and_none_of_its_text(either, scene, ash):
    give(either, prepare(either, scene, "Key", text="Iron."), ash)
    file = character_transfer.export_character(either.ana.seat, Character.objects.get())
    assert b"Key" in file
    assert b"Iron" not in file
    assert character_transfer.apply(either.ben.seat, file).sheet == either.sheet(ash)


def test_a_duplicated_scene_has_its_loot_afresh(either, scene, ash):
    give(either, prepare(either, scene, "Key", amount="2"), ash)
    either.gm.post("duplicate_scene", scene)
    copy = Loot.objects.get(scene=Scene.objects.latest("pk"))
    assert (copy.scene != scene, copy.name, copy.left) == (True, "Key", 2)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"amount": "lots"}, "whole number"),
        ({"goods": {"kind": "step.item", "name": "A"}}, "other"),
    ],
)
def test_an_archive_with_damaged_loot_is_refused(table, damage, cause):
    prepare(table, table.scene("The ford"), "Key")
    damaged = with_first_row(exported(table.campaign), "loot", **damage)
    with pytest.raises(RuleError, match=cause):
        import_campaign(table.gm.seat.user, BytesIO(damaged))
