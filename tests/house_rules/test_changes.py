"""Changing, renaming and removing entries that are in use."""

import pytest

from campaigns.actions import create_campaign
from characters import actions as characters
from characters.models import Character
from characters.sixten.sheet_forms import named
from reference.sixten import actions, stored_copies
from rules.errors import RuleError
from rules.sixten.conditions import Condition, ConditionKind
from rules.sixten.dice import Pool, Set
from rules.sixten.house import copies
from rules.sixten.house.kinds import by_id
from rules.sixten.sheet import Flaw
from rules.sixten.skills import Category, Skill
from scenes.actions import playing
from tests import house
from tests.house_rules.samples import RULES, taken
from tests.rules.fighters import sheet
from tests.table import text_of


@pytest.fixture
def entries(table):
    actions.take_rules(table.gm.seat, {key: RULES[key] for key in RULES if key != "options"})
    return house.rulebook(table).house


@pytest.fixture
def ash(table, entries):
    own = sheet(battle=2, action=2).but(
        gifts=entries.gifts,
        categories=(Category(Skill.GRACE, entries.categories[0]),),
        conditions=(Condition(ConditionKind.CUSTOM, house=entries.conditions[0]),),
    )
    return characters.create(table.ana.seat, "Ash", own)


def stale_copies(table):
    originals = by_id(house.rulebook(table).house)
    return [
        (model, copy)
        for model, names in stored_copies.state_fields().items()
        for state in model.everything.values_list(*names)
        for copy in copies.held_in(state)
        if originals.get(copy.id, copy) != copy
    ]


def test_a_sheet_in_the_bin_follows_a_new_name(table, entries, ash):
    table.gm.does("delete_character", ash)
    renamed = house.add(table, entries.gifts[0].but(name="Grudge"))
    assert table.sheet(ash).gifts[0] == renamed


def test_a_change_reaches_copies_inside_copies(table, entries, ash):
    house.add(table, entries.categories[0].but(name="Hawking"))
    given = table.sheet(ash).gifts[0].effects[1].condition
    assert given.effect == "−1d6 to Battle or Hawking rolls"
    assert not stale_copies(table)


def test_a_herb_at_work_follows_a_new_name(table, entries, ash):
    table.gm.does("dose", ash, herb=entries.herbs[0].id)
    house.add(table, entries.herbs[0].but(name="Snow Moss"))
    assert [each.terms.name for each in table.sheet(ash).conditions] == ["Snow Moss"]


def test_another_campaigns_copies_are_left_alone(table, entries, ash):
    other = create_campaign(table.gm.seat.user, "The other")
    twin = characters.create(other, "Ash", ash.sheet)
    house.add(table, entries.gifts[0].but(name="Grudge"))
    assert table.sheet(twin).gifts == entries.gifts


def test_undo_and_redo_reach_the_sheets(table, entries, ash):
    renamed = house.add(table, entries.gifts[0].but(name="Grudge"))
    edit = table.last_entry
    table.gm.does("undo", edit)
    assert table.sheet(ash).gifts == entries.gifts
    table.gm.does("redo", edit)
    assert table.sheet(ash).gifts[0] == renamed


def test_an_undo_that_brings_back_an_old_copy_brings_it_up_to_date(table, entries, ash):
    cleared = table.sheet(ash).conditions[0]
    table.gm.does("clear_condition", ash, condition=named(cleared))
    clearing = table.last_entry
    harsher = house.add(table, entries.conditions[0].but(dice=Pool(d6=-2)))
    table.gm.does("undo", clearing)
    assert table.sheet(ash).conditions[0].house == harsher


def test_undoing_an_edit_reaches_an_entry_that_was_made_later(table):
    sample = taken().house
    house.add(table, sample.categories[0])
    renamed = house.add(table, sample.categories[0].but(name="Hawking"))
    edit = table.last_entry
    house.add(table, sample.gifts[1].but(field=renamed))
    table.gm.does("undo", edit)
    assert house.rulebook(table).house.gifts[0].field.name == "Falconry"


