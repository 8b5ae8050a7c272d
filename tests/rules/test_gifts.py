"""The fifteen Gifts. Those of a Battle round are also in test_fight.py."""

import pytest

from rules.errors import RuleError
from rules.sixten import gift_use, scene
from rules.sixten.dice import Set
from rules.sixten.effects import EffectTarget
from rules.sixten.fight import declaring
from rules.sixten.gifts import Gift
from rules.sixten.house.options import Options
from rules.sixten.sheet import Slot
from rules.sixten.skills import Skill
from rules.sixten.thresholds import Threshold
from tests.rules.fighters import aimed, cast, counted_up, shown
from tests.rules.rollers import Rolled, adept, attempt, points, pool

PERFECT, NO_SET = "6,6/1,10", "5,6/1,2"


@pytest.mark.parametrize(
    ("gift", "task", "faces", "near_miss", "after"),
    [
        (Gift.BINDING_INSIGHT, "recall", PERFECT, "6,6/1,9", (10, 11, 10)),
        (Gift.DOWN_TO_EARTH, "notice", "1,6/2,10", "1,6/2,9", (10, 11, 10)),
        (Gift.PRIDE_IN_HELP, "treat_poison", "6,6/1,7", "5,5/1,7", (10, 10, 11)),
    ],
)
def test_a_set_restores_a_point_once_a_scene(gift, task, faces, near_miss, after):
    assert points(Rolled(adept(gift), task, near_miss).me) == (10, 10, 10)
    assert points(Rolled(adept(gift), "reason", faces).me) == (10, 10, 10)
    used = Rolled(adept(gift), task, faces).me
    assert points(used) == points(Rolled(used, task, faces).me) == after
    next_scene = scene.enter(used, scene.Plan())[0]
    assert sum(points(Rolled(next_scene, task, faces).me)) == 32


def test_it_takes_an_assembled_set_and_is_not_spent_when_nothing_is_missing():
    gifted = adept(Gift.BINDING_INSIGHT)
    assert Rolled(gifted, "recall", "2,6/7,10", sets="6/7 2/10").reading.gift is None
    assert Rolled(gifted.plus(Threshold.SKEP, 10), "recall", PERFECT).me.used == ()


def test_the_set_that_a_gift_needs_is_suggested():
    suggestions = Rolled(adept(Gift.IRRESISTIBLE), "persuade", "2,6/7,10").result.suggestions
    assert {name: built.sets for built, name in suggestions.items()} == {
        "Best for this": (Set(6, 7), Set(2, 10)),
        "For Irresistible": (Set(2, 7), Set(6, 10)),
    }


def test_irresistible_chains_and_any_other_roll_forfeits_it():
    charmer = Rolled(adept(Gift.IRRESISTIBLE), "persuade", PERFECT).me
    assert pool(charmer, "persuade") == "2d6/3d10"
    assert pool(Rolled(charmer, "persuade", "6,6/1,1,10").me, "persuade") == "2d6/3d10"
    assert pool(Rolled(charmer, "reason", NO_SET).me, "persuade") == "2d6/2d10"
    assert pool(scene.leave(charmer, scene.Visit())[0], "persuade") == "2d6/2d10"


def test_pains_swift_lesson_leaves_the_collision_standing():
    fall = Rolled(adept(Gift.PAINS_SWIFT_LESSON), "climb", "3,3/1,3")
    assert (fall.reading.collisions, fall.me.hp.now) == ((Set(3, 3),), 7)
    assert pool(fall.me, "run") == "2d6/3d10"


def test_passion_helps_love_stand_in_for_the_same_skill_again():
    lover = Rolled(adept(Gift.PASSION, loves=["Bree"]), "swim", PERFECT, angles="love_stands_in").me
    assert pool(lover, "swim", angles="love_stands_in") == "2d6/3d10"
    assert pool(lover, "swim") == pool(lover, "first_aid", angles="love_stands_in") == "2d6/2d10"
    assert Rolled(adept(Gift.PASSION), "love", PERFECT).me.carried == ()


def test_cruel_eye_adds_one_to_a_six_before_armor():
    shot = Rolled(adept(Gift.CRUEL_EYE), "archery", "5,6/7,7", other=adept(armor=3))
    assert shot.other.hp.now == 4


def test_back_to_initial_premises_is_a_choice_that_makes_a_plain_failure():
    thinker, gift = adept(Gift.BACK_TO_INITIAL_PREMISES), Gift.BACK_TO_INITIAL_PREMISES
    assert Rolled(thinker, "reason", "3,3/1,3").reading.collisions == (Set(3, 3),)
    plain = Rolled(thinker, "reason", "3,3/1,3", gifts=(gift,))
    assert (plain.reading.collisions, plain.said) == ((), "It fails.")


