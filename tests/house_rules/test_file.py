"""The file of house rules, and the limits that it shares with the editors."""

import re
from itertools import product

import pytest

from campaigns.database.fields import to_json
from campaigns.models import Campaign
from characters.sixten.effect_forms import EffectForm
from reference import house_files
from reference.sixten.house.forms import FORMS
from reference.sixten.house.page import differences
from rules.errors import RuleError
from rules.sixten.dice import Pool, Set
from rules.sixten.house import checking, comparing, describing, editing, file, notation
from rules.sixten.house.kinds import EntryKind
from rules.sixten.house.option_words import OPTIONS
from rules.sixten.house.options import USUAL, CollisionPrice, Options
from rules.sixten.house.rulebook import BOOK
from rules.sixten.house.starting_points import starting_points
from rules.sixten.profiles import Profile
from tests.house_rules.samples import FILE, ROWS, RULES, taken

CAMPAIGN = Campaign(game="sixten")
SAMPLE = taken()


def changed(kind, **keys):
    return RULES | {kind: [RULES[kind][0] | keys, *RULES[kind][1:]]}


def refusal(action, *arguments):
    with pytest.raises(RuleError) as refused:
        action(*arguments)
    return str(refused.value)


def test_the_kept_file_reads_as_it_always_has():
    rulebook = taken(house_files.decode(CAMPAIGN, FILE))
    assert rulebook.options == Options(
        collision_price=CollisionPrice.FACE, higher_d10_wins=True, session_xp=2
    )
    house = rulebook.house
    blade, eye = house.gifts
    assert (blade.id, blade.price.eq, blade.once_a_scene) == ("h1a2b3c4d5e6f", 1, True)
    assert next((each.number, each.die, each.on_other) for each in blade.effects) == (-1, 6, True)
    assert blade.effects[1].condition.house == house.conditions[0]
    assert (eye.field, eye.dice) == (house.categories[0], Pool(d10=1))
    assert describing.rules(house.herbs[0]) == [
        "A dose: +2 HP; no longer Frostbitten; Sullen now.",
        "It works for 2 hours.",
        "It is medicinal.",
        "A dose sells for 3 or 5 in shells.",
        "On those faces it is found in place of Muzzy Leaves.",
    ]
    assert house.profiles[0].entries[:3] == (None, None, Set(1, 9))
    assert describing.rules(house.conditions[0]) == ["−1d6 to Battle or Falconry rolls."]


def test_what_is_saved_reads_back_the_same():
    data = house_files.encode(CAMPAIGN, file.written(SAMPLE))
    assert taken(house_files.decode(CAMPAIGN, data)) == SAMPLE


def test_reading_a_file_twice_adds_nothing():
    assert taken(into=SAMPLE) == SAMPLE


def test_an_entry_is_matched_by_its_id_before_its_name():
    gifts = taken(changed("gifts", name="Grudge"), SAMPLE).house.gifts
    assert [each.name for each in gifts] == ["Grudge", "Hawk’s Eye"]


def test_what_a_file_leaves_out_stays():
    rules = {"options": {"skill_cap": 5}, "categories": [{"name": "Law", "skill": "Education"}]}
    after = taken(rules, SAMPLE)
    assert after.options == SAMPLE.options.but(skill_cap=5)
    assert [each.name for each in after.house.categories] == ["Falconry", "Law"]
    assert after.house.gifts == SAMPLE.house.gifts


def test_a_replaced_condition_changes_in_the_entries_that_name_it():
    after = taken({"conditions": changed("conditions", dice="-2d6")["conditions"]}, SAMPLE)
    assert after.house.gifts[0].effects[1].condition.terms.dice == Pool(d6=-2)


def test_a_preview_does_not_say_that_those_entries_are_replaced():
    after = taken({"conditions": changed("conditions", dice="-2d6")["conditions"]}, SAMPLE)
    parts = differences(SAMPLE, after)
    assert [each.name for part in parts for each in part.differences] == ["Frostbitten"]


