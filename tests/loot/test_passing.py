"""The stash, and passing things between PCs, in both games."""

import pytest

from tests.loot.cast import counts, give, lot, money, prepare, purse


@pytest.fixture
def scene(either, ash, bree):
    return either.scene("The ford", start=True)


def test_the_text_goes_with_the_thing(either, scene, ash, bree):
    give(either, prepare(either, scene, "Letter", text="Come at dusk."), ash)
    had = lot(either, "Letter", ash)
    either.ana.does("pass_thing", ash, lot=had.token, to=bree)
    assert "Bree gets Letter from Ash." in either.ben.reads("play")
    assert "at dusk" in either.ben.reads("held_thing", lot(either, "Letter", bree).holding_id)
    assert either.ana.get("held_thing", had.holding_id).status_code == 404
    assert "Ash passes Letter to Bree" in either.log(for_gm=False)


def test_an_item_of_the_same_name_does_not_open_anothers_text(either, scene, ash, bree):
    give(either, prepare(either, scene, "Letter", text="Come at dusk."), ash)
    add = "add_thing" if either.campaign.game == "step" else "add_item"
    either.ben.does(add, bree, name="Letter", item="on")
    assert lot(either, "Letter", bree).holding_id is None


def test_a_dropped_things_text_does_not_settle_on_the_next(either, scene, ash, bree):
    give(either, prepare(either, scene, "Letter", text="Come at dusk."), ash)
    if either.campaign.game == "step":
        either.ana.does("remove_thing", ash, name="Letter", item="on")
        either.ben.does("add_thing", bree, name="Letter", item="on")
    else:
        either.ana.does("drop_item", ash, item="Letter")
        either.ben.does("add_item", bree, name="Letter")
    either.ben.does("pass_thing", bree, lot=lot(either, "Letter", bree).token, to=ash)
    assert lot(either, "Letter", ash).holding_id is None


def test_a_player_puts_in_and_another_takes_out(either, scene, ash, bree):
    coin = money(either).title()
    either.ana.does("change_purse", ash, number=10)
    either.ana.does("pass_thing", ash, lot=lot(either, coin, ash).token, to="stash", number=7)
    token = lot(either, coin).token
    assert either.ben.post("take_from_stash", ash, lot=token).status_code == 403
    assert "has only 7" in either.ben.is_refused("take_from_stash", bree, lot=token, number=8)
    either.ben.does("take_from_stash", bree, lot=token, number=2)
    assert "Nothing was moved" in either.ben.is_refused(
        "take_from_stash", bree, lot=token, number=2
    )
    assert [purse(either, each) for each in (ash, bree, None)] == [3, 2, 5]


def test_only_the_gm_passes_between_scenes(either, scene, ash, bree):
    give(either, prepare(either, scene, "Torch"), ash)
    either.gm.does("remove_from_cast", either.appearance(scene, bree))
    token = lot(either, "Torch", ash).token
    assert "not in the same scene" in either.ana.is_refused("pass_thing", ash, lot=token, to=bree)
    either.gm.does("pass_thing", ash, lot=token, to=bree)
    assert counts(either, bree)["Torch"] == 1


def test_what_the_dead_carried_can_be_passed_on(either, scene, ash, bree):
    give(either, prepare(either, scene, "Torch"), ash)
    either.gm.does("meet_fate", ash, fate="dead")
    either.ana.does("pass_thing", ash, lot=lot(either, "Torch", ash).token, to="stash")
    assert counts(either) == {"Torch": 1}


def test_the_stash_is_split_and_spent_from(either, scene, ash, bree):
    coin = money(either)
    give(either, prepare(either, scene, sort=coin, amount="9"))
    either.gm.does("split_stash", lot=lot(either, coin.title()).token, among=[ash.pk, bree.pk])
    assert [purse(either, each) for each in (ash, bree, None)] == [4, 4, 1]
    token = lot(either, coin.title()).token
    assert "too little" in either.gm.is_refused("split_stash", lot=token, among=[ash.pk, bree.pk])
    either.ana.does("spend_from_stash", lot=token)
    assert counts(either) == {}
