import pytest

from characters import actions as characters
from characters.models import LedgerLine
from play.sixten.models import PendingEffect, SkillRoll
from rules.sixten.gifts import Gift
from rules.sixten.herbs import Herb
from rules.sixten.sheet import Slot
from rules.sixten.skills import Skill
from rules.sixten.tasks import catalog
from tests.rules.rollers import adept, points


@pytest.fixture
def ash(table):
    made = adept(Gift.EXHILARATION).but(herbs={Herb.MUZZY_LEAVES: 2}, xp=1)
    return characters.create(table.ana.seat, "Ash", made)


@pytest.fixture
def bree(table):
    return characters.create(table.ben.seat, "Bree", adept())


def roll(table, ash, task, **data):
    table.ana.does("roll_task", ash, task, **data)
    return SkillRoll.objects.latest("pk")


def called(character):
    return SkillRoll.objects.filter(character=character).latest("pk")


def test_every_task_has_its_three_pages(table, ash, bree):
    for task in (each for each in catalog.LISTED if not each.only_when):
        assert "pool gives at least" in table.ana.reads("declare", ash, task.key)
        check = roll(table, ash, task.key)
        assert "Tap a d6 and a d10" in table.ana.reads("check", check)
        table.ana.does("use_check", check)
        assert "Back to Play" in table.ana.reads("check", check)
        table.gm.does("undo", table.last_entry)
        table.gm.does("undo", table.last_entry)
    assert table.sheet(ash) == ash.sheet
    assert len(table.log()) > len(catalog.LISTED)


def test_an_effect_on_anothers_character_waits_for_that_player_or_the_gm(table, ash, bree):
    check = roll(table, ash, "first_aid", target=bree, faces="2 6 / 3 0")
    table.ana.does("check_pick", check, place=0, dice="2/3", target=ash)
    table.ana.does("use_check", check)
    assert "has been used" in table.ana.is_refused("use_check", check)
    assert (table.hp(ash), table.hp(bree)) == (11, 10)
    proposal = PendingEffect.objects.get()
    for person in (table.ben, table.gm):
        assert (
            "First aid from Ash, for Bree: +3 HP; −1 Eq. That is 10 → 13 HP, 10 → 9 Eq."
            in person.reads("log")
        )
    assert table.ana.post("answer", proposal).status_code == 403
    table.ben.does("answer", proposal)
    assert "answered already" in table.gm.is_refused("answer", proposal)
    assert points(table.sheet(bree)) == (13, 10, 9)


def test_only_the_gm_accepts_memories_as_armor(table, ash):
    togy = adept().with_slots(Skill.OBSERVATION, (Slot("The treaty"),))
    togy = characters.create(table.ben.seat, "Togy", togy)
    table.ana.does("use_check", roll(table, ash, "argue", target=togy, faces="4 6/5 5"))
    assert "Only the GM" in table.ben.is_refused("answer", PendingEffect.objects.get(), memories=1)
    table.gm.does("answer", PendingEffect.objects.get(), memories=3)
    assert points(table.sheet(togy)) == (10, 7, 10)


def test_real_dice_are_remembered_and_can_be_corrected_until_the_result_is_used(table, ash):
    assert b'id="real--%d" open' % ash.pk not in table.ana.get("declare", ash, "run").content
    assert "it needs 2 d10s" in table.ana.is_refused("roll_task", ash, "run", faces="1 5 / 2")
    assert not SkillRoll.objects.exists()
    check = roll(table, ash, "run", faces="1 5 / 2 8")
    assert b'id="real--%d" open' % ash.pk in table.ana.get("declare", ash, "run").content
    table.ana.does("correct_check", check, faces="1 1 / 9 9")
    table.ana.does("use_check", check)
    assert "You run 14 feet a round" in table.screen.reads("screen")
    assert "has been used" in table.ana.is_refused("correct_check", check, faces="6 6 / 9 9")


def test_neither_a_second_tap_nor_an_undo_rolls_again(table, ash):
    first = roll(table, ash, "browse", key="one")
    assert "already" in table.ana.is_refused("roll_task", ash, "browse", key="one")
    table.ana.does("use_check", first)
    found = table.sheet(ash).herbs
    table.gm.does("undo", table.last_entry)
    table.gm.does("undo", table.last_entry)
    second = roll(table, ash, "browse")
    table.ana.does("use_check", second)
    assert (second.cast, table.sheet(ash).herbs) == (first.cast, found)


