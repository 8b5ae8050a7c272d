"""Wounds, gear, Size, making a character and advancing her."""

import pytest

from rules.errors import RuleError
from rules.step import advancement, creation, hazards, sheet_text, size, steps, wounds
from rules.step.hazards import Source
from rules.step.sheet import Fate, StepCondition
from rules.step.tables import DEFAULTS, DamageType, find
from tests.rules.rollers import LoadedDice
from tests.step.cast import house, sheet, thrown


def after(margin, had=0, armed=True):
    return wounds.injury(sheet(wounds=had), DEFAULTS, 5 + margin, thrown(3, "5"), armed).level


def test_the_margin_over_toughness_gives_the_six_levels():
    levels = [after(margin) for margin in (0, 1, 3, 4, 6, 7, 9, 10, 12, 13, 15, 16)]
    names = ["Stunned", "Injured", "Wounded", "Crippled", "Incapacitated"]
    assert levels == ["Unhurt", *(name for name in names for _ in "12"), "Dead"]


def test_wounds_add_up_and_stop_short_of_death_but_for_a_heavy_armed_hit():
    assert after(4, had=1) == "Wounded"
    assert after(9, had=4) == after(30, armed=False) == "Incapacitated"
    assert after(10, had=2) == after(1, had=5, armed=False) == "Dead"
    assert after(0, had=5) == "Incapacitated"


def test_a_botched_toughness_roll_costs_more_only_under_a_cruel_gm():
    dealt = [
        wounds.injury(sheet(), t, 5, thrown(7, "1 1"), True).wounds
        for t in (DEFAULTS, house(cruel=True))
    ]
    assert dealt == [1, 2]


def test_wounds_lower_every_roll_and_toughness_too():
    hurt = [wounds.at_level(sheet(physique=6), level) for level in range(5)]
    assert [steps.toughness(each, DEFAULTS, DamageType.BLOWS).number for each in hurt] == [
        6,
        5,
        5,
        4,
        3,
    ]
    assert [wounds.move(each, DEFAULTS) for each in hurt] == [10, 10, 10, 10, 5]
    assert sheet(wounds=5).helpless
    assert sheet(wounds=6).fate is Fate.DEAD


@pytest.mark.parametrize(
    ("level", "days", "then"),
    [
        (1, 0, 0),
        (2, 0, 2),
        (2, 1, 0),
        (3, 2, 3),
        (3, 3, 2),
        (4, 7, 3),
        (5, 13, 5),
        (5, 21, 3),
        (5, 25, 0),
        (6, 99, 6),
    ],
)
def test_rest_drops_a_level_at_a_time(level, days, then):
    assert wounds.after_rest(sheet(wounds=level), DEFAULTS, days).wounds == then


def test_days_of_rest_add_up_until_a_new_wound():
    rested = wounds.after_rest(sheet(wounds=3), DEFAULTS, 2)
    assert wounds.after_rest(rested, DEFAULTS, 1).wounds == 2
    assert wounds.days_to_go(wounds.at_level(rested, 4), DEFAULTS) == 7


def test_horror_ends_with_the_scene_and_pain_does_not():
    both = sheet(conditions=(StepCondition("Horrified", -1, True), StepCondition("In pain", -1)))
    assert [each.name for each in wounds.after_leaving(both).conditions] == ["In pain"]


def test_damage_is_physique_and_the_weapon_but_a_crossbow_is_flat():
    strong = sheet(physique=5, weapons="Sword; Crossbow")
    assert [steps.damage(strong, DEFAULTS, each).number for each in strong.arms(DEFAULTS)] == [
        8,
        7,
        5,
    ]


def test_armor_adds_to_toughness_only_against_its_kinds_of_damage():
    def against(armor):
        return [steps.toughness(sheet(armor=armor), DEFAULTS, harm).number for harm in DamageType]

    assert [against(each) for each in ("Leather", "Chain", "Plate")] == [
        [4, 4, 4, 3],
        [6, 6, 3, 3],
        [9, 9, 3, 3],
    ]


def test_heavy_gear_lowers_reflexes_and_coordination_but_never_below_1():
    def numbers(who):
        return [
            steps.step_for(who, DEFAULTS, each).number
            for each in ("Reflexes", "Dodge", "Ranged", "Will")
        ]

    assert numbers(sheet("Dodge 2", armor="Chain", shield="Kite shield", reflexes=5)) == [
        3,
        5,
        3,
        3,
    ]
    assert numbers(sheet("Dodge 2", armor="Plate", shield="Tower shield", coordination=2)) == [
        1,
        3,
        1,
        3,
    ]


@pytest.mark.parametrize(
    ("feet", "pounds", "expected"),
    [(2, 49, 0), (3, 0, 1), (0, 50, 1), (6, 150, 2), (7, 0, 3), (5, 151, 3)],
)
def test_size_goes_by_length_or_weight(feet, pounds, expected):
    assert size.size_of(feet, pounds) == expected


def test_fire_and_stone_do_three_times_their_size_and_other_damage_is_fixed_or_rolled():
    def hazard(source):
        found = hazards.hazard(source, 4, DamageType.OTHER, DEFAULTS, LoadedDice(7))
        return found.damage, found.harm

    assert [*map(hazard, Source)] == [(12, "fire"), (12, "blows"), (4, "other"), (7, "other")]


@pytest.mark.parametrize("pattern", creation.PATTERNS.values())
def test_each_pattern_is_a_legal_pc_with_all_its_gear(pattern):
    made = pattern.sheet(DEFAULTS)
    creation.check(made, DEFAULTS)
    assert len([each for each in (*made.weapons, made.armor, made.shield) if each]) == len(
        pattern.gear
    )


@pytest.mark.parametrize(
    ("made", "cause"),
    [
        (sheet(will=6), "Will starts at 2 to 5"),
        (sheet("Lore 4", will=5), "Lore starts at 3"),
        (sheet(), "2 Attribute points left"),
        (sheet("Lore 3; Beg 3; Craft 3; Dodge 2", will=5), "1 Skill point too many"),
    ],
)
def test_an_illegal_pc_is_told_why(made, cause):
    with pytest.raises(RuleError, match=cause):
        creation.check(made, DEFAULTS)


def test_a_skill_costs_twice_its_new_rating_and_an_attribute_five_times():
    ash = sheet("Lore 2; Beg 5", will=6, xp=26)
    offers = advancement.offers(ash, DEFAULTS)
    lore, physique = find(offers, "Lore"), find(offers, "Physique")
    bought = advancement.buy(advancement.buy(ash, lore), physique)
    assert (bought.rating("Lore"), bought.attributes["physique"], bought.xp) == (3, 4, 0)
    assert advancement.take_back(advancement.take_back(bought, 0, lore), 0, physique) == ash
    for name, cause in (("Beg", "as high"), ("Will", "as high"), ("Dodge", "costs 2 XP")):
        with pytest.raises(RuleError, match=cause):
            advancement.buy(bought, find(offers, name))


def test_gear_and_skills_outside_the_tables_are_written_as_they_are_read():
    text = {
        "skills": "Dodge 2; Sailing (Will) 3",
        "weapons": "Bow; Spit +4 ranged flat",
        "armor": "Hide +2",
        "shield": "Door +4",
    }
    assert sheet_text.written(sheet(**text), DEFAULTS) == text
