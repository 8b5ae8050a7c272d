import re

from notes.models import Note
from scenes.actions import planning
from scenes.models import Appearance, GameSession, Scene
from tests.table import text_of


def titles(session):
    return [scene.title for scene in Scene.objects.filter(session=session)]


def here(scene):
    return [str(each.character) for each in Appearance.objects.filter(scene=scene, present=True)]


def test_scenes_move_within_and_between_game_sessions(table):
    a, b, c = (table.scene(title) for title in "ABC")
    table.gm.does("add_session")
    first, second = GameSession.objects.all()
    table.gm.does("move_scene", c, before=a)
    table.gm.does("move_scene", a, session=second)
    table.gm.does("move_scene", b, before=a)
    table.gm.does("move_scene", b)
    assert (titles(first), titles(second)) == (["C"], ["A", "B"])
    assert "there already" in table.gm.is_refused("move_scene", b)


def test_rule_one_holds_across_game_sessions_and_the_gm_is_told_what_moved(table):
    varr = table.gmc("Varr")
    first, between = table.scene("A", varr), table.scene("B", varr)
    table.gm.does("add_session")
    last = planning.add_scene(table.gm.seat, "C", GameSession.objects.last())
    table.gm.does("add_to_cast", last, character=varr)
    for scene, profile in ((first, "the_hulk"), (between, "the_smooth"), (last, "the_hulk")):
        table.gm.does("pin", table.appearance(scene, varr), profile=profile)
    assert "No deal keeps both rules" in table.gm.is_refused("skip_scene", between, on="on")
    table.gm.does("pin", table.appearance(last, varr))
    told = table.gm.does("skip_scene", between, on="on").json()["message"]
    assert re.fullmatch("Dealt again. Varr in “C”: .+, in place of The Hulk.", told)


def test_a_duplicate_follows_its_original_with_its_texts_its_own_extras_and_no_pins(table):
    varr = table.gmc("Varr")
    scene, _ = table.scene("A", varr), table.scene("B")
    table.gm.does("pin", table.appearance(scene, varr), profile="the_hulk")
    table.gm.does("add_extras", scene, number=2, like="rabble")
    table.gm.saves("edit_scene", scene, aloud="Mist")
    table.gm.does("duplicate_scene", scene)
    copy = Scene.objects.get(title="A (copy)")
    assert titles(scene.session) == ["A", "A (copy)", "B"]
    assert re.search("Mist.*Varr.*Rabble 1.*Rabble 2", table.gm.reads("scene", copy))
    assert table.appearance(copy, varr).plan.profile != "the_hulk"
    assert (
        Appearance.objects.filter(character__is_extra=True).values("character").distinct().count()
        == 4
    )


def test_the_party_splits_and_the_gm_cuts_between_scenes_without_ending_either(table):
    ash, bree = table.pc("Ash", table.ana), table.pc("Bree", table.ben)
    camp, village = table.scene("Camp", start=True), table.scene("Village")
    assert "Ash and Bree are still in “Camp”" in table.gm.is_refused("start_scene", village)
    table.gm.does("start_scene", village, split="on", going=[bree.pk])
    assert (here(camp), here(village)) == (["Ash"], ["Bree"])
    assert "Village" in table.screen.reads("screen")
    table.gm.does("watch_scene", camp)
    assert "Camp" in table.screen.reads("screen")
    phone = table.ben.get("play").context
    assert (phone["here"].setting.title, phone["card"].name) == ("Village", "Bree")
    table.gm.does("add_to_cast", village, character=ash)
    assert (here(camp), here(village)) == ([], ["Ash", "Bree"])


def test_going_on_ends_the_scene_that_the_cast_is_in_and_one_undo_takes_both_back(table):
    table.pc("Ash")
    first, second = table.scene("A", start=True), table.scene("B")
    table.gm.does("move_on", second)
    assert [each.status for each in Scene.objects.all()] == ["played", "open"]
    table.gm.does("undo", table.last_entry)
    assert (here(first), here(second)) == (["Ash"], [])


def test_the_absent_miss_scenes_and_xp_and_a_latecomer_picks_a_mood(table):
    ash, bree, cai = table.pc("Ash"), table.pc("Bree", table.ben), table.pc("Cai")
    for pc in (bree, cai):
        table.gm.does("mark_absent", pc, on="on")
    table.gm.does("improvise")
    scene = Scene.objects.get()
    assert (scene.title, here(scene)) == ("Improvised scene 1", ["Ash"])
    table.gm.does("add_to_cast", scene, character=bree)
    assert "How is Bree feeling?" in table.ben.reads("play")
    party = table.gm.get("wrap_up", scene.session).context["party"]
    assert party == [(ash, True), (bree, True), (cai, False)]


def test_ending_awards_xp_drafts_a_recap_and_carries_the_rest_over(table):
    ash, cur = table.pc("Ash", table.ana, weapon="plain"), table.gmc("Cur", hp=3)
    unplayed = table.scene("Later")
    current = table.battle(Cur="the_screwup")
    table.play(table.ana, ash, "5/6")
    table.resolve()
    table.gm.does("meet_fate", cur, fate="dead")
    table.gm.does("pause", current.encounter, on="on")
    table.gm.does("end_session", unplayed.session, who=[ash.pk], xp=2)
    assert "is over" in table.gm.is_refused("end_session", unplayed.session, who=[ash.pk], xp=2)
    recap = Note.objects.get()
    assert recap.text.split("\n\n") == [
        "## The fight",
        "[[Ash]] met [[Cur]].",
        "A fight broke out. Ash felled Cur. Cur died. "
        "The fight was still going on when the game session ended.",
        "---",
        "[[Ash]] earned **2 XP**.",
    ]
    assert (table.sheet(ash).xp, table.ana.get("note", recap).status_code) == (2, 404)
    following = GameSession.running(table.campaign)
    assert (following.number, titles(following)) == (2, ["Later"])
    assert "Resume round 1" in table.gm.reads("play")


