import pytest

from rules.errors import RuleError
from rules.sides import Side
from rules.step import hazards
from rules.step.combat import blows, flow, order, rounds, turns
from rules.step.combat.events import ActionDeclaration, ActionKind
from rules.step.combat.rounds import Ambush
from rules.step.combat.state import Grouping, Guard
from rules.step.tables import DEFAULTS, StepModifier
from rules.step.tasks import StepTask
from tests.step.cast import ASH, BREE, GOB, HOB, Scrap, house, sheet


def scrap(**spec):
    return Scrap(**spec).in_cast_order()


def attack(fight, *more, at=GOB):
    return fight.does(turns.attack, ASH, at, *more)


def difficulty(fight, weapon=""):
    return attack(fight, weapon).takes_it().rolls(1).last.difficulty


def test_all_declare_from_the_lowest_reflexes_and_act_from_the_highest():
    fight = Scrap(bree=sheet(), declaring=True).rolls(2, 7, 5)
    assert fight.acting == []
    with pytest.raises(RuleError, match="not their turn to declare"):
        fight.does(rounds.declare, BREE, ActionDeclaration(ActionKind.MOVE))
    for who in (ASH, GOB, BREE):
        fight.does(rounds.declare, who, ActionDeclaration(ActionKind.MOVE))
    assert fight.acting == [BREE, GOB, ASH]
    with pytest.raises(RuleError, match="not their turn"):
        attack(fight)


def test_ties_go_to_the_higher_reflexes_then_to_pcs_then_to_cast_order():
    assert Scrap(bree=sheet(), hob=sheet(reflexes=4)).rolls(3, 3, 3, 3).acting == [
        HOB,
        ASH,
        BREE,
        GOB,
    ]


def test_reflexes_are_rolled_again_each_round():
    fight = scrap().does(turns.end_turn, ASH).does(turns.end_turn, GOB)
    assert (fight.fight.combat.round, fight.rolls(2, 6).acting) == (2, [GOB, ASH])


@pytest.mark.parametrize(
    ("grouping", "group", "rolls"),
    [("each", "goblin", 3), ("group", "goblin", 2), ("group", "wolf", 3), ("all", "wolf", 2)],
)
def test_the_gm_rolls_for_each_gmc_each_group_or_all(grouping, group, rolls):
    fight = Scrap(hob=sheet(), grouping=Grouping(grouping))
    *others, hob = fight.fight.fighters
    fight.fight = fight.fight.but(fighters=(*others, hob.but(group=group)))
    assert fight.rolls(*[3] * (rolls - 1)).acting == []
    assert fight.rolls(3).acting == [ASH, GOB, HOB]


def test_the_ambushed_who_fail_their_reflexes_lose_the_first_round_and_are_easy_to_hit():
    fight = Scrap(hob=sheet(), ambush=Ambush(Side.PARTY, 7))
    assert fight.asks == (GOB, "surprise", 3)
    assert fight.rolls(6, 7).in_cast_order().acting == [ASH, HOB]
    assert difficulty(fight) == 2
    assert fight.next_round().acting == [ASH, GOB, HOB]
    assert list(rounds.SURPRISES) == [10, 7, 4]


def test_or_the_ambushers_add_10_to_their_first_reflexes():
    fight = Scrap(ambush=Ambush(Side.FOES)).rolls(7, 2)
    assert (fight.acting, fight.fight.turn(GOB).total) == ([GOB, ASH], 12)
    assert fight.does(rounds.next_round).rolls(7, 2).acting == [ASH, GOB]


def test_each_action_after_the_first_is_a_step_down_until_none_is_left():
    fight = scrap().does(turns.attempt, ASH, "Draws a blade")
    for step in (2, 1):
        assert attack(fight).takes_it().asks == (ASH, "attack", step)
        fight.rolls(1)
    with pytest.raises(RuleError, match="Step 0"):
        attack(fight)
    assert fight.does(turns.move, ASH, 5).last.yards == 5


def test_a_task_in_combat_is_an_action_too():
    fight = (
        scrap()
        .does(turns.move, ASH, 3)
        .does(turns.attempt, ASH, "Up", StepTask(trait="Climbing", difficulty=4))
    )
    assert fight.asks == (ASH, "task", 2)
    assert fight.rolls(4).last.verdict == "A success"


