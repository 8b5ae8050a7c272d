"""Every use of a set besides attacking and dodging with Battle."""

import pytest

from rules.errors import RuleError
from rules.sixten.conditions import ConditionKind
from rules.sixten.dice import Roll, Set
from rules.sixten.fight import counting, declaring, planning, rounds
from rules.sixten.fight.approaches import APPROACHES, roll_spec_of
from rules.sixten.fight.counting import QuestionKind
from rules.sixten.fight.outcomes import ActResult
from rules.sixten.fight.state import Exit
from rules.sixten.fight.uses import Intent, Use
from rules.sixten.gifts import Gift
from rules.sixten.sheet import Flaw
from rules.sixten.skills import CategoryKind, Skill
from tests.rules.fighters import (
    aimed,
    cast,
    counted_up,
    doing,
    intent,
    played,
    points,
    results,
    shown,
)
from tests.rules.rollers import EVERYTHING, adept

BRUTE = {"deed": 1, "hp": 20}


@pytest.mark.parametrize(
    ("approach", "use", "damage"),
    [
        ("pummel", "pummel", 3),
        ("bludgeon", "bludgeon", 6),
        ("archery", "shoot", 6),
        ("throw_at", "throw", 6),
        ("hurl", "hurl", 3),
    ],
)
def test_fists_and_coarse_missiles_stop_at_three_and_armor_and_dodge_meet_them_all(
    approach, use, damage
):
    ash = {"can": "athletics:pummel athletics:throw grace:archery", "weapon": "plain"}
    fight = doing(cast(Ash=ash, Brute=BRUTE | {"armor": 1}), Ash=approach)
    fight = played(fight, Ash=[f"6/9 {use}"], Brute=["1/2 dodge"])
    assert points(fight, "Brute")[0] == 20 - (damage - 2)


def test_weapon_and_rage_dice_belong_to_battle_alone():
    ash = {"can": "grace:archery", "grace": 3, "weapon": "legendary", "mood": "enraged"}
    fight = cast(Ash=ash, Brute=BRUTE)
    assert str(declaring.pool(fight, fight[1]).total) == "1d6/3d10"
    fight = doing(fight, Ash="archery")
    assert str(declaring.pool(fight, fight[1]).total) == "3d6/1d10"


def test_a_roll_is_spent_across_her_categories_of_that_skill_and_never_on_a_maneuver():
    ash = {"can": "athletics:pummel athletics:dodge athletics:jump grace:catch"}
    fight = doing(cast(Ash=ash, Brute=BRUTE), Ash="pummel")
    assert planning.uses_for(fight[1]) == [Use.PUMMEL, Use.DODGE, Use.JUMP, Use.OTHER, Use.PASS]
    with pytest.raises(RuleError, match="not open"):
        doing(fight, Ash="archery")


@pytest.mark.parametrize(
    ("approach", "use"), [("archery", "shoot"), ("throw_at", "throw"), ("hurl", "hurl")]
)
def test_a_battle_set_neither_shoots_nor_throws(approach, use):
    ash = {"can": "grace:archery athletics:throw", "weapon": "plain", "missiles": 2}
    fight = cast(Ash=ash, Brute=BRUTE)
    assert intent(doing(fight, Ash=approach), "Ash", f"3/5 {use} Brute").use is Use(use)
    with pytest.raises(RuleError, match="cannot use 3/5 for"):
        intent(doing(fight, Ash="battle"), "Ash", f"3/5 {use} Brute")


@pytest.mark.parametrize(("skill", "other"), [("athletics", "grace"), ("grace", "athletics")])
def test_dodge_rolls_the_better_of_athletics_and_grace(skill, other):
    ash = {"can": "athletics:dodge grace:dodge", skill: 4, other: 2}
    fight = doing(cast(Ash=ash, Brute=BRUTE), Ash="dodge")
    assert (fight[1].trial.skill, declaring.pool(fight, fight[1]).total.d6) == (skill, 4)
    assert points(played(fight, Ash=["2/3 dodge"], Brute=["3/4 attack"]), "Ash")[0] == 9


def test_an_earlier_catch_stops_one_thrown_missile_and_no_arrow():
    fight = cast(Ash={"can": "grace:catch"}, Hurler=BRUTE | {"missiles": 3}, Archer=BRUTE)
    fight = played(
        doing(fight, Ash="catch", Hurler="throw_at", Archer="archery"),
        Ash=["1/3 catch"],
        Hurler=["1/3 throw", "4/5 throw", "2/9 throw"],
        Archer=["3/4 shoot"],
    )
    assert results(fight) == [
        ActResult.HIT,
        ActResult.DONE,
        ActResult.HIT,
        ActResult.CAUGHT,
        ActResult.HIT,
    ]
    assert points(fight, "Ash")[0] == 4


