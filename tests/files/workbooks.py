"""The least XML that makes a workbook. A cell is a text, a number, None, or `Raw` XML."""

from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from characters.tabular.survey import address

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006/relationships"
OASIS = "urn:oasis:names:tc:opendocument:xmlns"
CALC = "urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0"


class Raw(str):
    """A whole row, or a cell from its attributes on."""


def zipped(members):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as package:
        for name, text in members.items():
            package.writestr(name, text)
    return file.getvalue()


def _xlsx_cell(value):
    if isinstance(value, Raw):
        return value
    if isinstance(value, str):
        return f't="inlineStr"><is><t xml:space="preserve">{escape(value)}</t></is>'
    return ">" if value is None else f"><v>{value}</v>"


def _xlsx_row(number, row):
    if isinstance(row, Raw):
        return row
    cells = (f'<c r="{address((number, n))}" {_xlsx_cell(it)}</c>' for n, it in enumerate(row))
    return f'<row r="{number + 1}">{"".join(cells)}</row>'


def xlsx(hidden=(), more=None, **sheets):
    """Style 1 is a date's."""
    members, listed, related = {}, "", ""
    for number, (name, rows) in enumerate(sheets.items(), 1):
        state = "hidden" if name in hidden else "visible"
        listed += f'<sheet name="{name}" sheetId="{number}" state="{state}" r:id="r{number}"/>'
        target = f"worksheets/{number}.xml"
        related += f'<Relationship Id="r{number}" Type="{RELATIONS}/worksheet" Target="{target}"/>'
        data = "".join(_xlsx_row(*each) for each in enumerate(rows))
        members[f"xl/{target}"] = (
            f'<worksheet xmlns="{MAIN}"><sheetData>{data}</sheetData></worksheet>'
        )
    book = f'<Relationship Id="r" Type="{RELATIONS}/officeDocument" Target="xl/workbook.xml"/>'
    formats = '<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs>'
    members |= {
        "_rels/.rels": f'<Relationships xmlns="{PACKAGE}">{book}</Relationships>',
        "xl/_rels/workbook.xml.rels": f'<Relationships xmlns="{PACKAGE}">{related}</Relationships>',
        "xl/styles.xml": f'<styleSheet xmlns="{MAIN}">{formats}</styleSheet>',
        "xl/workbook.xml": (
            f'<workbook xmlns="{MAIN}" xmlns:r="{RELATIONS}"><sheets>{listed}</sheets></workbook>'
        ),
    }
    return zipped(members | (more or {}))


def _ods_cell(value):
    if isinstance(value, Raw):
        return value
    if isinstance(value, str):
        lines = "".join(f"<text:p>{escape(line)}</text:p>" for line in value.split("\n"))
        return f'office:value-type="string">{lines}'
    return ">" if value is None else f'office:value-type="float" office:value="{value}">'


def _ods_row(row):
    if isinstance(row, Raw):
        return row
    cells = (f"<table:table-cell {_ods_cell(each)}</table:table-cell>" for each in row or [None])
    return f"<table:table-row>{''.join(cells)}</table:table-row>"


def ods(manifest="", **sheets):
    tables = "".join(
        f'<table:table table:name="{name}">{"".join(map(_ods_row, rows))}</table:table>'
        for name, rows in sheets.items()
    )
    spaces = " ".join(f'xmlns:{each}="{OASIS}:{each}:1.0"' for each in ("office", "table", "text"))
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f"<manifest:manifest>{manifest}</manifest:manifest>",
            "content.xml": (
                f'<office:document-content {spaces} xmlns:calcext="{CALC}"><office:body>'
                f"<office:spreadsheet>{tables}</office:spreadsheet>"
                "</office:body></office:document-content>"
            ),
        }
    )
