from rules.clock import DAY, START
from scenes.actions import playing
from scenes.models import SceneTie
from tests.archives.trips import check_round_trip
from tests.world.pages import fresh, page, shown, tree

STEPS = "- [x] Set out\n\n> [!secret]\n> - [ ] Spring the trap\n\nThen:\n\n- [ ] Come home"


def test_a_player_gets_the_public_figures_and_the_next_public_step(either):
    thread = shown(either, "Quest", "thread", text=STEPS)
    assert (tree(either.gm), tree(either.ana)) == (["Quest (1 of 3)"], ["Quest (1 of 2)"])
    assert "Next Spring the trap Secret" in either.gm.reads("note", thread)
    assert "1 of 2 steps done Next Come home" in either.ana.reads("note", thread)


def test_a_thread_that_has_ended_says_so_and_comes_last(table):
    first = shown(table, "A quest", "thread", text=STEPS)
    shown(table, "B quest", "thread")
    assert table.ana.post("set_thread_status", first, status="done").status_code == 403
    table.gm.does("set_thread_status", first, status="failed")
    assert tree(table.ana) == ["B quest", "A quest (Failed)"]
    assert "Only a thread" in table.gm.is_refused(
        "set_thread_status", page(table, "Inn"), status="done"
    )
    assert fresh(first).version == 1


def test_a_tie_reaches_players_once_its_scene_starts(either):
    thread = shown(either, "Quest", "thread")
    scene = either.scene("The ambush")
    either.gm.does("tie_scene", thread, scene=scene)
    assert "already" in either.gm.is_refused("tie_scene", thread, scene=scene)
    assert "ambush" not in either.ana.get("note", thread).text
    assert not any("Quest" in line for line in either.log(for_gm=False))
    playing.start_scene(either.gm.seat, scene)
    assert "In these scenes The ambush" in either.ana.reads("note", thread)


def test_tying_and_untying_are_undone(table):
    handout = page(table, "Writ", "handout")
    scene = table.scene("The ford")
    table.gm.does("tie_scene", handout, scene=scene)
    table.gm.does("untie_scene", handout, scene=scene)
    assert table.log()[0] == "“Writ” is no longer tied to “The ford”"
    for ties in (1, 0):
        table.gm.does("undo", table.last_entry)
        assert SceneTie.objects.count() == ties


def test_only_a_thread_or_a_handout_is_tied_and_only_to_a_standing_scene(table):
    scene = table.scene("The ford")
    assert "Only a" in table.gm.is_refused("tie_scene", page(table, "Inn", "place"), scene=scene)
    thread = page(table, "Quest", "thread")
    table.gm.does("tie_scene", thread, scene=scene)
    table.gm.does("delete_scene", scene)
    assert table.gm.get("note", thread).context["scenes"].lines == []
    assert "no longer there" in table.gm.is_refused("tie_scene", thread, scene=scene)


def test_a_tied_thread_dated_before_the_campaign_survives_export_and_import(either):
    thread = shown(either, "Quest", "thread", page(either, "Coast", "place"), STEPS, day=-3)
    either.gm.does("tie_scene", thread, scene=either.scene("The ford", start=True))
    copy = check_round_trip(either)
    tie = SceneTie.objects.get(scene__campaign=copy)
    assert (tie.note.dated, tie.note.parent.campaign) == (-3 * DAY, copy)
    assert (tie.scene.dated, tie.note.steps.public_total) == (START, 2)


def test_a_pages_undo_offers_only_what_such_a_page_can_do(table):
    thread = page(table, "Find a mule", "thread")
    scene = table.scene("The ford", start=True)
    assert 'id="undo"' not in table.gm.get("note", thread).text
    table.gm.does("tie_scene", thread, scene=scene)
    assert table.gm.url("undo", table.last_entry) in table.gm.get("note", thread).text
