"""What the three screens make of what happens in a Step combat."""

import re

import pytest

from campaigns.models import Campaign, FoeHealth
from encounters.moments import MomentKind
from rules.step.combat.events import ActionKind
from rules.step.combat.state import RECENT
from tests.table import text_of


@pytest.fixture
def ash(table):
    return table.pc("Ash", table.ana, weapons="Sword", shield="Buckler")


@pytest.fixture
def gob(table):
    return table.gmc("Gob", weapons="Club")


def on_the_tv(table):
    return table.screen.get("screen").context["fight"]


def latest(table):
    return on_the_tv(table).beats[-1].lead


def reasons(moment):
    return [str(reason) for reason in moment.reasons]


def gob_attacks(table, gob, target, defence, *faces):
    table.acts(table.gm, gob, "attack", target=target)
    table.dice.will_show(*faces)
    table.defends(table.gm, target, defence)


@pytest.mark.parametrize(
    ("defence", "faces", "kind", "headline", "figure", "ribbon"),
    [
        ("none", (5, 7, 2), MomentKind.HIT, "Gob hits Ash", "2", ""),
        ("none", (8, 3, 7, 2), MomentKind.HIT, "Gob hits Ash", "2", "Critical"),
        ("none", (5, 2, 7), MomentKind.BLOCKED, "Ash shrugs it off", "0", ""),
        ("none", (5, 12, 9, 2), MomentKind.FALL, "Gob kills Ash", "6", "Dead"),
        ("none", (3,), MomentKind.MISS, "Gob misses Ash", "", ""),
        ("none", (1,), MomentKind.COLLISION, "Gob botches against Ash", "", "Botch"),
        ("dodge", (7, 5), MomentKind.DODGED, "Ash dodges Gob", "", ""),
        ("parry", (7, 5), MomentKind.BLOCKED, "Ash parries Gob", "", ""),
        ("block", (7, 5), MomentKind.BLOCKED, "Ash blocks Gob", "", ""),
    ],
)
def test_each_end_of_an_attack_is_one_moment(
    table, ash, gob, defence, faces, kind, headline, figure, ribbon
):
    table.combat(gob, reflexes=(2, 7))
    gob_attacks(table, gob, ash, defence, *faces)
    [beat] = on_the_tv(table).beats
    moment = beat.lead
    assert (moment.kind, moment.headline) == (kind, headline)
    assert (moment.figure, moment.ribbon) == (figure, ribbon)


def test_a_hit_has_both_faces_its_damage_dice_and_how_it_adds_up(table, ash, gob):
    table.combat(gob, reflexes=(2, 7))
    gob_attacks(table, gob, ash, "none", 5, 7, 2)
    moment = latest(table)
    assert (moment.actor.name, moment.target.name) == ("Gob", "Ash")
    assert [(die.kind, die.face) for die in moment.dice] == [("d12", 7)]
    assert reasons(moment) == ["5 to hit", "4 needed", "7 damage (club)", "−2 Toughness"]
    assert (moment.change.word_before, moment.change.word) == ("Unhurt", "Injured")


@pytest.mark.parametrize(
    ("health", "figure", "word"),
    [(FoeHealth.BAR, "9 damage", "Badly hurt"), (FoeHealth.NUMBERS, "3 Wounds", "Wounded")],
)
def test_the_table_has_a_gmcs_wounds_only_with_numbers(table, ash, gob, health, figure, word):
    Campaign.objects.update(foe_health=health)
    table.combat(gob, reflexes=(7, 2), guard="never")
    table.dice.will_show(5, 5, 4, 2)
    table.acts(table.ana, ash, "attack", target=gob)
    moment = latest(table)
    assert (f"{moment.figure} {moment.unit}", moment.change.word) == (figure, word)
    assert ("−2 Toughness" in reasons(moment)) is (health == FoeHealth.NUMBERS)


