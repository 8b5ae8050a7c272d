"""The names that databases, archives and open pages hold. Add to these lists; never change one.

Classes are found by walking the package, so that renaming or moving one does not touch this file.
"""

import ast
import importlib
import inspect
import pkgutil
from enum import Enum

import msgspec
import pytest

import rules
from rules.sixten.fight.approaches import APPROACHES
from rules.sixten.tasks.catalog import TASKS

# One entry an enum, with its values in order.
ENUM_VALUES = [
    "party foes third fourth",
    "easy close desperate",
    "wins casualties rounds frights stalls",
    "racing checking wider_racing wider_checking done",
    "spread focus all_out",
    "goes_off lost unknown",
    "goes_off too_late forfeited cancelled out_of_reach",
    "usual guarded fastest gift lesson",
    (
        "custom alluring guided well_thrown spent adrift drowning miserable unwell upright "
        "ship_damaged ship_battered ship_sunk fever_dose blood_dose amused queasy purged "
        "disoriented euphoric coming_down slipping fighting_the_trance death_trance drowsy asleep "
        "wired hallucinating spirit_sight poisoned cramping treated failing keen muzzy guarded "
        "dead retired fever_remedy wound_remedy downcast house_herb fluent overloaded thrown"
    ),
    "roll scene next_scene on",
    "death lose_point capture empty_slot enter_slot mood_now mood_next disgrace other",
    "sequence sharing",
    "dealt pinned fixed",
    "fight argue move other by_deed by_thought by_feeling",
    "collision target memory ground",
    (
        "hit hit_helpless caught out_of_reach cancelled done took_dodge took_set took_die "
        "stood_ground too_weak no_effect collided nothing_to_throw no_bow adds_up knocked_off "
        "clung_on braced"
    ),
    "damage drop_weapon lose_set narrate",
    (
        "move sprint run collapse ride bolt thrown swim flounder choke adrift drown dive held "
        "climb pinned edge stuck"
    ),
    "foot water mount_1 mount_2 mount_3 mount_4 mount_5 easy_climb hard_climb beam branch rope",
    (
        "dodge skep_guard eq_guard memories catches cancels steps grapples armed missiles wind "
        "burden loved_at_stake"
    ),
    "battle reason persuasion chase",
    "in_hand sheathed dropped",
    "yielded fled",
    (
        "attack pummel bludgeon shoot throw hurl argue persuade histrionics dodge defend catch "
        "draw pick_up disarm disorient grapple move step heal run ride swim breathe handle let_go "
        "hold stamina climb jump balance task other pass collide pace"
    ),
    "spread focus careful",
    (
        "binding_insight brace_yourself deliberate_madness irresistible pains_swift_lesson "
        "passion cruel_eye down_to_earth back_to_initial_premises exhilaration red_mist "
        "histrionics all_or_nothing bide_your_time pride_in_help"
    ),
    "plains swamp coastline desert mountains",
    (
        "salad mild_intoxicant fever_reducer emetic false_intoxicant strong_intoxicant "
        "death_trance_poison valuable_spices painkiller chow_weed blood_cleanser soporific "
        "desert_stimulant hallucinogen depressant magic_root poison mountain_stimulant "
        "muzzy_leaves"
    ),
    "bold rhapsodic smug sullen enraged",
    (
        "the_average the_hulk the_screwup lucky_pierre the_chaos the_burnout the_smooth "
        "the_rough_patch the_unreliable the_crescendo"
    ),
    "none plain good legendary",
    "action composure intuition",
    "battle athletics grace persuasion love hate observation reason education",
    (
        "archery astronomy balance catch climb craft dance dodge geography herbalism jump "
        "language legendry lift medicine performance preen pummel repair ride roguery run sailing "
        "stamina stealth swim throw"
    ),
    "none help hurt sway",
    "love love_stands_in hate hate_stands_in memory",
    "hp skep eq",
    "unhurt hurt badly_hurt down",
    "dodge parry block none",
    "attack aim move dodge load other",
    "hit missed stopped",
    "each group all",
    "ask always never",
    (
        "surprise reflexes choice dodge parry block attack damage toughness concentration running "
        "task further"
    ),
    "fire stone amount step",
    "dead retired",
    "reflexes coordination physique will",
    "melee ranged unarmed",
    "blows missiles fire other",
    "task horror pain concentration contest social magic wills toughness",
    "plain pronounced reduced",
    "round_start on_wounding on_being_wounded at_zero at_will",
    "ends falls_due becomes regains must_stop fights_on",
    "day dusk night",
    "usual resting restless night",
    "easy_climb hard_climb beam branch rope",
    "before_roll after_success after_six after_ten after_perfect after_collision any_time",
    "points halve restore mood next_mood condition end_condition next_roll",
    "gifts herbs profiles categories conditions",
    "three face half ask",
    "each_point xp_only five",
    (
        "loses regains loses_half regains_all becomes starts_next_scene gains gains_new is_rid_of "
        "next_roll"
    ),
    "sound damaged battered sunk",
    "heal wound damage damage_step fire condition end_condition horror pain",
]

