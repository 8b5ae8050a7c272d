"""Disguised and hidden GMCs, and secret rolls, under the Step rules."""

import re

import pytest

from encounters.step import actions
from play.step.models import StepRoll
from tests.page_ids import character_ids_in, renumbered

GOB = 7_350_001


@pytest.fixture
def ash(table):
    return table.pc("Ash", table.ana, weapons="Sword")


@pytest.fixture
def gob(table):
    return renumbered(table.gmc("Gob", weapons="Club"), GOB)


def masked_combat(table, gob, *others, reflexes=(7, 2), declaring="", **mask):
    scene = table.scene("The fight", gob, *others)
    table.gm.does("mask", table.appearance(scene, gob), **mask)
    table.gm.does("start_scene", scene)
    table.dice.will_show(*reflexes)
    settings = {"grouping": "each", "guard": "ask", "announced": "on", "declaring": declaring}
    table.gm.does("start_encounter", scene, **settings)


def public_id(table, ash):
    [found] = character_ids_in(table.screen.get("screen")) - {ash.pk}
    return found


class TestADisguisedGmc:
    def test_is_declared_against_and_attacked_by_a_public_id(self, table, ash, gob):
        masked_combat(table, gob, alias="Stranger", declaring="on")
        stranger = public_id(table, ash)
        table.push("gmcs")
        pages = [table.screen.get("screen"), table.ana.get("play")]
        table.ana.does("declare_deed", table.clash, ash, seen="1-0", target=stranger)
        pages.append(table.ana.get("play"))
        table.acts(table.ana, ash, "attack", target=stranger)
        assert table.fight.combat.pending[0].target == GOB
        assert [str(GOB) in page.content.decode() for page in pages] == [False] * 3
        assert GOB in character_ids_in(table.gm.get("play"))

    def test_shows_the_aim_that_is_held_on_it(self, table, ash, gob):
        masked_combat(table, gob, alias="Stranger")
        table.acts(table.ana, ash, "aim", target=public_id(table, ash))
        table.dice.will_show(7, 2)
        table.acts(table.gm, gob)
        assert "+1 so far, of 3" in table.ana.reads("play")
        assert str(GOB) not in table.ana.get("play").content.decode()

    @pytest.mark.parametrize(("route", "declaring"), [("act", ""), ("declare_deed", "on")])
    def test_is_not_there_under_the_true_id(self, table, ash, gob, route, declaring):
        masked_combat(table, gob, alias="Stranger", declaring=declaring)
        if declaring:
            table.push("gmcs")
        deed = {"seen": actions.moment(table.fight, ash.pk), "deed": "attack"}
        refusal = table.ana.is_refused(route, table.clash, ash, target=GOB, **deed)
        assert refusal == table.ana.is_refused(route, table.clash, ash, target=GOB + 9, **deed)


def test_the_place_of_a_stranger_who_has_yet_to_roll_does_not_tell_of_the_id(table, ash, gob):
    scene = table.scene("The fight", gob, renumbered(table.gmc("Elder"), GOB - 1))
    table.gm.does("mask", table.appearance(scene, gob), alias="A stranger")
    table.gm.does("start_scene", scene)
    table.ana.does("choose_dice", on="on")
    table.gm.does(
        "start_encounter", scene, grouping="each", guard="ask", ambush="foes", surprise=10
    )
    choosers = table.screen.get("screen").context["fight"].opening.choosers
    assert [each.face.name for each in choosers] == ["Ash", "A stranger", "Elder"]


def rolls_shown(table):
    """The faces of the dice that the shared screen draws, and the words for any other number."""
    page = table.screen.get("screen")
    faces = re.findall(r'class="die d\d+">(\d+)', page.content.decode())
    beats = page.context["fight"].beats if page.context["fight"] else ()
    return [*faces, *(each.words for beat in beats for each in beat.lead.reasons)]


class TestAHiddenGmc:
    def test_wounds_without_showing_the_attack_or_the_damage_roll(self, table, ash, gob):
        masked_combat(table, gob, hidden="on", reflexes=(2, 7))
        table.dice.will_show(7, 7, 2)
        table.acts(table.gm, gob, "attack", target=ash)
        assert "Someone unseen hits Ash" in table.screen.reads("screen")
        assert rolls_shown(table) == ["needed", "Toughness"]
        assert [line for line in table.log(False) if line.startswith(("Club", "Damage"))] == []
        assert len([line for line in table.log() if line.startswith(("Club", "Damage"))]) == 2

    def test_parries_without_showing_the_roll(self, table, ash, gob):
        ally = renumbered(table.gmc("Ally", weapons="Sword"), GOB - 1)
        masked_combat(table, gob, ally, hidden="on", reflexes=(3, 7, 2))
        table.acts(table.gm, ally, "attack", target=gob)
        table.dice.will_show(7, 2)
        table.defends(table.gm, gob, "parry")
        assert rolls_shown(table) == ["2", "to hit"]
        assert "Difficulty" not in table.screen.reads("screen")

    def test_contests_without_showing_the_roll(self, table, ash, gob):
        table.gm.does("add_to_cast", table.scene("Wood", start=True), character=gob, hidden="on")
        table.gm.does("call_contest", who=[ash.pk], rival=gob, kind="wills")
        table.ana.does("roll_attempt", StepRoll.objects.get(character=ash), real="on", faces="5")
        assert rolls_shown(table) == ["5"]


def fails(table, ash, kind, **more):
    table.gm.does("call_task", who=[ash.pk], kind=kind, typed=20, **more)
    table.dice.will_show(2)
    table.ana.does("roll_attempt", StepRoll.objects.latest("pk"))


def seen_by_others(table):
    pages = [table.ben.reads(page) for page in ("play", "characters", "log")]
    return " ".join([*pages, table.screen.reads("screen")])


@pytest.mark.parametrize(("kind", "name"), [("horror", "Horrified"), ("pain", "In pain")])
def test_what_a_secret_test_leaves_is_for_its_player_and_the_gm(table, ash, kind, name):
    table.pc("Bree", table.ben)
    table.scene("The crypt", start=True)
    fails(table, ash, kind, secret="on")
    assert name in table.ana.reads("play")
    assert name in table.gm.reads("play")
    assert name not in seen_by_others(table)


def test_clearing_what_a_secret_test_left_is_not_told(table, ash):
    fails(table, ash, "pain", secret="on")
    table.ana.does("remove_thing", ash, name="In pain")
    assert table.sheet(ash).conditions == ()
    assert "In pain" not in seen_by_others(table)


def test_a_secret_test_does_not_take_away_what_the_table_has_seen(table, ash):
    table.scene("The crypt", start=True)
    fails(table, ash, "horror")
    fails(table, ash, "horror", secret="on")
    assert "Horrified" in table.screen.reads("screen")


def test_the_gmcs_do_not_attack_a_target_who_has_left_or_dropped(table, ash, gob):
    bree, cai = table.pc("Bree", table.ben), table.pc("Cai")
    scene = table.combat(gob, reflexes=(2, 2, 2, 7))
    table.acts(table.gm, gob, "aim", target=ash)
    table.gm.does("remove_from_cast", table.appearance(scene, ash))
    table.gm.does("set_wounds", bree, level=5)
    table.dice.will_show(2, 7)
    table.acts(table.gm, cai)
    table.push("attack")
    assert table.fight.stance(GOB).target == cai.pk