def test_those_who_are_surprised_share_a_moment(table, ash, gob):
    table.pc("Bree", table.ben)
    table.combat(gob, reflexes=(2, 2, 5), ambush="foes", surprise=10)
    assert latest(table).headline == "Ash and Bree are shocked"


def test_the_turns_that_one_tap_plays_are_shown_one_by_one(table, ash, gob):
    table.combat(gob, table.gmc("Hob"), reflexes=(2, 7, 6))
    table.gm.does("expose", table.clash, ash, unaware="on")
    table.dice.will_show(5, 5, 2, 5, 5, 2)
    table.push("attack")
    fight = on_the_tv(table)
    assert [(beat.start, beat.end) for beat in fight.beats] == [(1, 2), (2, None)]
    health = [(each.start, each.bars[0].word) for each in fight.left.rows[0].health]
    assert health == [(0, "Unhurt"), (1, "Stunned"), (2, "Injured")]


def test_of_many_turns_the_screen_waits_only_for_those_that_it_has(table, ash):
    table.combat(*(table.gmc(f"Gob {number}") for number in range(10)), reflexes=(2, *[7] * 10))
    table.gm.does("expose", table.clash, ash, unaware="on")
    table.dice.will_show(*[1] * 10)
    table.push("attack")
    assert [beat.start for beat in on_the_tv(table).beats] == list(range(1, RECENT + 1))


def test_the_last_blow_of_a_round_stays_until_someone_declares(table, ash, gob):
    table.combat(gob, reflexes=(7, 2), declaring="on")
    table.push("skip")
    table.acts(table.ana, ash)
    table.acts(table.gm, gob, "attack", target=ash, last="on")
    table.dice.will_show(3, 7, 2)
    table.defends(table.ana, ash, "none")
    assert (table.fight.combat.round, latest(table).headline) == (2, "Gob misses Ash")
    table.push("gmcs")
    fight = on_the_tv(table)
    assert fight.beats == []
    progress = [(each.face.name, each.progress) for each in fight.opening.choosers]
    assert progress == [("Gob", "Attack Ash"), ("Ash", "Choosing…")]


def test_what_a_hidden_gmc_does_alone_changes_nothing_on_the_shared_screen(table, ash, gob):
    scene = table.scene("Dark", gob)
    table.gm.does("add_to_cast", scene, character=(lurker := table.gmc("Zarquon")), hidden="on")
    table.gm.does("start_scene", scene)
    table.dice.will_show(2, 3, 7)
    table.gm.does("start_encounter", scene, grouping="each", guard="ask")
    before = on_the_tv(table)
    table.acts(table.gm, lurker, "move")
    assert on_the_tv(table) == before
    assert table.gm.get("play").context["beat"].moment.headline == "Zarquon moves 10 yards"


def test_the_combat_ends_on_a_card_that_undo_takes_back(table, ash, gob):
    table.combat(gob, reflexes=(7, 2), guard="never")
    table.dice.will_show(5, 8, 6, 9, 2)
    table.acts(table.ana, ash, "attack", target=gob)
    assert on_the_tv(table).ending.headline == "The party wins"
    blow = table.last_entry
    table.gm.does("end_encounter", table.clash.encounter)
    card = table.screen.get("screen").context["ended"]
    assert (card.headline, card.fates) == ("The party wins", (("Died", "Gob"),))
    assert table.screen.get("screen").context["toasts"].newest_first == []
    table.gm.does("undo", table.last_entry)
    table.gm.does("undo", blow)
    assert "wins" not in table.screen.reads("screen")


def test_a_pc_does_not_win_when_a_hidden_foe_fells_the_other(table, ash, gob):
    table.pc("Bree", table.ben)
    table.combat(gob, reflexes=(2, 2, 7))
    table.gm.does("mask", table.appearance(table.clash.encounter.scene, gob), hidden="on")
    table.gm.does("set_wounds", ash, level=5)
    assert table.screen.get("screen").context["fight"].ending is None
    table.gm.does("end_encounter", table.clash.encounter)
    assert table.screen.get("screen").context["ended"].headline == "Only Bree still stands"


