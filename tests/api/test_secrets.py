"""A token sees what its seat's pages show, and no more."""

import re

import pytest

from api.models import Reach
from campaigns import actions as campaigns
from characters.public_ids import LOWEST
from scenes.actions import sessions
from tests.api.callers import bot, ids_of, operations
from tests.api.cast import add_condition, start_encounter, task_of, threshold_of
from tests.loot.cast import is_step
from tests.secrecy.planted import STEM, World, whole_world, words_in
from tests.secrecy.walking import ids_in_use
from whispers import actions as whispers

pytestmark = pytest.mark.usefixtures("any_rate")

ABSENT = 9999


def walk(caller, ids=None):
    """The answer to every GET, with every id that exists and one that does not."""
    ids = ids or ids_in_use()
    found = {}
    for name, (method, path) in operations().items():
        if method != "get":
            continue
        path = path.replace("{campaign_id}", str(caller.campaign.pk))
        for key in ids_of(path):
            for pk in [*ids[key.removesuffix("_id")], ABSENT]:
                found[name, pk] = caller.send("get", path.format(**{key: pk}))
        if not ids_of(path):
            found[name, None] = caller.send("get", f"{path}?limit=200")
    for pk in [*ids["scene"], ABSENT]:
        found["get_encounter", pk] = caller.send("get", f"/encounter?scene={pk}")
    for pk in [*ids["session"], ABSENT]:
        found["list_scenes", pk] = caller.send("get", f"/scenes?session={pk}")
    found["read_log", 0] = caller.send("get", "/log?after=0&limit=200")
    return found


def words(answers):
    return set().union(*(words_in(each.content) for each in answers.values()))


def said(response):
    return response.status_code, response.content


def with_an_encounter(world):
    """One GMC in it is hidden, and one is in disguise."""
    table, word = world.table, world.word
    gm = bot(table.gm)
    world.lurker = table.gmc(word("hidden"))
    table.gm.does("add_to_cast", world.now, character=world.lurker, hidden="on")
    gm.does("patch", f"/characters/{world.varr.pk}", notes=word("gmnotes"))
    gm.does("post", "/rolls", dice="d6+777", secret=True)
    gm.does("post", f"/characters/{world.bree.pk}/rolls", task=task_of(table), secret=True)
    whispers.whisper_to(table.gm.seat, [table.ben.seat.pk], f"{STEM}whisper")
    world.later = sessions.add_session(table.gm.seat)
    sessions.rename_session(table.gm.seat, world.later, word("nextsession"))
    sessions.rename_session(table.gm.seat, world.now.session, word("thissession"))
    add_condition(table, world.varr, word("condition"))
    add_condition(table, world.bree, word("curse"), secret=True)
    start_encounter(table, world.now)
    return gm


@pytest.mark.only("sqlite")
def test_no_operation_gives_a_player_or_the_screen_a_secret(either):
    world = whole_world(either)
    gm = with_an_encounter(world)
    if not is_step(either):
        gm.does("post", "/encounter/advance")
        gm.does("post", "/encounter/advance", play_out=True)
    secret = {
        "get_note": [world.lair, world.cult, world.spy, world.diary],
        "get_character": [world.unmet, world.masked, world.lurker],
        "list_tasks": [world.unmet, world.masked, world.lurker],
        "get_scene": [world.coming],
        "get_encounter": [world.coming],
        "list_scenes": [world.later],
        "get_game_session": [world.later],
        "get_picture": world.secret_pictures,
    }
    ids = ids_in_use()
    # A screen's token is refused these whatever the id, as the table of roles shows.
    few = ids | {"note": [world.town.pk, *(each.pk for each in secret["get_note"])]}
    for person, answers in (
        (either.ana, walk(bot(either.ana), ids)),
        (either.screen, walk(bot(either.gm, Reach.SCREEN), few)),
    ):
        assert [where for where, each in answers.items() if words_in(each.content)] == []
        for name, rows in secret.items():
            assert {said(answers[name, row.pk]) for row in rows} == {said(answers[name, ABSENT])}
        everything = b" ".join(each.content for (name, _), each in answers.items())
        assert b"d6+777" not in everything
        assert b'"is_secret": true' not in everything
        given = {int(pk) for pk in re.findall(rb"/pictures/(\d+)", everything)}
        served = {pk for pk in ids["picture"] if answers["get_picture", pk].status_code == 200}
        assert given <= served
        on_pages = {pk for pk in ids["picture"] if person.get("picture", pk).status_code == 200}
        assert served == on_pages
        fighters = answers["get_encounter", None].json()["encounter"]["fighters"]
        known = {each["name"]: each["id"] for each in fighters}
        assert known.keys() == {"Ash", "Bree", "Varr", "Stranger"}
        assert known["Stranger"] >= LOWEST
        owners = {it["owner"] for it in answers["get_screen", None].json()["encounter"]["count"]}
        assert owners <= set(known.values())
    found = words(walk(gm, few))
    assert found <= world.gms_words
    assert found >= {
        *("hidden", "masked", "unmet", "gmnotes", "condition", "nextsession", "thissession"),
        *("scene", "callout", "comment", "closed", "want", "description", "relation", "member"),
        *("maskedfacebytes", "scenebytes", "person", "curse"),
    }
    assert any("d6+777" in text for text in gm.lists("/log?limit=200", "text"))