def test_a_file_carries_a_removed_condition_that_a_gift_still_gives():
    house = editing.without(SAMPLE.house, EntryKind.CONDITIONS, SAMPLE.house.conditions[0].id)
    assert taken(to_json(file.written(SAMPLE.but(house=house)))) == SAMPLE


LINE = RULES["profiles"][0]["entries"]
HERB = RULES["herbs"][0]
MANY = [{"name": f"C{number}", "skill": "grace"} for number in range(200)]


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (changed("gifts", name="cruel  EYE"), "The book has “cruel EYE” already"),
        (changed("gifts", name="Hawk's eye"), "The file has it twice"),
        (changed("gifts", name=""), "Number 1 in “gifts”: Type a name"),
        (changed("gifts", name="x" * 61), "the limit is 60"),
        (changed("gifts", text="x" * 1001), "the limit is 1,000"),
        (changed("gifts", text="\ud800"), "cannot be shown"),
        (changed("gifts", id="passion"), "is one of the book’s"),
        (changed("gifts", id="No Way"), "lower-case letters"),
        (changed("gifts", skill="magic"), "“Wyrd Blade”: “skill” is “magic”, and must be battle,"),
        (changed("gifts", skill=None), "“Wyrd Blade”: “skill” is missing"),
        (changed("gifts", category="Run"), "Run is no category of Battle"),
        (changed("gifts", dice="+1d6"), "offered before a roll"),
        (changed("gifts", price={"xp": 21}), "from 0 to 20"),
        (changed("gifts", once_a_scene="often"), "must be true or false"),
        (changed("gifts", colour="red"), "There is no key “colour”"),
        (changed("gifts", effects=[{"does": "loses_half"}]), "Effect 1: Choose a threshold"),
        (changed("gifts", effects=[{"does": "gains", "condition": "Odd"}]), "no condition “Odd”"),
        (changed("gifts", effects=[{"does": "becomes", "dice": "1d6"}]), "takes no “dice”"),
        (changed("gifts", effects=[{}] * 7), "room for 6 effects"),
        (changed("herbs", faces=[7]), "from 1 to 6"),
        (changed("herbs", lasts="a while"), "Write a time like"),
        (RULES | {"herbs": [HERB, HERB | {"name": "Ice"}]}, "Névé Moss has 5 and 6 on the Mou"),
        (changed("profiles", entries=LINE + " F"), "15 entries, and this has 16"),
        (changed("profiles", entries="4/3 " + LINE[2:]), "Entry 1 is 4/3, which is no success"),
        (changed("profiles", entries="3/3 " + LINE[2:]), "Entry 1 is 3/3, which is no success"),
        (changed("profiles", entries="7/9 " + LINE[2:]), "a d6 shows 1 to 6"),
        (changed("profiles", entries="F x " + LINE[4:]), "Entry 2 is “x”"),
        (changed("categories", skill="battle"), "Only Athletics, Grace and Education"),
        ({"categories": [{"name": "Battle", "skill": "grace"}]}, "The book has “Battle”"),
        ({"categories": [*MANY, {}]}, "room for 200 categories"),
        ({"categories": [3]}, "Number 1 in “categories”: It must be an object"),
        (changed("conditions", rolls=[]), "Choose the rolls"),
        (changed("conditions", dice="+6d6"), "at most 5 dice"),
        (changed("conditions", dice="1d8"), "Write dice like"),
        ({"options": {"skill_cap": 7}}, "The Options: A Skill’s cap is 10 or 5"),
        ({"options": {"session_xp": -1}}, "from 0 to 99"),
        ({"gift": []}, "There is no key “gift”"),
    ],
)
def test_a_refusal_names_the_entry_and_the_cause(rules, message):
    assert message in refusal(taken, rules)


@pytest.mark.parametrize("kind", [EntryKind.GIFTS, EntryKind.HERBS, EntryKind.CONDITIONS])
def test_junk_in_an_editor_is_refused_and_never_an_error(kind):
    """The tour's junk leaves out these three, whose pages are slow to draw."""
    names = [*FORMS[kind].base_fields, *(f"effect1-{name}" for name in EffectForm.base_fields)]
    refused = 0
    for name, junk in product(names, ["", "x", "-1", "9" * 30, "\x00", "²/٣"]):
        form = FORMS[kind](ROWS[kind] | {name: junk}, SAMPLE.house)
        if form.is_valid():
            with form.refusals():
                checking.check_entry(form.entry("ours"))
        refused += not form.is_valid()
    assert refused > 20