def test_a_defence_leaves_the_attack_on_the_main_button(table, ash, gob):
    def main_button():
        return table.ana.get("play").context["hand"].main

    table.combat(gob, reflexes=(2, 7))
    gob_attacks(table, gob, ash, "parry", 7, 2)
    table.acts(table.gm, gob)
    assert table.fight.turn(ash.pk).actions == 1
    assert main_button() is ActionKind.ATTACK
    table.dice.will_show(2)
    table.acts(table.ana, ash, "move", yards=1)
    assert main_button() is None


class TestABlowOnAPhone:
    def buzzes(self, person):
        return re.findall(r'data-buzz="([^"]+)"', person.get("play").content.decode())

    def test_is_for_its_target_alone(self, table, ash, gob):
        table.pc("Bree", table.ben)
        table.combat(gob, reflexes=(2, 2, 7))
        gob_attacks(table, gob, ash, "none", 5, 7, 2)
        assert "You take 2 Wounds Gob hits you" in table.ana.reads("play")
        assert (len(self.buzzes(table.ana)), self.buzzes(table.ben)) == (1, [])

    def test_stays_until_a_pc_acts(self, table, ash, gob):
        table.combat(gob, reflexes=(2, 7))
        gob_attacks(table, gob, ash, "none", 5, 7, 2)
        first = self.buzzes(table.ana)
        table.acts(table.gm, gob, "move", last="on")
        assert self.buzzes(table.ana) == first
        assert "Since then: Gob moves 10 yards" in table.ana.reads("play")
        table.acts(table.ana, ash, "move")
        assert self.buzzes(table.ana) == []

    def test_does_not_buzz_again_as_others_defend(self, table, ash, gob):
        bree = table.pc("Bree", table.ben)
        table.combat(gob, reflexes=(2, 2, 7))
        gob_attacks(table, gob, ash, "none", 5, 7, 2)
        first = self.buzzes(table.ana)
        gob_attacks(table, gob, bree, "none", 2)
        assert self.buzzes(table.ana) == first != []

    def test_is_seen_by_the_one_that_it_kills(self, table, ash, gob):
        table.combat(gob, reflexes=(2, 7))
        gob_attacks(table, gob, ash, "none", 5, 12, 9, 2)
        page = table.ana.reads("play")
        assert re.search("Ash is dead .* You take .*6 Wounds.* Gob kills you", page)
        assert len(self.buzzes(table.ana)) == 1
        table.gm.does("end_encounter", table.clash.encounter)
        assert self.buzzes(table.ana) == []

    def test_is_not_a_botch(self, table, ash, gob):
        table.combat(gob, reflexes=(7, 2), guard="never")
        table.dice.will_show(1)
        table.acts(table.ana, ash, "attack", target=gob)
        assert self.buzzes(table.ana) == []


def test_only_the_gm_is_told_what_an_attack_would_do(table, ash, gob):
    table.gm.does("set_wounds", gob, level=4)
    table.combat(gob, reflexes=(7, 2))
    assert "Gob d8 against 4 62% 3 Wounds likely could fall 62%" in table.gm.reads("play")
    assert "Gob d8 against 4 62%" in (page := table.ana.reads("play"))
    assert not re.search("likely|could fall", page)


@pytest.mark.parametrize("announced", ["on", ""])
def test_a_defence_has_its_odds_only_where_difficulties_are_told(table, ash, gob, announced):
    table.combat(gob, reflexes=(2, 7), announced=announced)
    table.acts(table.gm, gob, "attack", target=ash)
    odds = re.findall(r"(\d+%) safe", text_of(table.ana.get("play")))
    assert odds == (["46%", "54%", "54%", "38%"] if announced else [])


def test_an_archer_is_offered_the_bow_first(table, gob):
    table.pc("Ash", table.ana, weapons="Dagger; Bow", skills="Ranged 3")
    table.combat(gob, reflexes=(7, 2))
    assert "Attack Gob Bow 94%" in table.ana.reads("play")