def test_exhilaration_buys_bold_from_any_mood():
    runner = adept(Gift.EXHILARATION, mood="enraged")
    with pytest.raises(RuleError, match="costs 1 XP"):
        Rolled(runner, "run", NO_SET, gift=Gift.EXHILARATION)
    after = Rolled(runner.but(xp=1), "run", NO_SET, gift=Gift.EXHILARATION).me
    assert (after.mood, after.xp) == ("bold", 0)


def test_histrionics_pays_an_eq_for_each_set_that_it_sharpens():
    scene_made = Rolled(
        adept(Gift.HISTRIONICS), "persuade", "2,3/4,4", "2/4:histrionics 3/4", other=adept()
    )
    assert (points(scene_made.me)[2], points(scene_made.other)[2]) == (9, 4)
    with pytest.raises(RuleError, match="cannot be spent"):
        Rolled(adept(), "persuade", "2,3/4,4", "2/4:histrionics")


def test_all_or_nothing_adds_a_d10_keeps_one_set_and_still_collides():
    archer = adept(Gift.ALL_OR_NOTHING, Gift.CRUEL_EYE)
    shot = Rolled(
        archer, "archery", "2,6/7,8,9", "2/7 6/8", other=adept(), gift=Gift.ALL_OR_NOTHING
    )
    assert shot.other.hp.now == 4  # and one Gift a roll, so no Cruel Eye
    risky = Rolled(archer, "archery", "2,6/2,8,9", "6/8", gift=Gift.ALL_OR_NOTHING)
    assert (risky.reading.sets, risky.reading.collisions) == ((Set(6, 8),), (Set(2, 2),))


def test_a_gift_is_offered_only_on_its_own_skill_and_one_a_roll():
    everything = adept(*Gift, mood="smug").but(xp=1)
    assert list(attempt(everything, "battle").gifts_on_offer) == [
        "brace_yourself",
        "bide_your_time",
    ]
    assert list(attempt(everything, "stealth").gifts_on_offer) == ["all_or_nothing"]
    assert Rolled(everything, "run", "3,3/1,3", gift=Gift.EXHILARATION).result.gifts_on_offer == {}
    both = Rolled(everything, "treat_poison", PERFECT)
    assert len(both.result.gifts_on_offer) == 2
    assert sum(points(both.me)) == 31


def test_a_carried_bonus_does_not_use_up_the_next_rolls_gift():
    waiting = Rolled(adept(Gift.BIDE_YOUR_TIME), "battle", "6/1,1", gift=Gift.BIDE_YOUR_TIME).me
    assert pool(waiting, "battle") == "3d6/2d10"
    assert pool(waiting, "battle", gift=Gift.BIDE_YOUR_TIME) == "2d6/2d10"


def test_deliberate_madness_takes_an_open_memory_slot():
    def mad(sheet):
        return gift_use.go_mad(EffectTarget(sheet), Slot("That laugh")).sheet

    ready = adept(Gift.DELIBERATE_MADNESS, mood="sullen").with_slots(Skill.OBSERVATION, (Slot(),))
    assert (mad(ready).mood, mad(ready).slots[Skill.OBSERVATION]) == (
        "enraged",
        (Slot("That laugh"),),
    )
    with pytest.raises(RuleError, match="while Rhapsodic"):
        mad(ready.but(mood=ready.mood.RHAPSODIC))
    with pytest.raises(RuleError, match="No memory slot is open"):
        mad(adept(Gift.DELIBERATE_MADNESS))


def test_hate_stands_in_for_battle_takes_the_lesson_and_brings_the_red_mist():
    ash = {"hate": 4, "hates": ["Bree", ""], "gifts": (Gift.RED_MIST,), "weapon": "good"}
    fight = aimed(cast(Ash=ash, Bree={"deed": 1}, Cai={"deed": 1}), "Ash", "Bree")
    assert declaring.gifts(fight, fight[1]) == {}
    fight = fight.with_fighter(fight[1].with_stance(stand_in=Skill.HATE))
    assert str(declaring.pool(fight, fight[1]).total) == "5d6/1d10"
    fight = fight.with_fighter(
        declaring.after_roll(fight, fight[1].with_stance(gift=Gift.RED_MIST))
    )
    assert fight[1].feels(Skill.HATE, fight[3])
    assert pool(fight[1].sheet, "reason") == "2d6/1d10"
    assert counted_up(shown(fight, Ash=["2/2 collide"]))[1].sheet.lessons == (Skill.HATE,)


def test_a_collision_that_is_taken_back_costs_no_other_set():
    gift = Gift.BACK_TO_INITIAL_PREMISES
    how = {"gifts": (gift,), "other": adept(), "options": Options(collision_loses_sets=True)}
    assert points(Rolled(adept(gift), "argue", "3,4/3,9", "3/3 4/9", **how).other) == (10, 6, 10)
