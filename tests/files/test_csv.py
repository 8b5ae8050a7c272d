"""Encodings, quotes, numbers and totals in a CSV file, and pasted cells."""

import csv
import io

import chardet
import pytest
from hypothesis import given
from hypothesis import strategies as st

from characters import spreadsheets
from characters.models import Character
from characters.sixten.csv_format import COLUMNS, REQUIRED
from rules.errors import RuleError
from tests.files.importing import added, as_text, headings, preview, read_again, row
from tests.table import text_of

TOP = "Name,Deed,Thought,Feeling,Notes\n"
WESTERN = ["René", "Núñez", "Guðrún", "Maître Cœur", "D’Arcy", "£3", "Müller", "Šarka", "½ orc"]
OTHERS = ["Я", "Łukasz", "鬼", "홍길동", "Ἀχιλλεύς", "محمد", "דוד", "राम", "สมชาย", "🐉", "Ash"]


def names_and_notes(text):
    rows = spreadsheets.read(text, COLUMNS, REQUIRED).rows
    return [(each.cells["name"], each.cells.get("notes", "")) for each in rows]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_a_short_file_in_unicode_or_windows_1252_needs_no_choice(encoding):
    names = WESTERN if encoding == "cp1252" else WESTERN + OTHERS
    texts = [f"{TOP}{name},1,1,1,{end}" for name in names for end in ("\n", name)]
    assert [spreadsheets.decoded(text.encode(encoding)) for text in texts] == texts


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_be_at_the_end_of_a_long_file(encoding):
    text = TOP + "Ash,1,1,1\n" * 30_000 + "René,1,1,1\n"
    assert spreadsheets.decoded(text.encode(encoding)) == text


def test_the_library_alone_says_what_the_encoding_is(monkeypatch):
    monkeypatch.setattr(chardet, "detect", lambda *_, **__: {"encoding": "cp1252"})
    assert spreadsheets.decoded("é".encode()) == "Ã©"


@pytest.mark.parametrize(
    ("name", "encoding", "label"),
    [
        ("Zoë", "mac-roman", "Western European (Mac Roman)"),
        ("Иван", "cp1251", "Russian, Ukrainian (Windows-1251)"),
        ("Иван", "koi8-r", "Russian (KOI8-R)"),
        ("ソロの太郎", "cp932", "Japanese (Shift JIS)"),
        ("Małgorzata", "cp1250", "Polish, Czech, Hungarian (Windows-1250)"),
    ],
)
def test_the_preview_names_the_encoding_and_shows_each_other_ones_reading(
    table, name, encoding, label
):
    page = preview(table.gm, f"{TOP}{name},1,1,1\n".replace("\n", "\r").encode(encoding))
    assert "Read as Western European (Windows-1252)" in text_of(page)
    assert f"{name} {label} Use" in text_of(page)
    page = read_again(table.gm, page, encoding=encoding)
    assert f"Read as {label} , which gives “ {name} ”" in text_of(page)
    assert added(table.gm, page) == {name: ""}


def test_a_refusal_names_the_encoding_and_offers_the_others_too(either):
    data = as_text([headings(either), row(either, "Źdźbło")]).encode("cp1250")
    page = preview(either.gm, data)
    assert "not in Western European (Windows-1252). Choose another encoding." in text_of(page)
    assert b"<details open>" in page.content
    page = read_again(either.gm, page, encoding="utf-8")
    assert "not in Unicode (UTF-8)" in text_of(page)
    assert added(either.gm, read_again(either.gm, page, encoding="cp1250")) == {"Źdźbło": ""}


