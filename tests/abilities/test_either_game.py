"""Editing abilities, keeping them secret, and taking them along, in both games."""

from io import BytesIO

import pytest
from django.urls import reverse

from abilities.actions import EVERY_PC
from archives import exporting, importing, validation
from campaigns.actions import create_campaign
from campaigns.models import Campaign, Game
from characters import roster_import
from characters.models import Character
from rules.abilities import abilities_of
from tests.abilities.cast import apply, cell_of, due, give, undo, waiting
from tests.files.importing import added, headings, preview, row
from tests.files.workbooks import xlsx
from tests.table import text_of

HURTS = {Game.SIXTEN: "other: -2 HP", Game.STEP: "other: takes 1 Wound"}


@pytest.fixture
def cell(either):
    return f"Thorns (on being wounded): =Barbs, \\[sharp\\]. [{HURTS[either.campaign.game]}]"


@pytest.fixture
def troll(either, cell):
    return give(either, either.gmc("Troll"), cell)


@pytest.fixture
def ash(either):
    return either.pc("Ash", either.ana)


@pytest.fixture
def scene(either, troll, ash):
    """In which the troll has just been wounded."""
    scene = either.scene("The bridge", troll, start=True)
    if either.campaign.game == Game.STEP:
        either.gm.does("set_wounds", troll, level=2)
    else:
        either.gm.does("adjust", troll, threshold="hp", amount=-1)
    return scene


def editor(table, gmc, name):
    """What the ability's editor would send if nothing were typed."""
    page = table.gm.client.get(table.gm.url("edit_ability", gmc), {"name": name}).context
    fields = [field for form in (page["form"], *page["effects"].rows) for field in form]
    return {each.html_name: each.value() for each in fields if each.value() not in (None, False)}


def imports(table, cells):
    page = table.gm.post("import_gmcs", cells=cells)
    assert table.gm.post("import_gmcs", text=page.context["text"], update="on").status_code == 302
    return text_of(page)


def exported(table):
    return table.gm.get("export_gmcs").content.decode("utf-8-sig")


def test_a_rename_keeps_the_effects_and_the_reminder(either, troll, scene, cell):
    either.gm.post("edit_ability", troll, **editor(either, troll, "Thorns") | {"name": "Quills"})
    assert (cell_of(either, troll), due()) == (cell.replace("Thorns", "Quills"), [("Quills", None)])


def test_an_editor_that_is_sent_twice_adds_one_ability(either, troll):
    sent = editor(either, troll, "") | {"name": "Howl"}
    answers = [either.gm.post("edit_ability", troll, **sent).status_code for _ in range(2)]
    assert (answers, len(either.sheet(troll).abilities)) == ([302, 302], 2)


def test_a_second_gms_edit_is_replaced_only_on_purpose(either, troll):
    mine, theirs = editor(either, troll, "Thorns"), editor(either, troll, "Thorns")
    either.gm.post("edit_ability", troll, **theirs | {"text": "Theirs"})
    page = either.gm.post("edit_ability", troll, **mine | {"text": "Mine"})
    assert "someone has changed this ability" in text_of(page)
    assert either.sheet(troll).abilities[0].text == "Theirs"
    seen = page.context["form"]["seen"].value()
    either.gm.post("edit_ability", troll, **mine | {"text": "Mine", "seen": seen})
    assert either.sheet(troll).abilities[0].text == "Mine"


def test_a_removal_is_undone_with_its_reminder(either, troll, scene, cell):
    either.gm.does("remove_ability", troll, name="Thorns")
    assert (cell_of(either, troll), due()) == ("", [])
    undo(either)
    assert (cell_of(either, troll), due()) == (cell, [("Thorns", None)])


def test_two_gms_who_tap_use_together_use_it_once(either, troll, ash, scene):
    tap = {"name": "Thorns", "other": ash, "seen": 7}
    either.gm.does("use_ability", troll, **tap)
    assert "used just now" in either.gm.is_refused("use_ability", troll, **tap)
    assert due() == []


def test_an_ability_reaches_only_those_in_the_scene(either, troll, ash):
    either.scene("The bridge", start=True)
    assert "not with Troll" in either.gm.is_refused("use_ability", troll, name="Thorns", other=ash)


