from campaigns.history import transaction
from characters.models import Character
from encounters.models import Encounter
from scenes.models import Scene


def wound(table, character, amount):
    table.gm.does("adjust", character, threshold="hp", amount=-amount)
    return table.last_entry


def test_undo_and_redo_say_what_they_will_do_and_the_entry_stays_struck_through(table):
    ash = table.pc("Ash")
    entry = wound(table, ash, 3)
    assert "Undo Ash goes from 10 to 7 HP" in table.gm.reads("play")
    table.gm.does("undo", entry)
    assert table.hp(ash) == 10
    assert b"<s>Ash goes from 10 to 7 HP</s>" in table.ana.get("log").content
    assert "Redo Ash goes from 10 to 7 HP" in table.gm.reads("play")
    table.gm.does("redo", entry)
    assert table.hp(ash) == 7


def test_the_same_undo_sent_twice_undoes_one_thing(table):
    ash = table.pc("Ash")
    wound(table, ash, 1)
    entry = wound(table, ash, 2)
    table.gm.does("undo", entry)
    assert "undone already" in table.gm.is_refused("undo", entry)
    assert table.hp(ash) == 9


def test_a_new_action_ends_the_offer_to_redo(table):
    ash = table.pc("Ash")
    table.gm.does("undo", wound(table, ash, 1))
    wound(table, ash, 2)
    assert "Redo" not in table.gm.reads("play")


def test_an_old_entry_is_undone_past_changes_to_other_things(table):
    ash = table.pc("Ash")
    entry = wound(table, ash, 3)
    table.gm.does("adjust", ash, threshold="eq", amount=-1)
    table.gm.does("force_mood", ash, mood="sullen")
    table.gm.does("undo", entry)
    assert (table.hp(ash), table.sheet(ash).mood) == (10, "sullen")


def test_a_later_change_is_named_and_a_correction_applies_the_difference_once(table):
    ash = table.pc("Ash")
    entry = wound(table, ash, 3)
    wound(table, ash, 2)
    offer = table.gm.is_refused("undo", entry)
    assert "first undo Ash goes from 7 to 5 HP" in offer
    assert "Correct the points now" in offer
    table.gm.does("correct", entry)
    assert "corrected already" in table.gm.is_refused("correct", entry)
    assert table.hp(ash) == 8


def test_a_correction_stops_at_the_maximum(table):
    ash = table.pc("Ash")
    entry = wound(table, ash, 3)
    wound(table, ash, -2)
    table.gm.does("correct", entry)
    assert table.hp(ash) == 10


def test_what_later_changes_rest_on_cannot_be_undone(table):
    varr = table.gmc("Varr")
    made = table.last_entry
    table.scene("Camp", varr)
    assert "first undo Varr is cast in “Camp”" in table.gm.is_refused("undo", made)


def test_undoing_a_deletion_or_a_creation_erases_nothing(table):
    ash = table.pc("Ash")
    made = table.last_entry
    table.gm.does("delete_character", ash)
    table.gm.does("undo", table.last_entry)
    assert Character.objects.get() == ash
    table.gm.does("undo", made)
    assert not Character.objects.exists()
    table.gm.does("redo", made)
    assert Character.objects.get().sheet == ash.sheet


def test_undo_checks_the_no_repeat_rules_again(table):
    varr, sun = table.gmc("Varr"), table.gmc("Sun")
    scene = table.scene("Camp", varr, sun)
    table.gm.does("pin", table.appearance(scene, varr), profile="the_hulk")
    table.gm.does("start_scene", scene)
    table.gm.does("pin", table.appearance(scene, sun), profile="the_smooth")
    table.gm.does("pin", table.appearance(scene, varr), profile="the_chaos")
    changed = table.last_entry
    table.gm.does("pin", table.appearance(scene, sun), profile="the_hulk")
    assert "no-repeat rules leave no deal" in table.gm.is_refused("undo", changed)
    assert table.appearance(scene, varr).plan.profile == "the_chaos"


def test_a_scene_cannot_be_unstarted_or_reopened_into_nonsense(table):
    table.pc("Ash"), table.pc("Bree")
    first = table.scene("First", start=True)
    started = table.last_entry
    table.gm.does("start_encounter", first)
    assert "only while that scene is open" in table.gm.is_refused("undo", started)
    table.gm.does("end_scene", first)
    ended = table.last_entry
    assert Encounter.objects.get().ended
    table.scene("Second", start=True)
    assert "two open scenes" in table.gm.is_refused("undo", ended)
    assert [scene.status for scene in Scene.objects.all()] == ["played", "open"]


def test_only_the_newest_entries_keep_undo_data(table, monkeypatch):
    monkeypatch.setattr(transaction, "UNDO_DEPTH", 2)
    ash = table.pc("Ash")
    entries = [wound(table, ash, 1) for _ in range(3)]
    assert table.campaign.entries.filter(changes__isnull=False).count() == 2
    assert "Only the newest" in table.gm.is_refused("undo", entries[0])


def test_no_number_of_a_players_actions_pushes_the_gms_out_of_undo(table, monkeypatch):
    monkeypatch.setattr(transaction, "UNDO_DEPTH", 2)
    ash, bree = table.pc("Ash", table.ana, hp=20), table.pc("Bree", hp=20)
    entry = wound(table, bree, 1)
    for _ in range(5):
        table.ana.does("adjust", ash, threshold="hp", amount=-1)
    wound(table, ash, 1)
    table.gm.does("undo", entry)
    assert table.hp(bree) == 20