@pytest.mark.parametrize("later", ["edit", "addition", "removal"])
def test_an_edit_is_undone_though_another_gift_has_changed_since(table, entries, ash, later):
    blade, eye = entries.gifts
    house.add(table, blade.but(name="Grudge"))
    edit = table.last_entry
    other = eye.but(id="h_new" if later == "addition" else eye.id, name="Owl’s Eye")
    (house.remove if later == "removal" else house.add)(table, other)
    others = house.rulebook(table).house.gifts[1:]
    table.gm.does("undo", edit)
    assert house.rulebook(table).house.gifts == (blade, *others)
    assert not stale_copies(table)


def test_a_removal_that_is_undone_puts_the_entry_back_in_its_place(table, entries):
    house.remove(table, entries.gifts[0])
    removal = table.last_entry
    later = house.add(table, entries.gifts[1].but(id="h_new", name="Owl’s Eye"))
    table.gm.does("undo", removal)
    assert house.rulebook(table).house.gifts == (*entries.gifts, later)


def test_an_undo_never_gives_two_entries_one_name(table, entries):
    house.add(table, entries.gifts[0].but(name="Grudge"))
    renaming = table.last_entry
    house.add(table, entries.gifts[1].but(name="Wyrd Blade"))
    assert "a Gift called “Wyrd Blade” already" in table.gm.is_refused("undo", renaming)


def test_a_removed_entry_stays_on_its_sheet(table, entries, ash):
    table.gm.does("remove_house_entry", "gifts", entries.gifts[0])
    assert "Wyrd Blade" in table.ana.reads("character", ash)
    assert "Wyrd Blade" not in table.ana.reads("rules")


def test_undoing_an_addition_is_as_harmless_as_removing_it(table, entries):
    addition = table.last_entry
    ash = characters.create(table.ana.seat, "Ash", sheet().but(gifts=entries.gifts))
    table.gm.does("undo", addition)
    assert not house.rulebook(table).house.gifts
    assert "Wyrd Blade" in table.ana.reads("character", ash)


def test_an_edit_in_mid_fight_can_be_undone_after_the_fight_has_moved_on(table, entries, ash):
    profile = house.add(table, entries.profiles[0].but(entries=(Set(1, 2),) * 15))
    table.gmc("Brute", hp=30)
    table.battle(Brute=profile.id)
    table.play(table.ana, ash, "5 / 8 9")
    house.add(table, entries.conditions[0].but(name="Chilled"))
    house.add(table, profile.but(name="The Drip"))
    edits = table.campaign.entries.filter(kind="HouseEntrySaved").order_by("-pk")[:2]
    assert not stale_copies(table)
    table.resolve()
    for edit in edits:
        table.gm.does("undo", edit)
    assert not stale_copies(table)
    assert table.sheet(ash).conditions[0].house == entries.conditions[0]
    assert table.hp(Character.objects.get(name="Brute")) < 30


def test_coming_scenes_lose_a_removed_profile_and_a_started_one_keeps_it(table, entries):
    profile = entries.profiles[0]
    roles = []
    for title in ("Now", "Later"):
        gmc = table.gmc(f"Foe {title}")
        roles.append((table.scene(title, gmc), gmc))
        table.gm.does("pin", table.appearance(*roles[-1]), profile=profile.id)
    playing.start_scene(table.gm.seat, roles[0][0])
    house.remove(table, profile)
    assert [table.appearance(*role).plan.profile == profile for role in roles] == [True, False]
    table.gm.does("undo", table.last_entry)
    assert table.appearance(*roles[1]).plan.profile == profile


def test_a_category_keeps_its_skill_while_a_sheet_has_it(table, entries, ash):
    category = entries.categories[0]
    flawed = sheet(deed=1).but(flaws=(Flaw(Skill.GRACE, category),))
    characters.create(table.gm.seat, "Oaf", flawed)
    with pytest.raises(RuleError, match="on a sheet: Ash and Oaf"):
        house.add(table, category.but(skill=Skill.EDUCATION))


