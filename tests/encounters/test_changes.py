"""A fight in which nothing goes to plan, through the pages' own actions."""

import pytest

from characters.models import Character
from encounters.sixten.models import Consequence
from encounters.sixten.round_store import RoundStore
from play.sixten.models import PendingEffect, SkillRoll
from rules.sixten.gifts import Gift
from rules.sixten.skills import Skill
from scenes.models import Appearance


@pytest.fixture
def brawl(table):
    """Ash rolls 3d6/3d10. The foes' first entries fail, except for Cur's 1/2."""
    ash = table.pc("Ash", table.ana, action=3, battle=3, weapon="plain", hp=20)
    cur, brute, _ = (table.gmc(name, hp=hp) for name, hp in (("Cur", 3), ("Brute", 9), ("Oaf", 9)))
    current = table.battle(Cur="the_hulk", Brute="the_screwup", Oaf="the_crescendo")
    table.ana.does("aim", current, ash, target=cur)
    table.play(table.ana, ash, "3 4 5 / 6 8 9", "5/6 4/8 3/9")
    return current, ash, cur, brute


def test_a_players_answer_sets_the_count_going_again(table, brawl):
    current, ash, _, brute = brawl
    table.resolve()
    assert "Cur is out. Whom does Ash go for?" in table.ana.reads("play")
    assert "The table is waiting for Ash" in table.ana.reads("log")
    assert "A new target is needed for Ash" in table.screen.reads("screen")
    table.ana.does("turn_to", current, ash, target=brute)
    assert (table.hp(brute), RoundStore(table.round).fight.over) == (2, True)
    assert "without a target" in table.ana.is_refused("turn_to", current, ash, target=brute)


def test_the_winner_picks_a_consequence_and_only_the_gm_puts_it_on_the_sheet(table, brawl):
    current, ash, cur, _ = brawl
    table.resolve()
    table.ana.does("turn_to", current, ash, target=cur)
    [due] = Consequence.objects.all()
    assert "Cur is helpless. What does Ash do to them?" in table.ana.reads("play")
    assert "What does" not in table.ben.reads("play")
    table.ana.does("pick_consequence", due, sentence="death", story="Through the heart")
    assert "Ash chooses: Death (Through the heart)" in table.gm.reads("play")
    assert table.sheet(cur).fate is None
    table.gm.does("settle_consequence", due, sentence="death", story="Through the heart")
    assert "Cur: Death (Through the heart)" in table.screen.reads("screen")
    assert "already" in table.gm.is_refused("settle_consequence", due, sentence="capture")
    assert table.sheet(cur).fate == "dead"
    table.gm.does("undo", table.last_entry)
    assert (table.sheet(cur).fate, "Ash chooses" in table.gm.reads("play")) == (None, True)


def test_a_player_who_empties_a_slot_is_not_told_what_is_in_it(table):
    ash, sage = table.pc("Ash", table.ana), table.gmc("Sage", eq=3, loves=["A secret heir"])
    table.scene("Talk", sage, start=True)
    table.ana.does("roll_task", ash, "persuade", target=sage, faces="4/5")
    table.ana.does("use_check", SkillRoll.objects.get())
    table.gm.does("answer", PendingEffect.objects.get())
    due = Consequence.objects.get()
    table.ana.does("pick_consequence", due, sentence="empty_slot:love")
    assert "A Love slot is emptied: A secret heir" in table.gm.reads("play")
    table.gm.does("settle_consequence", due, sentence="empty_slot:love:A secret heir")
    assert table.sheet(sage).slots[Skill.LOVE] == ()
    assert "heir" not in table.ana.reads("play") + table.screen.reads("screen")


def test_taking_someone_out_mid_round_loses_only_her_sets_and_can_be_undone(table, brawl):
    current, _, cur, _ = brawl
    before = RoundStore(table.round).fight
    table.gm.does("remove_from_cast", table.appearance(current.encounter.scene, cur))
    fight = RoundStore(table.round).fight
    assert [act.id for act in fight.pending] == [act.id for act in before.pending[1:]]
    assert cur.pk not in [act.target for act in fight.pending]
    table.gm.does("undo", table.last_entry)
    assert RoundStore(table.round).fight == before