def test_a_campaign_can_cap_the_actions():
    fight = (
        scrap(tables=house(most_actions=2))
        .does(turns.attempt, ASH, "One")
        .does(turns.attempt, ASH, "Two")
    )
    assert fight.acting == [GOB]
    assert fight.does(turns.attack, GOB, ASH).asks == (GOB, "attack", 3)


def test_an_aware_target_is_average_and_an_unaware_one_easy():
    assert difficulty(scrap()) == 4
    assert difficulty(scrap().does(lambda fight: fight.with_stance(GOB, unaware=True))) == 2
    assert (
        attack(scrap(), "", [StepModifier("Dark", 4)]).takes_it().rolls(7).last.result == "missed"
    )


def test_a_hit_is_damage_against_toughness_with_no_penalty_for_actions():
    fight = scrap(gob=sheet(armor="Leather")).does(turns.attempt, ASH, "Shouts")
    assert attack(fight).takes_it().rolls(4).asks == (ASH, "damage", 6)
    assert fight.rolls("7 5").asks == (GOB, "toughness", 4)
    assert fight.rolls(5).sheet(GOB).wounds == 3


def test_a_botched_attack_misses_even_a_botched_dodge():
    assert attack(scrap()).defends("dodge").rolls(1, 1).last.result == "missed"


def test_the_defence_is_chosen_before_the_attack_is_rolled():
    fight = attack(scrap())
    assert (flow.choice(fight.fight).roller, flow.needs(fight.fight)) == (GOB, [])


def test_a_dodge_is_the_difficulty_for_everyone_and_takes_the_rest_of_the_round():
    fight = attack(scrap(bree=sheet(), gob=sheet("Dodge 2", "Sword"))).defends("dodge")
    assert fight.asks == (GOB, "dodge", 5)
    assert fight.rolls(7, 6).last.result == "missed"
    fight.does(turns.end_turn, ASH).does(turns.attack, BREE, GOB)
    assert (fight.rolls(7).last.difficulty, fight.last.result) == (7, "hit")
    assert GOB not in fight.rolls(2, 7).acting
    assert difficulty(fight.next_round()) == 4


@pytest.mark.parametrize(("faces", "needed"), [("1 2", 3), ("1 1", 1)])
def test_a_low_or_botched_dodge_makes_her_easier_to_hit(faces, needed):
    fight = attack(scrap(gob=sheet("Dodge 4"))).defends("dodge").rolls(faces, 3)
    assert (fight.last.difficulty, fight.last.result) == (needed, "hit")


def test_nothing_adds_to_a_dodge():
    fight = scrap().does(lambda fight: fight.with_stance(GOB, cover=(StepModifier("Wall", 4),)))
    assert (
        attack(fight, "", [StepModifier("Dark", 4)]).defends("dodge").rolls(5, 2).last.difficulty
        == 5
    )


def test_a_dodge_cancels_what_was_declared():
    fight = (
        scrap(declaring=True)
        .does(rounds.declare_for_gmcs)
        .does(rounds.declare, ASH, ActionDeclaration(ActionKind.ATTACK, GOB))
    )
    assert fight.fight.turn(GOB).declaration == ActionDeclaration(ActionKind.ATTACK, ASH)
    assert attack(fight).defends("dodge").rolls(5).fight.turn(GOB).declaration is None


@pytest.mark.parametrize("defence", ["parry", "block"])
@pytest.mark.parametrize(
    ("guard", "blow", "result"), [(6, 5, "stopped"), (5, 5, "hit"), (4, 5, "hit"), (2, 3, "missed")]
)
def test_a_parry_or_a_block_must_beat_the_attack(defence, guard, blow, result):
    fight = attack(scrap(gob=sheet(weapons="Axe", shield="Buckler"))).defends(defence)
    assert fight.rolls(guard, blow).last.result == result