def test_one_tap_pulls_for_a_gmc_and_a_second_does_not_pull_again(table):
    varr = table.gmc("Varr", deed=2)
    scene = table.scene("A", varr)
    row = table.appearance(scene, varr)
    table.gm.does("pin", row, profile="the_hulk")
    table.gm.does("start_scene", scene)
    assert table.gm.does("pull", row, stat="action", place=0).json() == {
        "message": "Varr pulls 1/2, F for Deed"
    }
    assert "already" in table.gm.is_refused("pull", row, stat="action", place=0)
    table.gm.does("pull", row, stat="action", place=2, flawed="on")
    assert table.appearance(scene, varr).visit.place == 3


def test_a_game_session_prints_with_its_texts_stat_blocks_and_profiles(table):
    varr = table.gmc("Varr", deed=2, hp=12, weapon="good", flaw=True)
    scene = table.scene("The ford", varr)
    table.gm.does("skip_scene", table.scene("Cut"), on="on")
    table.gm.does("pin", table.appearance(scene, varr), profile="the_hulk")
    table.gm.saves("edit_scene", scene, aloud="Mist")
    page = table.gm.reads("print_session", scene.session)
    assert "1 · The ford Read aloud Mist Varr · Bold Deed 2" in page
    assert "Good weapon · Flaws: Battle HP 12 Skep 10 Eq 10 The Hulk 1/2 F F 2/5" in page
    assert "Cut" not in page


def test_the_grid_shows_a_window_of_a_long_plan_with_as_many_queries(
    table, django_assert_max_num_queries
):
    gmcs = [table.gmc(f"G{number}") for number in range(22)]
    scenes = [table.scene(f"S{number}", *gmcs[number % 2 :: 20]) for number in range(30)]
    with django_assert_max_num_queries(22):
        page = text_of(table.gm.get("scenes", scene=scenes[14].pk))
    assert re.findall(r"(\d+) · S", page) == [str(number) for number in range(13, 25)]
    assert re.findall(r"G\d+", page.partition("Undo")[0]) == [each.name for each in gmcs]
    found = table.gm.reads("scenes", q="g15").partition("Undo")[0]
    assert re.findall(r"G\d+", found) == ["G15", "G0", "G1", "G20", "G21"]


def test_the_log_is_filtered_by_words_topic_and_game_session(table):
    ash = table.pc("Ásh")
    session = table.scene("A", start=True).session
    table.gm.does("adjust", ash, threshold="hp", amount=-1)
    table.gm.does("end_session", session, xp=0)
    table.gm.does("adjust", ash, threshold="hp", amount=-2)

    def lines(**query):
        return [line.words.text for line in table.ana.get("log", **query).context["lines"]]

    assert lines(q="ash goes") == ["Ásh goes from 9 to 7 HP", "Ásh goes from 10 to 9 HP"]
    since = GameSession.objects.first().started
    assert lines(topic="characters", since=since) == ["Ásh goes from 10 to 9 HP"]


def test_a_co_gm_has_the_gms_pages_until_she_is_a_player_again_and_cannot_oust_the_founder(table):
    table.gm.does("set_co_gm", table.ana.seat, on="on")
    table.ana.does("add_scene", title="Hers")
    for name in ("remove_seat", "set_co_gm"):
        assert table.ana.is_refused(name, table.gm.seat)
    table.gm.does("set_co_gm", table.ana.seat)
    assert table.ana.get("scenes").status_code == 403


def test_a_scene_left_open_is_part_of_the_next_game_session_too(table):
    table.pc("Ash")
    scene = table.scene("The long night", start=True)
    table.gm.does("end_session", scene.session, xp=0)
    table.gm.does("end_scene", scene)
    second = GameSession.objects.last()
    assert "1 · The long night" in table.gm.reads("scenes", session=second.pk)
    assert "1 · The long night" in table.gm.reads("print_session", second)
    table.gm.does("end_session", second, xp=0)
    assert "The long night, continued" in Note.objects.latest("pk").text


def test_ending_a_game_session_again_leaves_one_recap(table):
    scene = table.scene("A", start=True)
    table.gm.does("end_scene", scene)
    table.gm.does("end_session", scene.session, xp=0)
    table.gm.does("undo", table.last_entry)
    table.gm.does("end_session", scene.session, xp=0)
    assert [note.title for note in Note.objects.all()] == ["Recap of game session 1"]


def test_a_party_is_not_split_by_a_number_too_large_to_be_an_id(table):
    table.pc("Ash")
    table.scene("The ford", start=True)
    assert "less than" in table.gm.is_refused("improvise", split="on", going=["9" * 30])


def test_a_party_is_not_split_with_nobody_going(table):
    table.pc("Ash")
    table.scene("A", start=True)
    assert "Tick who goes" in table.gm.is_refused("start_scene", table.scene("B"), split="on")
