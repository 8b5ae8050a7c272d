"""Neutral GMCs, and who takes part in an encounter."""

from io import BytesIO

import pytest

from archives.importing import import_campaign
from encounters.models import Encounter
from encounters.sixten.round_store import RoundStore
from people.faces import sides_of
from scenes.models import Appearance, Scene
from scenes.scene_grid import SceneGrid
from scenes.sides import side_in
from tests.archives.trips import exported
from tests.step.table import StepTable
from world.prep import parts


@pytest.fixture
def market(either):
    either.pc("Ash", either.ana)
    scene = either.scene("Market", either.gmc("Varr"), either.gmc("Tansy"), start=True)
    either.gm.does("set_scene_kind", scene, kind="talk")
    return Scene.objects.get(pk=scene.pk)


def cast(scene, name):
    return Appearance.objects.get(scene=scene, character__name=name)


def start(table, scene, **sides):
    lineup = {f"side-{cast(scene, name).pk}": side for name, side in sides.items()}
    return table.gm.post("start_encounter", scene, **lineup)


def fighters(table):
    is_step = isinstance(table, StepTable)
    cast = table.fight.fighters if is_step else RoundStore(table.round).fight.cast
    names = dict(Appearance.objects.values_list("character", "character__name"))
    return {names[each.id]: each.side for each in cast}


def test_townsfolk_are_drawn_as_no_foes(either, market):
    for page in (either.gm.get("play"), either.gm.get("scene", market), either.ana.get("play")):
        assert b"avatar others" in page.content
        assert b"avatar foes" not in page.content


def test_only_those_whom_the_gm_picks_take_part(either, market):
    start(either, market, Varr="foes", Tansy="neutral")
    assert fighters(either) == {"Ash": "party", "Varr": "foes"}


def test_a_townsman_can_be_picked_as_an_ally(either, market):
    start(either, market, Varr="foes", Tansy="party")
    assert fighters(either)["Tansy"] == "party"


def test_someone_who_came_after_the_list_was_drawn_stays_neutral(either, market):
    start(either, market, Varr="foes")
    assert "Tansy" not in fighters(either)


def test_with_nobody_picked_a_known_foe_fights_alone(either, market):
    either.gm.does("take_side", cast(market, "Varr"), side="foes")
    start(either, market)
    assert set(fighters(either)) == {"Ash", "Varr"}


def test_in_a_scene_of_no_kind_every_gmc_fights_who_was_not_made_neutral(either, market):
    either.gm.does("set_scene_kind", market, kind="")
    either.gm.does("take_side", cast(market, "Tansy"), side="neutral")
    start(either, market)
    assert set(fighters(either)) == {"Ash", "Varr"}


def test_an_encounter_with_no_gmc_must_be_meant(either, market):
    either.gm.does("add_to_cast", market, character=either.pc("Bree"))
    nobody = {f"side-{cast(market, name).pk}": "neutral" for name in ("Varr", "Tansy")}
    assert "Choose a foe" in either.gm.is_refused("start_encounter", market, **nobody)
    either.gm.does("start_encounter", market, no_foes="on", **nobody)
    assert set(fighters(either)) == {"Ash", "Bree"}


def test_a_side_that_does_not_exist_is_refused(either, market):
    assert start(either, market, Varr="fifth").status_code == 422
    assert not Encounter.objects.exists()


def test_an_onlooker_can_join_and_a_fighter_can_stand_aside(either, market):
    start(either, market, Varr="foes", Tansy="neutral")
    assert "Looking on Tansy" in either.gm.reads("play", drawer="add")
    either.gm.does("take_side", cast(market, "Tansy"), side="foes")
    either.gm.does("take_side", cast(market, "Varr"), side="neutral")
    assert fighters(either) == {"Ash": "party", "Tansy": "foes"}
    assert "Varr takes no side" in either.log()
    for person, page in ((either.gm, "play"), (either.ana, "play"), (either.screen, "screen")):
        assert "Tansy" in person.reads(page)


@pytest.mark.parametrize(
    ("kind", "sides"), [("talk", ["foes", "party", "neutral"]), ("fight", ["neutral", "foes"])]
)
def test_the_table_is_not_told_whose_side_a_bystander_would_take(either, market, kind, sides):
    either.gm.post("set_scene_kind", market, kind=kind)
    told = either.log(False)
    for side in sides:
        either.gm.does("take_side", cast(market, "Varr"), side=side)
    assert "Varr sides with the foes" in either.log()
    assert either.log(False) == told


def test_a_pc_cannot_be_neutral(either, market):
    assert "Only a GMC" in either.gm.is_refused("take_side", cast(market, "Ash"), side="neutral")


def test_a_townsman_is_neutral_again_after_a_quarrel(either, market):
    start(either, market, Varr="foes", Tansy="neutral")
    either.gm.does("end_encounter", Encounter.objects.get())
    assert side_in(market, cast(market, "Varr")) is None


def test_an_onlooker_is_no_foe_on_the_people_page(either, market):
    start(either, market, Varr="foes", Tansy="neutral")
    varr, tansy = (cast(market, name).character_id for name in ("Varr", "Tansy"))
    assert sides_of(either.ana.seat, [varr, tansy]) == {varr: "foes"}


def test_undoing_the_start_takes_back_the_sides(either, market):
    start(either, market, Varr="party", Tansy="neutral")
    either.gm.does("undo", either.last_entry)
    assert (cast(market, "Varr").plan.side, cast(market, "Tansy").onlooker) == (None, False)


def test_an_archive_keeps_an_onlooker_out(either, market):
    start(either, market, Varr="foes", Tansy="neutral")
    copy = import_campaign(either.gm.seat.user, BytesIO(exported(either.campaign)))
    assert Appearance.objects.get(scene__campaign=copy, onlooker=True).character.name == "Tansy"


def test_only_a_game_with_chases_has_chase_scenes(either, market):
    answer = either.gm.post("set_scene_kind", market, kind="chase")
    assert answer.status_code == (422 if isinstance(either, StepTable) else 204)


def test_a_pc_who_has_turned_is_opposition_enough(either, market):
    either.gm.does("add_to_cast", market, character=either.pc("Bree"))
    either.gm.does("take_side", cast(market, "Bree"), side="foes")
    start(either, market, Varr="neutral", Tansy="neutral")
    assert fighters(either) == {"Ash": "party", "Bree": "foes"}


def test_a_townsman_who_fights_is_not_called_neutral_in_prep(either, market):
    def side_in_prep():
        members = parts.members(either.gm.seat, market, SceneGrid(either.campaign, [market]))
        return next(each.side for each in members if each.card.name == "Varr")

    market.refresh_from_db()
    assert side_in_prep() is None
    start(either, market, Varr="foes", Tansy="neutral")
    assert side_in_prep() == "foes"


def test_a_hidden_onlooker_can_be_revealed_or_sent_away_in_a_fight(either, market):
    tansy = cast(market, "Tansy")
    either.gm.does("mask", tansy, hidden="on")
    start(either, market, Varr="foes", Tansy="neutral")
    html = either.gm.get("play", drawer="add").content.decode()
    assert either.gm.url("reveal", tansy) in html
    assert either.gm.url("remove_from_cast", tansy) in html
