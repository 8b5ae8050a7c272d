"""Nobody goes on attacking someone who is out of the fight, unless they choose to."""

import pytest

from encounters.sixten.models import Consequence
from encounters.sixten.round_store import RoundStore


@pytest.fixture
def ash(table):
    return table.pc("Ash", table.ana, weapon="plain", hp=20)


@pytest.fixture
def cur(table, ash):
    """Ash's declared target, among three foes whose first entries fail or do little."""
    cur, _, _ = (table.gmc(name) for name in ("Cur", "Brute", "Oaf"))
    table.battle(Cur="the_hulk", Brute="the_screwup", Oaf="the_crescendo")
    table.ana.does("aim", table.round, ash, target=cur)
    return cur


def resolve_with_defaults(table):
    while beat := RoundStore(table.round).fight.next_beat:
        table.gm.does("count_on", table.round, beat=beat[0].set, defaults="on")


def go_out(table, gmc, how):
    if how == "removed":
        table.gm.does("remove_from_cast", table.appearance(table.round.encounter.scene, gmc))
    elif how == "dropped":
        table.gm.does("set_points", gmc, threshold="hp", points=0)
    else:
        table.gm.does("take_exit", table.round, gmc, exit=how)


@pytest.mark.parametrize("how", ["yielded", "fled", "removed", "dropped"])
def test_a_target_who_goes_out_before_the_count_is_replaced(table, ash, cur, how):
    table.ana.does("real_dice", table.round, ash, faces="5/8")
    go_out(table, cur, how)
    before = table.hp(cur)
    table.ana.does("lock", table.round, ash)
    assert "Cur is out. Whom does Ash go for?" in table.ana.reads("play")
    resolve_with_defaults(table)
    assert (table.hp(cur), Consequence.objects.count()) == (before, 0)
    assert any("Ash hits Brute for 5" in line for line in table.log())


def test_so_is_one_who_yields_before_the_roll(table, ash, cur):
    go_out(table, cur, "yielded")
    table.play(table.ana, ash, "5/8")
    assert "Cur is out. Whom does Ash go for?" in table.ana.reads("play")


def test_a_pc_who_yields_is_not_attacked_and_the_gm_is_asked(table, ash):
    bree, cai, brute = table.pc("Bree", table.ben), table.pc("Cai"), table.gmc("Brute")
    table.battle(Brute="the_smooth")
    table.gm.does("aim", table.round, brute, target=ash)
    table.ana.does("take_exit", table.round, ash, exit="yielded")
    for pc in (bree, cai):
        table.play(table.gm, pc, "1/9")
    assert "Ash is out. Whom does Brute go for?" in table.gm.reads("play")
    resolve_with_defaults(table)
    assert table.hp(ash) == 20


def test_someone_who_has_yielded_can_still_be_chosen(table, ash, cur):
    go_out(table, cur, "yielded")
    table.ana.does("aim", table.round, ash, target=cur)
    table.play(table.ana, ash, "5/8")
    resolve_with_defaults(table)
    assert table.hp(cur) == 5


class TestWhenTheLastFoeYields:
    @pytest.fixture
    def cur(self, table, ash):
        cur = table.gmc("Cur")
        table.battle(Cur="the_screwup")
        return cur

    @pytest.mark.parametrize("before_the_count", [True, False])
    def test_the_sets_are_let_go(self, table, ash, cur, before_the_count):
        if before_the_count:
            go_out(table, cur, "yielded")
        table.play(table.ana, ash, "5/8")
        if not before_the_count:
            go_out(table, cur, "yielded")
        resolve_with_defaults(table)
        assert table.hp(cur) == 10
        assert "5/8: Ash lets it go" in table.log()

    def test_the_player_may_keep_at_them(self, table, ash, cur):
        table.play(table.ana, ash, "5/8")
        go_out(table, cur, "yielded")
        assert "Keep at Cur" in table.ana.reads("play")
        table.ana.does("turn_to", table.round, ash, target=cur)
        resolve_with_defaults(table)
        assert table.hp(cur) == 5

    def test_the_choice_lasts_for_one_round(self, table, ash, cur):
        go_out(table, cur, "yielded")
        table.ana.does("aim", table.round, ash, target=cur)
        table.play(table.ana, ash, "2/8")
        resolve_with_defaults(table)
        table.gm.does("next_round", table.round)
        table.play(table.ana, ash, "5/8")
        resolve_with_defaults(table)
        assert table.hp(cur) == 8

    def test_rejoining_takes_the_question_away(self, table, ash, cur):
        table.play(table.ana, ash, "5/8")
        go_out(table, cur, "yielded")
        table.gm.does("correct_set", table.round, ash, 1, dice="5/9")
        table.gm.does("take_exit", table.round, cur)
        assert "is out" not in table.ana.reads("play")
