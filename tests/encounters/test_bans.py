"""A ban on one of two Skills that serve, before a fighter's roll and after it."""

import pytest

from campaigns.database.fields import to_json
from encounters.sixten.models import RoundSubmission
from encounters.sixten.round_store import RoundStore
from rules.sixten.skills import Skill
from tests.clock.test_pages import give
from tests.rules.test_bans import BOTH, SPENT


@pytest.fixture
def ash(table):
    table.gmc("Brute", deed=2)
    return table.pc("Ash", table.ana, **BOTH)


def test_a_spent_pc_dodges_with_grace(table, ash):
    give(ash, SPENT)
    current = table.battle(Brute="the_hulk")
    table.ana.does("approach", current, ash, approach="dodge")
    table.play(table.ana, ash, "1 3 / 4 9")
    assert "2d6/2d10: Grace 2, Action 2" in table.log()


def test_a_pc_who_is_spent_after_rolling_keeps_athletics(table, ash):
    current = table.battle(Brute="the_hulk")
    table.ana.does("approach", current, ash, approach="dodge")
    table.ana.does("real_dice", current, ash, faces="1 2 3 / 4 9")
    give(ash, SPENT)
    assert RoundStore(table.round).fight[ash.pk].trial.skill is Skill.ATHLETICS
    table.ana.does("lock", current, ash)
    assert RoundStore(table.round).fight[ash.pk].trial.skill is Skill.ATHLETICS


def test_a_roll_that_names_no_skill_is_stored_as_older_undo_data_has_it(table, ash):
    current = table.battle(Brute="the_hulk")
    table.ana.does("approach", current, ash, approach="battle")
    table.ana.does("real_dice", current, ash, faces="1 / 4 9")
    assert "skill" not in to_json(RoundSubmission.objects.get().rolled)


def test_undoing_a_roll_frees_its_skill(table, ash):
    current = table.battle(Brute="the_hulk")
    table.ana.does("approach", current, ash, approach="dodge")
    table.ana.does("real_dice", current, ash, faces="1 2 3 / 4 9")
    table.gm.does("undo", table.last_entry)
    ash.refresh_from_db()
    give(ash, SPENT)
    assert RoundStore(table.round).fight[ash.pk].trial.skill is Skill.GRACE
