"""A slot follows its character, is checked alike wherever it is filled, and tells no secret."""

import pytest

from characters import actions
from characters.models import Character, CharacterDraft, LedgerLine
from rules.sixten.gifts import Gift
from rules.sixten.sheet import Slot
from rules.sixten.skills import Skill
from tests.table import text_of

FEELINGS = pytest.mark.parametrize("skill", [Skill.LOVE, Skill.HATE])


@pytest.fixture
def ash(table):
    ash = table.pc("Ash", table.ana)
    store(table, ash, xp=5, slots={skill: (Slot(),) * 3 for skill in ("love", "hate")})
    return ash


def store(table, character, slots, **changes):
    sheet = table.sheet(character)
    slots = {**sheet.slots, **{Skill(skill): held for skill, held in slots.items()}}
    Character.objects.filter(pk=character.pk).update(sheet=sheet.but(slots=slots, **changes))


def rename(table, character, name):
    actions.edit(table.gm.seat, character, name, lambda fresh: fresh.sheet, ["name"])


def replace(table, ash, skill, old, text):
    xp = table.sheet(ash).xp
    return table.ana.post("buy", ash, what=f"empty:{skill}", old=old, text=text, replace=1, xp=xp)


def all_that_ana_sees(table, ash):
    pages = ("character", "experience", "print_character", "edit_character")
    download = table.ana.get("download_character", ash).getvalue().decode()
    return "".join(table.ana.get(page, ash).text for page in pages) + download


@FEELINGS
def test_a_slot_typed_before_the_friend_existed_follows_a_rename(table, ash, skill):
    table.ana.does("fill_slot", ash, skill=skill, text="bram", reason="The mule")
    bram = table.pc("Bram", table.ben)
    rename(table, bram, "Brom")
    assert table.sheet(ash).slot_of(skill, bram.pk, "Brom") == Slot("Brom", bram.pk, "The mule")
    table.gm.does("undo", table.last_entry)
    assert table.sheet(ash).slots[skill][0] == Slot("bram", reason="The mule")


def test_a_gmcs_slot_follows_a_rename_too(table, ash):
    varr = table.gmc("Varr")
    table.gm.saves("edit_character", varr, hate_slots="Bram")
    bram = table.pc("Bram")
    rename(table, bram, "Brom")
    assert table.sheet(varr).slot_of(Skill.HATE, bram.pk, "Brom")


@FEELINGS
def test_a_friend_renamed_in_an_earlier_release_gets_no_second_slot(table, ash, skill):
    brom = table.pc("Brom")
    store(table, ash, {skill: (Slot("Bram", brom.pk), Slot("Keth"), Slot())})
    assert "Brom already has" in table.ana.is_refused("fill_slot", ash, skill=skill, text="Brom")
    assert "Brom already has" in replace(table, ash, skill, "Keth", "Brom").json()["message"]
    assert f"{skill.label}: Brom" in table.ana.reads("experience", ash)


def test_a_friends_old_name_is_free_for_another(table, ash):
    bram = table.pc("Bram")
    table.ana.does("fill_slot", ash, skill="love", text="Bram")
    rename(table, bram, "Brom")
    table.ana.does("fill_slot", ash, skill="love", text="Bram")
    assert [slot.text for slot in table.sheet(ash).slots["love"]] == ["Brom", "Bram", ""]


@FEELINGS
@pytest.mark.parametrize(("text", "cause"), [("ash", "someone or something else"), ("KETH", "has")])
def test_xp_and_the_gms_form_refuse_what_the_sheet_does(table, ash, skill, text, cause):
    table.ana.does("fill_slot", ash, skill=skill, text="Keth")
    before = table.sheet(ash)
    assert cause in table.ana.is_refused("fill_slot", ash, skill=skill, text=text)
    assert cause in replace(table, ash, skill, "Keth", text).json()["message"]
    form = table.gm.form("edit_character", ash) | {f"{skill}_slots": f"Keth\n{text}"}
    assert cause in str(table.gm.post("edit_character", ash, **form).context["form"].errors)
    assert table.sheet(ash) == before


@pytest.mark.parametrize(
    ("second", "cause"), [("cy", "someone or something else"), ("KETH", "KETH already has")]
)
@pytest.mark.parametrize(("skill", "package"), [("love", 3), ("hate", 6)])
def test_creation_refuses_what_the_sheet_does(table, skill, package, second, cause):
    table.ben.post("new_pc", way="chart", spread=1, package=package)
    form = CharacterDraft.objects.get().form | {"name": "Cy", "language": "Salt" * (package == 6)}
    form |= {f"{skill}_slot_0": "Keth", f"{skill}_slot_1": second}
    assert cause in text_of(table.ben.client.post(table.ben.url("build_pc"), form, follow=True))
    assert not Character.objects.exists()
    table.ben.client.post(table.ben.url("build_pc"), form | {f"{skill}_slot_1": "Bram"})
    assert Character.objects.exists()


