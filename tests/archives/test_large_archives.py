"""Whatever exports must import, and other tables play on meanwhile."""

import io
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from asgiref.sync import async_to_sync
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from PIL import Image

from archives import erasing, exporting, importing, loading, unpacking
from archives.tables import NAMES, TABLES
from campaigns import images
from campaigns.database import steps
from campaigns.models import MAX_SEATS, Campaign, Seat
from characters import actions as characters
from characters.models import Character
from config import body_limits
from play.sixten.models import SkillRoll
from rules.errors import RuleError
from tests.archives.test_files import jpeg
from tests.archives.trips import check_round_trip, exported, members, packed, with_first_row
from tests.rules.rollers import adept
from tests.table import Table, text_of


@pytest.fixture
def a_row_at_a_time(monkeypatch):
    monkeypatch.setattr(loading, "BATCH_BYTES", 0)
    monkeypatch.setattr(steps, "PAUSE_SECONDS", 0)


@pytest.fixture
def committing(transactional_db, dice, a_row_at_a_time):
    table = Table()
    characters.create(table.ana.seat, "Ash", adept())
    table.scene("The ford", start=True)
    return table


def imports(table, data, progress=lambda done: None):
    return importing.import_campaign(table.gm.seat.user, io.BytesIO(data), progress)


def test_an_archive_past_the_limits_for_small_files_imports_if_countup_wrote_it(table, monkeypatch):
    table.note("Chant", "la " * 30_000)
    squeezed = exported(table.campaign)
    monkeypatch.setattr(exporting, "MAX_MEGABYTES", 0)
    monkeypatch.setattr(exporting, "MAX_RATIO", 10)
    monkeypatch.setattr(unpacking, "MAX_TOTAL_ROWS", 1)
    with pytest.raises(RuleError, match="unpacked, for so small a file"):
        imports(table, squeezed)
    check_round_trip(table)


def test_a_full_table_with_its_importers_new_seat_exports_and_imports(table):
    free = MAX_SEATS - Seat.people(table.campaign).count()
    Seat.objects.bulk_create(
        Seat(campaign=table.campaign, role="player", name=f"P{n}") for n in range(free)
    )
    data = io.BytesIO(exported(table.campaign))
    crowded = importing.import_campaign(table.gm.seat.user, data, new_seat=True)
    assert Seat.people(imports(table, exported(crowded))).count() == MAX_SEATS + 1


def test_each_table_comes_after_those_that_it_refers_to():
    order = list(TABLES)
    for name, table in TABLES.items():
        for field in (each for each in table.fields if each.is_relation):
            assert order.index(NAMES[field.related_model]) <= order.index(name)


def test_another_table_writes_during_an_import_and_nobody_sees_half_a_campaign(committing):
    table, seen = committing, []

    def play():
        table.gm.does("rename_campaign", name=f"Renamed {len(seen)}")
        seen.append(text_of(table.gm.client.get("/")).count("The test"))
        connection.close()

    with ThreadPoolExecutor(1) as elsewhere:
        imports(table, exported(table.campaign), lambda done: elsewhere.submit(play).result())
    assert (len(seen) > 5, set(seen)) == (True, {0})
    assert "The test" in text_of(table.gm.client.get("/"))


def test_an_import_that_fails_or_is_killed_leaves_nothing(committing, monkeypatch):
    spoilt = with_first_row(exported(committing.campaign), "entry", kind="Nope")
    before = [each.model._base_manager.count() for each in TABLES.values()]
    with pytest.raises(RuleError, match="Nope"):
        imports(committing, spoilt)
    assert [each.model._base_manager.count() for each in TABLES.values()] == before

    with monkeypatch.context() as killed:
        killed.setattr(erasing, "erase_campaign", lambda campaign_id: None)
        with pytest.raises(RuleError, match="Nope"):
            imports(committing, spoilt)
    assert text_of(committing.gm.client.get("/")).count("The test") == 1
    erasing.finish(all_of_them=True)
    assert [each.model._base_manager.count() for each in TABLES.values()] == before
    assert Campaign.objects.count() == 1


def test_two_rolls_that_name_each_other_come_in_by_different_transactions(committing):
    committing.ana.does("roll_task", Character.objects.get(), "climb")
    files = members(exported(committing.campaign))
    roll, manifest = json.loads(files["tables/roll.jsonl"]), json.loads(files["campaign.json"])
    manifest["rows"]["roll"] = 2
    files["campaign.json"] = json.dumps(manifest)
    files["tables/roll.jsonl"] = "\n".join(json.dumps(roll | {"rival": n}) for n in (2, 1))
    imports(committing, packed(files))
    _, first, second = SkillRoll.everything.order_by("pk")
    assert (first.rival, second.rival) == (second, first)


def test_only_a_gms_archive_may_be_a_very_large_request(committing):
    def limit(person, path):
        name = settings.SESSION_COOKIE_NAME
        cookie = f"{name}={person.client.cookies[name].value}" if person else ""
        scope = {"path": path, "headers": [(b"cookie", cookie.encode())]}
        return async_to_sync(body_limits.limit_for)(scope, 214 * 2**20).megabytes

    gm, guest = committing.gm, committing.ana
    asked = [(gm, "/import/"), (gm, "/sample/"), (guest, "/import/"), (None, "/import/")]
    assert [limit(*each) for each in asked] == [2000, 200, 200, 200]


def test_a_replaced_portrait_stays_out_of_the_archive(table):
    ash = table.pc("Ash", table.ana)
    for quality in (50, 90):
        characters.set_portrait(table.gm.seat, ash, jpeg(quality=quality))
    files = members(exported(table.campaign))
    assert [files[name] for name in files if name.startswith("pictures/")] == [jpeg(quality=90)]


def test_a_transparent_picture_travels_byte_for_byte(table):
    Image.new("RGBA", (40, 40), (0, 128, 128, 100)).save(file := io.BytesIO(), "PNG")
    portrait = images.portrait(SimpleUploadedFile("ash.png", file.getvalue()))
    characters.set_portrait(table.gm.seat, table.pc("Ash", table.ana), portrait)
    assert members(exported(check_round_trip(table)))["pictures/1.webp"] == portrait
