"""Archives, notes and characters as files: those that are refused, and those of earlier days."""

import io
import json
import re
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from PIL import Image

from archives import notes_export
from archives.models import Application
from campaigns.actions import create_campaign, join
from campaigns.models import Campaign, Picture, Seat, SeatClaim
from characters import actions
from characters.models import Character
from tests.archives.trips import exported, members, packed, with_first_row
from tests.table import Person, text_of

KEPT = Path(__file__).parent / "kept"


def jpeg(**options):
    Image.new("RGB", (40, 30), "teal").save(file := io.BytesIO(), "JPEG", **options)
    return file.getvalue()


def imports(person, data):
    return person.client.post("/import/", {"file": SimpleUploadedFile("a.zip", data)}, follow=True)


@pytest.fixture
def archive(table):
    actions.set_portrait(table.gm.seat, table.pc("Ash", table.ana), jpeg())
    table.scene("The ford", start=True)
    table.note("The inn")
    return table.gm.get("export_campaign").getvalue()


@pytest.mark.only("postgresql")
def test_the_planner_knows_of_imported_rows_at_once(table, archive):
    imports(table.gm, archive)
    with connection.cursor() as cursor:
        cursor.execute("SELECT reltuples FROM pg_class WHERE relname = 'characters_character'")
        assert cursor.fetchone() == (2,)


def with_manifest(data, **values):
    files = members(data)
    return packed(
        files | {"campaign.json": json.dumps(json.loads(files["campaign.json"]) | values)}
    )


def without(data, name):
    return packed({each: held for each, held in members(data).items() if each != name})


def flipped(data):
    plain = packed(members(data))
    return plain.replace(b"The ford", b"The fort")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-30], "cut short"),
        (lambda data: b"Name,Deed", "not a campaign’s archive"),
        (lambda data: without(data, "campaign.json"), "it has no campaign.json"),
        (lambda data: with_manifest(data, format=2, rows=[]), "format 2, from a newer Countup"),
        (lambda data: with_manifest(data, game="chess"), "campaign.json: Value 'chess'"),
        (lambda data: with_manifest(data, rows={"seat": 10**9}), "limit of 1,000,000 rows"),
        (lambda data: with_manifest(data, founder=0), "there is no seat 0"),
        (lambda data: with_manifest(data, game="step"), "a sheet is of the other game"),
        (lambda data: without(data, "tables/scene.jsonl"), "tables/scene.jsonl"),
        (lambda data: without(data, "pictures/1.jpg"), "“pictures/1.jpg” is missing"),
        (lambda data: packed(members(data) | {"pictures/1.jpg": b"<svg>"}), "not a JPEG"),
        (lambda data: b"SQLite format 3", "countup restore"),
        (lambda data: b'{"format": 1}', "Bring a PC"),
        (lambda data: packed({"a.zip": data}), "import the zip inside"),
        (flipped, "Bad CRC"),
        (lambda data: with_first_row(data, "character", seat=99), "there is no seat 99"),
        (lambda data: with_first_row(data, "character", name="x" * 81), "at most 80"),
        (lambda data: with_first_row(data, "character", name="\0"), "NUL"),
        (lambda data: with_first_row(data, "character", sheet={"kind": "step"}), "attributes"),
        (lambda data: with_first_row(data, "seat", user=1), "no column “user”"),
        (lambda data: with_first_row(data, "scene", session=0), "there is no session 0"),
        (lambda data: with_first_row(data, "note", status=""), "cannot be blank"),
        (lambda data: with_first_row(data, "note", text_tags=5), "Expected `array`"),
        (lambda data: with_first_row(data, "entry", kind="Nope"), "“Nope” is missing"),
    ],
)
def test_a_bad_archive_is_refused_with_its_cause_and_changes_nothing(table, archive, spoil, cause):
    assert cause in text_of(imports(table.gm, spoil(archive)))
    assert (Campaign.objects.count(), Character.everything.count(), Picture.objects.count()) == (
        1,
        1,
        1,
    )


def test_an_archive_that_was_unzipped_saved_again_and_zipped_still_opens(table, archive):
    def saved(name, data):
        return data if name.endswith(".jpg") else b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n")

    files = {f"Salt/{name}": saved(name, data) for name, data in members(archive).items()}
    page = imports(table.gm, packed(files | {"__MACOSX/Salt/._campaign.json": b"junk"}))
    assert "The test is in, with 1 character, 1 scene and 1 note" in text_of(page)
    assert members(exported(Campaign.objects.latest("pk"))) == members(archive)


def test_a_picture_in_an_archive_is_stripped_too(table, archive):
    imports(
        table.gm, packed(members(archive) | {"pictures/1.jpg": jpeg(comment=b"xyzzy") + b"plugh"})
    )
    stored = bytes(Picture.objects.latest("pk").jpeg)
    assert (Picture.objects.count(), b"xyzzy" in stored, b"plugh" in stored) == (2, False, False)


def test_a_player_claims_her_seat_in_an_imported_campaign(table, archive):
    assert "Ana Player unclaimed" in text_of(imports(table.stranger, archive))
    copy = Campaign.objects.latest("pk")
    table.ana.client.post(
        f"/join/{copy.invitation}/seats/{Seat.objects.get(campaign=copy, name='Ana').pk}/"
    )
    gm = Person(copy, Seat.objects.filter(campaign=copy)[0].user)
    gm.does("answer_claim", SeatClaim.objects.get(), answer="approve")
    page = Person(copy, table.ana.seat.user).reads("play")
    assert re.search("All campaigns .*The ford .*Ash: Hit Points", page)


