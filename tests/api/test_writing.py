"""Notes, GMCs and thresholds."""

from api.v1 import gmcs
from characters.models import Character
from notes.models import Note
from tests.api.callers import bot
from tests.api.cast import add_condition, figures_of, threshold_of
from tests.loot.cast import is_step


def undo(table):
    table.gm.does("undo", table.last_entry)


def test_a_gms_note_is_secret_until_it_is_shared(table):
    gm, ana = bot(table.gm), bot(table.ana)
    text = "Salt. %%A spy.%%"
    made = gm.does("post", "/notes", title=" Town ", text=text, kind="place", tags=["trade"])
    assert (made["title"], made["kind"], made["tags"]) == ("Town", "place", ["trade"])
    assert (made["text"], made["markdown"]) == (text, "Salt.")
    assert ana.lists("/notes", "title") == []
    gm.does("patch", f"/notes/{made['id']}", audience="everyone")
    read = ana.reads(f"/notes/{made['id']}")
    assert (read["text"], read["markdown"]) == (None, "Salt.")
    assert ana.is_refused("patch", f"/notes/{made['id']}", text="Mine")[0] == 403


def test_a_change_keeps_the_rest_and_the_history(table):
    gm = bot(table.gm)
    coast, town = table.note("Coast"), table.note("Town", "Old.", tags="trade")
    gm.does("patch", f"/notes/{town.pk}", parent=coast.pk)
    now = gm.does("patch", f"/notes/{town.pk}", text="New.")
    assert [now[key] for key in ("title", "tags", "parent")] == ["Town", ["trade"], coast.pk]
    assert "Old." in [each.text for each in town.versions.all()]
    assert gm.does("patch", f"/notes/{town.pk}", parent=None)["parent"] is None


def test_a_stale_stamp_saves_nothing(table):
    gm, path = bot(table.gm), f"/notes/{table.note('Town', 'One').pk}"
    stamp = gm.reads(path)["stamp"]
    gm.does("patch", path, text="Two", stamp=stamp)
    for text in ("Three", "One"):
        refused = gm.is_refused("patch", path, text=text, title="City", stamp=stamp)
        assert refused[:2] == (409, "stamp")
    assert list(Note.objects.values_list("title", "text")) == [("Town", "Two")]


def test_links_follow_a_renamed_note_or_gmc(either):
    gm, town, gob = bot(either.gm), either.note("Town"), either.gmc("Gob")
    lore = either.note("Lore", "[[Gob]] of [[Town]]")
    gm.does("patch", f"/notes/{town.pk}", title="City")
    gm.does("patch", f"/characters/{gob.pk}", name="Hob")
    assert gm.reads(f"/notes/{lore.pk}")["text"] == "[[Hob]] of [[City]]"


def test_a_secret_that_loses_its_marks_needs_confirming(table):
    note = table.note("Town", "Salt. %%The reeve is a spy.%%", audience="everyone")
    gm, path, text = bot(table.gm), f"/notes/{note.pk}", "Salt. %The reeve is a spy.%"
    assert "send confirm" in gm.is_refused("patch", path, text=text)[2]
    assert bot(table.ana).reads(path)["markdown"] == "Salt."
    assert gm.does("patch", path, text=text, confirm=True)["text"] == text


def test_a_write_that_is_refused_half_way_does_nothing(table):
    assert bot(table.gm).is_refused("post", "/notes", title="Town", audience="private")[0] == 422
    assert not Note.everything.exists()


def test_a_deleted_note_is_in_the_bin(table):
    note = table.note("Town")
    bot(table.gm).does("delete", f"/notes/{note.pk}")
    assert (Note.objects.count(), Note.everything.count()) == (0, 1)


def test_a_new_gmc_is_logged_in_secret_and_can_be_undone(either):
    gm = bot(either.gm)
    about = {"role": "Guard", "wants": "Sleep", "notes": "A spy.", "description": "Tall."}
    made = gm.does("post", "/characters", name="Gob", figures=figures_of(either), **about)
    assert {key: (made | made["gm"])[key] for key in about} == about
    assert "Gob" in either.log()[0]
    assert "Gob" not in str(either.log(for_gm=False))
    undo(either)
    assert gm.lists("/characters", "name") == []


