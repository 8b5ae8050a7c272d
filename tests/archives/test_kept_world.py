"""The kept files of the two samples with their worlds, each in the middle of a fight.

All were written at one moment. `test_files.py` opens the archives among them.
"""

import json
from pathlib import Path

import pytest

from archives import character_transfer
from characters.models import Character
from tests.archives.trips import members
from tests.server import Server, countup
from tests.visitor import HOST, Visitor

KEPT = Path(__file__).parent / "kept"


def rows_in(archive):
    return json.loads(members(archive)["campaign.json"])["rows"]


def test_a_characters_file_opens_whole(either):
    data = (KEPT / f"{either.campaign.game}-1-world.countup.json").read_bytes()
    written = json.loads(data)
    either.ana.seat.campaign = either.gm.seat.campaign = either.campaign
    application = character_transfer.apply(either.ana.seat, data)
    character_transfer.answer(either.gm.seat, application, written["name"])
    again = character_transfer.export_character(either.ana.seat, Character.objects.get())
    assert json.loads(again) == written


@pytest.mark.slow
@pytest.mark.database
def test_the_backup_opens_with_all_that_the_archives_hold(tmp_path):
    restored = countup("restore", KEPT / "backup-1-world.sqlite3", folder=tmp_path / "data")
    assert restored.returncode == 0, restored.stderr
    with Server(tmp_path / "data") as server:
        gm = Visitor(server)
        assert gm.post("/sign-in/", **HOST).status == 302
        for campaign, game in enumerate(("sixten", "step"), 1):
            assert "Round 1" in gm.get(f"/c/{campaign}/").text
            kept = rows_in((KEPT / f"{game}-1-world.zip").read_bytes())
            assert kept.items() <= rows_in(gm.get(f"/c/{campaign}/export/").body).items()
