"""What the Play pages ask for, of whom, and what they need not ask."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.models import Seat
from play.step.models import StepRoll
from play.step.recent_rolls import OWN_DEPTH
from rules.step.combat import flow
from tests.table import text_of


@pytest.fixture
def ash(table):
    return table.pc("Ash", table.ana, weapons="Sword; Crossbow", skills="Running 2")


@pytest.fixture
def gob(table):
    return table.gmc("Gob", weapons="Club")


def tap_main_button(table, person, who):
    """Posts what the form of the page's one main button holds."""
    forms = re.findall(r"<form.*?</form>", person.get("play").content.decode(), re.S)
    [form] = [each for each in forms if 'class="lead primary"' in each]
    fields = re.findall(r'name="(\w+)"\s+value="([^"]*)"', form)
    person.does("act", table.clash, who, **dict(fields))


def declares(table, ash, **declaration):
    table.push("gmcs")
    table.ana.does(
        "declare_deed", table.clash, ash, seen=f"{table.fight.combat.round}-0", **declaration
    )


def next_round(table):
    table.dice.will_show(7, 2)
    table.push("round")


@pytest.mark.parametrize("typed", [False, True])
def test_a_declared_aim_leads_to_a_button_that_adds_to_the_aim(table, ash, gob, typed):
    table.combat(gob, reflexes=(7, 2), declaring="on")
    for _ in range(2):
        declares(table, ash, **({"text": "Aim"} if typed else {"deed": "aim", "target": gob}))
        tap_main_button(table, table.ana, ash)
        next_round(table)
    assert table.fight.stance(ash.pk).aim.rounds == 2


@pytest.mark.parametrize("declaration", [{"deed": "load"}, {"text": "load it"}])
def test_a_declared_loading_leads_to_a_button_that_loads(table, ash, gob, declaration):
    table.combat(gob, reflexes=(7, 2), declaring="on", guard="never")
    table.push("skip")
    table.dice.will_show(1, 1)
    for weapon in ("Crossbow", "Sword"):
        table.acts(table.ana, ash, "attack", target=gob, weapon=weapon)
    next_round(table)
    declares(table, ash, **declaration)
    tap_main_button(table, table.ana, ash)
    assert (table.fight.stance(ash.pk).unloaded, table.fight.turn(ash.pk).actions) == ((), 1)


def test_a_typed_aim_is_at_whoever_it_names(table, ash, gob):
    hob = table.gmc("Hob")
    table.combat(gob, hob, reflexes=(7, 2, 2), declaring="on")
    declares(table, ash, text="take aim at hob")
    tap_main_button(table, table.ana, ash)
    assert table.fight.stance(ash.pk).aim.target == hob.pk


def test_a_declared_aim_does_not_bind_the_weapon(table, ash, gob):
    table.combat(gob, reflexes=(7, 2), declaring="on")
    table.push("skip")
    table.acts(table.ana, ash, "aim", target=gob, weapon="Crossbow")
    next_round(table)
    declares(table, ash, deed="aim", target=gob)
    picked = {"for": ash.pk, "weapon": "Sword"}
    assert "+1 so far" in table.ana.reads("play", **picked, at="1-0")
    assert "Starts again at +1" in table.ana.reads("play", **picked, at="2-0")


@pytest.mark.parametrize(("chosen", "roll"), [("on", {}), ("", {"real": "on", "faces": "5"})])
def test_one_roll_made_the_other_way_leaves_the_choice_of_dice(table, ash, chosen, roll):
    table.ana.does("choose_dice", on=chosen)
    table.ana.does("roll_own", ash, trait="Lore", **roll)
    assert Seat.objects.get(pk=table.ana.seat.pk).real_dice is bool(chosen)


