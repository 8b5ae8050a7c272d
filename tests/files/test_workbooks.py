import sys
from pathlib import Path

import pytest

from campaigns import child_process
from characters import import_source
from characters.tabular import workbook_reader
from rules.errors import RuleError
from tests.files.importing import added, headings, preview, read_again, row
from tests.files.workbooks import MAIN, Raw, ods, xlsx, zipped
from tests.table import text_of

HEADINGS = ["Name", "Deed", "Thought", "Feeling", "HP", "Notes"]
ASH = ["Ash", 3, 2, 1]
OLE = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600)


@pytest.fixture
def no_child(monkeypatch):
    """Its work is done in this process, which is quicker."""
    monkeypatch.setattr(child_process, "ask", lambda _, data, *__: workbook_reader.worksheets(data))


def ods_rows(times, cells):
    return Raw(f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>')


def ods_cells(times, value=""):
    return f'<table:table-cell table:number-columns-repeated="{times}" {value}/>'


@pytest.mark.parametrize("book", [xlsx, ods])
def test_a_workbook_fills_the_roster(either, book):
    notes = 'Says "hm", often;\nand\tleaves'
    rows = [["My GMCs"], [], headings(either), row(either, "太郎", 2.0, notes), row(either, 47)]
    page = preview(either.gm, book(GMCs=[[None, *each] for each in rows]))
    assert "Read from the sheet GMCs" in text_of(page)
    assert "Row 4 太郎" in text_of(page)
    assert added(either.gm, page) == {"太郎": notes, "47": ""}


def test_an_old_excel_file_does_too(table):
    page = preview(table.gm, Path(__file__).with_name("roster.xls").read_bytes())
    assert "Иван Deed 3 · Thought 2 · Feeling 1" in text_of(page)
    assert "an error such as #REF! is read as empty" in text_of(page)


@pytest.mark.parametrize("book", [xlsx, ods])
def test_the_sheet_with_the_headings_is_read_and_another_can_be_chosen(table, no_child, book):
    sheets = {
        "Loot": [["Name", "Price"], ["Salt", 2]],
        "Empty": [],
        "Town": [HEADINGS, ASH],
        "Wilds": [HEADINGS, ["Wolf", 3, 1, 1]],
    }
    page = preview(table.gm, book(**sheets))
    assert "Read from the sheet Town . Read another: Loot Wilds" in text_of(page)
    page = read_again(table.gm, page, sheet="Loot")
    assert "No row of headings has Deed" in text_of(page)
    assert added(table.gm, read_again(table.gm, page, sheet="Wilds")) == {"Wolf": ""}


def test_a_hidden_sheet_is_not_offered():
    data = xlsx(hidden=["Old"], Old=[HEADINGS], New=[HEADINGS])
    assert [each.name for each in workbook_reader.worksheets(data)] == ["New"]


@pytest.mark.parametrize(
    ("book", "cell", "said"),
    [
        (xlsx, "><f>B2*6</f><v>18</v>", "18 HP"),
        (xlsx, "><f>0.1*3*60</f><v>18.000000000000004</v>", "18 HP"),
        (xlsx, 't="str"><f>""</f><v></v>', "15 HP"),
        (xlsx, "><v>18.5</v>", "HP is “18.5”"),
        (xlsx, 't="b"><v>1</v>', "HP is “TRUE”"),
        (xlsx, 't="e"><f>#REF!*6</f><v>#REF!</v>', "HP is “#REF!”"),
        (xlsx, "><f>B2*6</f><v/>", "HP is “=B2*6”"),
        (ods, 'table:formula="of:=6*3" office:value-type="float" office:value="18">', "18 HP"),
        (ods, 'table:formula="of:=6*3">', "HP is “=6*3”"),
        (
            ods,
            'office:value-type="string" office:string-value="" calcext:value-type="error">'
            "<text:p>#DIV/0!</text:p>",
            "HP is “#DIV/0!”",
        ),
    ],
    ids=range(10),
)
def test_a_formula_gives_its_value_and_one_with_none_is_no_empty_cell(
    table, no_child, book, cell, said
):
    assert said in text_of(preview(table.gm, book(GMCs=[HEADINGS[:5], [*ASH, Raw(cell)]])))


@pytest.mark.parametrize(
    ("book", "date"),
    [
        (xlsx, 's="1"><v>46088</v>'),
        (ods, 'office:value-type="date" office:date-value="2026-03-07">'),
    ],
)
def test_a_date_is_never_a_number_and_is_pointed_out(table, no_child, book, date):
    rows = [HEADINGS, [*ASH, None, Raw(date)], ["Bree", 1, 1, 1, Raw(date)]]
    page = preview(table.gm, book(GMCs=rows))
    assert "a date or a time of F2 (2026-03-07), E3 (2026-03-07). If you typed" in text_of(page)
    assert "Row 3 Bree HP is “2026-03-07”" in text_of(page)
    assert added(table.gm, page) == {"Ash": "2026-03-07"}


ONE = 'office:value-type="float" office:value="1"'


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (
            xlsx(A=[ASH, Raw('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>')]),
            "“A” reaches XFD1048576, which takes the workbook over the limit of 1,000,000 cells",
        ),
        (
            ods(
                A=[
                    ASH,
                    ods_rows(1048574, ods_cells(1)),
                    ods_rows(1, ods_cells(16383) + ods_cells(1, ONE)),
                ]
            ),
            "“A” reaches XFD1048576",
        ),
        (ods(A=[ods_rows(5000, ods_cells(5000, ONE))]), "1,000,000 cells"),
        (ods(**dict.fromkeys("AB", (ods_rows(800, ods_cells(800, ONE)),))), "“B” reaches ADT800"),
        (
            xlsx(A=[ASH], more={"xl/sharedStrings.xml": " " * 20 * 2**20}),
            "limit of 20 MB, unpacked",
        ),
        (OLE + "EncryptedPackage".encode("utf-16-le"), "That workbook has a password"),
        (ods("<manifest:encryption-data/>", A=[ASH]), "That workbook has a password"),
        (xlsx(A=[ASH])[:-30], "it is damaged"),
        (xlsx(A=[Raw("<row><c>")]), "it is damaged"),
        (zipped({"word/document.xml": "<a/>"}), "of another kind"),
    ],
    ids=range(10),
)
def test_these_are_refused_before_calamine_sees_them(monkeypatch, data, cause):
    monkeypatch.setattr("python_calamine.CalamineWorkbook", None)
    with pytest.raises(RuleError, match=cause):
        workbook_reader.worksheets(data)


