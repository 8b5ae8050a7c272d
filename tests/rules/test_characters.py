import pytest

from rules.errors import RuleError
from rules.sixten import creation, gmcs, pools, scene, slots
from rules.sixten.creation import PACKAGES, SPREADS, from_chart
from rules.sixten.dice import Set
from rules.sixten.gifts import Gift
from rules.sixten.moods import Mood
from rules.sixten.profiles import Profile
from rules.sixten.sheet import Slot
from rules.sixten.skills import FIELDS, Category, CategoryKind, RollSpec, Skill, Stat, doubled
from rules.sixten.thresholds import Threshold
from tests.rules.fighters import sheet


@pytest.mark.parametrize("d10", PACKAGES)
@pytest.mark.parametrize("d6", SPREADS)
def test_every_spread_and_package_is_legal_but_for_a_ninth_point(d6, d10):
    short = PACKAGES[d10].name in ("Gadabout", "Schemer")
    assert from_chart(d6, d10).faults == ({"skills": "1 Skill point left"} if short else {})
    assert all(each.field in FIELDS[each.skill] for each in PACKAGES[d10].categories)


def test_thresholds_and_slots_come_from_the_ratings():
    schemer = from_chart(5, 9)
    pc = schemer.but(skills=schemer.skills | {Skill.BATTLE: 3}).finish()
    assert [pc.thresholds[each].most for each in Threshold] == [13, 8, 12]
    assert {skill: len(each) for skill, each in pc.slots.items()} == {
        "love": 1,
        "hate": 3,
        "observation": 3,
    }


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"stats": dict.fromkeys(Stat, 2)}, "1 Stat point too many"),
        ({"stats": dict.fromkeys(Stat, 1)}, "2 Stat points left"),
        ({"skills": dict.fromkeys(Skill, 1) | {Skill.BATTLE: 10}}, "A Skill starts at 1 to 5"),
        ({"categories": ()}, "3 Athletics categories left"),
        ({"gift": None}, "No Gift yet"),
        ({"entries": {Skill.LOVE: (Slot("A"), Slot("B"))}}, "Love starts with only 1"),
    ],
)
def test_an_illegal_character_is_refused_with_the_cause(changes, fault):
    with pytest.raises(RuleError, match=fault):
        from_chart(1, 2).but(**changes).finish()


def test_a_category_under_both_athletics_and_grace_is_warned_of():
    climbs = tuple(Category(skill, CategoryKind.CLIMB) for skill in (Skill.ATHLETICS, Skill.GRACE))
    assert (doubled(climbs), doubled(PACKAGES[8].categories)) == ([CategoryKind.CLIMB], [])


def test_the_gift_is_the_sum_of_the_two_dice():
    assert creation.gift_for(1, 1) is Gift.BINDING_INSIGHT
    assert creation.gift_for(6, 2) is Gift.CRUEL_EYE
    assert creation.gift_for(6, 10) is Gift.PRIDE_IN_HELP


def test_a_useless_gift_says_why():
    dreamer = from_chart(1, 3).outline
    assert dreamer.why_useless(Gift.CRUEL_EYE) == "needs Grace (Archery)"
    assert "Battle is only 1" in dreamer.why_useless(Gift.BIDE_YOUR_TIME)
    assert dreamer.why_useless(Gift.IRRESISTIBLE) == ""


def test_only_a_love_made_after_creation_forces_rhapsodic():
    pc = from_chart(1, 3).but(entries={Skill.LOVE: (Slot("Bram"),)}).finish()
    assert pc.next_mood is None
    assert slots.fill(pc, Skill.HATE, Slot("Bram")).next_mood is None
    assert slots.fill(pc, Skill.LOVE, Slot("Oona")).next_mood is Mood.RHAPSODIC


@pytest.mark.parametrize(
    ("mood", "skill", "pool"),
    [
        ("rhapsodic", Skill.PERSUASION, "1d6/2d10"),
        ("rhapsodic", Skill.OBSERVATION, "0d6/0d10"),
        ("smug", Skill.REASON, "0d6/1d10"),
        ("sullen", Skill.PERSUASION, "0d6/1d10"),
        ("enraged", Skill.BATTLE, "1d6/2d10"),
        ("enraged", Skill.EDUCATION, "0d6/0d10"),
        ("enraged", Skill.ATHLETICS, "1d6/1d10"),
    ],
)
def test_a_mood_changes_a_pool(mood, skill, pool):
    assert str(pools.pool(sheet(mood=mood), RollSpec(skill)).total) == pool


def test_the_moods_that_each_mood_leads_to():
    def exits(mood):
        others = (each for each in Mood if each is not mood)
        return {to for to in others if not scene.why_not(sheet(mood=mood), scene.Visit(mood), to)}

    assert {mood: exits(mood) for mood in Mood} == {
        "bold": {"rhapsodic", "smug", "sullen", "enraged"},
        "rhapsodic": {"smug"},
        "smug": {"bold"},
        "sullen": {"bold"},
        "enraged": {"sullen"},
    }


def test_a_profile_starts_again_at_the_top():
    assert Profile.THE_HULK.pull(14, 3) == (Set(5, 6), Set(1, 2), None)


@pytest.mark.parametrize(("typed", "size"), [("", 15), ("18", 18), ("8x", 24), (" × 3", 9)])
def test_a_gmc_threshold_is_a_number_or_a_multiple(typed, size):
    assert gmcs.threshold_size(typed, Threshold.HP, trait=3) == size


@pytest.mark.parametrize(
    ("typed", "cause"), [("2", "3 to 40"), ("41", "3 to 40"), ("9x", "3x to 8x"), ("lots", "like")]
)
def test_a_gmc_threshold_out_of_range_is_refused(typed, cause):
    with pytest.raises(RuleError, match=cause):
        gmcs.threshold_size(typed, Threshold.HP, trait=3)