@pytest.mark.parametrize(("setting", "name"), [("real_for_pcs", "Cai"), ("real_for_gmcs", "Gob")])
def test_the_gm_can_key_in_real_dice_in_a_combat(table, gob, setting, name):
    table.pc("Cai")
    table.combat(gob, reflexes=[2], **{setting: "on"})
    assert f"{name}: roll d8 for Reflexes" in table.gm.reads("play")
    [due] = flow.needs(table.fight)
    table.gm.does("roll_in_combat", table.clash, due.character, seen=due.key, real="on", faces="7")
    assert f"{name} acts" in table.screen.reads("screen")


def test_a_call_can_wait_for_a_gmcs_real_dice(table, gob):
    table.gm.does("call_task", who=[gob.pk], kind="task", trait="Notice", real="on")
    assert "Key in real dice" in table.gm.reads("play")
    table.gm.does("roll_attempt", StepRoll.objects.get(), real="on", faces="5")
    assert StepRoll.objects.get().result.throw.total == 5


def test_damage_dealt_in_a_combat_can_wait_for_real_dice(table, ash, gob):
    table.combat(gob, reflexes=(7, 2))
    table.gm.does("endanger", who=[gob.pk], source="amount", number=5, real="on")
    assert "Gob: roll d8 for Toughness" in table.gm.reads("play")


def test_a_critical_run_asks_its_player_once(table, ash, gob):
    table.combat(gob, reflexes=(7, 2))
    table.dice.will_show(10, 1)
    table.acts(table.ana, ash, "move", yards=20)
    assert "Run on 10 more yards" in table.ana.reads("play")
    answer = {"seen": flow.further_move(table.fight).serial, "further": "on"}
    table.ana.does("run_on", table.clash, ash, **answer)
    assert "moved on" in table.ana.is_refused("run_on", table.clash, ash, **answer)
    assert "Ash runs on, for 10 yards more" in table.screen.reads("screen")


def test_the_gm_is_offered_a_stray_miss(table, ash, gob):
    bree = table.pc("Bree", table.ben)
    table.combat(gob, reflexes=(7, 3, 2), guard="never")
    table.dice.will_show(2)
    table.acts(table.ana, ash, "attack", target=gob)
    assert "It hits Bree" in table.gm.reads("play")
    table.dice.will_show(3, 4, 3)
    table.gm.does("stray_miss", table.clash, seen=table.fight.combat.missed.serial, target=bree)
    assert "The miss of Ash hits Bree instead" in table.screen.reads("screen")
    assert table.sheet(bree).wounds == 2


def test_a_player_is_told_what_the_gm_has_chosen_for_an_attack(table, ash, gob):
    table.combat(gob, reflexes=(7, 2))
    table.gm.does("pair_attack", table.clash, ash, trait="Running")
    page = table.ana.reads("play")
    assert "attack with Physique + Running" in page
    assert "Attack Gob d12" in page


class TestARollKeptOffTheScreen:
    @pytest.mark.parametrize("fighting", [False, True])
    def test_shows_its_result_to_its_player_alone(self, table, ash, gob, fighting):
        table.pc("Bree", table.ben)
        if fighting:
            table.combat(gob)
        table.gm.does("call_task", who=[ash.pk], kind="task", trait="Lore", typed=4, secret="on")
        table.ana.does("roll_attempt", StepRoll.objects.get(), real="on", faces="5")
        assert "Ash: Lore. A success" in table.ana.reads("play")
        assert "success" not in table.ben.reads("play") + table.screen.reads("screen")

    def test_shows_who_won_a_contest(self, table, ash, gob):
        table.scene("Inn", gob, start=True)
        table.dice.will_show(2)
        table.gm.does("call_contest", who=[ash.pk], rival=gob, kind="wills", secret="on")
        table.ana.does("roll_attempt", StepRoll.objects.get(character=ash), real="on", faces="5")
        assert "Ash beats Gob" in table.ana.reads("play")

    def test_goes_with_its_scene(self, table, ash):
        scene = table.scene("Inn", start=True)
        table.ana.does("roll_own", ash, trait="Lore", secret="on")
        table.gm.does("end_scene", scene)
        assert "Ash: Lore" not in table.ana.reads("play")

    def test_gives_way_to_later_rolls(self, table, ash):
        bree = table.pc("Bree", table.ben)
        table.ana.does("roll_own", ash, trait="Lore", secret="on")
        for _ in range(OWN_DEPTH):
            table.ben.does("roll_own", bree, trait="Notice")
        assert "Ash: Lore" not in table.ana.reads("play")