def test_deliberate_madness_refuses_what_the_sheet_does(table, ash):
    store(table, ash, {"observation": (Slot(),)}, gifts=(Gift.DELIBERATE_MADNESS,))
    assert "someone or something else" in table.ana.is_refused("go_mad", ash, text="Ash")


def test_a_replacement_is_taken_back_after_both_were_renamed(table, ash):
    table.ana.does("fill_slot", ash, skill="love", text="Keth")
    replace(table, ash, "love", "Keth", "Bram")
    keth, bram = table.pc("Keth"), table.pc("Bram")
    rename(table, keth, "Kath")
    rename(table, bram, "Brom")
    table.gm.does("take_back", LedgerLine.objects.get())
    assert table.sheet(ash).slots["love"][0] == Slot("Kath", keth.pk)


def test_taking_back_gives_nobody_a_second_slot(table, ash):
    table.ana.does("fill_slot", ash, skill="love", text="Keth")
    replace(table, ash, "love", "Keth", "Bram")
    table.ana.does("fill_slot", ash, skill="love", text="Keth")
    assert "Keth already has" in table.gm.is_refused("take_back", LedgerLine.objects.get())


@pytest.mark.parametrize("typist", ["ana", "gm"])
def test_a_slot_does_not_tell_the_new_name_of_an_unmet_gmc(table, ash, typist):
    varr = table.gmc("Varr")
    getattr(table, typist).does("fill_slot", ash, skill="hate", text="Varr", reason="The fire")
    rename(table, varr, "Xyzzy")
    assert "Xyzzy" not in all_that_ana_sees(table, ash)
    shown = table.gm.form("edit_character", ash)["hate_slots"]
    table.gm.saves("edit_character", ash, hate_slots=f"{shown}\nKeth")
    assert "Xyzzy" not in all_that_ana_sees(table, ash)
    assert "Varr The fire" in table.ana.reads("character", ash)


def test_a_slot_does_not_change_when_its_gmc_puts_on_a_disguise(table, ash):
    varr = table.gmc("Varr")
    table.gm.does("end_scene", table.scene("Market", varr, start=True))
    store(table, ash, {"hate": (Slot("Young Varr", varr.pk), Slot())})
    assert "Hates Varr" in table.ana.reads("character", ash)
    ford = table.scene("The ford", varr)
    table.gm.does("mask", table.appearance(ford, varr), alias="A hooded man")
    table.gm.does("start_scene", ford)
    assert "Hates Varr" in table.ana.reads("character", ash)
    table.ana.does("fill_slot", ash, skill="hate", text="A hooded man")
    rename(table, varr, "Old Varr")
    assert table.sheet(ash).slots["hate"] == (Slot("Old Varr", varr.pk), Slot("A hooded man"))


def test_a_slot_for_a_stranger_does_not_follow_the_gmc_under_the_alias(table, ash):
    varr = table.gmc("Varr")
    ford = table.scene("The ford", varr)
    table.gm.does("mask", table.appearance(ford, varr), alias="A hooded man")
    table.gm.does("start_scene", ford)
    for text in ("A hooded man", "Varr"):
        table.ana.does("fill_slot", ash, skill="hate", text=text)
    rename(table, varr, "Xyzzy")
    assert table.sheet(ash).slots["hate"][:2] == (Slot("A hooded man"), Slot("Varr"))


def test_a_gmc_does_not_take_the_slot_of_a_pc_of_the_same_name(table, ash):
    table.ana.does("fill_slot", ash, skill="love", text="Bram")
    bram, double = table.pc("Bram"), table.gmc("Bram")
    table.scene("Market", double, start=True)
    rename(table, double, "The impostor")
    assert table.sheet(ash).slot_of(Skill.LOVE, bram.pk, "Bram")


@FEELINGS
def test_a_friend_who_takes_the_name_in_another_slot_does_not_take_that_slot(table, ash, skill):
    bram = table.pc("Bram", table.ben)
    for text in ("Bram", "Keth"):
        table.ana.does("fill_slot", ash, skill=skill, text=text)
    for name in ("Keth", "Kath"):
        rename(table, bram, name)
    assert table.sheet(ash).slots[skill][:2] == (Slot("Kath", bram.pk), Slot("Keth"))


def test_a_pc_cannot_be_renamed_into_their_own_slot(table, ash):
    table.ana.does("fill_slot", ash, skill="love", text="D’Arcy")
    form = table.ana.form("edit_character", ash) | {"name": "D'Arcy"}
    assert "their own Love slots" in text_of(table.ana.post("edit_character", ash, **form))