def test_a_result_that_matters_cannot_be_walked_away_from(table, ash):
    roll(table, ash, "notice", faces="1 1 / 2 2")
    roll(table, ash, "notice", faces="3 3 / 1 3")
    assert "your last roll first" in table.ana.is_refused("roll_task", ash, "notice")


@pytest.mark.parametrize(
    ("ruling", "skill"), [({"story": "A wasp", "hp": 2}, 3), ({"nothing": 1}, 2)]
)
def test_a_collision_teaches_only_once_the_gm_has_named_the_disaster(table, ash, ruling, skill):
    check = roll(table, ash, "notice", faces="3 3 / 1 3")
    table.ana.does("use_check", check)
    assert table.sheet(ash).lessons == ()
    assert "Name the disaster" in table.gm.reads("play")
    assert "what goes wrong" in table.gm.is_refused("name_disaster", check)
    table.gm.does("name_disaster", check, **ruling)
    table.scene("Next", start=True)
    assert table.sheet(ash).skills[Skill.OBSERVATION] == skill
    assert table.hp(ash) == 10 - ruling.get("hp", 0)


def test_a_roll_for_the_gm_only_reaches_nobody_else(table, ash):
    table.ana.does("use_check", roll(table, ash, "forage", faces="1 4 / 7 7", secret="on"))
    table.gm.does("call", who=[ash.pk], task="track", secret="on")
    table.ana.does("roll_called", called(ash))
    assert "In 7 hours" in table.gm.reads("play")
    for page in (table.screen.reads("screen"), table.ben.reads("log"), table.ben.reads("play")):
        assert "Forage" not in page
        assert "Track" not in page


def test_the_gm_calls_for_a_roll_and_can_roll_for_whoever_is_left(table, ash, bree):
    untrained = table.pc("Cai")
    table.gm.does("call", who=[ash.pk, bree.pk, untrained.pk], task="stamina")
    assert "The GM calls on Ash Stamina 92% for a set Roll" in table.ana.reads("log")
    table.ana.does("roll_called", called(ash), faces="1 1 / 4 7")
    assert "rolled already" in table.ana.is_refused("roll_called", called(ash))
    table.gm.does("roll_for_all", seen=[check.pk for check in SkillRoll.objects.all()])
    assert called(ash).reading.lines[0].startswith("You last 7")
    assert called(bree).cast
    assert called(untrained).reading.lines == ("No roll.",)


def test_a_gmc_opposes_from_her_profile_and_her_sets_show_only_afterwards(table, ash):
    varr = table.gmc("Varr", thought=3)
    scene = table.scene("Camp", varr)
    assert "no profile" in table.gm.is_refused("call", who=[ash.pk], task="stealth", rival=varr)
    table.gm.does("pin", table.appearance(scene, varr), profile="the_smooth")  # 3/4 4/5 5/7
    table.gm.does("start_scene", scene)
    table.gm.does("call", who=[ash.pk], task="stealth", rival=varr)
    assert table.appearance(scene, varr).visit.place == 3
    table.ana.does("roll_called", called(ash), faces="1 5 / 7 9")
    pages = [table.ana.get("check", called(ash)), table.ana.get("log"), table.screen.get("screen")]
    assert not any(b"4/5" in page.content or b"Varr (" in page.content for page in pages)
    assert table.ana.get("check", called(varr)).status_code == 403
    table.ana.does("use_check", called(ash))
    assert "Ash (5/7) beats Varr (5/7)" in table.screen.reads("screen")


def test_two_pcs_oppose_each_other(table, ash, bree):
    table.gm.does("call", who=[ash.pk, bree.pk], task="race", rival=bree)
    table.ben.does("roll_called", called(bree), faces="1 5 / 6 9")
    table.ben.does("use_check", called(bree))
    assert b"5/6" not in table.screen.get("screen").content
    assert not any("5/6" in line or "1,5/6,9" in line for line in table.log(for_gm=False))
    table.ana.does("roll_called", called(ash), faces="1 5 / 7 9")
    table.ana.does("use_check", called(ash))
    assert "Ash (5/7) loses to Bree (5/6)" in table.ben.reads("check", called(bree))