class TestSomeoneIncapacitated:
    def test_is_not_waited_for_in_a_contest(self, table, ash, gob):
        table.gm.does("set_wounds", ash, level=5)
        table.gm.does("call_contest", who=[gob.pk], rival=ash, kind="magic")
        assert not StepRoll.objects.filter(result__isnull=True)

    def test_is_no_longer_waited_for_in_a_contest(self, table, ash, gob):
        table.gm.does("call_contest", who=[gob.pk], rival=ash, kind="magic")
        table.gm.does("set_wounds", ash, level=5)
        assert not StepRoll.objects.filter(result__isnull=True)

    def test_is_no_longer_asked_for_a_defence(self, table, ash, gob):
        table.combat(gob, reflexes=(2, 7))
        table.acts(table.gm, gob, "attack", target=ash)
        table.dice.will_show(1)
        table.gm.does("set_wounds", ash, level=5)
        assert "Gob botches against Ash" in table.screen.reads("screen")

    def test_is_no_longer_asked_to_roll_a_parry(self, table, ash, gob):
        table.combat(gob, reflexes=(2, 7))
        table.ana.does("choose_dice", on="on")
        table.acts(table.gm, gob, "attack", target=ash)
        table.defends(table.ana, ash, "parry")
        table.dice.will_show(1)
        table.gm.does("set_wounds", ash, level=5)
        assert "Gob botches against Ash" in table.screen.reads("screen")

    def test_by_a_blow_is_no_longer_waited_for(self, table, ash, gob):
        table.gm.does("set_wounds", ash, level=2)
        table.combat(gob, reflexes=(2, 7))
        table.gm.does("call_contest", who=[gob.pk], rival=ash, kind="magic")
        table.acts(table.gm, gob, "attack", target=ash)
        assert StepRoll.objects.get(character=ash).result is None
        table.dice.will_show(5, 11, 2)  # to hit, damage and Toughness
        table.defends(table.ana, ash, "none")
        assert table.sheet(ash).wounds == 5
        assert not StepRoll.objects.filter(result__isnull=True)

    def test_by_a_hazard_is_no_longer_waited_for(self, table, ash, gob):
        table.gm.does("call_contest", who=[gob.pk], rival=ash, kind="magic")
        table.dice.will_show(2)
        table.gm.does("endanger", who=[ash.pk], source="amount", number=15)
        assert not StepRoll.objects.filter(result__isnull=True)

    def test_is_no_longer_asked_for_a_task(self, table, ash):
        table.gm.does("call_task", who=[ash.pk], kind="task", trait="Lore")
        table.gm.does("set_wounds", ash, level=5)
        assert "The GM calls for" not in table.ana.reads("play")

    @pytest.mark.parametrize("fighting", [False, True])
    @pytest.mark.parametrize(("physique", "is_asked"), [(6, True), (3, False)])
    def test_rolls_real_dice_for_toughness_above_step_0(
        self, table, gob, fighting, physique, is_asked
    ):
        bree = table.pc("Bree", table.ben, physique=physique)
        if fighting:
            table.combat(gob, reflexes=(2, 7))
        table.ben.does("choose_dice", on="on")
        table.gm.does("set_wounds", bree, level=5)
        table.gm.does("endanger", who=[bree.pk], source="amount", number=3)
        assert ("Let Countup roll" in table.ben.reads("play")) is is_asked
        assert table.sheet(bree).wounds == (5 if is_asked else 6)


