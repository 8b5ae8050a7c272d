import pytest

from rules.errors import RuleError
from rules.sixten.consequences import MENUS, ConsequenceChoice, ConsequenceKind, impose, options
from rules.sixten.effects import ChangePoints, EffectTarget
from rules.sixten.moods import Mood
from rules.sixten.sheet import Flaw, Slot
from rules.sixten.skills import Skill
from rules.sixten.thresholds import Threshold
from tests.rules.fighters import sheet

HP, SKEP, EQ = Threshold
VARR = Slot("Varr", 9)
ASH = sheet(grace=3, education=2, loves=["Bree", ""], hates=["Cai"], memories=["The seal"])


def after(threshold, toll, victim=ASH, story="", **detail):
    return impose(
        threshold, EffectTarget(victim), VARR, ConsequenceChoice(toll, **detail), story
    ).sheet


def test_the_dead_stay_helpless_whatever_heals_them():
    dead = after(HP, ConsequenceKind.DEATH)
    assert (dead.fate, EffectTarget(dead).after(ChangePoints(HP, 5)).sheet.helpless) == (
        "dead",
        True,
    )


def test_a_skill_loses_a_point_but_never_its_last_and_a_gmc_gains_a_flaw():
    assert after(HP, ConsequenceKind.LOSE_POINT, skill=Skill.GRACE).skills[Skill.GRACE] == 2
    assert (
        after(SKEP, ConsequenceKind.LOSE_POINT, skill=Skill.EDUCATION).skills[Skill.EDUCATION] == 1
    )
    with pytest.raises(RuleError, match="only 1"):
        after(HP, ConsequenceKind.LOSE_POINT, skill=Skill.BATTLE)
    assert after(HP, ConsequenceKind.LOSE_POINT, sheet(deed=2), skill=Skill.GRACE).flaws == (
        Flaw(Skill.GRACE),
    )


def test_an_emptied_slot_stays_open_and_costs_no_xp():
    forgetful = after(SKEP, ConsequenceKind.EMPTY_SLOT, skill=Skill.OBSERVATION, slot="The seal")
    assert (forgetful.slots[Skill.OBSERVATION], forgetful.xp) == ((Slot(),), ASH.xp)


def test_skep_dictates_the_next_scenes_mood_and_eq_one_of_two_at_once():
    sulky = after(SKEP, ConsequenceKind.MOOD_NEXT, mood=Mood.SULLEN)
    assert (sulky.mood, sulky.next_mood) == (Mood.BOLD, Mood.SULLEN)
    assert after(EQ, ConsequenceKind.MOOD_NOW, mood=Mood.ENRAGED).mood is Mood.ENRAGED
    with pytest.raises(RuleError, match="not on offer"):
        after(EQ, ConsequenceKind.MOOD_NOW, mood=Mood.SULLEN)


def test_the_winner_enters_only_an_open_slot_and_a_new_love_is_rhapsodic():
    smitten = after(EQ, ConsequenceKind.ENTER_SLOT, skill=Skill.LOVE)
    assert (smitten.slots[Skill.LOVE][1], smitten.next_mood) == (VARR, Mood.RHAPSODIC)
    with pytest.raises(RuleError, match="no slot is open"):
        after(EQ, ConsequenceKind.ENTER_SLOT, skill=Skill.HATE)


def test_anything_else_needs_words_and_goes_on_the_sheet():
    with pytest.raises(RuleError, match="Say what happens"):
        after(HP, ConsequenceKind.OTHER)
    assert after(HP, ConsequenceKind.OTHER, story="Swept away").conditions[0].name == "Swept away"


@pytest.mark.parametrize("victim", [ASH, sheet(deed=2, love=3, loves=["Bree"])])
@pytest.mark.parametrize("threshold", MENUS)
def test_everything_on_offer_changes_the_sheet(threshold, victim):
    for sentence, why_not in options(threshold, victim, VARR):
        if not why_not:
            assert impose(threshold, EffectTarget(victim), VARR, sentence, "So").sheet != victim
