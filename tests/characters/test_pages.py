import re

from characters.models import Character, CharacterDraft
from rules.sixten.gifts import Gift
from rules.sixten.sheet import Slot
from rules.sixten.skills import Skill
from tests.table import text_of

PC = {"name": "Ash", "gift": "passion", "weapon": "good", "armor": 2}
GMC = {"name": "Varr", "deed": 3, "thought": 2, "feeling": 1, "weapon": "plain", "armor": 0}


def finish(person, spread, package, **data):
    person.post("new_pc", way="chart", spread=spread, package=package)
    sent = CharacterDraft.objects.get().form | PC | data
    return person.client.post(person.url("build_pc"), sent, follow=True)


def as_opened(person, character):
    """What a browser would send back from the edit page, untouched."""
    form = person.get("edit_character", character).context["form"]
    values = {field.name: field.value() for field in form if field.value() is not None}
    return values | {f"initial-{name}": value for name, value in values.items()}


def test_a_player_makes_a_pc_from_a_spread_and_a_package(table):
    bree = table.pc("Bree")
    page = text_of(finish(table.ana, 4, 9, education=2, language="Cant", love_slot_0="bree"))
    assert "Hit Points 12 / 12" in page
    assert "Herbalism, Language (Cant)" in page
    ash = Character.objects.get(name="Ash")
    assert ash.seat == table.ana.seat
    assert ash.sheet.slots[Skill.LOVE] == (Slot("Bree", bree.pk),)


def test_a_missing_choice_is_named_and_the_rest_is_kept(table):
    form = finish(table.ana, 1, 1, weapon_name="Old Tooth").context["form"]
    assert form.non_field_errors() == ["Not yet a legal character: 1 Education category left."]
    assert "Name your Craft" in table.ana.reads("build_pc")
    assert 'value="Old Tooth"' in str(form["weapon_name"])


def test_dice_choose_the_spread_package_and_gift_and_a_reload_keeps_them(table, dice):
    dice.will_show(5, 3)
    url = table.ana.post("new_pc", way="dice").url
    for _ in range(2):
        response = table.ana.client.get(url)
        assert "Decisive Dreamer" in text_of(response)
        assert response.context["form"]["gift"].value() == Gift.CRUEL_EYE
    assert "No use as it stands: it needs Grace (Archery)" in text_of(response)


def test_a_form_sent_twice_makes_one_character(table):
    for name in ("Ash", "Ash again"):
        finish(table.ana, 1, 2, key="one-and-the-same", name=name)
    assert [each.name for each in Character.objects.all()] == ["Ash"]


def test_a_gmc_comes_from_one_short_form(table):
    data = GMC | {"hp": "6x", "eq": "9", "flaws": ["Reason"], "narrow_flaws": ["Athletics (Run)"]}
    page = text_of(table.gm.client.post(table.gm.url("new_gmc"), data, follow=True))
    assert re.findall(r"(\d+) / \1", page) == ["18", "10", "9"]
    assert "Flaws Reason Athletics (Run)" in page


def test_a_gmc_at_eight_times_everything_is_warned_of(table):
    data = GMC | dict.fromkeys(("hp", "skep", "eq"), "8x")
    assert "tougher than" in text_of(
        table.gm.client.post(table.gm.url("new_gmc"), data, follow=True)
    )


def test_a_bad_threshold_is_named_at_its_field(table):
    form = table.gm.post("new_gmc", **GMC, skep="99", eq="9x").context["form"]
    assert form.errors == {
        "skep": ["Skepticism must be from 3 to 40."],
        "eq": ["A multiple runs from 3x to 8x."],
    }


def test_an_edit_changes_only_what_was_changed_on_the_page(table):
    finish(table.ana, 4, 5, language="Cant", hate_slot_0="Rats")
    ash = Character.objects.get()
    first, second = as_opened(table.gm, ash), as_opened(table.gm, ash)
    table.gm.does("adjust", ash, threshold="hp", amount=-4)
    table.gm.post("edit_character", ash, **first | {"reason": 4})
    table.gm.post("edit_character", ash, **second | {"battle": 4, "maximum_hp": 14})
    sheet = table.sheet(ash)
    assert (sheet.skills[Skill.REASON], sheet.skills[Skill.BATTLE]) == (4, 4)
    assert (sheet.hp.now, sheet.hp.most) == (10, 14)
    assert set(sheet.categories) == set(ash.sheet.categories)
    assert sheet.slots == ash.sheet.slots


def test_a_player_edits_her_gear_and_not_her_numbers(table):
    ash = table.pc("Ash", table.ana)
    table.ana.post("edit_character", ash, **as_opened(table.ana, ash) | {"armor": 1, "battle": 9})
    assert table.sheet(ash) == ash.sheet.but(gear=ash.sheet.gear.but(armor=1))


def test_a_slot_follows_its_character_through_a_rename(table):
    bree = table.pc("Bree")
    finish(table.ana, 1, 2)
    ash = Character.objects.get(name="Ash")
    table.ana.does("fill_slot", ash, skill="hate", text="BREE")
    assert "No Hate slot is open" in table.ana.is_refused("fill_slot", ash, skill="hate", text="X")
    table.gm.post("edit_character", bree, **as_opened(table.gm, bree) | {"name": "Briony"})
    assert "Hates Briony" in table.ana.reads("character", ash)


def test_someone_in_an_open_scene_cannot_be_deleted(table):
    ash = table.pc("Ash")
    table.scene("Camp", start=True)
    assert "Take them out of it first" in table.gm.is_refused("delete_character", ash)
