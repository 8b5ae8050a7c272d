"""A first import, and importing again."""

import os

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from archives.models import VaultImport
from archives.vaults import staging
from archives.vaults.actions import filling
from campaigns.models import Picture
from notes import actions
from notes.links import LinkIndex
from notes.models import Audience, Link, Note
from rules.clock import DAY
from tests.table import text_of
from tests.vaults import vault
from tests.vaults.vault import FILES, imported, note, run, send, tree

WORDS = {path: content for path, content in FILES.items() if isinstance(content, str)}
INN = "Places/Reedham/The Inn.md"
TREE = {
    "Welcome": "note",
    "Empty": "note",
    "Reedham": "place",
    "Reedham/The Inn": "place",
    "Uplands": "place",
    "Uplands/The Inn": "place",
    "Odo Marsh": "person",
    "The Eelers": "faction",
    "Raise the bell": "thread",
    "Fen weather": "table",
    "The reeve’s letter": "handout",
}


def inn():
    return note("The Inn", parent__title="Reedham")


def rewrite(table, row, text):
    actions.store(LinkIndex(table.gm.seat), row, text)


def ties(row):
    return {each.spelling: each.target for each in Link.objects.filter(note=row, past=False)}


def moved(files, old, new):
    return {path.replace(old, new): content for path, content in files.items()}


def counts(record):
    return record.report.made, record.report.updated, record.report.same


def question(table, token):
    [asked] = table.gm.get("preview_vault", token).context["questions"]
    return f"question:{asked.entry.question}"


def test_a_vault_becomes_a_world_for_the_gm_only(either):
    record = imported(either.gm)
    assert tree(either.campaign) == TREE
    assert {each.audience for each in Note.objects.all()} == {Audience.GM}
    town = note("Reedham")
    assert (town.tags, town.aliases, town.subtitle) == (
        ["town", "fen"],
        ("The Stilts",),
        "A town on stilts",
    )
    assert (town.cover.name, town.map.name) == ("reeds.png", "reedham-map.png")
    assert [(it.name, it.value, it.known) for it in town.properties] == [
        ("population", "400", False),
        ("ruler", "[[Odo Marsh]]", False),
    ]
    assert ties(town) == {
        "The Inn": inn().pk,
        "Uplands/The Inn": note("The Inn", parent__title="Uplands").pk,
        "Odo Marsh": note("Odo Marsh").pk,
        "reeds.png": town.cover_id,
    }
    assert (note("Odo Marsh").tags, note("Raise the bell").steps.done) == (["reeve", "fen"], 1)
    assert not town.versions.exists()
    page = either.gm.reads("vault_report", record)
    for words in (
        "11 new notes",
        "The Drowned King In Welcome.md",
        "marsh song.mp3",
        "YAML is broken",
    ):
        assert words in page
    assert "Reedham" not in either.ana.reads("notes") + either.ana.reads("search", q="reed")


def test_a_preview_changes_nothing_and_follows_the_choices(table):
    token = send(table.gm)
    assert "11 new notes 1 for a folder 2 new pictures" in table.gm.reads("preview_vault", token)
    response = vault.post(table.gm, "preview_vault", token, **{"folder:Places": "out"})
    assert "7 new notes" in text_of(response)
    assert not Note.objects.exists()
    assert not Picture.objects.exists()


def test_front_matter_that_plainly_says_so(table):
    imported(
        table.gm,
        {
            "a.md": "---\ntype: event\ndate: Day 3\n---\n",
            "b.md": "---\ntype: NPC\ndate: 2024-05-01\nstatus: done\nimage: lost.png\n---\n",
            "c.md": "---\nkind: thread\nstatus: Completed\n---\n",
        },
    )
    assert (note("a").page_kind, note("a").dated, note("a").properties) == ("event", 2 * DAY, ())
    assert (note("b").page_kind, note("b").dated, len(note("b").properties)) == ("person", None, 4)
    assert note("c").status == "done"


def test_a_folders_page_lies_beside_it_or_inside(table):
    imported(
        table.gm,
        {
            "Places.md": "All",
            "Places/A/a.md": "In",
            "Places/A/x.md": "",
            "X/y.md": "",
            "X/Y.md": "",
        },
    )
    assert set(tree(table.campaign)) == {"Places", "Places/a", "Places/a/x", "X", "X/y", "X/Y"}


def test_folders_nest_no_deeper_than_pages_may(table):
    imported(table.gm, {"/".join("abcdefghijklmnopqrstuvwxyz") + ".md": "", "top.md": ""})
    assert max(path.count("/") for path in tree(table.campaign)) == 19