# Each tagged struct's fields, by the field that holds its tag, and the tag.
TAGGED_STRUCTS = {
    ("type", "RaiseStat"): "stat points",
    ("type", "RaiseSkill"): "skill points slot",
    ("type", "RaiseThreshold"): "threshold",
    ("type", "AddCategory"): "category",
    ("type", "AddSlot"): "skill",
    ("type", "EmptySlot"): "skill old new",
    ("type", "Points"): "threshold amount",
    ("type", "Halve"): "threshold",
    ("type", "Restore"): "threshold",
    ("type", "Harm"): "threshold amount by memories ignores_love every_hit thrown_on histrionics",
    ("type", "BeMood"): "mood",
    ("type", "NextMood"): "mood",
    ("type", "Gain"): "condition",
    ("type", "Lose"): "kinds text then house",
    ("type", "Carry"): "bonus",
    ("type", "Doses"): "herb number mistaken",
    ("type", "Shells"): "number",
    ("type", "Keep"): "item",
    ("type", "UseUp"): "key",
    ("kind", "sixten.pc"): (
        "stats thresholds slots gear mood next_mood conditions used skills categories gifts "
        "lessons carried xp rest items herbs shells house_herbs mistaken meals load"
    ),
    ("kind", "sixten.gmc"): (
        "stats thresholds slots gear mood next_mood conditions used flaws situational_flaw "
        "ratings abilities rest"
    ),
    ("type", "RoundBegan"): "number",
    ("type", "Ordered"): "rolls",
    ("type", "Startled"): "character throw difficulty shocked",
    ("type", "Declared"): "character declaration",
    ("type", "Threatened"): "character target weapon",
    ("type", "Defended"): "character defence",
    ("type", "Dodged"): "character throw",
    ("type", "Attacked"): (
        "character target weapon throw difficulty announced defence guard minimum result"
    ),
    ("type", "Harmed"): "character is_gmc cause throw injury by",
    ("type", "Moved"): "character yards throw difficulty further",
    ("type", "Aimed"): "character target rounds",
    ("type", "AimTested"): "character kept throw difficulty",
    ("type", "Acted"): "character text trait throw difficulty verdict",
    ("type", "Loaded"): "character weapon",
    ("kind", "step"): (
        "is_gmc attributes skills size move weapons armor shield items wounds reeling rested "
        "conditions retired xp abilities rested_minutes silver"
    ),
    ("kind", "money"): "",
    ("kind", "sixten.item"): "item",
    ("kind", "sixten.armor"): "",
    ("kind", "sixten.missile"): "",
    ("kind", "sixten.dose"): "herb mistaken",
    ("kind", "sixten.meal"): "",
    ("kind", "step.item"): "name",
    ("kind", "step.weapon"): "row",
    ("kind", "step.armor"): "row",
    ("kind", "step.shield"): "row",
    ("type", "Identify"): "",
    ("type", "Meals"): "number",
    ("type", "Purge"): "",
    ("type", "PutDownWeapon"): "",
    ("type", "TreatPoison"): "",
    ("type", "Strayed"): "character target weapon",
}