def test_every_encoding_on_offer_reads_plain_text():
    for encoding in spreadsheets.ENCODING_CHOICES:
        assert spreadsheets.decoded(TOP.encode(encoding), encoding) == TOP


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ({"source": "é"}, "That preview is damaged"),
        ({"source": "QQ==", "encoding": "zlib"}, "zlib is not one of the available choices"),
        ({"source": "QQA=", "encoding": "utf-8"}, "not a CSV file"),
        ({"cells": ""}, "Paste some cells"),
        ({"cells": "é" * (2**20 + 1)}, "What was pasted is over the limit of 2 MB"),
    ],
    ids=range(5),
)
def test_what_a_form_sends_is_checked(table, sent, cause):
    assert cause in text_of(table.gm.post("import_gmcs", **sent))


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize(
    ("text", "number"),
    [
        (TOP + 'Ash,1,1,1,"Tall\nBree,1,1,1,Short\n', 2),
        (TOP + 'Ash,1,1,1,"Two\nlines"\n\n"Bree,1,1,1\nCur,1,1,1', 4),
        (TOP + 'Ash,1,1,1,"Tall\nBree,1,1,1,"Short"\nCur,1,1,1\n', 2),
        (TOP + 'Ash,1,1,1,"Tall\nBree,1,1,1,""\nCur,1,1,1\n', 2),
        (TOP + 'Ash,1,1,1,"Tall\nBree,1,1,1,Stands 5 ft 2"\nCur,1,1,1\n', 2),
        (TOP + '"Ash,1,1,1\nBree,1,1,1\nCur",1,1,1\n', 2),
        (TOP + '"Ash, Jr",1,1,1,"Tall\nBree,1,1,1,5 ft 2"\n', 2),
        (TOP + '"Ash","1","1","1","Tall\n"Bree","1","1","1",""\n', 2),
        (TOP + 'Ash,1,1,1,"Cut sho', 2),
        ('"My GMCs\n' + TOP + "Ash,1,1,1\n", 1),
        ('Name,Deed,"Thought,Feeling\nAsh,1,1,1\n', 1),
        (TOP + 'Ash, 1, 1, 1, "Tall\nBree, 1, 1, 1, Stands 5 ft 2"\n', 2),
    ],
    ids=range(12),
)
def test_an_unclosed_quote_is_refused_at_its_row(text, number, delimiter):
    with pytest.raises(RuleError, match=f"^Row {number} has a quote"):
        names_and_notes(text.replace(",", delimiter))


@pytest.mark.parametrize(
    ("text", "read"),
    [
        (TOP + 'Ash,1,1,1,Stands 5 ft 2"\nBree,1,1,1', [("Ash", 'Stands 5 ft 2"'), ("Bree", "")]),
        (TOP + '"Red" Tom,1,1,1,"a\nb" \n', [("Red Tom", "a\nb ")]),
        (
            TOP + 'Ash,1,1,1,"Rolls\n1,2,3\nand, so, on, and, on"',
            [("Ash", "Rolls\n1,2,3\nand, so, on, and, on")],
        ),
        ('Notes,Name,Deed,Thought,Feeling\n"a\nb",Ash,1,1,1\n', [("Ash", "a\nb")]),
        (
            TOP + 'Ash,1,1,1,"A bell\nRings on rounds 2, 4, 6, 8, and 10"',
            [("Ash", "A bell\nRings on rounds 2, 4, 6, 8, and 10")],
        ),
    ],
    ids=range(5),
)
def test_other_quotes_are_no_fault(text, read):
    assert names_and_notes(text) == read


PIECES = st.lists(st.sampled_from(['"', ",", "\n", "a", " ", "=", "\nBree,1,1,1,"]), max_size=8)


@given(st.lists(PIECES.map("".join), min_size=1, max_size=3))
def test_whatever_is_exported_is_read_back(notes):
    columns = {name: COLUMNS[name] for name in (*REQUIRED, "notes")}
    rows = [dict.fromkeys(REQUIRED, "1") | {"notes": each} for each in notes]
    text = spreadsheets.decoded(spreadsheets.written(columns, rows))
    assert names_and_notes(text) == [("1", each) for each in notes]


@given(st.lists(st.text('",;\na', max_size=12), min_size=1, max_size=3))
def test_whatever_a_spreadsheet_quotes_is_read_back(notes):
    csv.writer(out := io.StringIO()).writerows(["Ash", 1, 1, 1, each] for each in notes)
    assert names_and_notes(TOP + out.getvalue()) == [("Ash", each) for each in notes]


