import csv
import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.actions import create_campaign
from characters import roster_import, spreadsheets
from characters.models import Character
from characters.sixten import sheets
from notes.models import Note
from tests.table import Person, text_of

ROWS = [
    ["Name", "Deed", "Thought", "Feeling", "HP", "Weapon", "Flaws", "Notes"],
    ["Søren, the Grey", "3", "2", "1", "6x", "Spear", "Education; athletics (run)", "“Hm.”\nTwo"],
    ["Éowyn", "2", "2", "4", "", "good", "", ""],
]


def saved(rows=ROWS, delimiter=",", encoding="utf-8"):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(rows)
    return out.getvalue().encode(encoding)


def preview(person, data):
    return person.post("import_gmcs", file=SimpleUploadedFile("gmcs.csv", data))


def confirm(person, response, **more):
    values = {name: response.context[name] for name in ("text", "key")}
    assert person.post("import_gmcs", **values, **more).status_code == 302


def roster(seat):
    return list(roster_import.entries(seat).values())


@pytest.mark.parametrize(
    "data",
    [
        saved(),
        saved(delimiter=";", encoding="cp1252"),
        saved(delimiter="\t", encoding="utf-16"),
        saved(encoding="utf-8-sig"),
        b"sep=;\r\n" + saved(delimiter=";"),
        saved([["My GMCs, spring", "", ""], [], *ROWS[:2], [""] * 8, ROWS[2], []]),
        saved([row[::-1] for row in [[f" {h.upper()} " for h in ROWS[0]], *ROWS[1:]]]),
        saved([*ROWS[:2], ["Éowyn", "2.0", "2,0", " 4 ", "", "GOOD"]], delimiter=";"),
    ],
)
def test_files_as_spreadsheets_save_them_give_the_same_roster(table, data):
    response = preview(table.gm, data)
    assert not Character.objects.exists()
    confirm(table.gm, response)
    confirm(table.gm, response, update="on")
    assert [(e.name, sheets.stat_line(e.sheet), e.notes) for e in roster(table.gm.seat)] == [
        (
            "Søren, the Grey",
            "Deed 3 · Thought 2 · Feeling 1 · 18 HP · 10 Skep · 5 Eq · Spear · "
            "Flaws: Education, Athletics (Run)",
            "“Hm.”\nTwo",
        ),
        ("Éowyn", "Deed 2 · Thought 2 · Feeling 4 · 10 HP · 10 Skep · 20 Eq · Good weapon", ""),
    ]


def test_a_bad_row_is_named_with_its_reason_and_the_rest_can_be_added(table):
    bad = [["Ogre", "7", "1", "1"], ["Imp", "1", "1", "1", "", "", "Cowardly"], ["éowyn", 1, 1, 1]]
    response = preview(table.gm, saved([[*ROWS[0], "Age"], *ROWS[1:], [], *bad]))
    for said in (
        "2 new , and 3 that cannot be read",
        "left out: Age",
        "Row 5 Ogre Deed is “7”. Give a whole number from 1 to 5.",
        "Row 6 Imp Flaws has “Cowardly”.",
        "Row 7 éowyn Row 3 has that name already.",
    ):
        assert said in text_of(response)
    confirm(table.gm, response)
    assert Character.objects.count() == 2


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04\x14\x00\x00\x00", "not a CSV file"),
        (b"Name,Deed\nA,1", "No row of headings has Thought and Feeling"),
        (b"x" * (2 * 2**20 + 1), "limit of 2 MB"),
        (b"", "empty"),
    ],
    ids=["xlsx", "columns", "size", "empty"],
)
def test_a_file_that_cannot_be_read_says_why(table, data, cause):
    assert cause in text_of(preview(table.gm, data))


def test_an_export_holds_no_formula_and_imports_as_it_was(table):
    names = ["=1+1", "+A1", "-2", "@SUM(A1)", "'=quoted", "a;=b"]
    for name in names:
        gmc = table.gmc(name, weapon="good", sheathed=True, flaw=True, love=4, loves=["=x", "y; z"])
        table.gm.saves("edit_gm_notes", gmc, notes="- a list\n- of [[Things]]")
    data = table.gm.get("export_gmcs").content
    cells = [cell for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))) for cell in row]
    assert [cell for cell in cells if cell.startswith(tuple("=+-@\t\r"))] == []
    other = Person(create_campaign(table.gm.seat.user, "Other").campaign, table.gm.seat.user)
    confirm(other, preview(other, data))
    assert roster(other.seat) == roster(table.gm.seat)