def test_the_limit_counts_the_entries_that_are_there_already():
    assert "room for 200" in refusal(taken, {"categories": MANY}, SAMPLE)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not a file of house rules"),
        (b'{"sheet": {}}', "not a file of house rules"),
        (b"// Ours\n" + FILE, "line 1, column 1. Take out the comment"),
        (FILE.replace(b'"face"', "“face”".encode()), "line 6, column 24. Put straight double"),
        (FILE.replace(b'xp": 2', b'xp": 2,'), "the comma after the last item"),
        (FILE.replace(b"[5, 6]", b"[5, 6, ]"), "the comma after the last item"),
        (FILE.replace(b"every grudge", b"every\r\ngrudge"), "lacks its closing quote"),
        (FILE.rstrip()[:-1], "ends before every bracket is closed"),
        (FILE.replace(b'"format": 1', b'"format": NaN'), "needs a “format”"),
        (b"[" * 100_000, "not a file of house rules"),
        (FILE.replace(b'"format": 1', b'"format": 2'), "newer Countup"),
        (FILE.replace(b'"sixten"', b'"step"'), "another game: The Step rules"),
        (FILE.replace(b'"face",', b'"face"'), "line 7, column 5"),
        (FILE.replace(b'"higher_d10_wins"', b'"session_xp"'), "“session_xp” twice"),
        (FILE.decode().encode("cp1252"), "UTF-8"),
        (FILE + b" " * 5 * 2**20, "limit of 5 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_says_why(data, message):
    assert message in refusal(house_files.decode, CAMPAIGN, data)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad_reads_the_same(encoding):
    data = FILE.decode().replace("\n", "\r\n").encode(encoding)
    assert house_files.decode(CAMPAIGN, data) == RULES


@pytest.mark.parametrize("one", [b"1.0", b'"1"'])
def test_the_format_may_be_spelled_as_any_other_number_may(one):
    assert house_files.decode(CAMPAIGN, FILE.replace(b'"format": 1', b'"format": ' + one)) == RULES


def test_a_pasted_profile_may_have_commas_lines_and_a_zero_for_ten():
    assert notation.profile_entries("1 / 4,\n2/0;\tf") == (Set(1, 4), Set(2, 10), None)


@pytest.mark.parametrize("profile", Profile)
def test_a_copy_of_a_profile_is_nearest_to_its_original(profile):
    assert comparing.nearest(profile.entries) is profile


def test_a_profile_is_measured_against_the_ten():
    failures, force, speed, d6s, d10s = comparing.measures([Set(6, 7)] * 14 + [None])
    assert (failures.value, failures.lowest, failures.highest) == (1, 0, 10)
    assert (force.value, force.verdict, force.is_outside) == (6, "harder than any", True)
    assert (speed.value, d6s.value, d10s.value) == (7, 84, 98)


def test_a_profile_of_failures_has_no_force_or_speed():
    assert [each.value for each in comparing.measures([None] * 15)] == [15, 0, 0]


@pytest.mark.parametrize("kind", EntryKind)
def test_each_of_the_books_starting_points_needs_only_a_name(kind):
    for like in starting_points(kind):
        copy = like.but(id="ours", name="Ours")
        assert kind.among(editing.with_entry(BOOK.house, copy)) == (copy,)


def test_every_option_is_described_with_its_usual_choice_first():
    usual = {option.key: option.choices[0].value for option in OPTIONS}
    assert usual == {name: getattr(USUAL, name) for name in Options.__struct_fields__}


def test_the_example_in_the_manual_is_read(settings):
    manual = (settings.ASSETS / "docs" / "house-rules.md").read_text("utf-8")
    example = re.search(r"(?s)```json\n(.*?)```", manual)[1]
    assert taken(house_files.decode(CAMPAIGN, example.encode())).house.gifts