def test_a_whole_number_may_be_written_in_any_of_a_spreadsheets_ways(either):
    ways = ["2", "2E+00", "2,00E+00", "0.2e1", "+2.0", "02", "2.5E+00", "2E+99", "2E"]
    rows = [headings(either), *(row(either, f"G {n}", way) for n, way in enumerate(ways))]
    page = preview(either.gm, as_text(rows, ";").encode())
    lines = sorted(page.context["lines"], key=lambda line: line.number)
    assert [bool(line.entry) for line in lines] == [True] * 6 + [False] * 3
    assert all(line.entry.sheet == lines[0].entry.sheet for line in lines[:6])


@pytest.mark.parametrize(
    ("name", "figure"), [("Total", 3), ("TOTALS:", ""), ("Sum", "=SUM(B2:B3)")]
)
def test_a_row_of_totals_is_left_out_and_the_preview_says_so(either, name, figure):
    rows = [row(either, "Ash", 1), row(either, "Bree", 2), row(either, name, figure)]
    page = preview(either.gm, as_text([headings(either), *rows]).encode())
    assert "2 new . Row 4 seems to hold totals, and is left out." in text_of(page)
    assert list(added(either.gm, page)) == ["Ash", "Bree"]


def test_a_gmc_may_be_called_total():
    assert names_and_notes(TOP + "Ash,1,1,1\nTotal,2,1,1") == [("Ash", ""), ("Total", "")]


def test_reading_stops_at_the_first_row_too_many(monkeypatch):
    monkeypatch.setattr(spreadsheets, "MAX_ROWS", 2)
    with pytest.raises(RuleError, match="at most 2 characters"):
        names_and_notes(TOP + "Ash,1,1,1\n" * 3 + '"never reached')


def test_pasted_cells_fill_the_roster_and_keep_the_quotes_that_were_typed(either):
    rows = [
        headings(either),
        row(either, '"Red" Tom', notes='"Halt!"'),
        row(either, "Иван, Jr", notes='"Says ""hm""\nand\tleaves"'),
        row(either, "Cur", notes='"Woof'),
        row(either, "Wolf"),
    ]
    page = either.gm.post("import_gmcs", cells=as_text(rows, "\t"))
    assert not Character.objects.exists()
    assert added(either.gm, page) == {
        '"Red" Tom': '"Halt!"',
        "Иван, Jr": 'Says "hm"\nand\tleaves',
        "Cur": '"Woof',
        "Wolf": "",
    }


def test_the_text_of_a_csv_file_can_be_pasted_too(table):
    page = table.gm.post("import_gmcs", cells=TOP + '"Ash, Jr",1,1,1,"Tall"')
    assert added(table.gm, page) == {"Ash, Jr": "Tall"}


@pytest.mark.parametrize(
    "text", ["```csv\nName,Deed\nAsh,1\n```", "| Name | Deed |\n|:---|---:|\n| Ash | 1 |"]
)
def test_markdowns_markup_is_no_row(text):
    rows = spreadsheets.read(text, {"name": ["Name"], "deed": ["Deed"]}, ["name", "deed"]).rows
    assert [each.cells["name"].strip() for each in rows] == ["Ash"]


def test_cells_that_are_refused_stay_in_the_box(table):
    page = table.gm.post("import_gmcs", cells="\tAsh\t<b>1")
    assert "No row of headings has Name" in text_of(page)
    assert b"\tAsh\t&lt;b&gt;1</textarea>" in page.content


def test_empty_rows_and_columns_have_limits_but_not_rows_at_the_end(monkeypatch):
    monkeypatch.setattr(spreadsheets, "MAX_LINES", 5)
    assert names_and_notes(TOP + "Ash,1,1,1\n" + ",,,\r\n" * 9) == [("Ash", "")]
    with pytest.raises(RuleError, match="limit of 5 rows"):
        names_and_notes(TOP + "\n" * 9 + "Ash,1,1,1")
    with pytest.raises(RuleError, match="Row 1 is over the limit of 16,384 columns"):
        names_and_notes(TOP.strip() + "," * 16_384)


def test_an_empty_cell_at_the_very_end_is_still_a_cell():
    [last] = spreadsheets.read(TOP + "Ash,1,1,1,\n,,\n", COLUMNS, REQUIRED).rows
    assert last.cells["notes"] == ""
