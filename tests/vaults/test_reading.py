"""Untidy zips, folders and files."""

import json
import stat
import unicodedata
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import pytest
from asgiref.sync import async_to_sync
from django.core.files.uploadedfile import SimpleUploadedFile

from archives.vaults import files, reading, splitting
from archives.vaults.resolving import Resolver
from config import body_limits
from notes import markup, passages
from notes.models import MAX_TEXT, Note
from rules.errors import RuleError
from tests.table import text_of
from tests.vaults import vault
from tests.vaults.vault import imported, note

NOTE = "---\ntags: [café]\nowner: Zoë\n---\nA naïve “reeve”, in a café.\n"


def listing(data):
    return files.listing(files.in_zip(BytesIO(data), "v.zip"), "v")


def paths(data):
    return [each.path for each in listing(data).files]


def entries(head):
    return {
        each.name: each.value for each in reading.read_note(f"---\n{head}\n---\n".encode()).entries
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_note_reads_the_same_however_it_was_saved(encoding, ending):
    read = reading.read_note(NOTE.replace("\n", ending).encode(encoding))
    assert read.parts == ["A naïve “reeve”, in a café.\n"]
    assert [(it.name, it.value) for it in read.entries] == [("tags", ("café",)), ("owner", "Zoë")]


def test_a_macs_zip():
    decomposed = unicodedata.normalize("NFD", "Café.md")
    data = vault.zipped(
        {"V/XXXXXX.md": "", "__MACOSX/V/._a.md": "", "V/._b.md": "", "V/.DS_Store": ""}, ""
    )
    assert paths(data.replace(b"XXXXXX.md", decomposed.encode())) == ["Café.md"]


def test_a_windows_zip():
    data = vault.zipped({"V\\Inns\\CafX.md": "", "V\\Thumbs.db": "", "V\\b.MD": ""}, "")
    assert paths(data.replace(b"CafX", "Café".encode("cp437"))) == ["Inns/Café.md", "b.MD"]


def test_a_top_folder_that_says_a_kind_is_kept_unless_it_is_the_vault():
    assert paths(vault.zipped({"a.md": ""}, "Places/")) == ["Places/a.md"]
    assert paths(vault.zipped({"a.md": "", ".obsidian/x": ""}, "Places/")) == ["a.md"]


def test_unsafe_paths_and_links_are_listed_and_never_followed(tmp_path):
    link = ZipInfo("link.md")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    with ZipFile(file := BytesIO(), "w") as archive:
        for name in ("../up.md", "/top.md", "C:/drive.md", link, "fine.md"):
            archive.writestr(name, "elsewhere.md")
    found = listing(file.getvalue())
    assert [each.path for each in found.files] == ["fine.md"]
    assert {it.path for it in found.unread} == {"../up.md", "/top.md", "C:/drive.md", "link.md"}

    folder = vault.written(tmp_path, {"fine.md": ""})
    outside = vault.written(tmp_path, {"other.md": ""}, "Outside")
    (folder / "file.md").symlink_to(outside / "other.md")
    (folder / "folder").symlink_to(outside)
    found = files.listing(files.in_folder(folder), "")
    assert ([each.path for each in found.files], len(found.unread)) == (["fine.md"], 2)


def test_limits_are_refused_before_anything_is_read():
    def unread():
        raise AssertionError

    with pytest.raises(RuleError, match="5,000 notes"):
        files.listing((files.File(f"{number}.md", 1, unread) for number in range(5001)), "")
    with pytest.raises(RuleError, match="500 MB"):
        files.listing([files.File("a.png", 500 * 2**20 + 1, unread)], "")


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [("v.zip", b"PK\x03\x04 cut", "is not a zip"), ("a.pdf", b"%PDF", "no Markdown (.md) files")],
)
def test_what_is_no_vault_is_refused_with_its_cause(table, name, data, cause):
    sent = {"files": SimpleUploadedFile(name, data)}
    assert cause in text_of(table.gm.client.post(table.gm.url("import_notes"), sent, follow=True))


def test_one_bad_file_stops_no_other(table):
    contents = {"a.md": "A" * 500, "binary.md": vault.picture("red"), "bad.png": "no", "z.md": "Z"}
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for path, content in contents.items():
            archive.writestr(path, content)
    data = bytearray(file.getvalue())
    data[36] ^= 0xFF
    report = imported(table.gm, bytes(data)).report
    assert {each.path for each in report.unread} == {"a.md", "binary.md", "bad.png"}
    assert [each.title for each in Note.objects.all()] == ["z"]


def test_a_folder_comes_from_the_page_as_one_file(table):
    texts = {f"Big/Rooms/{number}.md": f"Room {number}".encode() for number in range(120)}
    contents = json.dumps([[path, len(text)] for path, text in texts.items()]).encode()
    sent = {"contents": contents, "bundle": b"".join(texts.values())}
    uploads = {name: SimpleUploadedFile(name, data) for name, data in sent.items()}
    record = vault.run(table.gm, vault.token_in(vault.post(table.gm, "import_notes", **uploads)))
    assert (record.vault.name, record.report.made, note("77").text) == ("Big", 121, "Room 77")


def test_front_matter_keeps_the_words_that_were_typed():
    head = "é: 007\nb: no\nc: [[Odo]]\nd: #ff0000\ne:\n  - [[A]]\n  - x\nf:\n  g: é\n  h: 2\ni: ~"
    assert entries(head) == {
        **{"é": "007", "b": "no", "c": "[[Odo]]", "d": "#ff0000"},
        **{"e": ("[[A]]", "x"), "f": "g: é\nh: 2", "i": ""},
    }


