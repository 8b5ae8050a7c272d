"""Editing, resetting and sharing the house tables, in the middle of play."""

import json

import pytest
from django.core.exceptions import ValidationError

from campaigns.actions import create_campaign
from campaigns.models import Game
from characters.models import Character, LedgerLine
from characters.step.house_tables import stored_tables
from characters.step.models import HouseTables
from play.step.models import StepRoll
from rules.errors import RuleError
from rules.step import table_files
from rules.step.combat import order
from rules.step.tables import DEFAULTS, Armor, Attribute, StepModifier, StepSkill, Weapon
from tests.growth.tour_requests import upload
from tests.table import Person, text_of


def reset(table, *keys):
    for key in keys:
        assert table.gm.post("house_table", key, reset="on").status_code == 302


def with_row(rows, place, row):
    return (*rows[:place], row, *rows[place + 1 :])


@pytest.fixture
def ash(table):
    return table.pc(
        "Ash", table.ana, skills="Lore 2", weapons="Sword; Crossbow", armor="Chain", xp=6
    )


def test_a_reset_brings_renamed_skills_and_gear_back(table, ash):
    table.changes("skills", _15_name="Arcana", _15_attribute="reflexes")
    table.changes("weapons", _4_name="Blade", _4_steps=9)
    table.changes("armor", _1_name="Mail", _1_toughness=9)
    assert table.sheet(ash).rating("Arcana") == 2
    reset(table, "skills", "weapons", "armor")
    assert table.sheet(ash) == ash.sheet


def test_a_reset_brings_back_what_was_renamed_before_rows_had_ids(table, ash):
    blade, arcana = Weapon("Blade", 9), StepSkill("Arcana", Attribute.WILL)
    wall = StepModifier("Wall", 9)
    tables = DEFAULTS.but(
        weapons=with_row(DEFAULTS.weapons, 4, blade),
        skills=with_row(DEFAULTS.skills, 15, arcana),
        modifiers=with_row(DEFAULTS.modifiers, 3, wall),
    )
    HouseTables.objects.create(campaign=table.campaign, tables=tables)
    old = ash.sheet.but(skills=(), weapons=(blade, ash.sheet.weapons[1])).with_rating(arcana, 2)
    Character.objects.filter(pk=ash.pk).update(sheet=old)
    table.combat(table.gmc("Gob"), reflexes=(7, 2))
    table.gm.does("expose", table.clash, ash, modifiers="Wall")
    table.gm.does("call_task", who=[ash.pk], kind="task", trait="Arcana")
    reset(table, "skills", "weapons", "modifiers")
    assert table.sheet(ash) == ash.sheet
    assert table.fight.cover(ash.pk) == (StepModifier("Half cover", 2),)
    assert "Lore Step 5" in table.ana.reads("play")


class TestARowOfUnknownOrigin:
    @pytest.fixture
    def question(self, table, ash):
        sailing = StepSkill("Sailing", Attribute.WILL)
        tables = DEFAULTS.but(skills=with_row(DEFAULTS.skills, 16, sailing))
        HouseTables.objects.create(campaign=table.campaign, tables=tables)
        Character.objects.filter(pk=ash.pk).update(sheet=ash.sheet.with_rating(sailing, 3))
        return table.gm.post("house_table", "skills", reset="on")

    @pytest.mark.parametrize(("origin", "skill"), [("", "Sailing"), ("healing", "Healing")])
    def test_becomes_what_the_gm_says(self, table, ash, question, origin, skill):
        assert "What is Sailing?" in text_of(question)
        answer = {"asked": question.context["stamp"], "origin-0": origin}
        table.gm.post("house_table", "skills", reset="on", **answer)
        assert stored_tables(table.campaign) == DEFAULTS
        assert {each.name: each.rating for each in table.sheet(ash).skills} == {"Lore": 2, skill: 3}


def test_a_reset_says_what_it_has_renamed(table):
    table.changes("skills", _15_name="Arcana")
    reset(table, "skills")
    assert "Arcana is now Lore." in table.gm.reads("rules")