def test_the_mapping_is_remembered(table):
    imported(table.gm, WORDS, {"folder:NPCs": "out", "folder:Places/Uplands": "faction"})
    record = imported(table.gm, WORDS | {"Places/Uplands/Herders.md": "New"})
    assert (counts(record), record.report.left_out) == ((1, 0, 10), 1)
    assert note("Herders").page_kind == "faction"


def test_a_full_campaign_refuses_and_folders_count(table, monkeypatch):
    monkeypatch.setattr("archives.vaults.planning.MAX_ROWS", 10)
    token = send(table.gm, WORDS)
    assert "would add 11, counting its folders" in table.gm.reads("preview_vault", token)
    vault.post(table.gm, "import_vault", token)
    assert not Note.objects.exists()
    assert run(table.gm, token, {"folder:NPCs": "out"}).report.made == 10


def test_importing_again_changes_nothing(table):
    imported(table.gm)
    before = list(Note.objects.values()), list(Link.objects.values())
    record = imported(table.gm, name="Fen Marches (1)")
    assert (counts(record), record.report.pictures) == ((0, 0, 11), 0)
    assert (list(Note.objects.values()), list(Link.objects.values())) == before
    assert not record.changes.exists()


def test_a_note_renamed_and_moved_here_takes_a_new_text(table):
    imported(table.gm, WORDS)
    Note.objects.filter(pk=inn().pk).update(title="The Eel Pot", parent=None)
    record = imported(table.gm, WORDS | {INN: "Rebuilt."})
    pot = note("The Eel Pot")
    assert (counts(record), pot.text, pot.parent) == ((0, 1, 10), "Rebuilt.", None)
    assert "peat" in pot.versions.get().text


@pytest.mark.parametrize(
    ("old", "new", "edit", "path"),
    [
        (INN, "Places/Uplands/Peat House.md", "", "Uplands/Peat House"),
        (INN, "The Inn.md", " And of fish.", "The Inn"),
        ("Places/Uplands", "Places/Highlands", "", "Highlands/The Inn"),
    ],
)
def test_a_file_that_has_moved_in_the_vault_is_the_same_note(table, old, new, edit, path):
    imported(table.gm, WORDS)
    assert imported(table.gm, moved(WORDS | {INN: WORDS[INN] + edit}, old, new)).report.made == 0
    assert path in tree(table.campaign)
    assert len(tree(table.campaign)) == 11


def test_one_file_or_one_folder_finds_its_place(table):
    imported(table.gm)
    text = FILES["Places/Reedham/Reedham.md"].replace("Forty", "Fifty")
    sent = vault.post(
        table.gm, "import_notes", files=SimpleUploadedFile("Reedham.md", text.encode())
    )
    before = ties(note("Reedham"))
    report = run(table.gm, vault.token_in(sent)).report
    assert (report.updated, report.dead_links, ties(note("Reedham"))) == (1, (), before)
    assert (note("Reedham").text[:5], note("Reedham").cover.name) == ("Fifty", "reeds.png")
    part = {"The Inn.md": "Cheaper now.", "Reedham.md": text}
    assert counts(imported(table.gm, part, name="Reedham")) == (0, 1, 1)
    assert tree(table.campaign) == TREE


def test_another_vault_does_not_overwrite_a_namesake(table):
    imported(table.gm, WORDS)
    imported(table.gm, {"Welcome.md": "To the desert.", "Dune.md": "Dry."}, name="Desert")
    assert Note.objects.filter(title="Welcome").count() == 2


def test_what_is_binned_erased_or_gone_from_the_vault_is_left_alone(table):
    imported(table.gm, WORDS)
    table.gm.does("delete_note", note("Uplands"))
    table.gm.does("delete_note", inn())
    note("Welcome").delete()
    files = {path: text for path, text in WORDS.items() if path != "Empty.md"} | {INN: "New."}
    record = imported(table.gm, files)
    assert counts(record) == (0, 0, 7)
    assert {each.path for each in record.report.left_alone} == {
        INN,
        "Places/Uplands/",
        "Welcome.md",
        "Empty.md",
    }
    assert imported(table.gm, files, {"erased_too": "on"}).report.made == 1
    assert imported(table.gm, files, {"erased_too": "on"}).report.made == 0


