"""Step combat through its pages: turns, secrets, real dice, changes and undo."""

import os
from random import Random

import pytest

from campaigns.database.fields import to_json
from characters.models import Character
from encounters.step import actions
from encounters.step.board import awaited
from rules.step.combat import flow, order
from tests.table import text_of
from tests.tally import Tally


@pytest.fixture
def duel(table):
    ash, gob = table.pc("Ash", table.ana, weapons="Sword"), table.gmc("Gob", weapons="Club")
    return ash, gob, table.combat(gob, reflexes=(7, 2))


def test_after_the_defence_all_the_dice_roll_by_themselves(table, duel):
    ash, gob, _ = duel
    table.acts(table.ana, ash, "attack", target=gob)
    assert "Ash attacks Gob. Dodge, Parry or Block?" in table.screen.reads("screen")
    table.dice.will_show(3, 6, 7, 4, 2)
    table.defends(table.gm, gob, "parry")
    assert table.sheet(gob).wounds == 3
    assert "Ash hits Gob" in (shown := table.screen.reads("screen"))
    assert "Gob Badly hurt" in shown
    assert "Toughness" not in shown + table.ana.reads("log")
    assert "Gob takes 3 Wounds: Wounded" in table.gm.reads("play")


def test_a_double_tap_acts_once_and_nobody_acts_out_of_turn(table, duel):
    ash, gob, _ = duel
    deed = {"seen": "1-0", "deed": "other", "text": "Shouts"}
    assert "moved on" in table.gm.is_refused("act", table.clash, gob, **deed)
    table.ana.does("act", table.clash, ash, **deed)
    assert "moved on" in table.ana.is_refused("act", table.clash, ash, **deed)
    assert "on your turn" in table.ana.is_refused("roll_own", ash, trait="Lore")


def test_real_dice_are_asked_for_reflexes_attack_damage_and_toughness(table):
    ash, gob = table.pc("Ash", table.ana), table.gmc("Gob")
    table.ana.does("choose_dice", on="on")
    table.combat(gob, reflexes=[2], guard="never")

    def keys_in(purpose, faces):
        assert f"roll d8 for {purpose}" in table.ana.reads("play")
        table.ana.does(
            "roll_in_combat",
            table.clash,
            ash,
            seen=flow.needs(table.fight)[0].key,
            real="on",
            faces=faces,
        )

    keys_in("Reflexes", 7)
    table.acts(table.ana, ash, "attack", target=gob, last="on")
    keys_in("Attack", 5)
    table.dice.will_show(7)
    keys_in("Damage", 2)
    table.acts(table.gm, gob, "attack", target=ash)
    table.dice.will_show(5, 6)
    table.defends(table.ana, ash, "none")
    keys_in("Toughness", 2)
    assert table.sheet(ash).wounds == 2


def test_a_secret_declaration_is_for_its_owner_and_the_gm(table):
    ash, gob = table.pc("Ash", table.ana), table.gmc("Gob")
    table.combat(gob, reflexes=(7, 2), declaring="on")
    table.gm.does("declare_deed", table.clash, gob, seen="1-0", text="zarquon", secret="on")
    table.ana.does("declare_deed", table.clash, ash, seen="1-0", text="xyzzy", secret="on")
    pages = [table.screen.get("screen"), table.ben.get("log"), table.ben.get("search", q="xyzz")]
    assert not any(b"xyzzy" in page.content or b"zarquon" in page.content for page in pages)
    assert "Declared: xyzzy" in table.ana.reads("play")
    assert "zarquon" not in table.ana.reads("play").lower()
    assert "Ash declares in secret: xyzzy" in table.gm.reads("log")