def test_new_figures_keep_the_others_and_the_wounds(either):
    gm, gob = bot(either.gm), either.gmc("Gob")
    path, figure = f"/characters/{gob.pk}", "will" if is_step(either) else "thought"
    hurt = {"threshold": threshold_of(either), "by": 2 if is_step(either) else -2}
    before = gm.does("post", f"{path}/thresholds", **hurt)
    after = gm.does("patch", path, figures={figure: 4})
    assert after["gm"]["figures"] == before["gm"]["figures"] | {figure: "4"}
    assert after["tracks"][0] == before["tracks"][0]
    undo(either)
    assert gm.reads(path) == before


def test_a_gmc_sent_back_as_it_was_read_is_unchanged(either):
    gm = bot(either.gm)
    kit = {"weapons": "Sword", "skills": "Dodge 2"} if is_step(either) else {"hp": 14, "armor": 1}
    made = gm.does("post", "/characters", name="Gob", figures=figures_of(either) | kit)
    lines = either.log()
    path = f"/characters/{made['id']}"
    assert gm.does("patch", path, name="Gob", figures=made["gm"]["figures"]) == made
    assert either.log() == lines


def test_a_gmc_is_refused_by_the_rules_of_its_page(either):
    gm, ash, figures = bot(either.gm), either.pc("Ash"), figures_of(either)
    either.gmc("Gob")
    assert gm.is_refused("post", "/characters", name="gob", figures=figures)[1] == "name"
    unknown = gm.is_refused("post", "/characters", name="A", figures={"luck": 1})
    assert "no figure “luck”" in unknown[2]
    too_high = dict.fromkeys(figures, 999)
    assert gm.is_refused("post", "/characters", name="A", figures=too_high)[:2] == (422, "figures")
    assert "is a PC" in gm.is_refused("delete", f"/characters/{ash.pk}")[2]
    assert Character.objects.count() == 2


def test_a_deleted_gmc_comes_back_with_undo(table):
    gm, gob = bot(table.gm), table.gmc("Gob")
    gm.does("delete", f"/characters/{gob.pk}")
    assert gm.lists("/characters", "name") == []
    undo(table)
    assert gm.lists("/characters", "name") == ["Gob"]


def test_a_threshold_is_changed_logged_and_undone(either):
    ash, ana = either.pc("Ash", either.ana), bot(either.ana)
    path, by = f"/characters/{ash.pk}", 2 if is_step(either) else -2
    before = ana.reads(path)["tracks"][0]["left"]
    now = ana.does("post", f"{path}/thresholds", threshold=threshold_of(either), by=by)
    assert now["tracks"][0]["left"] == before - 2
    assert ana.lists("/log?limit=1", "by") == ["Ana"]
    undo(either)
    assert ana.reads(path)["tracks"][0]["left"] == before


def test_only_a_gm_sets_points_and_not_above_the_most(table):
    ash = table.pc("Ash", table.ana)
    gm, path = bot(table.gm), f"/characters/{ash.pk}/thresholds"
    assert bot(table.ana).is_refused("post", path, threshold="hp", to=3)[0] == 403
    assert gm.is_refused("post", path, threshold="hp", to=11)[:2] == (422, "to")
    assert gm.is_refused("post", path, threshold="hp", to=3, by=1)[:2] == (422, "by")
    assert gm.is_refused("post", path, threshold="wounds", by=1)[:2] == (422, "threshold")
    gm.does("post", path, threshold="hp", to=3)
    assert table.hp(ash) == 3


def test_a_condition_is_among_the_marks(either):
    ash = either.pc("Ash", either.ana)
    add_condition(either, ash, "Soaked")
    assert "Soaked" in bot(either.ben).reads("/screen")["cast"][0]["marks"]


def test_a_second_note_like_the_first_leaves_the_first_alone(table):
    gm = bot(table.gm)
    made = [gm.does("post", "/notes", title="Inn", audience=it) for it in ("everyone", "gm")]
    assert bot(table.ana).lists("/notes", "id") == [made[0]["id"]]
    assert made[1]["audience"] == "gm"


def test_a_figure_that_changes_just_before_the_lock_is_kept(table, monkeypatch):
    path, gm = f"/characters/{table.gmc('Gob').pk}", bot(table.gm)
    lines = gmcs._lines

    def overtaken(body):
        monkeypatch.setattr(gmcs, "_lines", lines)
        gm.does("patch", path, figures={"deed": 3})
        return {}

    monkeypatch.setattr(gmcs, "_lines", overtaken)
    figures = gm.does("patch", path, figures={"thought": 3})["gm"]["figures"]
    assert (figures["deed"], figures["thought"]) == ("3", "3")
