"""Preparing loot and giving it, in both games."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from loot.forms import home_key
from loot.models import Arrival, Loot
from scenes import recap
from scenes.models import GameSession
from tests.loot.cast import counts, give, lot, money, prepare, purse
from tests.table import text_of


@pytest.fixture
def scene(either, ash, bree):
    return either.scene("The ford", start=True)


def test_prepared_loot_is_the_gms_secret(either, scene, ash):
    loot = prepare(either, scene, "Heron seal", text="It is forged.")
    assert "Heron seal" in either.gm.reads("play")
    assert "Loot is prepared: Heron seal" in either.log()
    for route, *rows in (("play",), ("log",), ("stash",), ("character", ash)):
        assert "Heron" not in either.ana.reads(route, *rows)
    assert "Heron" not in either.ana.reads("search", q="seal")
    assert "Heron" not in either.screen.reads("screen")
    assert either.ana.get("loot", loot).status_code == 403


def test_a_gift_lands_on_the_sheet_and_its_text_opens_for_the_holder_alone(either, scene, ash):
    loot = prepare(either, scene, "Heron seal", text="Red wax, for [[Bree]]. %%It is forged.%%")
    assert give(either, loot, ash) == "Ash gets Heron seal."
    holding = lot(either, "Heron seal", ash).holding_id
    assert either.ana.url("held_thing", holding) in either.ana.get("character", ash).text
    page = either.ana.reads("held_thing", holding)
    assert "Red wax, for Bree" in page
    assert "forged" not in page
    assert "forged" in either.gm.reads("held_thing", holding)
    assert either.ben.get("held_thing", holding).status_code == 404


def test_the_holder_reads_the_items_note_less_its_secrets(either, scene, ash):
    note = either.note("The heron seal", "Red wax. %%It is forged.%%")
    type(note).objects.filter(pk=note.pk).update(page_kind="item")
    give(either, prepare(either, scene, note=note), ash)
    response = either.ana.get("held_thing", lot(either, "The heron seal", ash).holding_id)
    assert "Red wax." in text_of(response)
    assert "forged" not in response.text
    assert f'"{note.get_absolute_url()}"' not in response.text


def test_the_player_is_told_until_they_have_looked(either, scene, ash):
    give(either, prepare(either, scene, "Heron seal", text="Red wax."), ash)
    assert "Ash gets Heron seal. Look OK" in either.ana.reads("play")
    assert "Look OK" not in either.ben.reads("play")
    answer = either.ana.does("see_arrivals", ash, newest=10**9, look="on")
    holding = lot(either, "Heron seal", ash).holding_id
    assert answer.headers["HX-Redirect"] == either.ana.url("held_thing", holding)
    assert "Look OK" not in either.ana.reads("play")


def test_undo_takes_back_the_thing_and_the_notice(either, scene, ash):
    loot = prepare(either, scene, "Heron seal")
    before = either.sheet(ash)
    give(either, loot, ash)
    either.gm.does("undo", either.last_entry)
    assert either.sheet(ash) == before
    assert "Look OK" not in either.ana.reads("play")
    assert Loot.objects.get().left == 1


def test_dice_are_rolled_once_when_it_is_first_given(either, scene, ash, bree, dice):
    loot = prepare(either, scene, sort=money(either), amount=f"2d6 + 10 {money(either)}")
    dice.will_show(3, 4)
    give(either, loot, ash, number=5)
    assert "rolled 17 · 12 left" in either.gm.reads("play")
    give(either, loot, bree)
    assert (purse(either, ash), purse(either, bree)) == (5, 12)


def test_what_is_left_over_from_a_split_goes_to_the_stash(either, scene, ash, bree):
    coin = money(either)
    loot = prepare(either, scene, sort=coin, amount="31")
    answer = either.gm.does("split_loot", loot, among=[ash.pk, bree.pk], seen=0).json()["message"]
    assert answer.startswith(f"Ash and Bree get 15 {coin} each, and the party stash gets 1 ")
    assert [purse(either, each) for each in (ash, bree, None)] == [15, 15, 1]


def test_too_little_to_split_goes_to_the_stash(either, scene, ash, bree):
    loot = prepare(either, scene, sort=money(either))
    answer = either.gm.does("split_loot", loot, among=[ash.pk, bree.pk]).json()["message"]
    assert answer.startswith("That is too little to split.")
    assert [purse(either, each) for each in (ash, bree, None)] == [0, 0, 1]


def test_shares_are_offered_to_those_in_the_scene(either, ash, bree):
    cy = either.pc("Cy")
    scene = either.scene("The ford", start=True)
    either.gm.does("mark_absent", cy, on="on")
    either.gm.does("remove_from_cast", either.appearance(scene, bree))
    loot = prepare(either, scene, sort=money(either), amount="9")
    takers = either.gm.get("loot", loot).context["takers"]
    assert [(each.name, each.why_not) for each in takers] == [
        ("Ash", ""),
        ("Bree", "elsewhere"),
        ("Cy", "absent"),
    ]


def test_a_second_tap_gives_nothing_more(either, scene, ash):
    loot = prepare(either, scene, "Torch", amount="3")
    either.gm.does("give_loot", loot, to=ash, number=1, seen=0)
    assert "has just changed" in either.gm.is_refused("give_loot", loot, to=ash, number=1, seen=0)
    assert "Only 2" in either.gm.is_refused("give_loot", loot, to=ash, number=3, seen=1)
    give(either, loot, ash)
    assert "given already" in either.gm.is_refused("give_loot", loot, to=ash, seen=3)
    assert counts(either, ash)["Torch"] == 3


def test_a_full_sheet_takes_nothing_and_the_loot_stays(either, scene, ash):
    loot = prepare(either, scene, "Torch", amount="51")
    refusal = either.gm.is_refused("give_loot", loot, to=ash, seen=0)
    assert refusal.startswith("Ash cannot take Torch × 51: a sheet holds at most 50 items.")
    assert Loot.objects.get().left == 51


def test_the_dead_are_given_nothing(either, scene, ash):
    loot = prepare(either, scene, "Torch")
    either.gm.does("meet_fate", ash, fate="dead")
    assert "Ash is dead" in either.gm.is_refused("give_loot", loot, to=ash, seen=0)


def test_the_recap_says_who_got_what(either, scene, ash):
    give(either, prepare(either, scene, "Heron seal"), ash)
    prepare(either, scene, "Unfound ring")
    text = recap.draft(GameSession.objects.get(), [], 0)
    assert "Ash got Heron seal." in text
    assert "Unfound" not in text


@pytest.mark.parametrize(
    ("amount", "cause"),
    [
        ("0", "from 1 to 99999"),
        ("lots", "a whole number"),
        ("1d6-3", "can come to -2 to 3"),
        ("2d6 gold", "is not dice"),
    ],
)
def test_a_bad_amount_is_named_and_nothing_typed_is_lost(table, amount, cause):
    home = home_key(table.scene("The ford"))
    response = table.gm.post("new_loot", sort="item", name="Torch", amount=amount, home=home)
    assert cause in text_of(response)
    assert 'value="Torch"' in response.text


def test_loot_moves_to_a_place_and_is_on_play_in_a_scene_there(either, scene):
    place = either.note("The mill")
    type(place).objects.filter(pk=place.pk).update(page_kind="place")
    loot = prepare(either, scene, "Millstone")
    either.gm.saves("edit_loot", loot, home=home_key(place))
    assert 'id="loot"' not in either.gm.get("play").text
    type(scene).objects.filter(pk=scene.pk).update(place=place)
    assert "At this place Millstone" in either.gm.reads("play")


def test_an_edit_does_not_overwrite_another_gms_unseen(either, scene):
    loot = prepare(either, scene, "Torch")
    opened = either.gm.form("edit_loot", loot)
    either.gm.saves("edit_loot", loot, name="Lantern")
    response = either.gm.post("edit_loot", loot, **opened | {"amount": "2"})
    assert "It is now “Lantern”" in text_of(response)
    assert Loot.objects.get().amount == "1"


def test_removing_what_was_given_leaves_its_text_with_the_holder(either, scene, ash):
    loot = prepare(either, scene, "Heron seal", amount="2", text="Red wax.")
    give(either, loot, ash, number=1)
    either.gm.does("remove_loot", loot)
    assert 'id="loot"' not in either.gm.get("play").text
    assert "Red wax." in either.ana.reads("held_thing", lot(either, "Heron seal", ash).holding_id)


def test_a_places_loot_is_on_its_page_for_the_gm_alone(either, ash):
    place = either.note("The mill", audience="everyone")
    type(place).objects.filter(pk=place.pk).update(page_kind="place")
    loot = prepare(either, place, "Millstone")
    assert either.gm.url("give_loot", loot) in either.gm.get("note", place).text
    assert "Millstone" not in either.ana.get("note", place).text
    assert 'id="loot"' not in either.ana.get("note", place).text
    exported = either.ana.get("export_notes")
    with ZipFile(BytesIO(b"".join(exported))) as vault:
        assert all(b"Millstone" not in vault.read(name) for name in vault.namelist())


def test_view_as_shows_the_players_own_view_and_moves_nothing(either, scene, ash):
    give(either, prepare(either, scene, "Heron seal", text="Red wax. %%It is forged.%%"), ash)
    seal = lot(either, "Heron seal", ash)
    prefix = f"/as/{either.ana.seat.pk}"
    page = text_of(either.gm.client.get(prefix + either.gm.url("held_thing", seal.holding_id)))
    assert ("Red wax." in page, "forged" in page) == (True, False)
    data = {"lot": seal.token, "to": "stash"}
    assert either.gm.client.post(prefix + either.gm.url("pass_thing", ash), data).status_code == 403
    assert counts(either) == {}


def test_a_link_to_a_gmc_whom_the_table_has_not_met_leads_nowhere(either, scene, ash):
    varr = either.gmc("Varr")
    give(either, prepare(either, scene, "Letter", text="From [[Varr|a friend]]."), ash)
    page = either.ana.get("held_thing", lot(either, "Letter", ash).holding_id).text
    assert "From a friend." in page
    assert varr.name not in page


def test_every_player_is_told_once_of_a_gift_to_the_stash(either, scene, ash, bree):
    either.pc("Cole", either.ben)
    give(either, prepare(either, scene, "Rope"), ash)
    give(either, prepare(either, scene, "Tent"))
    assert "Ash gets Rope. The party stash gets Tent. Look" in either.ana.reads("play")
    assert either.ben.reads("stash").count("The party stash gets Tent.") == 1
    told = Arrival.objects.latest("pk")
    look = either.ben.does("see_arrivals", told.character, newest=told.pk, look="on")
    assert look["HX-Redirect"] == either.ben.url("stash")
    assert "gets Tent" not in either.ben.reads("stash")
    either.gm.does("undo", either.last_entry)
    assert "gets Tent" not in either.ana.reads("stash")


def test_look_never_leads_to_a_thing_that_has_gone(either, scene, ash):
    give(either, prepare(either, scene, "Rope", text="Frayed."))
    either.ben.does("spend_from_stash", lot=lot(either, "Rope").token)
    look = either.ana.does("see_arrivals", ash, newest=10**9, look="on")
    assert look["HX-Redirect"] == either.ana.url("stash")


def test_a_frame_carries_the_name_for_the_players_own_tab(either, ash):
    assert 'data-own="Ash"' in either.ana.get("stash").text
    for person, route in ((either.ben, "stash"), (either.gm, "stash"), (either.ana, "screen")):
        assert 'data-own=""' in person.get(route).text