def test_the_gm_can_skip_declaring_and_keep_difficulties_to_herself(table):
    ash, gob = table.pc("Ash", table.ana), table.gmc("Gob")
    table.combat(gob, reflexes=(7, 2), declaring="on", announced="", guard="never")
    table.push("skip")
    table.gm.does("expose", table.clash, gob, harder=19)
    seen = table.ana.reads("play")
    table.dice.will_show(5)
    table.acts(table.ana, ash, "attack", target=gob)
    assert "23" not in seen + table.ana.reads("play") + table.screen.reads("screen")
    assert "Difficulty 23" in table.gm.reads("play")


def test_a_hidden_gmc_strikes_unseen_and_cannot_be_struck(table):
    ash, lurker = table.pc("Ash", table.ana), table.gmc("Zarquon")
    scene = table.scene("Dark")
    table.gm.does("add_to_cast", scene, character=lurker, hidden="on")
    table.gm.does("start_scene", scene)
    table.dice.will_show(7, 2)
    table.gm.does("start_encounter", scene, grouping="each", guard="ask")
    assert "cannot be a target" in table.ana.is_refused(
        "act", table.clash, ash, seen="1-0", deed="attack", target=lurker
    )
    table.acts(table.ana, ash)
    assert "The GM’s move" in table.screen.reads("screen")
    table.dice.will_show(2, 7, 2)
    table.acts(table.gm, lurker, "attack", target=ash)
    table.acts(table.gm, lurker, "other", text="Zarquon cackles")
    pages = [table.screen.get("screen"), table.ana.get("play"), table.ana.get("log")]
    assert all("Someone unseen hits Ash" in text_of(page) for page in pages)
    assert not any(b"Zarquon" in page.content for page in pages)


def test_latecomers_join_and_a_leaver_takes_her_blow_with_her(table, duel):
    ash, gob, scene = duel
    table.acts(table.ana, ash, "attack", target=gob)
    table.gm.does("remove_from_cast", table.appearance(scene, gob))
    table.gm.does("add_extras", scene, number=2, like="ruffian")
    assert "Not in the order until next round: Ruffian 1 and Ruffian 2" in table.gm.reads("play")
    table.push("join")
    assert (len(order.acting_order(table.fight)), table.fight.combat.pending) == (3, ())


def test_a_paused_combat_waits_as_it_was(table, duel):
    ash, gob, _ = duel
    table.acts(table.ana, ash, "attack", target=gob)
    table.gm.does("pause", table.clash.encounter, on="on")
    assert "Resume round 1" in table.gm.reads("play")
    assert "paused" in table.gm.is_refused("defend", table.clash, gob, seen=1, defence="none")
    table.gm.does("pause", table.clash.encounter)
    assert "Ash attacks Gob" in table.gm.reads("play")


def test_the_gm_can_break_an_aim_outright_or_by_a_concentration_test(table, duel):
    ash, gob, _ = duel
    table.acts(table.ana, ash, "aim", target=gob)
    table.dice.will_show(7, 2)
    table.acts(table.gm, gob, "aim", target=ash)
    table.gm.does("break_aim", ash)
    assert (table.fight.stance(ash.pk).aim, table.fight.stance(gob.pk).aim.rounds) == (None, 1)
    table.dice.will_show(4)
    table.gm.does("call_task", who=[gob.pk], kind="concentration", difficulty=4)
    assert table.fight.stance(gob.pk).aim is None


def test_a_fire_that_one_stays_in_burns_again_next_round(table, duel):
    _, gob, _ = duel
    table.dice.will_show(2, 2)
    table.gm.does("endanger", who=[gob.pk], source="fire", number=1, burns="on")
    table.push("round")
    assert table.sheet(gob).wounds == 2


