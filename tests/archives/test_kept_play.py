"""A campaign from the first release plays on as it did there, apart from corrected results.

`kept/onward-1.json` is what that release's code made of `onward.py`. Never write it again.
"""

import json
from pathlib import Path

from archives import importing
from tests.archives.onward import SixtenEvening, StepEvening
from tests.table import Person

KEPT = Path(__file__).parent / "kept"


def released(game):
    return json.loads((KEPT / "onward-1.json").read_text("utf-8"))[game]


def gm_of(table, game):
    user = table.gm.seat.user
    with (KEPT / f"{game}-1.zip").open("rb") as file:
        return Person(importing.import_campaign(user, file), user)


def test_system_6_10_differs_only_in_that_downed_foes_stay_down(table, dice):
    """The release gave them a point at the scene's end, for having stayed Bold."""
    then = released("sixten")
    downed = tuple(
        line.split(":")[0] for line in then["fight"] if ", hp 0/" in line and "XP" not in line
    )
    corrected = {
        part: [
            line.replace(", hp 1/", ", hp 0/") if line.startswith(downed) else line
            for line in lines
        ]
        for part, lines in then.items()
    }
    assert corrected != then
    assert SixtenEvening(gm_of(table, "sixten"), dice).play() == corrected


def test_the_step_rules_do_not_differ(table, dice):
    assert StepEvening(gm_of(table, "step"), dice).play() == released("step")
