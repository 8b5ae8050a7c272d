import pytest

from rules.errors import RuleError
from rules.sixten import creation, gmcs, pools
from rules.sixten.creation import PACKAGES, SPREADS, Point, make_pc
from rules.sixten.gifts import Gift
from rules.sixten.moods import Mood
from rules.sixten.sheet import Slot
from rules.sixten.skills import FIELDS, Field, Skill
from rules.sixten.thresholds import Threshold
from tests.rules.fighters import sheet

SUBJECTS = {Field.LANGUAGE: "Cant", Field.CRAFT: "Wood"}


@pytest.mark.parametrize("package", PACKAGES.values(), ids=lambda package: package.name)
def test_every_package_makes_a_legal_character(package):
    assert package.has_spare_point == (package.name in ("Gadabout", "Schemer"))
    for spare in creation.spare_points(package) or [None]:
        pc = make_pc(SPREADS[4], package, Gift.PASSION, spare, SUBJECTS)
        assert sum(pc.skills.values()) == 18
        assert max(pc.skills.values()) <= 5
        for skill, fields in FIELDS.items():
            owned = {each.field for each in pc.categories if each.skill is skill}
            assert len(owned) == pc.skills[skill]
            assert owned <= set(fields)
        assert all(len(slots) == pc.skills[skill] for skill, slots in pc.slots.items())


def test_thresholds_are_five_times_the_stat_plus_the_skill():
    pc = make_pc(SPREADS[5], PACKAGES[9], Gift.PASSION, Point(Skill.BATTLE))
    assert [pc.thresholds[each].most for each in Threshold] == [13, 8, 12]


def test_the_ninth_point_and_a_subject_must_be_given():
    with pytest.raises(RuleError, match="one Skill point left"):
        make_pc(SPREADS[1], PACKAGES[7], Gift.PASSION)
    with pytest.raises(RuleError, match="which Language"):
        make_pc(SPREADS[1], PACKAGES[6], Gift.PASSION)


def test_the_gift_is_the_sum_of_the_two_dice():
    assert creation.gift_for(1, 1) is Gift.BINDING_INSIGHT
    assert creation.gift_for(6, 2) is Gift.CRUEL_EYE
    assert creation.gift_for(6, 10) is Gift.PRIDE_IN_HELP


def test_a_useless_gift_says_why():
    dreamer = creation.outline(SPREADS[1], PACKAGES[3])
    assert dreamer.why_useless(Gift.CRUEL_EYE) == "needs Grace (Archery)"
    assert "Battle is only 1" in dreamer.why_useless(Gift.BIDE_YOUR_TIME)
    assert dreamer.why_useless(Gift.IRRESISTIBLE) == ""


def test_only_a_love_made_after_creation_forces_rhapsodic():
    pc = make_pc(SPREADS[1], PACKAGES[3], Gift.PASSION, entries={Skill.LOVE: [Slot("Bram")]})
    assert pc.next_mood is None
    assert pc.fill_slot(Skill.HATE, Slot("Bram")).next_mood is None
    assert pc.fill_slot(Skill.LOVE, Slot("Oona")).next_mood is Mood.RHAPSODIC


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
    assert str(pools.pool(sheet(mood=mood), skill).total) == pool


@pytest.mark.parametrize(("typed", "size"), [("", 15), ("18", 18), ("8x", 24), (" × 3", 9)])
def test_a_gmc_threshold_is_a_number_or_a_multiple(typed, size):
    assert gmcs.threshold_size(typed, Threshold.HP, trait=3) == size


@pytest.mark.parametrize(
    ("typed", "cause"), [("2", "3 to 40"), ("41", "3 to 40"), ("9x", "3x to 8x"), ("lots", "like")]
)
def test_a_gmc_threshold_out_of_range_is_refused(typed, cause):
    with pytest.raises(RuleError, match=cause):
        gmcs.threshold_size(typed, Threshold.HP, trait=3)