def test_a_dose_for_another_waits_and_comes_back_if_declined(table, ash, bree, dice):
    dose = {"herb": "muzzy_leaves", "left": 2, "taker": bree}
    table.ana.does("take_herb", ash, **dose)
    assert "used already" in table.ana.is_refused("take_herb", ash, **dose)
    table.ben.does("answer", PendingEffect.objects.get(), decline="on")
    assert table.sheet(ash).herbs == ash.sheet.herbs
    dice.will_show(4)
    table.ana.does("take_herb", ash, herb="muzzy_leaves", left=2)
    assert points(table.sheet(ash)) == (10, 6, 10)


def test_a_timed_condition_shows_its_term_and_offers_its_next_stage(table, ash):
    table.gm.does("dose", ash, herb="poison")
    page = table.ana.reads("character", ash)
    assert "Poisoned, first hour 1 hour" in page
    assert "Resist the poison Suffer it" in page
    assert "Only the GM" in table.ana.is_refused("next_stage", ash, kind="poisoned")
    table.ana.does("next_stage", ash, kind="poisoned", place=0)
    assert "gone on already" in table.ana.is_refused("next_stage", ash, kind="poisoned", place=0)
    assert table.hp(ash) == 5


def test_a_condition_counts_in_battle_too(table, ash, bree):
    table.battle()
    table.gm.does("add_condition", ash, name="Sprained", dice="−1d10", scope="Action")
    assert "2d6 / 1d10 Battle 2, Action 2 2d6/2d10 Sprained −1d10" in table.ana.reads("play")


def test_love_stands_in_for_battle_and_passion_follows(table, bree):
    ash = characters.create(table.ana.seat, "Ash", adept(Gift.PASSION, love=1, loves=["Cai"]))
    current = table.battle()
    assert "cannot stand in" in table.ana.is_refused("stand_in", current, ash, skill="hate")
    table.ana.does("stand_in", current, ash, skill="love")
    table.ana.does("real_dice", current, ash, faces="6 / 1 10")
    assert "Passion" in table.ana.reads("play")
    table.gm.does("play_defaults", current)
    assert table.sheet(ash).carried[0].like.stand_in is Skill.LOVE


def test_exhilaration_goes_in_the_ledger_and_changes_the_scenes_mood(table, ash):
    table.gm.does("force_mood", ash, mood="sullen")
    scene = table.scene("Camp", start=True)
    roll(table, ash, "run", gift="exhilaration")
    assert (table.sheet(ash).mood, table.appearance(scene, ash).visit.steady) == ("bold", False)
    assert [(str(line), line.xp) for line in LedgerLine.objects.all()] == [("Exhilaration", -1)]


def test_an_undone_roll_says_so_on_its_page(table, ash):
    check = roll(table, ash, "notice")
    table.gm.does("undo", table.last_entry)
    assert "The GM has undone this roll" in table.ana.reads("check", check)
    assert table.ben.get("check", check).status_code == 403


def test_in_a_battle_a_blow_goes_on_the_count(table, ash, bree):
    table.battle()
    assert "under way" in table.ana.is_refused("roll_task", ash, "battle", target=bree)


def test_the_table_does_not_see_what_a_herb_is_doing(table, ash):
    table.scene("Dinner", start=True)
    table.gm.does("dose", ash, herb="poison")
    assert "Poisoned" in table.gm.reads("play")
    assert "Poison" not in table.screen.reads("screen") + table.ben.reads("log")


def test_the_gm_applies_all_that_waits_and_one_undo_says_so(table, ash):
    audience = [table.pc(name, eq=10) for name in ("Bree", "Cai", "Dee")]
    table.ana.does("use_check", roll(table, ash, "perform", faces="1 1/2 2", to="Sadden them"))
    assert "3 effects are waiting" in table.gm.reads("play")
    table.gm.does("accept_all", seen=[each.pk for each in PendingEffect.objects.all()])
    assert [points(table.sheet(each))[2] for each in audience] == [9, 9, 9]
    assert "Undo 3 waiting effects are applied" in table.gm.reads("play")
