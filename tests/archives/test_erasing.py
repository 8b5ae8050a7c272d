"""Erasing a campaign takes all of it and nothing else, in steps that can be cut short."""

from datetime import timedelta
from pathlib import Path

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from archives import erasing, importing
from campaigns.database import steps
from campaigns.models import Campaign, LogEntry, Picture, Seat, SeatClaim
from characters.models import Character
from play.sixten.models import SkillRoll
from play.sixten.stored import RollDraft
from tests.archives.trips import exported
from tests.table import Table, text_of

KEPT = Path(__file__).parent / "kept"


@pytest.fixture
def committing(transactional_db, dice, monkeypatch):
    """A table whose every step is committed, which is when the database checks references."""
    monkeypatch.setattr(steps, "PAUSE_SECONDS", 0)
    return Table()


def row_counts():
    models = apps.get_models(include_auto_created=True)
    return {model: model._base_manager.count() for model in models}


@pytest.mark.parametrize("archive", ["sixten-1.zip", "step-1.zip"])
def test_all_of_a_played_campaign_goes_and_nothing_of_another(committing, archive, monkeypatch):
    user = committing.gm.seat.user
    with (KEPT / archive).open("rb") as file:
        other = importing.import_campaign(user, file)
        counts, whole = row_counts(), exported(other)
        doomed = importing.import_campaign(user, file)
    SeatClaim.objects.create(seat=doomed.seats.last(), user=committing.ana.seat.user)
    monkeypatch.setattr(steps, "ROWS", 20)
    erasing.erase_campaign(doomed.pk)
    assert row_counts() == counts
    assert exported(other) == whole


def test_rolls_that_name_each_other_go_in_separate_steps(committing, monkeypatch):
    ash = committing.pc("Ash")
    one = SkillRoll.objects.create(character=ash, draft=RollDraft())
    one.rival = SkillRoll.objects.create(character=ash, draft=RollDraft(), rival=one)
    one.save()
    monkeypatch.setattr(steps, "ROWS", 1)
    erasing.erase_campaign(committing.campaign.pk)
    assert not SkillRoll.everything.exists()
    assert not Campaign.objects.exists()


def test_a_half_imported_campaign_goes_though_it_has_no_seat_and_cannot_be_read(table):
    half = Campaign.objects.create(name="Half", unfinished_at=timezone.now())
    Character.objects.create(campaign=half, name="Ash", is_gmc=False, sheet={"no": "sheet"})
    LogEntry.objects.create(campaign=half, revision=1, kind="Unheard", data={})
    erasing.erase_campaign(half.pk)
    erasing.erase_campaign(half.pk)
    assert list(Campaign.objects.all()) == [table.campaign]
    assert not Character.everything.exists()


@pytest.fixture
def in_steps(table, monkeypatch):
    """Gives a function that erases pictures of these sizes, and says which went in each step."""
    monkeypatch.setattr(steps, "ROWS", 5)
    monkeypatch.setattr(steps, "BYTES", 100)

    def erase(*sizes):
        for size in sizes:
            Picture.objects.create(campaign=table.campaign, jpeg=b"\0" * size)
        taken = []
        for ids in steps.batches(Picture.objects.all()):
            taken.append([len(each.jpeg) for each in Picture.objects.filter(pk__in=ids)])
            steps.delete_ids(Picture, ids)
        return taken

    return erase


@pytest.mark.only("sqlite")  # which gives the rows in the order that they were made
def test_a_step_is_limited_in_rows_and_in_bytes(in_steps):
    sizes = in_steps(60, 60, 150, 30, 30, 1, 1, 1, 1, 1, 1)
    assert sizes == [[60], [60], [150], [30, 30], [1] * 5, [1]]


def test_the_limits_of_a_step_hold_in_whatever_order_the_rows_come(in_steps):
    assert in_steps(60, 60) == [[60], [60]]
    assert in_steps(150) == [[150]]
    assert in_steps(*[30] * 5) == [[30] * 3, [30] * 2]
    assert in_steps(50, 50, 50) == [[50, 50], [50]]
    assert in_steps(*[1] * 6) == [[1] * 5, [1]]
    mixed = in_steps(30, 150, 30)
    assert [150] in mixed
    assert sorted(size for step in mixed for size in step) == [30, 30, 150]


def test_an_unfinished_campaign_is_nowhere_to_be_seen(table):
    Campaign.objects.update(unfinished_at=timezone.now())
    for person in (table.gm, table.ana, table.screen):
        assert person.get("screen").status_code == 404
        for page in ("/", "/tv/", "/account/delete/"):
            assert "The test" not in text_of(person.client.get(page, follow=True))
    assert table.stranger.client.get(f"/join/{table.campaign.invitation}/").status_code == 404
    Campaign.objects.update(deleted_at=timezone.now())
    assert "The test" not in text_of(table.gm.client.get("/"))
    assert table.gm.client.post(f"/seats/{table.gm.seat.pk}/bring-back/").status_code == 404


def test_what_a_kill_leaves_is_out_of_reach_and_is_finished_later(committing, monkeypatch):
    def killed():
        raise KeyboardInterrupt

    committing.scene("The ford", committing.gmc("Gob"), start=True)
    with monkeypatch.context() as patch:
        patch.setattr(steps, "pause", killed)
        with pytest.raises(KeyboardInterrupt):
            erasing.erase_campaign(committing.campaign.pk)
    assert Seat.everything.exists()
    assert committing.gm.get("play").status_code == 404
    assert "The test" not in text_of(committing.gm.client.get("/"))
    erasing.finish(all_of_them=True)
    assert not Campaign.objects.exists()


def test_finishing_spares_what_another_process_may_be_at_work_on(table):
    now = timezone.now()
    Campaign.objects.create(name="Old", unfinished_at=now - timedelta(minutes=61))
    Campaign.objects.create(name="New", unfinished_at=now - timedelta(minutes=59))
    Campaign.objects.create(name="Away", deleted_at=now - timedelta(days=9))
    erasing.finish()
    assert {each.name for each in Campaign.objects.all()} == {"The test", "New", "Away"}
    erasing.finish(all_of_them=True)
    assert {each.name for each in Campaign.objects.all()} == {"The test", "Away"}


@pytest.mark.only("sqlite")
def test_the_file_shrinks(committing):
    file = Path(connection.settings_dict["NAME"])
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA auto_vacuum=INCREMENTAL")
        cursor.execute("VACUUM")
        for _ in range(3):
            Picture.objects.create(campaign=committing.campaign, jpeg=b"x" * 2**20)
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    before = file.stat().st_size
    erasing.erase_campaign(committing.campaign.pk)
    assert file.stat().st_size <= before - 3 * 2**20
