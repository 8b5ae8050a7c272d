"""A disguised GMC cannot be told by an id, in a page's source or by trying one."""

import pytest

from encounters.sixten.round_store import RoundStore
from play.sixten.models import PendingEffect, SkillRoll
from rules.sixten.gifts import Gift
from rules.sixten.skills import Skill
from tests.page_ids import character_ids_in, renumbered
from tests.rules.fighters import sheet

DUKE = 7_350_001
ABSENT = 7_350_999


@pytest.fixture
def ash(table):
    return table.pc("Ash", table.ana, action=3, battle=3, can="education:medicine")


@pytest.fixture
def duke(table):
    return renumbered(table.gmc("Duke"), DUKE)


@pytest.fixture
def guard(table):
    return renumbered(table.gmc("Guard", hp=1), DUKE - 100)


@pytest.fixture
def alley(table, ash, duke, guard):
    scene = table.scene("Alley", duke, guard)
    table.gm.does("mask", table.appearance(scene, duke), alias="Beggar")
    table.gm.does("start_scene", scene)
    return scene


@pytest.fixture
def beggar(table, ash, guard, alley):
    [found] = character_ids_in(table.screen.get("screen")) - {ash.pk, guard.pk}
    return found


def assert_only_the_public_id_is_in(page, beggar):
    assert beggar in character_ids_in(page)
    assert str(DUKE) not in page.content.decode()


def test_a_scene_gives_the_table_another_id_and_the_gm_the_true_one(table, ash, beggar):
    for page in (table.screen.get("screen"), table.ana.get("play")):
        assert_only_the_public_id_is_in(page, beggar)
    assert DUKE in character_ids_in(table.gm.get("play"))


def test_two_disguises_have_two_ids(table, ash, duke, alley, beggar):
    table.gm.does("end_scene", alley)
    table.gm.does("add_to_cast", table.scene("Abbey", start=True), character=duke, alias="Monk")
    [monk] = character_ids_in(table.screen.get("screen")) - {ash.pk}
    assert monk not in (beggar, DUKE)


def test_unmasking_brings_the_true_id_back(table, duke, alley):
    table.gm.does("reveal", table.appearance(alley, duke), name="on")
    assert DUKE in character_ids_in(table.screen.get("screen"))


def test_the_place_in_a_list_does_not_follow_from_the_true_id(table, ash, alley):
    pages = [table.screen.reads("screen"), table.ana.reads("declare", ash, "first_aid")]
    table.gm.does("start_encounter", alley)
    pages += [table.screen.reads("screen"), table.ana.reads("play")]
    assert [page.index("Beggar") < page.index("Guard") for page in pages] == [True] * 4


def test_a_whole_round_is_played_by_the_public_id(table, ash, guard, alley, beggar):
    table.gm.does("start_encounter", alley)
    current = table.round
    table.ana.does("aim", current, ash, target=beggar)
    declaring = table.ana.get("play")
    assert declaring.context["hand"].choices.target == beggar
    table.ana.does("real_dice", current, ash, faces="1 2 3 / 4 5 6")
    table.ana.does("take_sets", current, ash, sets="1/4 2/5")
    table.ana.does("plan_use", current, ash, place=0, dice="1/4", use="attack", target=guard)
    table.ana.does("plan_use", current, ash, place=1, dice="2/5", use="disorient", target=beggar)
    assembling = table.ana.get("play")
    assert assembling.context["hand"].lines[1].intent.target == beggar
    table.ana.does("lock", current, ash)
    first = next(act for act in RoundStore(table.round).fight.pending if act.owner == ash.pk)
    table.gm.does("take_exit", current, guard, exit="fled")
    asking = table.ana.get("play")
    table.ana.does("turn_to", current, ash, target=beggar)
    table.ana.does("change_use", current, ash, first.id, use="grapple", target=beggar)
    own = [act for act in RoundStore(table.round).fight.pending if act.owner == ash.pk]
    assert [(act.use, act.target) for act in own] == [("grapple", DUKE), ("disorient", DUKE)]
    for page in (declaring, assembling, asking, table.screen.get("screen")):
        assert_only_the_public_id_is_in(page, beggar)


def test_keeping_at_someone_who_is_out_goes_by_the_public_id(table, ash, duke, alley, beggar):
    table.gm.does("start_encounter", alley)
    table.ana.does("aim", table.round, ash, target=beggar)
    table.play(table.ana, ash, "1 2 3 / 4 5 6")
    table.gm.does("take_exit", table.round, duke, exit="yielded")
    page = table.ana.get("play")
    assert page.context["prompts"][0].fallen == beggar
    assert_only_the_public_id_is_in(page, beggar)


