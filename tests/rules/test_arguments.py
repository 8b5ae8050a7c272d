import pytest

from rules.errors import RuleError
from rules.sixten.dice import Set
from rules.sixten.fight import counting, declaring, rounds
from rules.sixten.fight.counting import QuestionKind
from rules.sixten.fight.outcomes import ActResult
from rules.sixten.fight.state import Conflict
from rules.sixten.gifts import Gift
from rules.sixten.sheet import Slot
from rules.sixten.skills import Category, CategoryKind, Skill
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

SAGE = {"deed": 1, "thought": 3, "armor": 3}


def earned(fight):
    return [outcome.earns for beat in fight.beats for outcome in beat.outcomes]


def test_reason_persuasion_and_blows_share_one_count_and_words_meet_no_armor_or_cap():
    fight = doing(cast(Ash={}, Bree={}, Sage=SAGE), Ash="argue", Bree="persuade")
    fight = played(fight, Ash=["6/7 argue"], Bree=["5/6 persuade"], Sage=["2/3 attack Ash"])
    assert (points(fight, "Sage"), points(fight, "Ash")) == ((10, 4, 5), (8, 10, 10))
    assert fight.at_stake(fight[3]) == ["hp", "skep", "eq"]


def test_a_gmc_argues_by_thought_and_an_argument_has_no_maneuvers():
    fight = declaring.with_defaults(cast(Ash={}, Sage=SAGE).but(conflict=Conflict.REASON))
    assert declaring.pulls(fight, fight[2]).total == 3
    with pytest.raises(RuleError, match="Disorient"):
        intent(fight, "Ash", "5/6 disorient")


def test_a_defence_guards_only_the_threshold_of_its_skill():
    fight = cast(Ash={}, Sage=SAGE, Siren=SAGE, Brute=SAGE)
    fight = played(
        doing(fight, Ash="argue", Sage="argue", Siren="persuade"),
        Ash=["4/5 defend"],
        Sage=["3/6 argue", "3/8 argue"],
        Siren=["3/7 persuade"],
        Brute=["3/7 attack"],
    )
    assert points(fight, "Ash") == (7, 8, 7)


@pytest.mark.parametrize(("love", "eq"), [(3, 6), (4, 5)])
def test_a_loved_speaker_costs_more_equilibrium_and_no_more_skepticism(love, eq):
    fight = cast(Ash={"love": love, "loves": ["Sage", "Siren"]}, Sage=SAGE, Siren=SAGE)
    fight = doing(fight, Sage="argue", Siren="persuade")
    assert points(played(fight, Sage=["3/6 argue"], Siren=["3/7 persuade"]), "Ash") == (10, 7, eq)


def togy(**more):
    fight = cast(Togy={"memories": ["The treaty", "Harusuff"], **more}, Sage=SAGE)
    return shown(doing(fight, Sage="argue"), Togy=["1/2 dodge"], Sage=["4/6 argue", "1/9 argue"])


def test_the_gm_is_asked_once_about_memories_and_each_takes_one_off():
    fight = counting.count_on(togy(), {}, to_the_end=True)
    assert [each.ask for each in counting.questions(fight)] == [QuestionKind.MEMORY]
    with pytest.raises(RuleError, match="only 2"):
        counting.accept_memories(fight, {1: 3})
    fight = counting.count_on(counting.accept_memories(fight, {1: 2}), {}, to_the_end=True)
    assert (fight.over, points(fight, "Togy")) == (True, (10, 8, 10))


def test_memories_do_nothing_for_the_rhapsodic():
    fight = togy(mood="rhapsodic")
    fight = fight.with_fighter(fight[1].with_stance(memories=2))
    assert points(counting.count_on(fight, {}, to_the_end=True), "Togy") == (10, 5, 10)


def test_histrionics_is_paid_for_only_by_a_set_that_costs_equilibrium():
    fight = doing(
        cast(Ash={"gifts": (Gift.HISTRIONICS,)}, Sage=SAGE), Ash="persuade", Sage="persuade"
    )
    fight = played(fight, Ash=["2/5 histrionics", "3/8 histrionics"], Sage=["2/3 defend"])
    assert (points(fight, "Ash")[2], points(fight, "Sage")[2]) == (9, 6)
    with pytest.raises(RuleError, match="Histrionics"):
        intent(doing(cast(Ash={}, Sage=SAGE), Ash="persuade"), "Ash", "2/5 histrionics Sage")