@pytest.mark.only("sqlite")
def test_planting_secrets_changes_nothing_that_a_player_is_told(table):
    """So no count, time or order tells of them."""
    world = World(table)
    ana, ids = bot(table.ana), ids_in_use()
    before = {where: said(each) for where, each in walk(ana, ids).items()}
    world.plant()
    assert {where: said(each) for where, each in walk(ana, ids).items()} == before


def test_a_sheet_is_given_to_those_whose_page_opens_it(either):
    ash, gob = either.pc("Ash", either.ana), either.gmc("Gob")
    either.scene("The ford", gob, start=True)
    opened = set()
    for person in (either.gm, either.ana, either.ben):
        caller = bot(person)
        for character in (ash, gob):
            has_sheet = caller.reads(f"/characters/{character.pk}")["sheet"] is not None
            page = person.client.get(character.get_absolute_url())
            assert has_sheet == (page.status_code == 200)
            opened.add(has_sheet)
    assert opened == {True, False}


@pytest.mark.parametrize(
    ("setting", "has_bar", "is_exact"),
    [("words", False, False), ("bar", True, False), ("numbers", True, True)],
)
def test_a_foes_health_is_as_the_gm_lets_the_table_see_it(either, setting, has_bar, is_exact):
    either.pc("Ash", either.ana)
    gob = either.gmc("Gob") if is_step(either) else either.gmc("Gob", hp=17)
    scene = either.scene("The ford", gob, start=True)
    start_encounter(either, scene)
    campaigns.show_foe_health(either.gm.seat, setting)
    ana = bot(either.ana)
    screen = bot(either.gm).reads("/screen")
    for cast in (
        ana.reads("/encounter")["encounter"]["fighters"],
        ana.reads(f"/scenes/{scene.pk}")["cast"],
        screen["cast"],
        screen["encounter"]["fighters"],
    ):
        [track] = cast[-1]["tracks"]
        assert (track["left"] is not None, track["is_exact"]) == (has_bar, is_exact)
        assert is_exact or track["most"] != 17
    assert ana.reads(f"/characters/{gob.pk}")["tracks"] == []


def test_sets_are_not_shown_before_the_count_nor_a_gmcs_plans_in_it(table):
    ash = table.pc("Ash", table.ana, action=3, battle=3)
    table.pc("Bree", table.ben)
    table.gmc("Brute")
    table.battle(Brute="the_hulk")
    gm, ben = bot(table.gm), bot(table.ben)
    bot(table.ana).does("post", "/encounter/roll", character=ash.pk)
    assert ben.reads("/encounter")["encounter"]["count"] == []
    gm.does("post", "/encounter/advance")

    def brutes_plans(caller):
        count = caller.reads("/encounter")["encounter"]["count"]
        return {bool(each["plan"]) for each in count if each["who"] == "Brute"}

    assert (brutes_plans(gm), brutes_plans(ben)) == ({True}, {False})
    assert ben.reads("/encounter")["encounter"]["next"] is None


def test_a_disguised_gmc_is_a_target_only_by_its_masks_id(table):
    ash, varr = table.pc("Ash", table.ana), table.gmc("Varr")
    scene = table.scene("The ford", start=True)
    table.gm.does("add_to_cast", scene, character=varr, alias="Stranger")
    ana, path = bot(table.ana), f"/characters/{ash.pk}/rolls"
    true, absent = (
        ana.is_refused("post", path, task="persuade", target=pk) for pk in (varr.pk, ABSENT)
    )
    assert true == absent == (422, "target", "That target is not here with Ash.")
    mask = ana.reads("/screen")["cast"][-1]["id"]
    done = str(ana.does("post", path, task="persuade", target=mask))
    assert "Stranger" in done
    assert "Varr" not in done


def test_writing_to_what_is_secret_answers_as_to_what_is_not_there(either):
    gob, note = either.gmc("Gob"), either.note("Crypt")
    ana = bot(either.ana)

    def refusals(character, note):
        hurt = {"threshold": threshold_of(either), "by": 1}
        return [
            ana.is_refused("post", f"/characters/{character}/thresholds", **hurt),
            ana.is_refused("post", f"/characters/{character}/rolls", task="x"),
            ana.is_refused("post", "/encounter/roll", character=character),
            ana.is_refused("patch", f"/notes/{note}", title="x"),
            ana.is_refused("delete", f"/notes/{note}"),
            ana.is_refused("post", "/notes", title="x", parent=note),
        ]

    assert refusals(gob.pk, note.pk) == refusals(ABSENT, ABSENT)


def test_a_gms_token_does_not_read_a_players_private_note(table):
    note = table.note("Diary", by=table.ana)
    assert bot(table.gm).is_refused("get", f"/notes/{note.pk}")[0] == 404
    assert bot(table.ana).lists("/notes", "title") == ["Diary"]