@pytest.mark.parametrize(("by_true_id", "hated"), [(False, "Thug"), (True, "Beggar")])
def test_red_mist_takes_only_the_public_id(table, ash, alley, by_true_id, hated):
    ash.sheet = sheet(hates=["Guard", ""], gifts=(Gift.RED_MIST,))
    ash.save()
    thug = renumbered(table.gmc("Cook"), DUKE + 200)
    table.gm.does("add_to_cast", alley, character=thug, alias="Thug")
    table.gm.does("start_encounter", alley)
    table.ana.does("stand_in", table.round, ash, skill="hate")
    table.ana.does("ready_gift", table.round, ash, gift=Gift.RED_MIST)
    page = table.ana.get("play")
    assert not {DUKE, thug.pk} & character_ids_in(page)
    ids = {name: pk for pk, name in page.context["hand"].hateable}
    posted = thug.pk if by_true_id else ids["Thug"]
    table.ana.does("ready_gift", table.round, ash, gift=Gift.RED_MIST, hated=posted)
    table.ana.does("roll", table.round, ash)
    assert table.sheet(ash).slots[Skill.HATE][1].text == hated


def test_in_a_fight_the_true_id_is_answered_like_that_of_someone_absent(table, ash, alley):
    table.gm.does("start_encounter", alley)

    def refusals(name, **data):
        ids = (DUKE, ABSENT, 10**14 + 1, 10**30)
        return {table.ana.is_refused(name, table.round, ash, target=pk, **data) for pk in ids}

    assert refusals("aim") == {"That character is not in this fight."}
    table.ana.does("real_dice", table.round, ash, faces="1 2 3 / 4 5 6")
    table.ana.does("take_sets", table.round, ash, sets="1/4")
    assert len(refusals("plan_use", place=0, dice="1/4", use="attack")) == 1


def test_a_roll_is_made_and_used_by_the_public_id(table, ash, beggar):
    declaring = table.ana.get("declare", ash, "first_aid", target=beggar)
    assert declaring.context["declared"].target == beggar
    table.ana.does("roll_task", ash, "first_aid", target=beggar, faces="2/5")
    roll = SkillRoll.objects.get()
    assert roll.cast.declared.target == DUKE
    table.ana.does("check_pick", roll, place=0, dice="2/5", target=beggar)
    pairing = table.ana.get("check", roll)
    assert pairing.context["lines"][0][0].target == beggar
    table.ana.does("use_check", roll)
    assert PendingEffect.objects.get().target_id == DUKE
    for page in (declaring, pairing):
        assert_only_the_public_id_is_in(page, beggar)


def test_in_a_roll_the_true_id_is_answered_like_that_of_someone_absent(table, ash, alley):
    assert (
        table.ana.get("declare", ash, "first_aid", target=DUKE).context["declared"].target is None
    )
    table.ana.does("roll_task", ash, "first_aid", target=DUKE, faces="2/5")
    roll = SkillRoll.objects.get()
    assert roll.cast.declared.target is None
    refusal = table.ana.is_refused("check_pick", roll, place=0, dice="2/5", target=DUKE)
    assert refusal == table.ana.is_refused("check_pick", roll, place=0, dice="2/5", target=ABSENT)


def test_a_herb_is_given_by_the_public_id_alone(table, ash, beggar):
    table.ana.does("doses", ash, herb="salad", number=1)
    assert_only_the_public_id_is_in(table.ana.get("character", ash), beggar)
    dose = {"herb": "salad", "left": 1}
    refusal = table.ana.is_refused("take_herb", ash, taker=DUKE, **dose)
    assert refusal == table.ana.is_refused("take_herb", ash, taker=ABSENT, **dose)
    table.ana.does("take_herb", ash, taker=beggar, **dose)
    assert PendingEffect.objects.get().target_id == DUKE


def test_the_page_of_an_old_roll_does_not_follow_its_target_into_a_disguise(table, ash, duke):
    court = table.scene("Court", duke, start=True)
    table.ana.does("roll_task", ash, "first_aid", target=duke, faces="2/5")
    table.ana.does("use_check", SkillRoll.objects.get())
    table.gm.does("end_scene", court)
    table.gm.does("add_to_cast", table.scene("Alley", start=True), character=duke, alias="Beggar")
    page = table.ana.reads("check", SkillRoll.objects.get())
    assert ("Duke" in page, "Beggar" in page) == (True, False)
