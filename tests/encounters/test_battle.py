import pytest

from encounters.sixten.models import RoundSubmission
from encounters.sixten.round_store import RoundStore
from rules.sixten.skills import Skill


@pytest.fixture
def duel(table):
    """Ash rolls 3d6/2d10. The Brute's Hulk gives 1/2 F, then F 2/5."""
    ash = table.pc("Ash", table.ana, action=2, battle=3, weapon="plain", armor=0)
    brute = table.gmc("Brute", deed=2, hp=20, weapon="plain", armor=1)
    return table.battle(Brute="the_hulk"), ash, brute


def test_the_log_explains_each_number(table, duel):
    _, ash, _ = duel
    table.play(table.ana, ash, "1 3 6 / 4 9")
    table.resolve()
    assert {
        "3d6/2d10: Battle 3, Action 2",
        "Brute: 1/2, F (Deed 2)",
        "1/2: Brute hits Ash for 1 (1 on the d6 · 10 → 9 HP)",
        "6/9: Ash hits Brute for 5 (6 on the d6 · −1 armor · 18 → 13 HP)",
    } <= set(table.log())
    assert "6/9: Ash hits Brute for 5 (6 on the d6 · −1 armor)" in table.log(for_gm=False)


def test_a_roll_is_stored_so_neither_reload_nor_second_tap_nor_undo_rolls_again(table, duel, dice):
    current, ash, _ = duel
    dice.will_show(2, 4, 6, 7, 9)
    table.ana.does("roll", current, ash)
    page = table.ana.reads("play")
    assert "Gray dice are in no set. 2 4 6 7 9" in page
    assert "has rolled already" in table.ana.is_refused("roll", current, ash)
    assert table.ana.reads("play") == page
    table.gm.does("undo", table.last_entry)
    table.ana.does("roll", current, ash)
    assert table.ana.reads("play") == page


def test_after_an_undo_a_larger_pool_keeps_the_dice_and_adds_to_them(table, duel, dice):
    current, ash, _ = duel
    dice.will_show(2, 4, 6, 7, 9, 1)
    table.ana.does("roll", current, ash)
    table.gm.does("undo", table.last_entry)
    table.gm.does("force_mood", ash, mood="enraged")
    table.ana.does("roll", current, ash)
    assert str(RoundSubmission.objects.get().rolled.roll) == "2,4,6/1,7,9"


def test_wrong_faces_are_named_at_their_field_and_right_ones_can_be_corrected(table, duel):
    current, ash, _ = duel
    assert table.ana.post("real_dice", current, ash, faces="1 2 / 3 4").json() == {
        "field": "faces",
        "message": "The pool is 3d6/2d10: it needs 3 d6s, and you gave 2.",
    }
    table.ana.does("real_dice", current, ash, faces="1 2 3 / 4 5")
    table.ana.does("pair_dice", current, ash, d6=1, d10=5)
    table.ana.does("correct_faces", current, ash, faces="6 6 6 / 7 8")
    assert "Your sets: 6/7, 6/8" in table.ana.reads("play")


def test_dice_that_the_server_rolled_cannot_be_corrected_or_invented(table, duel, dice):
    current, ash, _ = duel
    dice.will_show(1, 1, 1, 2, 2)
    table.ana.does("roll", current, ash)
    assert "real dice" in table.ana.is_refused("correct_faces", current, ash, faces="666/99")
    assert "No d6 showing 6" in table.ana.is_refused("take_sets", current, ash, sets="6/9")


def test_a_leftover_collision_is_warned_of_stops_the_count_and_teaches_next_scene(table, duel):
    current, ash, _ = duel
    table.ana.does("real_dice", current, ash, faces="3,3,5/3,5")
    assert "These leftover dice will collide. No choice" in table.ana.reads("play")
    table.ana.does("lock", current, ash)
    table.resolve()
    assert table.hp(ash) == 9
    assert "Ash collides. What does it cost?" in table.gm.reads("play")
    table.gm.does("count_on", current, beat="3/3", **{"2-price": "damage", "2-amount": 2})
    assert table.hp(ash) == 7
    table.gm.does("end_scene", current.encounter.scene)
    assert table.sheet(ash).skills[Skill.BATTLE] == 3
    table.scene("After", start=True)
    assert table.sheet(ash).skills[Skill.BATTLE] == 4
    assert table.sheet(ash).hp.most == 10


def test_the_same_next_beat_sent_twice_advances_once(table, duel):
    current, ash, brute = duel
    table.play(table.ana, ash, "1 3 6 / 4 9")
    table.gm.does("count_on", current, beat="1/2")
    assert "moved on" in table.gm.is_refused("count_on", current, beat="1/2")
    assert (table.hp(ash), table.hp(brute)) == (9, 20)


def test_a_gmcs_place_is_kept_between_rounds_and_encounters(table, duel):
    current, ash, _ = duel
    table.play(table.ana, ash, "6 6 6 / 1 1")
    table.resolve()
    table.gm.does("next_round", current)
    assert "Round 1 is over" in table.gm.is_refused("next_round", current)
    table.gm.does("end_encounter", current.encounter)
    table.gm.does("start_encounter", current.encounter.scene)
    table.gm.does("play_defaults", table.round)
    assert "Brute: F, 2/5 (Deed 2)" in table.log()


def test_the_gm_aims_a_gmc_and_plans_her_sets(table, duel):
    current, ash, brute = duel
    table.gm.does("plan_use", current, brute, place=0, dice="1/2", use="dodge")
    table.play(table.ana, ash, "6 6 6 / 1 9")
    table.resolve()
    assert (table.hp(ash), table.hp(brute)) == (10, 16)