def test_a_parry_is_one_action_against_one_attack_and_comes_before_her_own():
    fight = attack(scrap(gob=sheet("Melee Weapon 2", "Sword"))).defends("parry").rolls(9, 5)
    assert attack(fight).options["parry"].step.number == 4
    assert fight.takes_it().rolls(4).last.result == "hit"
    fight.rolls("1 2", 7).does(turns.end_turn, ASH)
    assert fight.does(turns.attack, GOB, ASH).takes_it().asks == (GOB, "attack", 4)


def test_a_block_adds_the_shield_and_needs_one():
    assert (
        attack(scrap(gob=sheet("Shield 1", shield="Kite shield"))).options["block"].step.number == 6
    )
    with pytest.raises(RuleError, match="No shield"):
        attack(scrap()).defends("block")


def test_a_limb_can_parry_a_fist_but_not_a_weapon():
    assert (
        attack(scrap(gob=sheet(weapons="Bow"))).options["parry"].why_not
        == "No weapon to parry with"
    )
    assert attack(scrap(gob=sheet("Unarmed 2")), "Unarmed").options["parry"].step.number == 5


@pytest.mark.parametrize(
    ("defence", "shield", "guard", "blow", "result"),
    [
        ("parry", "", "8 6", 5, "hit"),
        ("parry", "", "8 7", 5, "stopped"),
        ("parry", "", "8 7", "8 9", "hit"),
        ("block", "Buckler", "6 5", 5, "hit"),
        ("block", "Buckler", "6 6", 5, "stopped"),
        ("block", "Tower shield", "3 3", 5, "stopped"),
    ],
)
def test_against_a_missile_a_parry_must_be_heroic_and_a_block_desperate(
    defence, shield, guard, blow, result
):
    fight = scrap(
        ash=sheet(weapons="Bow"), gob=sheet(weapons="Sword", shield=shield, coordination=8)
    )
    assert attack(fight).defends(defence).rolls(guard, blow).last.result == result


def test_a_moving_target_is_2_harder_for_a_missile_only():
    def after_moving(weapon, rounds_later=1):
        fight = (
            scrap(ash=sheet(weapons="Bow; Sword"))
            .does(turns.end_turn, ASH)
            .does(turns.move, GOB, 10)
        )
        for _ in range(rounds_later):
            fight.next_round()
        return difficulty(fight, weapon)

    assert [after_moving("Bow"), after_moving("Sword"), after_moving("Bow", 2)] == [6, 4, 4]


def test_gmcs_can_defend_by_themselves_or_not_at_all():
    gob = sheet("Shield 2", "Sword", shield="Buckler")
    assert attack(scrap(gob=gob, guard=Guard.ALWAYS)).asks == (GOB, "block", 5)
    assert attack(scrap(gob=gob, guard=Guard.NEVER)).asks == (ASH, "attack", 3)


def test_one_move_needs_no_roll_and_there_is_one_a_round():
    fight = scrap().does(turns.move, ASH, 10)
    assert (fight.last.yards, fight.last.throw) == (10, None)
    with pytest.raises(RuleError, match="moved this round"):
        fight.does(turns.move, ASH, 1)


@pytest.mark.parametrize(
    ("yards", "against", "step", "actions"), [(11, 7, 4, 2), (20, 7, 4, 2), (21, 9, 3, 3)]
)
def test_each_further_move_is_2_harder_and_one_more_action(yards, against, step, actions):
    fight = scrap(ash=sheet("Running 2")).does(turns.move, ASH, yards)
    assert fight.asks == (ASH, "running", step)
    assert (fight.rolls(2).last.difficulty, fight.fight.turn(ASH).actions) == (against, actions)


@pytest.mark.parametrize(
    ("faces", "yards", "acting"), [(8, 20, ASH), (7, 10, ASH), ("10 1", 20, ASH), (1, 0, GOB)]
)
def test_a_run_over_bad_ground_goes_as_far_as_its_roll(faces, yards, acting):
    fight = (
        scrap(ash=sheet("Running 2"))
        .does(turns.move, ASH, 20, [StepModifier("Mud", 1)])
        .rolls(faces)
    )
    assert (fight.last.yards, fight.acting[0]) == (yards, acting)


def aiming(rounds_of_it=1):
    fight = scrap(ash=sheet(weapons="Bow; Sword"), hob=sheet())
    for _ in range(rounds_of_it):
        assert ASH not in fight.does(turns.aim, ASH, GOB).acting
        fight.next_round()
    return fight