def test_one_tap_reaches_every_pc_in_the_scene(either, troll, ash):
    bree = either.pc("Bree")
    either.scene("The bridge", troll, either.gmc("Goat"), start=True)
    either.pc("Latecomer")
    before = {each: each.sheet for each in Character.objects.all()}
    either.gm.does("use_ability", troll, name="Thorns", other=EVERY_PC)
    assert [each for each, sheet in before.items() if either.sheet(each) != sheet] == [ash, bree]


def test_they_are_read_from_a_workbook(either, cell):
    lines = f"{cell}\nSees in the dark (at will)"
    book = xlsx(GMCs=[[*headings(either), "Abilities"], [*row(either, "Troll"), lines]])
    added(either.gm, preview(either.gm, book))
    assert cell_of(either, Character.objects.get()) == lines


def test_the_gm_sees_it_on_the_sheet_on_play_and_in_print(either, troll, scene):
    for page in (("character", troll), ("play",), ("print_session", scene.session)):
        assert "=Barbs, [sharp]." in either.gm.reads(*page)


def test_the_table_sees_the_wound_and_nothing_of_the_ability(either, troll, ash, scene):
    either.gm.does("mask", either.appearance(scene, troll), alias="A boulder")
    told = len(either.log(for_gm=False))
    apply(either, other=ash)
    assert "Troll uses “Thorns” on Ash" in either.log()
    assert len(either.log(for_gm=False)) > told
    pages = [either.ana.get(*page) for page in (["play"], ["log"], ["character", ash])]
    pages += [either.screen.get("screen"), either.ana.get("download_character", ash)]
    assert not [word for page in pages for word in (b"Thorns", b"Barbs") if word in page.getvalue()]


def test_editing_the_gmcs_figures_keeps_them(either, troll, cell):
    form = {
        name: it for name, it in either.gm.form("edit_character", troll).items() if it is not False
    }
    assert either.gm.post("edit_character", troll, **form | {"name": "Old"}).status_code == 302
    assert cell_of(either, troll) == cell


def test_a_duplicate_and_an_extra_have_them(either, troll, cell):
    either.gm.does("duplicate_character", troll)
    extra = roster_import.fresh_extra(either.campaign, "Whelp", either.sheet(troll))
    assert cell_of(either, Character.objects.get(name="Troll 2")) == cell
    assert extra.sheet.abilities == either.sheet(troll).abilities


def test_a_gmc_from_another_campaign_has_them(either, troll):
    other = create_campaign(either.gm.seat.user, "Another").campaign
    Campaign.objects.update(game=either.campaign.game)
    address = f"{reverse('library', args=[other.pk])}?from={either.campaign.pk}"
    either.gm.client.post(address, {"picked": troll.pk})
    assert Character.objects.get(campaign=other).sheet.abilities == either.sheet(troll).abilities


def test_they_come_back_from_an_export(either, troll):
    imports(either, exported(either).replace("Troll", "Ogre"))
    assert Character.objects.get(name="Ogre").sheet.abilities == either.sheet(troll).abilities


def test_an_update_without_them_keeps_them(either, troll, cell):
    csv = exported(either)
    imports(either, csv.replace("Abilities", "Remarks"))
    imports(either, csv.replace(cell, ""))
    assert cell_of(either, troll) == cell


def test_none_removes_them_and_the_preview_says_so(either, troll, cell):
    assert "An update removes: Thorns" in imports(either, exported(either).replace(cell, "None"))
    assert cell_of(either, troll) == ""


def test_an_archive_with_an_ability_past_a_limit_is_refused(either, troll):
    sheet = either.sheet(troll)
    too_long = sheet.but(abilities=(sheet.abilities[0].but(name="x" * 61),))
    with pytest.raises(ValueError, match="limit is 60"):
        validation.try_sheet(either.campaign, too_long)


def test_an_archive_holds_them_and_their_reminders(either, troll, scene, cell):
    archive = BytesIO()
    exporting.export(either.campaign.pk, archive)
    copy = importing.import_campaign(either.gm.seat.user, archive)
    twin = Character.objects.get(campaign=copy, name="Troll")
    assert cell_of(either, twin) == cell
    assert [each.appearance.character for each in waiting()] == [troll, twin]


def test_some_ready_made_beasts_have_one(either):
    entries = {each.name: each for each in roster_import.library(either.gm.seat).values()}
    assert {"Wild boar", "Fen troll"} <= {n for n, e in entries.items() if abilities_of(e.sheet)}