def test_cruel_eye_adds_one_to_a_six_before_armor_unless_another_gift_has_the_roll():
    ash = {"can": "grace:archery", "gifts": (Gift.CRUEL_EYE, Gift.ALL_OR_NOTHING)}
    fight = doing(cast(Ash=ash, Brute=BRUTE | {"armor": 2}), Ash="archery")
    assert points(played(fight, Ash=["6/7 shoot", "5/8 shoot"]), "Brute")[0] == 20 - 5 - 3
    fight = fight.with_fighter(fight[1].with_stance(gift=Gift.ALL_OR_NOTHING))
    assert points(played(fight, Ash=["6/7 shoot"]), "Brute")[0] == 16


def test_all_or_nothing_buys_a_d10_and_only_one_set_goes_on_the_count():
    ash = {"can": "grace:archery", "grace": 2, "gifts": (Gift.ALL_OR_NOTHING,)}
    fight = declaring.with_defaults(doing(cast(Ash=ash, Brute=BRUTE), Ash="archery"))
    ash = declaring.with_choices(fight, fight[1], None, None, Gift.ALL_OR_NOTHING)
    assert str(declaring.pool(fight, ash).total) == "2d6/2d10"
    planned = planning.intents(fight, ash, [Set(2, 3), Set(5, 9)])
    assert [each.use for each in planned] == [Use.PASS, Use.SHOOT]
    planned = planning.replan(ash, planned, 0, Intent(Set(2, 3), Use.SHOOT, 2))
    on_count = rounds.show_sets(fight.with_fighter(ash), {1: planned}).acts
    assert [str(act.set) for act in on_count] == ["2/3"]


def test_move_foe_asks_someone_with_dodge_points_whether_to_stay():
    fight = shown(cast(Ash={}, Bree={}), Ash=["1/5 move"], Bree=["3/4 dodge"])
    fight = counting.count_on(fight, {}, to_the_end=True)
    [question] = counting.questions(fight)
    assert (question.ask, question.about) == (QuestionKind.GROUND, 2)
    stayed = counted_up(counting.hold_ground(fight, 2, question.act, stays=True))
    assert (results(stayed)[-1], stayed[2].stance.dodge) == (ActResult.STOOD_GROUND, 0)
    assert (results(moved := counted_up(fight))[-1], moved[2].stance.dodge) == (ActResult.DONE, 3)


def test_first_aid_goes_to_the_worst_hurt_friend_raises_the_fallen_and_works_once_a_scene():
    fight = cast(Ash={"can": "education:medicine"}, Bree={"hp": 3}, Brute=BRUTE)
    fight = rounds.next_round(played(aimed(fight, "Brute", "Bree"), Brute=["3/4 attack"]))
    fight = declaring.with_defaults(fight, {1: "first_aid"})
    assert fight[1].stance.target == 2
    fight = played(fight.with_fighter(declaring.after_roll(fight, fight[1])), Ash=["6/10 heal"])
    assert points(fight, "Bree") == (3, 10, 9)
    fight = declaring.with_defaults(rounds.next_round(fight))
    assert declaring.approaches(fight, fight[1])["first_aid"] == "once a scene"
    assert (fight[1].stance.approach, fight[1].stance.target) == ("battle", 3)


def test_any_other_task_is_read_on_its_beat():
    fight = doing(cast(Ash={"can": "athletics:preen"}, Brute=BRUTE), Ash="preen")
    fight = played(fight, Ash=["4/7 task"])
    assert fight.beats[0].outcomes[0].lines == ("You turn heads for 7 minutes.",)
    assert fight[1].sheet.has(ConditionKind.ALLURING)


def test_every_category_and_skill_can_be_rolled_in_a_round():
    everyone = adept()
    trials = [roll_spec_of(everyone, approach) for approach in APPROACHES.values()]
    assert {trial.skill for trial in trials if trial} == set(Skill)
    assert {trial.field for trial in trials if trial} >= {each.field for each in EVERYTHING}


def test_something_else_keeps_its_text_and_stops_the_count_for_the_gm():
    fight = shown(cast(Ash={}, Brute=BRUTE), Ash=["2/3 attack"], Brute=["3/9 attack"])
    fight = planning.change_use(fight, fight.acts[0], Use.OTHER, None, "Cut the rope")
    fight = counting.count_on(fight, {}, to_the_end=True)
    assert [outcome.act.text for beat in fight.beats for outcome in beat.outcomes] == [
        "Cut the rope"
    ]


@pytest.mark.parametrize(("love", "pool"), [(3, "2d6/1d10"), (4, "1d6/2d10")])
def test_protecting_a_loved_one_adds_a_die_but_not_while_love_stands_in(love, pool):
    fight = cast(Ash={"love": love, "loves": ["Bree"]}, Bree={}, Brute=BRUTE)
    fight = declaring.with_defaults(fight)
    protector = declaring.with_choices(fight, fight[1], None, Skill.LOVE, None)
    assert str(declaring.pool(fight, protector).total) == pool
    saviour = declaring.with_choices(fight, fight[1], Skill.LOVE, Skill.LOVE, None)
    assert str(declaring.pool(fight, saviour).total) == f"{love}d6/1d10"


