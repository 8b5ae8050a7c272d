"""A GMC who comes back from the bin is held to the no-repeat rules again."""

import pytest

from characters.models import Character
from rules.sixten.dealing import NoRepeatRule
from scenes.sixten.dealer import Remedy


@pytest.fixture
def binned(table):
    varr, sun = table.gmc("Varr"), table.gmc("Sun")
    scene = table.scene("A", varr)
    table.gm.does("pin", table.appearance(scene, varr), profile="the_hulk")
    table.gm.does("start_scene", scene)
    table.gm.does("remove_from_cast", table.appearance(scene, varr))
    table.gm.does("delete_character", varr)
    table.gm.does("add_to_cast", scene, character=sun)
    return varr, sun, scene


def test_a_profile_that_was_taken_meanwhile_needs_a_waiver(table, binned):
    varr, sun, scene = binned
    table.gm.does("pin", table.appearance(scene, sun), profile="the_hulk")
    assert "a shared profile" in table.gm.is_refused("restore_character", varr)
    assert not Character.objects.filter(pk=varr.pk).exists()
    waiver = Remedy(scene.pk, varr.pk, NoRepeatRule.SHARING)
    table.gm.does("restore_character", varr, remedy=str(waiver))
    table.gm.does("add_to_cast", scene, character=varr)
    assert table.appearance(scene, varr).plan.waived == (NoRepeatRule.SHARING,)


def test_undoing_the_deletion_is_no_way_round_it(table, binned):
    _, sun, scene = binned
    table.gm.does("pin", table.appearance(scene, sun), profile="the_hulk")
    deletion = table.campaign.entries.get(kind="CharacterDeleted")
    assert "no deal" in table.gm.is_refused("undo", deletion)


def test_a_profile_that_is_still_free_is_kept(table, binned):
    varr, sun, scene = binned
    table.gm.does("pin", table.appearance(scene, sun), profile="the_smooth")
    table.gm.does("restore_character", varr)
    table.gm.does("add_to_cast", scene, character=varr)
    assert table.appearance(scene, varr).plan.profile == "the_hulk"
