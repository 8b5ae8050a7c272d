from campaigns.models import Seat


def offered(table):
    step = table.gm.get("play").context["next_step"]
    return step and step.title


def test_a_new_campaign_leads_from_page_to_page_until_a_scene_starts(table):
    assert offered(table) == "Make the cast"
    assert "Next, when you are ready: make the cast" in table.gm.reads("table")
    assert "Next, when" not in table.ana.reads("table") + table.gm.reads("characters")
    table.pc("Ash", table.ana)
    assert "New GMC" in table.gm.reads("play")
    assert "New PC" not in table.gm.reads("play")
    varr = table.gmc("Varr")
    assert "Next, when you are ready: plan a scene" in table.gm.reads("characters")
    assert "Next, when" not in table.gm.reads("table")
    scene = table.scene("The ford")
    assert offered(table) == "Plan a scene"
    table.gm.does("add_to_cast", scene, character=varr)
    assert "Next, when you are ready: start the scene" in table.gm.reads("scenes")
    table.gm.does("start_scene", scene)
    table.gm.does("end_scene", scene)
    assert offered(table) is None
    assert "Plan the next scene" in table.gm.reads("play")


def test_a_table_with_no_phones_skips_the_invitation(table):
    Seat.objects.filter(role="player").delete()
    assert offered(table) == "Invite the players"
    table.pc("Ash")
    table.gmc("Varr")
    assert offered(table) == "Plan a scene"


def test_a_scene_that_is_planned_first_leads_back_to_the_cast(table):
    table.scene("The ford", table.gmc("Varr"))
    assert "Next, when you are ready: make the cast" in table.gm.reads("scenes")