@pytest.mark.parametrize(("rounds_of_it", "step"), [(1, 4), (3, 6), (4, 6)])
def test_each_round_of_aiming_adds_a_step_to_one_attack_up_to_3(rounds_of_it, step):
    fight = attack(aiming(rounds_of_it)).takes_it()
    assert (fight.asks, fight.fight.stance(ASH).aim) == ((ASH, "attack", step), None)


def test_an_aim_is_for_one_target_and_one_kind_of_attack():
    assert attack(aiming(2), at=HOB).takes_it().asks == (ASH, "attack", 3)
    assert attack(aiming(2), "Sword").takes_it().asks == (ASH, "attack", 3)
    assert aiming(2).does(turns.aim, ASH, GOB, "Sword").fight.stance(ASH).aim.rounds == 1


def test_any_other_action_or_losing_sight_breaks_an_aim():
    assert aiming().does(turns.move, ASH, 1).fight.stance(ASH).aim is None
    assert (
        aiming()
        .does(turns.end_turn, ASH)
        .does(turns.attack, GOB, ASH)
        .defends("parry")
        .fight.stance(ASH)
        .aim
        is None
    )
    fight = aiming().fight
    hidden = tuple(each.but(hidden=each.id == GOB) for each in fight.fighters)
    assert fight.but(fighters=hidden).tidied().stance(ASH).aim is None


@pytest.mark.parametrize(("will", "kept"), [(3, False), (4, True)])
def test_a_wound_breaks_an_aim_unless_will_exceeds_what_got_past_toughness(will, kept):
    fight = (
        aiming()
        .does(turns.end_turn, ASH)
        .does(turns.attack, GOB, ASH)
        .takes_it()
        .rolls(5, "4 3", 4)
    )
    assert fight.asks == (ASH, "concentration", 2)
    assert bool(fight.rolls(will).fight.stance(ASH).aim) is kept


def test_a_crossbow_takes_an_action_to_load():
    fight = attack(scrap(ash=sheet(weapons="Crossbow"))).takes_it().rolls(1)
    with pytest.raises(RuleError, match="loaded first"):
        attack(fight)
    assert attack(fight.does(turns.load, ASH)).takes_it().asks == (ASH, "attack", 1)


@pytest.mark.parametrize(
    ("own", "theirs", "change"), [(2, 3, 0), (2, 4, 1), (2, 7, 2), (3, 2, 0), (5, 2, -1)]
)
def test_every_2_sizes_are_a_step_to_hit_and_of_damage_only_if_the_gm_wishes(own, theirs, change):
    for tables, damage in ((DEFAULTS, 6), (house(size_changes_damage=True), 6 - change)):
        fight = attack(
            scrap(ash=sheet(weapons="Sword", size=own), gob=sheet(size=theirs), tables=tables)
        )
        assert fight.takes_it().asks == (ASH, "attack", 3 + change)
        assert fight.rolls(5).asks == (ASH, "damage", damage)


def test_being_stunned_costs_a_step_through_the_next_round():
    fight = attack(scrap()).takes_it().rolls(5, "3 3", 5)
    assert fight.does(rounds.next_round).rolls(3).asks == (GOB, "reflexes", 2)
    assert fight.rolls(2).does(rounds.next_round).rolls(3).asks == (GOB, "reflexes", 3)


def test_a_fire_burns_each_round():
    fight = scrap(gob=sheet(physique=9)).does(blows.endanger, GOB, hazards.fire(2)).rolls("2 3")
    fight.fight = fight.fight.with_sheet(GOB, fight.sheet(GOB).with_condition(hazards.burning(2)))
    assert fight.does(rounds.next_round).asks == (GOB, "toughness", 8)
    assert fight.rolls("2 3").sheet(GOB).wounds == 2


def test_when_one_side_is_left_no_round_follows_by_itself():
    fight = attack(scrap()).takes_it().rolls(5, "8 6 3", 2).does(turns.end_turn, ASH)
    assert (fight.fight.decided, flow.is_over(fight.fight), order.unrolled(fight.fight)) == (
        True,
        True,
        [],
    )