def test_a_waiting_roll_follows_its_changed_modifier(table, ash):
    table.gm.does(
        "call_task", who=[ash.pk], kind="task", typed=4, trait="Lore", modifiers="Darkness"
    )
    table.changes("modifiers", _6_difficulty=6)
    assert "against 10" in table.ana.reads("play")


def test_a_waiting_roll_follows_its_renamed_skill(table, ash):
    table.gm.does("call_task", who=[ash.pk], kind="task", trait="Lore")
    table.changes("skills", _15_name="Arcana")
    assert "Arcana Step 5" in table.ana.reads("play")
    table.ana.does("roll_attempt", StepRoll.objects.get())
    assert (StepRoll.objects.get().result.task.trait, StepRoll.objects.get().result.step) == (
        "Arcana",
        5,
    )


def test_a_purchase_can_be_taken_back_after_a_rename(table, ash):
    table.ana.does("buy", ash, what="Lore 3")
    table.changes("skills", _15_name="Arcana")
    table.gm.does("take_back", LedgerLine.objects.get())
    assert table.sheet(ash).rating("Arcana") == 2


def test_undoing_a_rename_reaches_a_character_made_since(table):
    table.changes("weapons", _1_name="Dirk")
    rename = table.last_entry
    table.gm.does("add_extras", table.scene("A", start=True), number=1, like="ruffian")
    table.gm.does("undo", rename)
    assert [each.name for each in Character.objects.get().sheet.weapons] == ["Dagger"]


class TestInACombat:
    @pytest.fixture(autouse=True)
    def gob(self, table, ash):
        gob = table.gmc("Gob", physique=9)
        table.combat(gob, reflexes=(5, 5), guard="never")
        return gob

    def test_the_order_stands_when_armor_changes(self, table, ash, gob):
        table.changes("armor", _1_reflexes=0)
        assert [each.id for each in order.acting_order(table.fight)] == [gob.pk, ash.pk]

    def test_cover_follows_an_edit_and_a_reset(self, table, gob):
        table.acts(table.gm, gob)
        table.gm.does("expose", table.clash, gob, modifiers="Half cover")
        table.changes("modifiers", _3_name="Wall", _3_difficulty=5)
        assert "Attack Gob d8 against 9" in table.ana.reads("play")
        reset(table, "modifiers")
        assert "Attack Gob d8 against 6" in table.ana.reads("play")

    def test_cover_that_is_removed_stays_until_it_is_unticked(self, table, gob):
        table.gm.does("expose", table.clash, gob, modifiers="Half cover")
        table.changes("modifiers", _3_difficulty=5)
        table.changes("modifiers", _3_DELETE="on")
        table.gm.does("expose", table.clash, gob, modifiers="Half cover", unaware="on")
        assert table.fight.cover(gob.pk) == (StepModifier("Half cover", 5),)

    def test_a_fired_crossbow_stays_unloaded_through_a_rename_and_its_undo(self, table, ash, gob):
        table.acts(table.gm, gob)
        table.dice.will_show(1)
        table.acts(table.ana, ash, "attack", target=gob, weapon="Crossbow")
        table.changes("weapons", _10_name="Arbalest")
        rename = table.last_entry
        table.acts(table.ana, ash, "move")
        assert "Load the arbalest" in table.ana.reads("play")
        table.gm.does("undo", rename)
        assert "Load the crossbow" in table.ana.reads("play")

    def test_an_aim_holds_when_its_weapon_is_changed(self, table, ash, gob):
        table.acts(table.gm, gob)
        table.dice.will_show(5, 2)
        table.acts(table.ana, ash, "aim", target=gob, weapon="Sword")
        table.changes("weapons", _4_name="Dart", _4_style="ranged")
        assert "Attack Gob d10" in table.ana.reads("play")