def test_a_situational_flaw_is_a_switch(table):
    table.pc("Ash")
    table.gm.post(
        "new_gmc", name="Shy", deed=5, thought=1, feeling=1, weapon="none", armor=0,
        situational_flaw="When watched",
    )  # fmt: skip
    current = table.battle(Shy="the_smooth")
    [_, shy] = RoundStore(current).appearances.values()
    table.gm.does("switch_situation", shy, on="on")
    table.gm.does("play_defaults", current)
    assert "Shy: 3/4 (Deed 5; Flaw)" in table.log()


def test_the_gm_sees_who_is_waited_for_and_plays_only_their_defaults(table):
    ash, _, _ = table.pc("Ash", table.ana), table.pc("Bree", table.ben), table.pc("Cai")
    current = table.battle()
    table.play(table.ana, ash, "2/9", sets="")
    assert "Waiting for Bree and Cai" in table.gm.reads("play")
    table.gm.does("play_defaults", current)
    assert ash.pk not in [act.owner for act in table.round.count.acts]
    assert "Countup plays for Bree and Cai" in table.log()


def test_a_seat_with_two_pcs_turns_to_the_one_that_is_waited_for(table):
    ash, _ = table.pc("Ash", table.ana), table.pc("Bree", table.ana)
    table.battle()
    assert "Round 1 Ash" in table.ana.reads("play")
    table.play(table.ana, ash, "2/9")
    assert "Round 1 Bree" in table.ana.reads("play")


def test_an_empty_pool_sits_the_round_out(table):
    ash, _ = table.pc("Ash", table.ana, loves=["Bree"]), table.pc("Bree")
    current = table.battle()
    assert "Sit this round out" in table.ana.reads("play")
    table.ana.does("roll", current, ash)
    assert "Waiting for Bree" in table.ana.reads("play")


def test_ending_at_any_beat_keeps_what_has_happened_and_nothing_more(table, duel):
    current, ash, brute = duel
    table.play(table.ana, ash, "1 3 6 / 4 9")
    table.gm.does("count_on", current, beat="1/2")
    table.gm.does("end_encounter", current.encounter)
    assert "over" in table.gm.is_refused("count_on", current, beat="3/4")
    assert (table.hp(ash), table.hp(brute)) == (9, 20)


def test_what_a_later_roll_or_round_was_built_on_is_corrected_not_undone(table, duel):
    current, ash, brute = duel
    table.gm.does("force_mood", ash, mood="enraged")
    enraged = table.last_entry
    table.play(table.ana, ash, "6 6 6 / 1 1 9")
    assert "first undo Ash rolls" in table.gm.is_refused("undo", enraged)
    table.resolve()
    beats = table.last_entry
    table.gm.does("next_round", current)
    assert "Last round Brute hits Ash for 1 Ash hits Brute for 5" in table.ana.reads("play")
    assert "first undo Round 2 starts" in table.gm.is_refused("undo", beats)
    table.gm.does("correct", beats)
    assert (table.hp(ash), table.hp(brute)) == (10, 20)


def test_an_arrival_cannot_be_undone_from_under_the_count(table, duel):
    current, _, _ = duel
    fallen = table.pc("Fallen")
    table.gm.does("adjust", fallen, threshold="hp", amount=-10)
    table.gm.does("add_to_cast", current.encounter.scene, character=fallen)
    arrival = table.last_entry
    table.gm.does("play_defaults", current)
    assert "in the way" in table.gm.is_refused("undo", arrival)


def test_undo_walks_back_through_rounds_and_redo_forward_again(table, duel):
    current, ash, brute = duel

    def state():
        battle = RoundStore(table.round)
        return table.round.number, battle.fight, battle.hand(ash.pk).stage

    states, entries = [state()], []
    for step in (
        lambda: table.ana.does("real_dice", current, ash, faces="1 3 6 / 4 9"),
        lambda: table.ana.does("lock", current, ash),
        lambda: table.ana.does("change_use", current, ash, 2, use="dodge"),
        table.resolve,
        lambda: table.gm.does("next_round", current),
        lambda: table.gm.does("play_defaults", table.round),
        table.resolve,
    ):
        step()
        states.append(state())
        entries.append(table.last_entry)
    assert "in the way" in table.gm.is_refused("undo", entries[1])
    for entry, before in zip(entries[::-1], states[-2::-1], strict=True):
        table.gm.does("undo", entry)
        assert state() == before
    assert table.hp(brute) == 20
    for entry, after in zip(entries, states[1:], strict=True):
        table.gm.does("redo", entry)
        assert state() == after


def test_first_aid_claims_no_hit_points_for_someone_who_lacks_none(table):
    ash = table.pc("Ash", table.ana, can="education:medicine")
    table.gmc("Brute")
    current = table.battle(Brute="the_screwup")
    table.ana.does("approach", current, ash, approach="first_aid")
    table.play(table.ana, ash, "6 / 10")
    table.resolve()
    assert "6/10: Ash tends Ash (no HP is missing, but it costs 1 Eq · 10 → 9 Eq)" in table.log()


def test_a_thrower_whose_sheet_lists_no_missiles_is_told_what_can_be_thrown(table):
    ash = table.pc("Ash", table.ana, can="athletics:throw", weapon="plain")
    table.gmc("Brute")
    table.ana.does("approach", table.battle(Brute="the_hulk"), ash, approach="throw_at")
    assert (
        "The sheet lists no throwing weapons, so only the weapon in hand can be thrown, once. "
        "Coarse things can always be thrown, for 3 at most. Add throwing weapons"
    ) in table.ana.reads("play")