TASK_KEYS = (
    "battle persuade histrionics resist love hate notice spot track forage reason argue climb "
    "climb_mountain dodge jump lift pummel preen dance run stamina swim_across swim "
    "swim_handle swim_breathe swim_on throw throw_at archery hunt balance catch race bolt "
    "roguery stealth first_aid treat_illness treat_poison seek_remedy browse seek_herb "
    "identify antidote resist_queasy resist_slipping resist_fighting_the_trance resist_drowsy "
    "resist_poisoned navigate forecast find_way search_land language recall tale craft "
    "perform repair sail parry hold_on refute resist_overloaded"
)
APPROACH_KEYS = (
    "battle archery pummel bludgeon throw_at hurl dodge catch argue persuade resist stamina "
    "run keep sprint bolt swim climb jump balance hold first_aid lift preen dance throw "
    "roguery stealth notice spot reason love hate treat_poison antidote identify language "
    "recall tale cheer sadden amuse education_astronomy education_craft education_geography "
    "education_repair education_sailing deed thought feeling rescue clamber edge else_battle "
    "else_grace else_love else_hate else_reason else_education else_archery else_astronomy "
    "else_balance else_catch else_climb else_craft else_dance else_dodge else_geography "
    "else_herbalism else_jump else_language else_legendry else_lift else_medicine "
    "else_performance else_preen else_pummel else_repair else_ride else_roguery else_run "
    "else_sailing else_stamina else_stealth else_swim else_throw"
)

# The values of each choice's options, by task and choice.
CHOICE_VALUES = {
    ("track", "trail"): "Fresh | Old",
    ("forage", "land"): "Ordinary | Poor | Barren",
    ("pummel", "with"): "Fists | A bludgeon",
    ("swim", "burden"): "0 | 1 | 2 | 3 | 4 | 5 | 6",
    ("swim_on", "burden"): "0 | 1 | 2 | 3 | 4 | 5 | 6",
    ("throw_at", "with"): "A throwing weapon | A coarse object",
    ("race", "field"): "In the pack | The best | The best by two | The worst",
    ("bolt", "mount"): "3 | 1 | 2 | 4 | 5",
    ("seek_remedy", "herb"): "fever_reducer | emetic | painkiller | blood_cleanser | soporific",
    ("seek_remedy", "terrain"): "plains | swamp | coastline | desert | mountains",
    ("seek_remedy", "season"): "Summer or autumn | Spring | Winter",
    ("browse", "terrain"): "plains | swamp | coastline | desert | mountains",
    ("browse", "season"): "Summer or autumn | Spring | Winter",
    ("seek_herb", "herb"): (
        "salad | mild_intoxicant | fever_reducer | emetic | false_intoxicant | strong_intoxicant "
        "| death_trance_poison | valuable_spices | painkiller | chow_weed | blood_cleanser | "
        "soporific | desert_stimulant | hallucinogen | depressant | magic_root | poison | "
        "mountain_stimulant | muzzy_leaves"
    ),
    ("seek_herb", "terrain"): "plains | swamp | coastline | desert | mountains",
    ("seek_herb", "season"): "Summer or autumn | Spring | Winter",
    ("craft", "thing"): "",
    ("craft", "size"): "Small, like a belt | Large, like a wagon | A house",
    ("craft", "purpose"): (
        " | Battle | Athletics | Grace | Persuasion | Love | Hate | Observation | Reason | "
        "Education | Archery | Astronomy | Balance | Catch | Climb | Craft | Dance | Dodge | "
        "Geography | Herbalism | Jump | Language | Legendry | Lift | Medicine | Performance | "
        "Preen | Pummel | Repair | Ride | Roguery | Run | Sailing | Stamina | Stealth | Swim | "
        "Throw"
    ),
    ("perform", "to"): "Cheer them | Sadden them | Amuse them",
    ("repair", "size"): "A hand tool | Large, like a wagon | A ship’s hull | A house or a wreck",
    ("sail", "trip"): "Short | Long",
    ("hold_on", "drop"): "3 | 0 | 1 | 2 | 4 | 5 | 6 | 7 | 8 | 9 | 10",
    ("persuade", "tongue"): "",
    ("love", "tongue"): "",
    ("hate", "tongue"): "",
    ("archery", "distance"): "near | far | too_far",
    ("archery", "sight"): "open | obscured",
    ("first_aid", "doses"): "",
    ("treat_illness", "doses"): "",
    ("language", "tongue"): "",
    ("repair", "ship"): "other",
    ("repair", "thing"): "",
    ("sail", "ship"): "other",
}