class TestSharing:
    def confirm(self, person, preview):
        shown = preview.context
        parts = [part.key for part in shown["parts"]]
        response = person.post(
            "take_house_tables", data=shown["data"], stamp=shown["stamp"], parts=parts
        )
        assert response.status_code == 302

    def test_another_campaigns_tables_are_previewed_taken_and_undone(self, table, ash):
        user = table.gm.seat.user
        theirs = create_campaign(user, "Other", Game.STEP).campaign
        armor = (DEFAULTS.armor[0], Armor("Mail", 4, -1, id="chain"), Armor("Scale", 2, id="own:x"))
        HouseTables.objects.create(campaign=theirs, tables=DEFAULTS.but(armor=armor))
        preview = table.gm.post("take_house_tables", campaign=theirs)
        assert [(each.verb, each.name) for each in preview.context["parts"][0].differences] == [
            ("Changed", "Chain"),
            ("Removed", "Plate"),
            ("New", "Scale"),
        ]
        self.confirm(table.gm, preview)
        assert table.sheet(ash).armor == armor[1]
        table.gm.does("undo", table.last_entry)
        assert (stored_tables(table.campaign), table.sheet(ash)) == (DEFAULTS, ash.sheet)

    def test_a_saved_file_gives_the_same_tables_in_another_campaign(self, table):
        table.changes("ladder", _2_dice="2d4")
        table.changes("skills", _15_name="Arcana", _17_name="Sailing", _17_attribute="will")
        table.changes("options", _0_most_actions=3)
        file = upload(table.gm.get("save_house_tables").content)
        user = table.gm.seat.user
        other = Person(create_campaign(user, "Other", Game.STEP).campaign, user)
        self.confirm(other, other.post("take_house_tables", file=file))
        assert stored_tables(other.campaign) == stored_tables(table.campaign)

    def test_a_bad_file_is_refused_on_the_page(self, table):
        file = {"countup": "house rules", "format": 1, "game": "step", "ladder": ["d"]}
        page = table.gm.post("take_house_tables", file=upload(json.dumps(file).encode()))
        assert "The Step ladder, row 1: “d” is not dice" in text_of(page)


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ({"spells": []}, "no table “spells”"),
        ({"armor": {}}, "must be a list"),
        ({"armor": ["Hide"]}, "Armor, row 1: Write it as an object"),
        ({"armor": [{"name": "Hide"}]}, "It needs “toughness”"),
        ({"armor": [{"name": "Hide", "toughness": 1.5}]}, "“toughness” must be a whole number"),
        ({"skills": [{"name": "Luck", "attribute": "fate"}]}, "physique or will"),
        ({"armor": [{"name": "Hide", "tuffness": 1}]}, "no column “tuffness”"),
        ({"armor": [{"name": "Hide", "toughness": 31}]}, "from 0 to 30"),
        ({"armor": [{"name": " ", "toughness": 1}]}, "needs a name"),
        ({"armor": [{"name": "\ud800", "toughness": 1}]}, "cannot be shown"),
        ({"armor": [{"name": "x" * 41, "toughness": 1}]}, "at most 40"),
        ({"armor": [{"name": each, "toughness": 1, "id": "a"} for each in "AB"]}, "same id"),
        ({"ladder": ["d4"] * 61}, "at most 60 rows"),
        ({"weapons": []}, "call on “Unarmed”"),
        ({"wounds": []}, "no row of this table can be added or removed"),
        ({"options": {"move": 0}}, "from 1 to 99"),
    ],
)
def test_a_fault_in_a_file_is_named(file, cause):
    with pytest.raises(RuleError, match=cause):
        table_files.taken(DEFAULTS, file, lambda: "x")


@pytest.mark.parametrize(
    ("name", "toughness", "read"),
    [("Wolf\xa0hide", 2.0, "Wolf hide"), ("Bear 🐻\u200d❄", "2", "Bear 🐻\u200d❄")],
)
def test_a_file_takes_what_the_editor_would(name, toughness, read):
    file = {"armor": [{"name": name, "toughness": toughness}]}
    assert table_files.taken(DEFAULTS, file, lambda: "x").armor == (Armor(read, 2, id="own:x"),)


def test_an_archives_tables_are_held_to_the_editors_limits():
    HouseTables(tables=DEFAULTS).clean()
    with pytest.raises(ValidationError, match="from 0 to 30"):
        HouseTables(tables=DEFAULTS.but(armor=(Armor("Hide", 99),))).clean()