def test_a_changed_picture_and_a_late_target_are_tied(table):
    imported(table.gm, {"a.md": "![[p.png]] [[X/b]]", "p.png": vault.picture("red")})
    imported(table.gm, {"a.md": "![[p.png]] [[X/b]]", "p.png": vault.picture("blue"), "X/b.md": ""})
    assert ties(note("a")) == {"p.png": Picture.objects.latest("pk").pk, "X/b": note("b").pk}


@pytest.mark.parametrize(("side", "text"), [("here", "Mine."), ("vault", "Theirs.")])
def test_a_change_on_both_sides_is_asked_about_until_it_is_settled(table, side, text):
    imported(table.gm, WORDS)
    rewrite(table, inn(), "Mine.")
    files = WORDS | {INN: "Theirs."}
    record = imported(table.gm, files)
    assert inn().text == "Mine."
    token = table.gm.get("vault_report", record).context["waiting"]
    assert "Text here Mine. Text in the vault Theirs." in table.gm.reads("preview_vault", token)
    run(table.gm, token, {question(table, token): side})
    assert inn().text == text
    assert not table.gm.get("preview_vault", send(table.gm, files)).context["asked"]


def test_an_answer_does_not_hold_for_a_later_edit(table):
    imported(table.gm, WORDS)
    rewrite(table, inn(), "Mine.")
    token = send(table.gm, WORDS | {INN: "Theirs."})
    answer = {question(table, token): "vault"}
    rewrite(table, inn(), "A second GM’s.")
    run(table.gm, token, answer)
    assert inn().text == "A second GM’s."


@pytest.mark.parametrize(
    "text",
    ["It smells of peat. The cellar hides a boat.", "It smells of peat. Below lies one punt."],
)
def test_an_update_tells_no_secret_unasked(table, text):
    imported(table.gm, WORDS)
    table.gm.does("share_note", inn(), audience="everyone")
    imported(table.gm, WORDS | {INN: text}, {"others": "vault"})
    assert inn().text == WORDS[INN]
    token = send(table.gm, WORDS | {INN: text})
    assert "would tell them a secret" in table.gm.reads("preview_vault", token)
    run(table.gm, token, {question(table, token): "vault"})
    assert (inn().text, inn().audience) == (text, Audience.EVERYONE)


def test_a_shared_note_takes_an_update_that_keeps_its_secret(table):
    imported(table.gm, WORDS)
    table.gm.does("share_note", inn(), audience="everyone")
    assert imported(table.gm, WORDS | {INN: WORDS[INN] + "Ale is cheap."}).report.updated == 1


def test_a_double_tap_and_a_second_gm_add_nothing_twice(table):
    first, second = send(table.gm, WORDS), send(table.gm, WORDS)
    assert run(table.gm, first) == run(table.gm, first)
    assert counts(run(table.gm, second)) == (0, 0, 11)


def test_one_import_at_a_time(table):
    token = send(table.gm, WORDS)
    with staging.alone(table.campaign.pk):
        response = table.gm.client.post(table.gm.url("import_vault", token), follow=True)
    assert "Another import is under way" in text_of(response)
    assert not Note.objects.exists()


def cut_short(table, monkeypatch):
    token = send(table.gm, WORDS)
    with monkeypatch.context() as patch:
        patch.setattr("archives.vaults.actions.steps.NOTES", 4)
        calls = iter([filling.Filling.fill])
        patch.setattr(filling.Filling, "fill", lambda *given: next(calls)(*given))
        with pytest.raises(StopIteration):
            vault.post(table.gm, "import_vault", token)
    return token


@pytest.mark.parametrize("is_kept", [True, False])
def test_an_import_that_was_cut_short_goes_on(table, monkeypatch, is_kept):
    token = cut_short(table, monkeypatch)
    assert "cut short after 11 new notes" in table.gm.reads(
        "vault_report", VaultImport.objects.get()
    )
    assert counts(run(table.gm, token if is_kept else send(table.gm, WORDS))) == (11, 0, 0)
    assert (VaultImport.objects.count(), staging.waiting(table.campaign.pk)) == (1, {})
    assert (tree(table.campaign), inn().text) == (TREE, WORDS[INN])
    assert ties(note("Reedham"))["The Inn"] == inn().pk


def test_an_import_that_was_cut_short_can_be_taken_back(table, monkeypatch):
    cut_short(table, monkeypatch)
    vault.post(table.gm, "take_back_vault", VaultImport.objects.get())
    assert not Note.everything.exists()