def classes_in_rules(base):
    found = []
    for each in pkgutil.walk_packages(rules.__path__, "rules."):
        module = importlib.import_module(each.name)
        for _, value in inspect.getmembers(module, inspect.isclass):
            if issubclass(value, base) and value.__module__ == each.name and value not in found:
                found.append(value)
    return found


def tagged_structs():
    """A class with subclasses and a private name is only a base, and is never stored."""
    return [
        struct
        for struct in classes_in_rules(msgspec.Struct)
        if struct.__struct_config__.tag is not None
        and not (struct.__name__.startswith("_") and struct.__subclasses__())
    ]


def writes_out_its_tag(source):
    [definition] = ast.parse(source).body
    tags = [keyword.value for keyword in definition.keywords if keyword.arg == "tag"]
    return any(isinstance(tag, ast.Constant) and isinstance(tag.value, str) for tag in tags)


def writes_out_its_values(source):
    [definition] = ast.parse(source).body
    members = [line for line in definition.body if isinstance(line, ast.Assign)]
    return all(isinstance(member.value, ast.Constant) for member in members)


def test_enum_values_are_the_stored_ones():
    found = [" ".join(member.value for member in enum) for enum in classes_in_rules(Enum)]
    assert sorted(filter(None, found)) == sorted(ENUM_VALUES)


def test_tags_and_their_fields_are_the_stored_ones():
    found = []
    for struct in tagged_structs():
        config = struct.__struct_config__
        found.append(((config.tag_field, config.tag), " ".join(struct.__struct_encode_fields__)))
    assert sorted(found) == sorted(TAGGED_STRUCTS.items())


def test_task_keys_are_the_stored_ones():
    assert sorted(TASKS) == sorted(TASK_KEYS.split())


def test_approach_keys_are_the_stored_ones():
    assert sorted(APPROACHES) == sorted(APPROACH_KEYS.split())


def test_choice_values_are_the_stored_ones():
    found = {
        (task.key, choice.name): " | ".join(option.value for option in choice.options)
        for task in TASKS.values()
        for choice in task.choices
    }
    assert found == CHOICE_VALUES


def test_no_struct_takes_its_tag_from_its_class_name():
    structs = tagged_structs()
    assert structs
    assert [each for each in structs if not writes_out_its_tag(inspect.getsource(each))] == []


def test_no_enum_takes_a_value_from_a_member_name():
    enums = classes_in_rules(Enum)
    assert enums
    assert [each for each in enums if not writes_out_its_values(inspect.getsource(each))] == []


@pytest.mark.parametrize("bases", ["State, tag=True", "State, tag=str.lower", "TaggedBase"])
def test_a_tag_that_follows_the_class_name_is_noticed(bases):
    assert not writes_out_its_tag(f"class Stun({bases}): ...")


def test_a_value_that_follows_the_member_name_is_noticed():
    assert not writes_out_its_values("class Tide(Named):\n    EBB = 'ebb'\n    FLOOD = auto()")