def test_importing_again_updates_only_when_asked_and_keeps_wounds(table):
    eowyn = table.gmc("Éowyn", hp=20)
    table.gm.does("adjust", eowyn, threshold="hp", amount=-15)
    confirm(table.gm, preview(table.gm, saved()))
    assert table.sheet(eowyn).hp.most == 20
    confirm(table.gm, preview(table.gm, saved()), update="on")
    assert (table.hp(eowyn), table.sheet(eowyn).hp.most, Character.objects.count()) == (5, 10, 2)


def test_the_library_is_all_legal_and_the_roster_is_filtered(table):
    rows = table.gm.get("library").context["rows"]
    assert len(rows) == 23
    table.gm.post("library", picked=[row[0] for row in rows])
    assert re.findall("Wolf|Cave bear|Magistrate", table.gm.reads("characters", q="claws")) == [
        "Cave bear"
    ]
    assert "Magistrate" in table.gm.reads("characters", q="EVIDENCE", sort="unmet")
    assert "Nobody matches" in table.gm.reads("characters", sort="met")


def test_a_gmc_is_duplicated_or_copied_fresh_from_only_her_gms_other_campaigns(table):
    varr = table.gmc("Varr")
    table.gm.saves("edit_gm_notes", varr, notes="Vain")
    table.gm.does("adjust", varr, threshold="hp", amount=-3)
    table.gm.does("duplicate_character", varr)
    copy = Character.objects.get(name="Varr 2")
    assert (table.hp(copy), Note.objects.get(subject=copy.pk).text) == (10, "Vain")

    for user, status in ((table.gm.seat.user, 302), (table.ana.seat.user, 404)):
        other = Person(create_campaign(user, "Other").campaign, user)
        url = f"{other.url('library')}?from={table.campaign.pk}"
        assert other.client.post(url, {"picked": varr.pk}).status_code == status
        assert [each.notes for each in roster(other.seat)] == ["Vain"] * (status == 302)


def test_an_update_leaves_alone_what_the_file_has_no_column_for(table):
    varr = table.gmc("Varr", hp=18, weapon="good", armor=1, flaw=True, hates=["Isolt"])
    before = table.sheet(varr)
    confirm(table.gm, preview(table.gm, b"Name,Deed,Thought,Feeling\nVarr,4,2,3"), update="on")
    after = table.sheet(varr)
    assert sorted(after.stats.values()) == [2, 3, 4]
    assert (after.gear, after.flaws, after.thresholds) == (
        before.gear,
        before.flaws,
        before.thresholds,
    )
    assert [slot.text for slot in after.slots["hate"]] == ["Isolt"]


def test_utf_8_is_never_taken_for_another_encoding():
    text = "Name,Deed\n梗播弗罚梗播弗罚梗播弗罚,4\nGate guard,3\n"
    assert spreadsheets.decoded(text.encode()) == text


@pytest.mark.parametrize("fate", ["dead", "retired"])
@pytest.mark.parametrize("is_deleted", [True, False])
def test_a_spreadsheet_brings_nobody_back_to_life(either, fate, is_deleted):
    gm, varr, _ = either.gm, either.gmc("Varr"), either.gmc("Cur")
    gm.does("meet_fate", varr, fate=fate)
    csv = gm.get("export_gmcs").content
    if is_deleted:
        gm.does("delete_character", varr)
    else:
        csv = csv.replace(f'"{fate}"'.encode(), b'""')
    preview = gm.post("import_gmcs", file=SimpleUploadedFile("gmcs.csv", csv))
    assert f"{'Varr' if is_deleted else 'stays'} {fate}" in text_of(preview)
    gm.post("import_gmcs", text=preview.context["text"], update="on")
    fates = {gmc.name: gmc.sheet.fate for gmc in Character.objects.all()}
    assert fates == {"Varr": fate, "Cur": None}


def test_more_hit_points_in_a_spreadsheet_give_the_dead_none(table):
    varr = table.gmc("Varr", hp=5)
    table.gm.does("meet_fate", varr, fate="dead")
    file = SimpleUploadedFile("gmcs.csv", b"Name,Deed,Thought,Feeling,HP\nVarr,1,1,1,20")
    text = table.gm.post("import_gmcs", file=file).context["text"]
    table.gm.post("import_gmcs", text=text, update="on")
    assert (table.sheet(varr).hp.most, table.hp(varr)) == (20, 0)
