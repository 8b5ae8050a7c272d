"""Undo works on entries that a release wrote.

The backup has a short game session in each game, with every sort of row that undo can name.
"""

import re
from pathlib import Path

import pytest

from tests.server import Server, countup
from tests.visitor import HOST, Visitor

KEPT = Path(__file__).parent / "kept" / "backup-1-rolls.sqlite3"


def press_until_spent(gm, campaign, button):
    presses = 0
    while found := re.search(rf'id="{button}"\s[^>]*?hx-post="([^"]+)"', gm.get(campaign).text):
        answer = gm.post(found[1])
        assert answer.status == 200, answer.text
        presses += 1
    return presses


def log_lines(gm, campaign):
    page = gm.get(f"{campaign}log/").text
    return " ".join(re.sub(r"<[^>]+>", " ", page.partition("</form>")[2]).split())


@pytest.mark.slow
@pytest.mark.database
def test_all_that_was_done_can_be_undone_and_redone(tmp_path):
    assert countup("restore", KEPT, folder=tmp_path / "data").returncode == 0
    with Server(tmp_path / "data") as server:
        gm = Visitor(server)
        assert gm.post("/sign-in/", username="gm", password=HOST["password"]).status == 302
        for campaign, actions, line in (
            ("/c/1/", 15, "Ash corrects the dice"),
            ("/c/2/", 14, "Taken back from Wren: +2 XP"),
        ):
            before = log_lines(gm, campaign)
            assert line in before
            assert press_until_spent(gm, campaign, "undo") == actions
            assert "Nobody yet" in gm.get(f"{campaign}characters/").text
            assert press_until_spent(gm, campaign, "redo") == actions
            assert log_lines(gm, campaign) == before