def test_latecomers_join_a_count_that_does_not_wait_for_them(table, brawl):
    current, _, _, brute = brawl
    table.gm.does("count_on", current, beat="1/2")
    bree, late = table.pc("Bree", table.ben, battle=2), table.gmc("Late", deed=2)
    for each in (bree, late):
        table.gm.does("add_to_cast", current.encounter.scene, character=each)
    assert "Not on the count: Bree and Late" in table.gm.reads("play")
    table.gm.does("count_on", current, beat="5/6")
    assert "The count has reached 6" in table.ben.reads("play")
    table.ben.does("aim", current, bree, target=brute)
    table.play(table.ben, bree, "2 6 / 7", "2/7")
    assert [str(act.set) for act in RoundStore(table.round).fight.pending] == ["2/7", "4/8", "3/9"]
    table.gm.does("play_defaults", current)
    assert table.appearance(current.encounter.scene, late).visit.place == 2
    assert "has started" in table.gm.is_refused("play_defaults", current)


def test_yielding_loses_her_sets_asks_the_gm_and_can_be_taken_back(table, brawl):
    current, ash, _, _ = brawl
    table.ana.does("take_exit", current, ash, exit="yielded")
    assert "Nobody can carry on for the party." in table.gm.reads("play")
    assert len(RoundStore(table.round).fight.pending) == 1
    table.ana.does("take_exit", current, ash)
    assert len(RoundStore(table.round).fight.pending) == 4


def test_a_paused_encounter_frees_the_phones_and_goes_on_from_the_same_beat(table, brawl):
    current, _, _, _ = brawl
    table.gm.does("count_on", current, beat="1/2")
    before = RoundStore(table.round).fight
    table.gm.does("pause", current.encounter, on="on")
    assert "paused" in table.gm.is_refused("count_on", current, beat="5/6")
    assert "The encounter is paused. " in table.ana.reads("play")
    assert "Resume round 1" in table.gm.reads("play")
    table.gm.does("pause", current.encounter)
    assert RoundStore(table.round).fight == before


def test_the_gm_corrects_numbers_and_sets_in_place(table, brawl):
    current, ash, cur, _ = brawl
    table.gm.does("correct_stance", current, cur, figure="dodge", value=4)
    table.gm.does("set_points", ash, threshold="hp", points=7)
    assert "The most is 20" in table.gm.is_refused("set_points", ash, threshold="hp", points=21)
    assert "is no set" in table.gm.is_refused("correct_set", current, cur, 1, dice="5/2")
    table.gm.does("correct_set", current, cur, 1, dice="6/7")
    for beat in ("5/6", "6/7"):
        table.gm.does("count_on", current, beat=beat)
    assert (table.hp(cur), table.hp(ash)) == (2, 4)


def test_a_condition_for_one_roll_touches_the_pool_and_is_used_up(table):
    ash, _ = table.pc("Ash", table.ana), table.gmc("Brute")
    current = table.battle(Brute="the_hulk")
    table.gm.does("add_condition", ash, name="High ground", dice="+1d6", minutes="One roll")
    table.ana.does("real_dice", current, ash, faces="1 2 / 9")
    assert table.sheet(ash).conditions == ()


def test_back_to_initial_premises_takes_a_collision_off_the_count(table):
    ash = table.pc("Ash", table.ana, gifts=(Gift.BACK_TO_INITIAL_PREMISES,))
    table.gmc("Sage")
    current = table.battle(Sage="the_screwup")
    table.ana.does("approach", current, ash, approach="argue")
    table.ana.does("real_dice", current, ash, faces="4/4")
    table.ana.does("retract", current, ash, on="on")
    table.ana.does("lock", current, ash)
    assert (table.round.count.acts, table.sheet(ash).lessons) == ((), ())


def test_a_chase_is_started_closes_its_gap_and_turns_into_a_battle(table):
    ash, hare = table.pc("Ash", table.ana, action=3), table.gmc("Hare")
    scene = table.scene("The hunt", hare, start=True)
    table.gm.does("pin", table.appearance(scene, hare), profile="the_screwup")
    table.gm.does("start_encounter", scene, conflict="chase", quarry="foes", lead=6, escape=20)
    for gap in ("2 yards apart", "Caught!"):
        table.ana.does("roll", table.round, ash)
        table.resolve()
        assert gap in table.screen.reads("screen")
        table.gm.does("next_round", table.round)
    assert "At the end: Ash sprints 6 yards" in table.log(for_gm=False)
    table.gm.does("recast", table.round, conflict="battle")
    assert "1d6 / 3d10" in table.ana.reads("play")