def test_uploads_are_cleared_away(table, tmp_path):
    tokens = [send(table.gm, WORDS) for _ in range(5)]
    assert list(staging.waiting(table.campaign.pk)) == tokens[:1:-1]
    run(table.gm, tokens[4])
    vault.post(table.gm, "discard_vault", tokens[3])
    [folder] = (tmp_path / "imports").glob("*-*")
    os.utime(folder, (0, 0))
    staging.sweep()
    assert not folder.exists()
    response = table.gm.client.get(table.gm.url("preview_vault", tokens[2]), follow=True)
    assert "no longer kept" in text_of(response)


def test_a_link_by_an_alias_is_not_reported_as_dead(table, monkeypatch):
    monkeypatch.setattr("archives.vaults.actions.steps.NOTES", 1)
    files = {"a.md": "[[The Reeve]]", "z.md": "---\nalias: The Reeve\n---\n"}
    assert imported(table.gm, files).report.dead_links == ()


def test_a_link_of_the_gms_own_follows_a_rename_in_the_vault(table):
    own = table.note("Mine", "[[Welcome]]")
    imported(table.gm, WORDS)
    imported(table.gm, moved(WORDS, "Welcome", "Hello"))
    assert ties(own) == {"Welcome": note("Hello").pk}


def test_an_edit_while_the_import_runs_is_kept(table, monkeypatch):
    imported(table.gm, WORDS)
    save = filling.Filling._save

    def late(*given):
        rewrite(table, inn(), "A second GM’s.")
        save(*given)

    monkeypatch.setattr(filling.Filling, "_save", late)
    report = imported(table.gm, WORDS | {INN: "Theirs."}).report
    assert (inn().text, report.updated) == ("A second GM’s.", 0)
    assert "while the import ran" in report.left_alone[0].words


def test_a_hint_in_a_folders_name_yields_to_the_folder_above(table):
    imported(table.gm, {"NPCs/Mill Town/Ada.md": "", "Lore/Towns/Mill.md": ""})
    assert (note("Ada").page_kind, note("Mill").page_kind) == ("person", "place")
    assert (note("Mill Town").icon, note("Towns").icon) == ("folder", "folder")


def test_a_folder_that_only_holds_others_is_no_face_and_no_thread(table):
    names = ["NPCs/NPCs", "NPCs/Mill/Odo", "NPCs/Una/Una", "Quests/Quests", "Quests/Bell/Bell"]
    names += ["Towns/Reedham/Tavern/Cellar"]
    imported(table.gm, {f"{each}.md": each for each in names})
    folders = Note.objects.filter(icon="folder").values_list("title", flat=True)
    assert set(folders) == {"NPCs", "Mill", "Quests", "Towns"}
    assert [each.node.title for each in table.gm.get("notes").context["threads"]] == ["Bell"]
    assert table.gm.get("note", note("Quests")).context["thread"] is None
    offered = table.gm.reads("scene_ties", table.scene("The ford"))
    assert ("Bell" in offered, "Quests" in offered) == (True, False)
    people = table.gm.reads("characters")
    assert [name for name in ("NPCs", "Mill", "Odo", "Una") if name in people] == ["Odo", "Una"]


def test_a_secret_that_hides_nothing_is_pointed_out(table):
    [remark] = imported(table.gm, {"a.md": "> [!secrets]\n> The miller did it."}).report.remarks
    assert remark.words.startswith("Check its secrets before you share it. Line 1, at “[!secrets]”")


def test_a_shared_note_takes_no_doubtful_secret_unasked(table):
    imported(table.gm, {"a.md": "A mill."})
    table.gm.does("share_note", note("a"), audience="everyone")
    newer = "A mill.\n\n> [!secert]\n> The miller did it."
    [waiting] = imported(table.gm, {"a.md": newer}, {"others": "vault"}).report.left_alone
    assert (note("a").text, "this hides nothing" in waiting.words) == ("A mill.", True)
    token = send(table.gm, {"a.md": newer})
    run(table.gm, token, {question(table, token): "vault"})
    imported(table.gm, {"a.md": f"# Mill\n{newer}"})
    assert note("a").text == f"# Mill\n{newer}"


def test_a_damaged_file_in_one_folder_is_not_taken_for_gone(table):
    imported(table.gm, WORDS)
    folder = {"Reedham.md": WORDS["Places/Reedham/Reedham.md"], "The Inn.md": b"\0\1\0\0\2"}
    report = imported(table.gm, folder, name="Reedham").report
    assert ([each.path for each in report.unread], report.left_alone) == ([INN], ())