@pytest.mark.parametrize("name", sorted(each.name for each in KEPT.glob("*.zip")))
def test_an_archive_of_an_earlier_release_opens_whole_with_its_fight(table, name):
    data = (KEPT / name).read_bytes()
    imports(table.gm, data)
    copy = Campaign.objects.latest("pk")
    assert "Round 1" in Person(copy, table.gm.seat.user).reads("play")
    before, after = (
        json.loads(members(each)["campaign.json"])["rows"] for each in (data, exported(copy))
    )
    assert before.items() <= after.items()


def test_notes_export_as_markdown_with_only_what_the_reader_may_see(table):
    table.note("../Lore: 1", "Open %%shut%%", audience="everyone", tags="place")
    table.note("..-lore- 1", "Another")
    table.note("Diary", "Mine", by=table.ana)
    table.gm.saves("edit_gm_notes", table.gmc("Varr"), notes="Vain")
    head = b'---\ntitle: "../Lore: 1"\ntags: ["place"]\n---\n'
    gms = members(table.gm.get("export_notes").getvalue())
    unstamped = {path: re.sub(rb"countup:\n(  .*\n)+", b"", it) for path, it in gms.items()}
    assert unstamped == {
        "Notes/-Lore- 1.md": head + b"Open %%shut%%",
        "Notes/-lore- 1 2.md": b'---\ntitle: "..-lore- 1"\n---\nAnother',
        "Characters/Varr.md": b'---\ntitle: "Varr"\n---\nVain',
    }
    assert members(table.ana.get("export_notes").getvalue()) == {
        "Notes/-Lore- 1.md": head + b"Open ",
        "Notes/Diary.md": b'---\ntitle: "Diary"\n---\nMine',
    }
    assert [*map(notes_export.file_name, ("CON", "...", "é" * 200))] == [
        "_CON",
        "Untitled",
        "é" * 100,
    ]


def test_a_name_stays_text_in_a_header(table):
    table.gm.does("rename_campaign", name='a"; x=\\/..\u202e é')
    header = table.gm.get("export_notes")["Content-Disposition"]
    assert header == "attachment; filename*=utf-8''a-%3B%20x%3D--..-%20%C3%A9%20notes.zip"


@pytest.fixture
def abroad(table):
    user = table.gm.seat.user
    campaign = create_campaign(user, "Abroad").campaign
    join(campaign, table.ana.seat.user, "Ana")
    return Person(campaign, user), Person(campaign, table.ana.seat.user)


def brings(person, data):
    return person.post("apply", file=SimpleUploadedFile("pc.json", data))


def test_a_pc_travels_to_another_campaign_once_its_gm_approves(table, abroad):
    (gm, ana), ash = abroad, table.pc("Ash", table.ana, battle=4)
    table.scene("A", table.gmc("Varr"), start=True)
    table.gm.saves("edit_character", ash, hate_slots="Varr")
    assert table.sheet(ash).slots["hate"][0].character
    table.ana.does("jot", ash, text="Owes 3 shells")
    actions.set_portrait(table.gm.seat, ash, jpeg())
    assert brings(ana, table.ana.get("download_character", ash).getvalue()).status_code == 200
    assert "Ana asks to bring Ash" in gm.reads("play")
    assert "Battle 4" in gm.reads("applications")
    assert not Character.party(gm.campaign)
    gm.does("answer_application", Application.objects.get(), name="Ash")
    [copy] = Character.party(gm.campaign)
    assert [(slot.text, slot.character) for slot in copy.sheet.slots["hate"] if slot.text] == [
        ("Varr", None)
    ]
    assert (copy.seat, copy.sheet.skills, bytes(copy.portrait.jpeg)) == (
        ana.seat,
        ash.sheet.skills,
        jpeg(),
    )
    assert "Owes 3 shells" in ana.reads("character", copy)


def test_a_bad_characters_file_is_refused_with_its_cause(table, abroad):
    gm, ana = abroad
    good = json.loads(table.ana.get("download_character", table.pc("Ash", table.ana)).getvalue())
    sheet = good["sheet"]
    faults = {
        "newer Countup": {"format": 2},
        "another game": {"game": "step"},
        "action is 9": {"sheet": sheet | {"stats": sheet["stats"] | {"action": 9}}},
        "is missing": {"sheet": sheet | {"skills": {}}},
        "not a JPEG": {"portrait": "AAAA"},
        "2 MB": {"padding": " " * 2**21},
    }
    for cause, change in faults.items():
        assert cause in brings(ana, json.dumps(good | change).encode()).json()["message"]
    assert "not a character’s file" in brings(ana, b"PK").json()["message"]
    brings(ana, json.dumps(good).encode())
    gm.does("answer_application", Application.objects.get(), refuse="on")
    assert (Application.objects.count(), Character.party(gm.campaign)) == (0, [])
    assert "does not take the PC that Ana brought" in ana.reads("applications")


def test_a_gms_download_of_a_pc_has_none_of_the_gms_notes(table):
    ash = table.pc("Ash", table.ana)
    table.gm.does("jot", ash, text="Ash is the heir")
    table.ana.does("jot", ash, text="Buy rope")
    files = [each.get("download_character", ash).getvalue() for each in (table.gm, table.ana)]
    assert [json.loads(file)["notes"] for file in files] == ["", "Buy rope"]