def test_declaring_a_dodge_does_not_get_round_the_price_of_hitting_a_loved_one():
    ash = {"can": "athletics:dodge athletics:pummel", "loves": ["Brute"]}
    fight = aimed(doing(cast(Ash=ash, Brute=BRUTE), Ash="dodge"), "Ash", "Brute")
    with pytest.raises(RuleError, match="declared before the roll"):
        intent(fight, "Ash", "3/5 pummel")


def test_a_gmcs_narrow_flaw_cuts_her_pulls_and_keeps_other_rolls_off_it():
    fight = cast(Ash={}, Brute={"deed": 4, "missiles": 4})
    sheet = fight[2].sheet.but(flaws=(Flaw(Skill.ATHLETICS, CategoryKind.THROW),))
    fight = fight.with_fighter(fight[2].but(sheet=sheet))
    throwing, pummelling = (doing(fight, Brute=key)[2] for key in ("throw_at", "pummel"))
    assert [declaring.pulls(fight, each).total for each in (throwing, pummelling)] == [1, 4]
    assert Use.THROW not in planning.uses_for(pummelling)


def test_the_best_sets_for_first_aid_are_not_the_hardest():
    fight = doing(cast(Ash={"can": "education:medicine"}, Brute=BRUTE), Ash="first_aid")
    assert planning.best_sets(fight[1], Roll.parse("5/6,10")).sets == (Set(5, 10),)


class TestWhenATargetIsOut:
    @pytest.fixture
    def fight(self):
        fight = cast(Ash={}, Cur={"deed": 1, "hp": 3}, Brute=BRUTE, Third=BRUTE)
        return shown(aimed(fight, "Ash", "Cur"), Ash=["3/4 attack", "2/8 attack", "1/9 attack"])

    def test_the_count_stops_to_ask_and_one_answer_turns_all_her_sets(self, fight):
        fight = counting.count_on(fight, {}, to_the_end=True)
        assert [each.ask for each in counting.questions(fight)] == [QuestionKind.TARGET]
        fight = counting.count_on(counting.turn_to(fight, 1, 4), {}, to_the_end=True)
        assert (fight.over, points(fight, "Third")[0]) == (True, 17)

    def test_going_on_takes_the_default_and_does_not_ask_twice(self, fight):
        asked = counting.count_on(fight, {}, to_the_end=True)
        assert counting.count_on(asked, {}, to_the_end=True).over
        assert counting.count_on(fight, {}, to_the_end=True, asking=False).over

    def test_she_may_keep_at_the_fallen_and_each_set_earns_a_consequence(self, fight):
        fight = counting.turn_to(counting.count_on(fight, {}, to_the_end=True), 1, 2)
        fight = counting.count_on(fight, {}, to_the_end=True)
        assert (fight.over, fight.beats[-1].outcomes[0].earns) == (False, "hp")

    @pytest.mark.parametrize("exit", list(Exit))
    def test_so_it_is_when_the_target_yields_or_flees(self, fight, exit):
        fight = fight.with_fighter(fight[2].with_stance(exit=exit))
        assert points(counting.count_on(fight, {}, to_the_end=True), "Cur")[0] == 3


def test_sides_decide_who_is_a_foe_and_when_it_is_over():
    fight = cast(
        Ash={},
        Ally=BRUTE | {"side": "party"},
        Turncoat={"side": "foes"},
        Wolf=BRUTE | {"side": "third"},
    )
    assert [foe.name for foe in fight.foes(fight[1])] == ["Turncoat", "Wolf"]
    for name, decided in ((3, False), (4, True)):
        fight = fight.with_fighter(fight[name].with_stance(exit=Exit.YIELDED))
        assert fight.decided is decided


def test_a_party_whose_foes_have_all_left_does_not_turn_on_itself():
    fight = rounds.begin(cast(Ash={}, Bree={}, Brute=BRUTE))
    fight = declaring.with_defaults(fight.but(cast=fight.cast[:2]))
    assert (fight.decided, fight[1].stance.target) == (True, None)


def test_a_latecomer_gets_only_the_sets_that_the_count_has_not_passed():
    fight = cast(Ash={}, Late={"deed": 1}, Brute=BRUTE)
    early = shown(fight.but(cast=(fight[1], fight[3])), Ash=["1/5 attack"], Brute=["2/7 attack"])
    early = counting.count_on(early, {}, to_the_end=False)
    joined = early.but(cast=(early[1], fight[2], early[3]))
    sets = [Intent(dice, Use.ATTACK, 1) for dice in (Set(3, 5), Set(1, 5), Set(2, 7))]
    joined = rounds.join(joined, {2: sets})
    assert [(act.owner, str(act.set)) for act in joined.pending] == [(2, "2/7"), (3, "2/7")]
    assert joined.beats == early.beats


def test_a_set_corrected_to_a_collision_and_back_attacks_again():
    fight = shown(cast(Ash={}, Brute=BRUTE), Ash=["6/8 attack"])
    for dice, use in ((Set(5, 5), Use.COLLIDE), (Set(6, 8), Use.ATTACK)):
        fight = rounds.correct_set(fight, fight.acts[0], dice)
        assert fight.acts[0].use is use