class TestSomeoneKilled:
    @pytest.mark.parametrize(
        ("action", "data"), [("set_wounds", {"level": 6}), ("meet_fate", {"fate": "dead"})]
    )
    def test_leaves_no_contest_waiting_until_that_is_undone(self, table, ash, action, data):
        bree = table.pc("Bree", table.ben)
        table.gm.does("call_contest", who=[bree.pk], rival=ash, kind="magic")
        table.gm.does(action, ash, **data)
        assert "The GM calls for" not in table.ben.reads("play")
        assert not StepRoll.objects.all()
        table.gm.does("undo", table.last_entry)
        assert StepRoll.objects.filter(result__isnull=True).count() == 2

    @pytest.mark.parametrize("fighting", [False, True])
    def test_by_damage_is_not_asked_again_when_raised(self, table, ash, gob, fighting):
        if fighting:
            table.combat(gob, reflexes=(2, 7))
        table.gm.does("call_task", who=[ash.pk], kind="task", trait="Lore")
        table.dice.will_show(2)
        table.gm.does("endanger", who=[ash.pk], source="amount", number=60)
        assert table.sheet(ash).wounds == 6
        table.gm.does("set_wounds", ash, level=0)
        assert "The GM calls for" not in table.ana.reads("play")

    def test_in_a_combat_while_incapacitated_owes_no_toughness(self, table, ash, gob):
        table.gm.does("endanger", who=[ash.pk], source="amount", number=3, real="on")
        table.combat(gob, reflexes=(2, 7))
        table.gm.does("set_wounds", ash, level=5)
        assert StepRoll.objects.all()
        table.gm.does("endanger", who=[ash.pk], source="amount", number=60)
        assert not StepRoll.objects.all()

    @pytest.mark.parametrize("fate", ["dead", "retired"])
    def test_only_in_a_spreadsheet_lives_and_still_owes_the_roll(self, table, gob, fate):
        table.scene("The ford", gob, start=True)
        table.gm.does("endanger", who=[gob.pk], source="amount", number=3, real="on")
        csv = f"Name,Physique,Coordination,Reflexes,Will,Fate\nGob,5,3,3,3,{fate}\n"
        preview = table.gm.post("import_gmcs", file=SimpleUploadedFile("gmcs.csv", csv.encode()))
        table.gm.post("import_gmcs", text=preview.context["text"], update="on")
        assert (table.sheet(gob).attributes["physique"], table.sheet(gob).fate) == (5, None)
        table.gm.does("roll_attempt", StepRoll.objects.get(character=gob, result__isnull=True))


class TestAGmcOutsideTheScene:
    @pytest.fixture
    def spy(self, table, ash):
        table.scene("Inn", start=True)
        return table.gmc("Zarquon")

    def seen_by_the_table(self, table):
        pages = table.ana.get("play"), table.ana.get("log"), table.screen.get("screen")
        return " ".join(map(text_of, pages))

    def test_is_offered_and_rolls_in_secret(self, table, spy):
        assert "Zarquon" in table.gm.reads("call_page")
        table.gm.does("call_task", who=[spy.pk], kind="task", trait="Stealth")
        assert "Zarquon: Stealth" in table.gm.reads("play")
        assert "Stealth." not in self.seen_by_the_table(table)

    def test_is_not_named_in_a_contest(self, table, ash, spy):
        table.dice.will_show(2)
        table.gm.does("call_contest", who=[spy.pk], rival=ash, kind="magic")
        waiting = self.seen_by_the_table(table)
        table.ana.does("roll_attempt", StepRoll.objects.get(character=ash), real="on", faces="5")
        settled = self.seen_by_the_table(table)
        assert "Ash resists the spell of Someone unseen" in settled
        assert "Zarquon" not in waiting + settled

    def test_is_not_named_when_a_contest_is_called_off(self, table, ash, spy):
        table.gm.does("call_contest", who=[spy.pk], rival=ash, kind="magic", real="on")
        table.gm.does("drop_attempt", StepRoll.objects.get(character=spy))
        assert "Zarquon" not in self.seen_by_the_table(table)