@pytest.mark.parametrize(
    ("approach", "known", "d6s"),
    [("persuade", True, 1), ("persuade", False, 2), ("resist", True, 2), ("resist", False, 3)],
)
def test_whether_the_hated_knows_decides_the_dice(approach, known, d6s):
    fight = cast(Ash={"persuasion": 2}, Sage=SAGE)
    sheet = fight[1].sheet.with_slots(Skill.HATE, (Slot("Sage", known=known),))
    fight = aimed(doing(fight.with_fighter(fight[1].but(sheet=sheet)), Ash=approach), "Ash", "Sage")
    assert declaring.pool(fight, fight[1]).total.d6 == d6s


def test_the_set_that_empties_eq_earns_a_consequence_and_so_does_each_set_past_zero():
    fight = cast(Ash={}, Sage=SAGE | {"eq": 4, "skep": 4})
    swayed = played(doing(fight, Ash="persuade"), Ash=["4/5 persuade", "4/6 persuade"])
    assert (earned(swayed), results(swayed)[1]) == (["eq", "eq"], ActResult.HIT_HELPLESS)
    argued = played(doing(fight, Ash="argue"), Ash=["4/5 argue", "4/6 argue", "1/7 argue"])
    assert earned(argued) == [None, "skep", "skep"]


@pytest.mark.parametrize(("use", "threshold"), [("persuade", "eq"), ("argue", "skep")])
def test_someone_who_came_in_at_zero_is_not_immune(use, threshold):
    fight = cast(Ash={}, Sage=SAGE, Other=SAGE)
    fight = fight.with_fighter(fight[2].but(sheet=fight[2].sheet.plus(threshold, -10)))
    fight = shown(doing(fight, Ash=use), Ash=[f"1/5 {use} Sage"])
    [outcome] = counting.count_on(fight, {}, to_the_end=True).beats[0].outcomes
    assert (outcome.act.target, outcome.earns) == (2, threshold)


def test_only_zero_hp_stops_anyone_but_an_empty_threshold_decides_the_argument():
    fight = doing(cast(Ash={}, Sage=SAGE | {"skep": 3}), Ash="argue")
    fight = counting.count_on(shown(fight, Ash=["3/4 argue"], Sage=["2/9 attack"]), {}, True)
    assert (fight.decided, fight.over) == (True, False)
    assert points(counted_up(fight), "Ash")[0] == 8


@pytest.mark.parametrize(
    ("approach", "left", "skill"),
    [("argue", (10, 7, 10), Skill.REASON), ("persuade", (10, 10, 7), Skill.PERSUASION)],
)
def test_a_collision_costs_the_threshold_being_fought_over(approach, left, skill):
    fight = played(doing(cast(Ash={}, Sage=SAGE), Ash=approach), Ash=["2/2 collide"])
    assert (points(fight, "Ash"), fight[1].sheet.lessons) == (left, (skill,))


def test_a_perfect_set_earns_irresistible():
    fight = doing(cast(Ash={"gifts": (Gift.IRRESISTIBLE,)}, Sage=SAGE), Ash="persuade")
    assert declaring.earned_gifts(fight[1], [Set(6, 10)]) == [Gift.IRRESISTIBLE]
    assert declaring.earned_gifts(fight[1], [Set(6, 9)]) == []


def abroad(*languages):
    fight = cast(Ash={}, Sage=SAGE).but(conflict=Conflict.PERSUASION, tongue="elvish")
    learnt = tuple(Category(Skill.EDUCATION, CategoryKind.LANGUAGE, each) for each in languages)
    ash = fight[1].but(sheet=fight[1].sheet.but(categories=learnt))
    return declaring.with_defaults(fight.with_fighter(ash))


def test_persuading_in_a_foreign_tongue_takes_a_language_set_first():
    fight = abroad("Dwarvish", "Elvish")
    assert [each.stance.approach for each in fight.cast] == ["language", "persuade"]
    fight = declaring.with_defaults(rounds.next_round(played(fight, Ash=["1/2 task"])))
    assert fight[1].stance.approach == "persuade"


def test_someone_without_the_tongue_can_only_resist():
    fight = abroad("Dwarvish")
    assert fight[1].stance.approach == "resist"
    with pytest.raises(RuleError, match="no elvish"):
        doing(fight, Ash="persuade")
