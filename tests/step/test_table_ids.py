"""A row keeps its id through a rename and a reset, also in tables that stored none."""

from rules.step import creation, row_ids, sheet_text
from rules.step.house_tables import is_default, with_rows
from rules.step.succession import Succession
from rules.step.tables import DEFAULTS, Armor, Attribute, StepSkill, Weapon
from tests.step.cast import sheet


def renamed(key, old, new, **figures):
    """As the editor does it."""
    rows = getattr(DEFAULTS, key)
    changed = {row.name: row.but(name=new, **figures) if row.name == old else row for row in rows}
    with_ids = row_ids.with_ids(list(changed.values()), rows, rows, changed, lambda: "x")
    return with_rows(DEFAULTS, key, with_ids)


def origins(key, rows):
    return {row.name: row.id for row in row_ids.traced(rows, getattr(DEFAULTS, key)) if row.id}


def test_a_renamed_row_has_the_id_of_the_default():
    assert renamed("weapons", "Sword", "Blade").weapons[4] == Weapon("Blade", 3, id="sword")


def test_a_new_row_does_not_take_the_id_of_one_that_had_its_name():
    before = renamed("weapons", "Sword", "Blade").weapons
    rows = row_ids.with_ids(
        [*before, Weapon("Sword", 9)], before, DEFAULTS.weapons, {}, lambda: "X"
    )
    assert (rows[4].key, rows[-1].key) == ("sword", "own:x")


def test_ids_alone_do_not_make_a_table_the_campaigns_own():
    rows = [*DEFAULTS.armor[:2], DEFAULTS.armor[2].but(id="own:x")]
    assert is_default(with_rows(DEFAULTS, "armor", rows), "armor")


def test_a_row_with_no_id_is_traced_by_its_place():
    leather, _, plate = DEFAULTS.armor
    assert origins("armor", [leather, Armor("Mail", 9, -5, -5), plate]) == {"Mail": "chain"}


def doubts(key, rows):
    found = row_ids.doubts(rows, getattr(DEFAULTS, key))
    return {each.row.name: [was.name for was in each.candidates] for each in found}


def test_beside_a_removed_row_its_origin_is_in_doubt():
    rows = [*DEFAULTS.skills[:14], StepSkill("Arcana", Attribute.WILL), DEFAULTS.skills[16]]
    assert origins("skills", rows) == {}
    assert doubts("skills", rows) == {"Arcana": ["Notice", "Lore"]}


def test_at_the_end_of_a_table_its_origin_is_in_doubt():
    rows = [*DEFAULTS.skills[:16], StepSkill("Sailing", Attribute.WILL)]
    assert origins("skills", rows) == {}
    assert doubts("skills", rows) == {"Sailing": ["Healing"]}


def test_a_row_that_is_known_to_be_new_is_not_in_doubt():
    assert doubts("armor", [*DEFAULTS.armor[:2], Armor("Harness", 6, id="own:x")]) == {}


def test_a_row_that_was_added_is_not_traced():
    assert origins("skills", [*DEFAULTS.skills, StepSkill("Sailing", Attribute.WILL)]) == {}


def test_two_rows_can_swap_their_names():
    leather, chain, plate = DEFAULTS.armor
    swapped = (
        leather.but(name="Chain", id="leather"),
        chain.but(name="Leather", id="chain"),
        plate,
    )
    succession = Succession(DEFAULTS, DEFAULTS.but(armor=swapped))
    assert succession.sheet(sheet(armor="Chain")).armor == swapped[1]


def test_own_gear_is_not_taken_for_the_row_that_had_its_name():
    tables = renamed("weapons", "Sword", "Blade")
    armed = sheet().but(weapons=sheet_text.weapons("Sword +9", tables))
    assert [(each.name, each.steps) for each in armed.equipped(tables).weapons] == [("Sword", 9)]


def test_a_pattern_gets_its_gear_under_the_campaigns_name():
    soldier = creation.PATTERNS["Soldier"].sheet(renamed("weapons", "Sword", "Blade"))
    assert [each.name for each in soldier.weapons] == ["Blade"]
