"""A campaign's trip through its archive, and what must be the same afterwards."""

import io
import json
import re
from zipfile import ZipFile

from archives import exporting, importing
from campaigns.history import log, viewpoint
from campaigns.models import Campaign, Role, Seat
from tests.table import Person, text_of


def exported(campaign):
    exporting.export(campaign.pk, file := io.BytesIO())
    return file.getvalue()


def members(data):
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(files):
    with ZipFile(file := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def with_first_row(data, table, **values):
    files, path = members(data), f"tables/{table}.jsonl"
    first, rest = files[path].split(b"\n", 1)
    return packed(files | {path: json.dumps(json.loads(first) | values).encode() + b"\n" + rest})


def as_read(campaign):
    """The log for both readers, and each person's pages. Undo does not travel."""
    campaign = Campaign.objects.get(pk=campaign.pk)
    read = [
        [
            (line.by, line.words, line.undone)
            for line in log.filtered_lines(
                viewpoint.Viewpoint(campaign, gm), log.LogFilter(), 2000
            )[0]
        ]
        for gm in (True, False)
    ]
    seats = Seat.objects.filter(campaign=campaign).exclude(role=Role.SCREEN)
    gm = Person(campaign, seats[0].user)
    for seat in seats:
        for page in ("play", "screen", "notes", "characters"):
            response = gm.client.get(("" if seat.is_gm else f"/as/{seat.pk}") + gm.url(page))
            undo = rb'(?s)<div class="undo".*?</div>|<button[^>]*>(Undo|Redo) this</button>'
            response.content = re.sub(undo, b"", response.content)
            read.append(text_of(response))
    return read


def check_round_trip(table):
    data = exported(table.campaign)
    copy = importing.import_campaign(table.gm.seat.user, io.BytesIO(data))
    assert members(exported(copy)) == members(data)
    assert as_read(copy) == as_read(table.campaign)
    return copy