def test_yaml_aliases_are_never_multiplied():
    levels = [f"l{it}: &l{it} [{', '.join([f'*l{it - 1}'] * 9)}]" for it in range(1, 30)]
    found = entries("\n".join(["l0: &l0 ha", *levels]))
    assert (found["l1"], found["l29"]) == (("ha",) * 9, ("*l28",) * 9)


@pytest.mark.parametrize(
    "head",
    [
        "---\nkiller: [the miller\n---\n",
        "---\nkiller: the miller %% 50%%%\n\tx: `` ``` y\n---\n",
        "---\nthe miller did it\n---\n",
        "---\nkiller: the miller\n\n",
        f"---\nkiller: {'[' * 5000}the miller\n---\n",
        "---\nkiller: the miller\ncountup: {pins: 3}\n---\n",
    ],
)
def test_broken_front_matter_is_kept_as_a_secret(head):
    read = reading.read_note(f"{head}A mill. %%A ghost.%%".encode())
    assert "the miller" in passages.secrets(read.parts[0])
    assert passages.public(read.parts[0]).strip() == "A mill."
    assert "front matter could not be read" in read.remarks[0]


@pytest.mark.parametrize(
    "head", ["tags: a, b", "tags: #a #b", "tag: a b", 'tags: ["#A", b]', "Tags:\n- a\n- #b"]
)
def test_tags_however_they_are_typed(table, head):
    imported(table.gm, {"n.md": f"---\n{head}\n---\n"})
    assert (note("n").tags, note("n").properties) == (["a", "b"], ())


def test_what_no_field_can_hold_is_not_lost(table):
    title = "The very long name " * 5 + "ends here"
    tags = [f"t{number}" for number in range(22)]
    many = "".join(f"p{number}: v{number}\n" for number in range(60))
    imported(table.gm, {f"{title}.md": f"---\ntags: {tags}\n{many}---\nText"})
    made = Note.objects.get()
    properties = {each.name: each.value for each in made.properties}
    assert (len(made.title), properties["Full title"]) == (80, title)
    assert properties["More tags"] == ("t20", "t21")
    assert len(properties) <= 50
    assert "p59: v59" in passages.secrets(made.text)


def test_a_long_table_is_cut_between_rows_and_keeps_its_heading():
    rows = [f"| {number} | A trinket of the {number}th sort |" for number in range(7000)]
    parts = splitting.parts("| d | Trinket |\n| --- | --- |\n" + "\n".join(rows))
    assert [row for part in parts for row in part.splitlines()[2:]] == rows
    assert all(len(part) <= MAX_TEXT and not markup.fault(part, True) for part in parts)


@pytest.mark.parametrize(
    "secret",
    [
        "%%" + "hush hush\n" * 15_000 + "%%",
        "%%" + "hush hush\n\n" * 15_000,
        "> [!secret]\n" + "> hush hush\n" * 15_000,
        "> [!secret]\n> " + "hush " * 40_000,
        "%%hush%% hush %%hush\n" + "hush\n" * 30_000,
    ],
    ids=range(5),
)
def test_a_secret_stays_secret_across_a_cut(secret):
    parts = splitting.parts(f"Open.\n\n{secret}")
    assert len(parts) > 1
    assert "".join(parts).count("hush") == secret.count("hush")
    assert not any("hush" in passages.public(part) for part in parts)


def test_a_long_file_comes_in_parts_once(table):
    long = {"Saga.md": "".join(f"## Canto {it}\n\n{'word ' * 400}\n\n" for it in range(100))}
    report = imported(table.gm, long).report
    assert list(vault.tree(table.campaign)) == ["Saga", "Saga/Saga (part 2)", "Saga/Saga (part 3)"]
    assert "".join(each.text for each in Note.objects.all()) == long["Saga.md"]
    assert "comes as 3" in report.remarks[0].words
    assert imported(table.gm, long).report.same == 3


def test_a_note_past_a_limit_comes_whole_and_is_reported(table):
    report = imported(table.gm, {"Deep.md": "> " * 30 + "down"}).report
    assert note("Deep").text.endswith("down")
    assert "shown as plain text" in report.remarks[0].words


@pytest.mark.parametrize(
    ("typed", "source", "found"),
    [
        ("Inn", "A/x.md", "A/Inn.md"),
        ("inn#Beds", "B/C/x.md", "B/Inn.md"),
        ("B/Inn.md", "A/x.md", "B/Inn.md"),
        ("../A/Inn", "B/x.md", "A/Inn.md"),
        ("Top", "A/x.md", "Top.md"),
        ("top", "A/x.md", "top.md"),
        ("Vault/B/Inn", "x.md", "B/Inn.md"),
        ("Z/Inn", "x.md", None),
        ("a.PNG", "x.md", "B/a.png"),
    ],
)
def test_links_resolve_as_in_obsidian(typed, source, found):
    resolver = Resolver(["A/Inn.md", "B/Inn.md", "Top.md", "top.md", "A/Top.md", "B/a.png"])
    assert resolver.find(typed, source) == found


def test_only_a_gm_may_send_a_vault_of_more_than_the_usual_size(table, monkeypatch):
    def limit(path, is_gm):
        monkeypatch.setattr(body_limits, "_is_gm", lambda cookies: is_gm)
        return async_to_sync(body_limits.limit_for)({"path": path, "headers": []}, 300 * 2**20)

    assert limit(table.gm.url("import_notes"), True).megabytes == 500
    assert limit(table.gm.url("import_notes"), False).megabytes == 200
    assert limit(table.gm.url("notes"), True).megabytes == 200