def test_extras_are_numbered_dealt_and_kept_to_their_scene(table):
    table.pc("Ash", table.ana)
    model = table.gmc("Raider 2", hp=7)
    scene, other = table.scene("The ford"), table.scene("The camp")
    table.gm.does("add_extras", scene, number=5, like=model, key="once")
    assert "already" in table.gm.is_refused("add_extras", scene, number=5, like=model, key="once")
    extras = list(Appearance.objects.filter(scene=scene, character__is_extra=True))
    assert [str(each.character) for each in extras] == [f"Raider {n}" for n in range(3, 8)]
    assert len({each.plan.profile for each in extras} - {None}) == 5
    assert {each.character.sheet.hp.now for each in extras} == {7}
    assert "Raider 3" not in table.gm.reads("characters")
    assert "Extras 5 extras" in table.gm.reads("scenes")
    assert "another scene" in table.gm.is_refused(
        "add_to_cast", other, character=extras[0].character
    )
    assert "at most 60" in table.gm.is_refused("add_extras", scene, number=55, like="rabble")
    table.gm.does("delete_scene", scene)
    assert not Character.objects.filter(is_extra=True).exists()


def test_the_dead_leave_casts_rest_and_xp_and_their_player_takes_another_at_once(table):
    ash, spare = table.pc("Ash", table.ana), table.pc("Spare")
    bree = table.pc("Bree", table.ben, loves=["Ash"])
    now, later = table.scene("Now"), table.scene("Later")
    table.gm.does("remove_from_cast", table.appearance(now, spare))
    table.gm.does("start_scene", now)
    assert "Only the GM" in table.ana.is_refused("meet_fate", ash, fate="dead")
    table.gm.does("meet_fate", ash, fate="dead")
    assert "Ash is dead" in table.ana.reads("play")
    assert "Only the GM" in table.ana.is_refused("meet_fate", ash)
    table.ana.does("take_character", spare)
    assert "Bring Spare in" in table.gm.reads("play")
    assert "Ash is dead" in table.gm.is_refused("award", who=[ash.pk], xp=1)
    table.gm.does("end_scene", now)
    table.gm.does("start_scene", later)
    assert [str(each.character) for each in Appearance.objects.filter(scene=later)] == [
        "Spare",
        "Bree",
    ]
    assert (table.hp(ash), "Ash" in table.ben.reads("character", bree)) == (0, True)


def test_a_player_retires_her_pc_who_leaves_the_scene(table):
    ash = table.pc("Ash", table.ana)
    scene = table.scene("Now", start=True)
    table.ana.does("meet_fate", ash, fate="retired")
    assert not table.appearance(scene, ash).present
    assert "Ash is retired" in table.gm.is_refused("add_to_cast", scene, character=ash)
    table.gm.does("meet_fate", ash)
    table.gm.does("add_to_cast", scene, character=ash)


def test_a_latecomer_is_told_of_a_set_that_the_count_has_passed_unseen(table):
    ash, sniper = table.pc("Ash", table.ana, action=2, battle=2, hp=20), table.gmc("Sniper")
    table.gmc("Guard")
    scene = table.battle(Sniper="the_smooth", Guard="the_screwup").encounter.scene
    table.gm.does("mask", table.appearance(scene, sniper), hidden="on")
    table.gm.does("plan_use", table.round, sniper, place=0, dice="3/4", use="dodge")
    table.play(table.ana, ash, "1 2 / 2 9", "1/2 2/9")
    bree = table.pc("Bree", table.ben, action=2, battle=2)
    for beat in ("1/2", "3/4"):
        table.gm.does("count_on", table.round, beat=beat)
    table.gm.does("add_to_cast", scene, character=bree)
    table.play(table.ben, bree, "2 6 / 3 8", "2/3 6/8")
    assert "Bree loses 2/3, which the count has passed" in table.log(for_gm=False)


def test_changing_a_sets_use_is_no_decision_to_strike_someone_who_has_yielded(table):
    ash, cur = table.pc("Ash", table.ana, weapon="plain", hp=20), table.gmc("Cur")
    table.gmc("Brute")
    table.battle(Cur="the_screwup", Brute="the_crescendo")
    before = table.hp(cur)
    table.ana.does("aim", table.round, ash, target=cur)
    table.ana.does("real_dice", table.round, ash, faces="5/8")
    table.gm.does("take_exit", table.round, cur, exit="yielded")
    for use in ("disarm", "attack"):
        table.ana.does("plan_use", table.round, ash, place=0, dice="5/8", use=use, target=cur)
    table.ana.does("lock", table.round, ash)
    while beat := RoundStore(table.round).fight.next_beat:
        table.gm.does("count_on", table.round, beat=beat[0].set, defaults="on")
    assert table.hp(cur) == before