@pytest.mark.parametrize(
    "data",
    [
        xlsx(A=[ASH, Raw('<row r="1048576"><c r="XFD1048576" s="1"/></row>')]),
        ods(A=[ASH, ods_rows(1048575, ods_cells(16384))]),
    ],
    ids=["xlsx", "ods"],
)
def test_cells_that_are_only_formatted_do_not_count(data):
    assert workbook_reader.worksheets(data)[0].text == '"Ash","3","2","1"\r\n'


def repeating(length, times):
    """One stored text, in many cells."""
    strings = f'<sst xmlns="{MAIN}"><si><t>{"x" * length}</t></si></sst>'
    return xlsx(A=[[Raw('t="s"><v>0</v>')] * times], more={"xl/sharedStrings.xml": strings})


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (OLE, "it is damaged"),
        (xlsx(A=[]), "That workbook is empty"),
        (xlsx(**{f"S{number}": [] for number in range(101)}), "limit of 100 sheets"),
        (repeating(2**15, 65), "The text of the sheet “A” is over the limit of 2 MB"),
        (repeating(2**15, 650), "limit of 20 MB, unpacked"),
    ],
    ids=range(5),
)
def test_the_page_says_why_a_workbook_is_refused(table, no_child, data, cause):
    assert cause in text_of(preview(table.gm, data))


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on memory")
def test_a_workbook_that_would_take_gigabytes_ends_only_the_child(table):
    assert "limit of 400 MB" in text_of(preview(table.gm, repeating(2**20, 2000)))


def test_with_no_library_for_workbooks_the_refusal_offers_another_way(table, monkeypatch):
    monkeypatch.setattr(import_source, "find_spec", lambda name: None)
    said = text_of(preview(table.gm, xlsx(A=[HEADINGS, ASH])))
    assert "python-calamine, is not installed" in said
    assert "Copy the cells and paste them here" in said


def test_only_the_first_dates_are_named():
    [sheet] = workbook_reader.worksheets(xlsx(A=[[Raw('s="1"><v>46088</v>')] * 7]))
    assert sheet.dates.endswith("D1 (2026-03-07), E1 (2026-03-07) and 2 more")