def random_step(table, luck, scene, gob):
    fight, gm = table.fight, table.gm
    anyone, who = luck.choice(fight.fighters).id, next(iter(awaited(fight)), None)
    seen = {"seen": actions.state_of(fight)}
    if luck.random() < 0.15:
        return luck.choice(
            [
                lambda: gm.post(
                    "add_extras", scene, number=1, like="archer", hidden=luck.choice(["", "on"])
                ),
                lambda: gm.post("remove_from_cast", table.appearance(scene, max(gob.pk, anyone))),
                lambda: gm.post("set_wounds", anyone, level=luck.randint(0, 6)),
                lambda: gm.post("endanger", who=[anyone], source="fire", number=1, burns="on"),
                lambda: gm.post(
                    "push_combat",
                    table.clash,
                    **seen,
                    how=luck.choice(["join", "skip", "round", "attack", "gmcs"]),
                ),
                lambda: table.changes("options", _0_most_actions=luck.randint(0, 3)),
            ]
        )()
    if blow := flow.choice(fight):
        return gm.post(
            "defend",
            table.clash,
            who,
            seen=blow.serial,
            defence=luck.choice(["dodge", "parry", "block", "none"]),
        )
    if offer := flow.further_move(fight):
        return gm.post("run_on", table.clash, who, seen=offer.serial, further="on")
    if flow.needs(fight) or who is None:
        return gm.does("push_combat", table.clash, **seen, how="roll" if who else "round")
    data = {
        "seen": actions.moment(fight, who),
        "target": anyone,
        "text": "Hm",
        "yards": luck.randint(1, 30),
    }
    deed = luck.choice(["attack", "attack", "attack", "aim", "move", "dodge", "load", "other", ""])
    return gm.post(
        "declare_deed" if order.to_declare(fight) else "act", table.clash, who, deed=deed, **data
    )


@pytest.mark.parametrize("seed", range(int(os.environ.get("COUNTUP_EVENINGS", 6)) // 2))
def test_any_combat_can_go_on_and_undo_restores_it_exactly(table, seed):
    def stored():
        return to_json([table.clash.combat, [each.sheet for each in Character.objects.all()]])

    luck = Random(seed)
    table.pc("Ash", table.ana, weapons="Sword", shield="Buckler", physique=8)
    table.pc("Bree", table.ben, weapons="Crossbow", physique=8)
    table.ben.does("choose_dice", on="on")
    gob = table.gmc("Gob", weapons="Axe", physique=8)
    scene = table.combat(gob, declaring="on")
    tally = Tally()
    for _ in range(80):
        before, entry = stored(), table.last_entry
        response = random_step(table, luck, scene, gob)
        assert response.status_code in (200, 204, 302, 409, 422)
        tally.count(response.resolver_match.url_name, went_through=table.last_entry != entry)
        if table.last_entry != entry and luck.random() < 0.3:
            after, entry = stored(), table.last_entry
            table.gm.does("undo", entry)
            assert stored() == before
            table.gm.does("redo", entry)
            assert stored() == after
        assert all(0 <= each.sheet.wounds <= 6 for each in table.fight.fighters)
        assert awaited(table.fight) or "Next round" in table.gm.reads("play")
    assert table.fight.combat.round > 1
    assert tally.done.total() >= 35, tally
    assert tally.done["act"] >= 8, tally


def test_the_odds_of_an_attack_follow_the_modifiers_for_that_one_action(table, duel):
    ash, _, _ = duel
    picked = {"for": ash.pk, "at": "1-0", "modifiers": "Darkness", "steps": 2}
    assert "Attack Gob d12 against 8 42%" in table.ana.reads("play", **picked)
    table.acts(table.ana, ash, "move")
    assert "Attack Gob d6 against 4" in table.ana.reads("play", **picked)


def test_one_tap_plays_the_gmcs_turns_until_a_player_is_needed(table):
    ash = table.pc("Ash", physique=30)
    table.combat(table.gmc("Gob"), table.gmc("Hob"), table.gmc("Nob"), reflexes=(2, 7, 6, 5))
    table.push("attack")
    table.dice.will_show(7, 2, 2, 2)
    table.defends(table.gm, ash, "dodge")
    table.push("attack")
    assert [line for line in table.log() if "misses" in line] == [
        f"{each} misses Ash" for each in ("Nob", "Hob", "Gob")
    ]
    assert "is in a combat" in table.gm.is_refused("rest", who=[ash.pk], days=1)