def test_a_gift_follows_its_category_to_another_skill(table, entries):
    house.add(table, entries.categories[0].but(skill=Skill.EDUCATION))
    assert house.rulebook(table).house.gifts[1].skill is Skill.EDUCATION


def test_the_page_says_who_uses_each_entry(table, entries, ash):
    brute = table.gmc("Brute")
    role = table.appearance(table.scene("The ford", brute), brute)
    table.gm.does("pin", role, profile=entries.profiles[0].id)
    page = table.gm.reads("house_rules")
    assert "Used by Ash, Wyrd Blade and Névé Moss" in page
    assert "Used by Brute in “The ford”" in page


@pytest.mark.parametrize("removed", [False, True])
def test_a_grant_is_undone_and_redone_after_its_gift_was_renamed(table, entries, removed):
    bree = table.pc("Bree")
    table.gm.saves("edit_character", bree, gifts=[entries.gifts[0].id])
    grant = table.last_entry
    renamed = house.add(table, entries.gifts[0].but(name="Grudge"))
    if removed:
        house.remove(table, renamed)
    table.gm.does("undo", grant)
    assert table.sheet(bree).gifts == ()
    table.gm.does("redo", grant)
    assert table.sheet(bree).gifts == (renamed,)


def test_a_removed_gift_comes_back_to_a_sheet_with_its_condition_as_it_is_now(table, entries):
    bree = table.pc("Bree")
    table.gm.saves("edit_character", bree, gifts=[entries.gifts[0].id])
    grant = table.last_entry
    house.remove(table, house.add(table, entries.gifts[0].but(name="Grudge")))
    house.add(table, entries.conditions[0].but(name="Frozen"))
    held = table.sheet(bree).gifts
    assert {"Grudge", "Frozen"} <= {each.name for each in copies.held_in(held)}
    table.gm.does("undo", grant)
    table.gm.does("redo", grant)
    assert table.sheet(bree).gifts == held


@pytest.mark.parametrize("removed", [False, True])
def test_a_dose_is_undone_after_its_herb_was_renamed(table, entries, ash, removed):
    table.gm.does("dose", ash, herb=entries.herbs[0].id)
    dose = table.last_entry
    house.add(table, entries.herbs[0].but(name="Snow Moss"))
    if removed:
        house.remove(table, entries.herbs[0])
    table.gm.does("undo", dose)
    assert table.sheet(ash).conditions == ash.sheet.conditions


def test_an_edit_is_not_undone_from_under_a_later_edit_of_the_same_entry(table, entries):
    house.add(table, entries.gifts[0].but(name="Grudge"))
    first = table.last_entry
    latest = house.add(table, entries.gifts[0].but(name="Spite"))
    assert "A later change is in the way" in text_of(table.gm.post("undo", first))
    assert house.rulebook(table).house.gifts[0] == latest


@pytest.mark.parametrize("edit", [{"name": "The Drip"}, {"entries": (Set(1, 3),) * 15}])
@pytest.mark.parametrize("edited", [0, 1])
def test_a_change_of_profile_is_undone_after_an_edit_to_either(table, entries, edited, edit):
    first = entries.profiles[0]
    profiles = [first, house.add(table, first.but(id="h_new", name="The Twin"))]
    brute = table.gmc("Brute")
    scene = table.scene("The ford", brute)
    for profile in profiles:
        table.gm.does("pin", table.appearance(scene, brute), profile=profile.id)
    change = table.last_entry
    profiles[edited] = house.add(table, profiles[edited].but(**edit))
    table.gm.does("undo", change)
    assert table.appearance(scene, brute).plan.profile == profiles[0]
    table.gm.does("redo", change)
    assert table.appearance(scene, brute).plan.profile == profiles[1]
