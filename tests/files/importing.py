"""The import page, as a GM uses it."""

import re

from django.core.files.uploadedfile import SimpleUploadedFile

from characters import roster_import
from characters.game import sheets_of


def preview(gm, data):
    return gm.post("import_gmcs", file=SimpleUploadedFile("gmcs", data))


def read_again(gm, page, **button):
    """With what the page itself holds, and one of its buttons."""
    html = page.content.decode()
    [(name, value)] = button.items()
    assert re.search(rf'name="{name}"\s+value="{value}"', html)
    return gm.post(
        "import_gmcs", source=re.search(r'name="source" value="(.*?)"', html)[1], **button
    )


def added(gm, page):
    """The roster's names and notes, once the preview is confirmed."""
    assert gm.post("import_gmcs", text=page.context["text"]).status_code == 302
    return {each.name: each.notes for each in roster_import.entries(gm.seat).values()}


def headings(table):
    """Those that the game needs, and Notes."""
    sheets = sheets_of(table.campaign)
    return [sheets.columns[name][0] for name in (*sheets.required, "notes")]


def row(table, name, figure=2, notes=""):
    return [name, *[figure] * (len(headings(table)) - 2), notes]


def as_text(rows, delimiter=","):
    return "".join(delimiter.join(map(str, each)) + "\r\n" for each in rows)
