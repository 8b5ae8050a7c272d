from encounters.actions import start_next_scene
from notes.models import Note


def jot(table, text):
    table.gm.does("note_or_whisper", mode="note", to=table.ana.seat, text=text)


def recap_of(table, scene):
    table.gm.does("end_scene", scene)
    table.gm.does("end_session", scene.session, xp=0)
    return Note.objects.latest("pk").text


def test_a_quick_note_is_the_gms_until_she_shares_the_recap(table):
    scene = table.scene("The ford", start=True)
    jot(table, "Ash *paid* the toll")
    assert "For the recap: Ash *paid* the toll" in table.gm.reads("log")
    assert "toll" not in table.ana.reads("log") + table.ana.reads("whispers")
    assert recap_of(table, scene).endswith("## The ford\n\nAsh \\*paid\\* the toll.")
    assert "Recap" not in table.ana.reads("notes")


def test_each_goes_into_the_next_recap_and_no_other(table):
    jot(table, "Who sent Varr?")
    assert recap_of(table, table.scene("The ford", start=True)) == "## The ford\n\nWho sent Varr?"
    jot(table, "They kept the writ")
    second = recap_of(table, table.scene("The market", start=True))
    assert "They kept the writ" in second
    assert "Varr" not in second


def test_it_goes_under_the_scene_that_was_being_played(table):
    table.pc("Ash", table.ana)
    table.scene("The ford", start=True)
    market = table.scene("The market")
    start_next_scene(table.gm.seat, market)
    jot(table, "They paid")
    assert "They paid" in recap_of(table, market).partition("## The market")[2]
