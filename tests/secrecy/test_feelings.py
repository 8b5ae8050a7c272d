"""A love or a hate changes a pool, and the log says why only if the table knows of it."""

import pytest

from characters.sixten.actions import reveal_hate
from rules.sixten.skills import Skill

pytestmark = pytest.mark.only("sqlite")  # no database bears on these


def told(table, for_gm):
    return " ".join(table.log(for_gm))


@pytest.mark.parametrize("is_known", [False, True])
@pytest.mark.parametrize("skill", [Skill.LOVE, Skill.HATE])
def test_in_a_battle(table, skill, is_known):
    ash = table.pc("Ash", table.ana, battle=3, action=2, **{skill: 1, f"{skill}s": ["Gob"]})
    table.gmc("Gob")
    if is_known:
        reveal_hate(table.ana.seat, ash, "Gob", True, skill)
    table.ana.does("roll", table.battle(Gob="the_hulk"), ash)
    why = f"{skill.label}s Gob"
    assert why in told(table, for_gm=True)
    assert (why in told(table, for_gm=False)) is is_known


@pytest.mark.parametrize(
    ("skill", "task", "why"),
    [("love", "battle", "Loves Gob"), ("hate", "resist", "Secretly hates")],
)
def test_in_a_scene(table, skill, task, why):
    skills = {"battle": 3, "persuasion": 2, skill: 1, f"{skill}s": ["Gob"]}
    ash, gob = table.pc("Ash", table.ana, action=2, **skills), table.gmc("Gob")
    table.scene("The ford", gob, start=True)
    table.ana.does("roll_task", ash, task, target=gob)
    assert (why in told(table, for_gm=True), why in told(table, for_gm=False)) == (True, False)


def test_of_a_gmc(table):
    ash = table.pc("Ash", table.ana)
    table.gmc("Gob", deed=3, love=4, loves=["Ash"])
    table.battle(Gob="the_hulk")
    table.play(table.ana, ash, "5/6")
    table.resolve()
    assert "Loves Ash" in told(table, for_gm=True)
    assert "Loves Ash" not in told(table, for_gm=False)
