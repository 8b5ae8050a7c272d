"""A picture that nothing shows takes no room, except for a few that Undo can bring back."""

import pytest
from django.db import OperationalError
from django.utils import timezone

from archives import erasing, pictures
from archives.models import Application
from campaigns.history import transaction
from campaigns.models import Campaign, Picture
from characters.actions import set_portrait
from characters.models import Character
from tests.growth.tour_requests import picture, upload


def kept():
    return [bytes(each.jpeg) for each in Picture.objects.order_by("pk")]


def portrait():
    found = Character.objects.get().portrait
    return found and bytes(found.jpeg)


def test_undo_and_redo_bring_back_a_replaced_or_removed_portrait(either):
    ash = either.pc("Ash", either.ana)
    entries = []
    for jpeg in (b"a", b"b", None):
        set_portrait(either.ana.seat, ash, jpeg)
        entries.append(either.last_entry)
    seen = []
    for step, in_order in (("undo", entries[::-1]), ("redo", entries)):
        for entry in in_order:
            erasing.finish()
            either.gm.does(step, entry)
            seen.append(portrait())
    assert seen == [b"b", b"a", None, b"a", b"b", None]


def test_only_the_newest_few_are_kept_for_undo(table, monkeypatch):
    monkeypatch.setattr(pictures, "KEPT_FOR_UNDO", 2)
    ash = table.pc("Ash", table.ana)
    entries = []
    for jpeg in (b"a", b"b", b"c", b"d", b"e"):
        set_portrait(table.ana.seat, ash, jpeg)
        entries.append(table.last_entry)
    assert kept() == [b"c", b"d", b"e"]
    table.gm.does("undo", entries[4])
    table.gm.does("undo", entries[3])
    assert "is erased" in table.gm.is_refused("undo", entries[2])
    assert portrait() == b"c"


def test_one_goes_once_undo_no_longer_reaches_it(table, monkeypatch):
    monkeypatch.setattr(transaction, "UNDO_DEPTH", 2)
    ash = table.pc("Ash")
    set_portrait(table.gm.seat, ash, b"a")
    set_portrait(table.gm.seat, ash, b"b")
    table.gm.does("undo", table.last_entry)
    table.scene("One"), table.scene("Two")
    erasing.finish()
    assert kept() == [b"a"]


def test_an_undo_never_restores_a_picture_that_has_gone(table):
    ash = table.pc("Ash")
    set_portrait(table.gm.seat, ash, b"a")
    set_portrait(table.gm.seat, ash, b"b")
    Picture.objects.earliest("pk").delete()
    assert "no longer kept" in table.gm.is_refused("undo", table.last_entry)
    assert portrait() == b"b"


@pytest.mark.parametrize(("answer", "left"), [({"name": "Ash II"}, 2), ({"refuse": "on"}, 1)])
def test_an_applications_portrait_stays_only_if_it_is_approved(table, answer, left):
    ash = table.pc("Ash", table.ana)
    table.ana.does("set_portrait", ash, picture=picture())
    file = table.ana.get("download_character", ash).getvalue()
    for _ in range(2):
        table.ana.does("apply", file=upload(file))
    assert Picture.objects.count() == 2
    table.gm.does("answer_application", Application.objects.get(), **answer)
    assert Picture.objects.count() == left


def test_in_use_are_those_of_rows_in_the_bin_too(table):
    ash, ford = table.pc("Ash"), table.scene("The ford")
    set_portrait(table.gm.seat, ash, b"replaced")
    set_portrait(table.gm.seat, ash, b"b")
    table.gm.does("add_picture", ford, picture=picture())
    table.gm.does("delete_scene", ford)
    table.gm.does("delete_character", ash)
    assert set(pictures.in_use(table.campaign.pk)) == set(Picture.objects.order_by("pk")[1:])
    assert not pictures.in_use(table.campaign.pk + 1)


def test_orphans_go_at_the_start_but_not_from_a_campaign_that_is_being_imported(table):
    away = Campaign.objects.create(name="Away", deleted_at=timezone.now())
    coming = Campaign.objects.create(name="Coming", unfinished_at=timezone.now())
    for campaign in (table.campaign, away, coming):
        Picture.objects.create(campaign=campaign, jpeg=campaign.name.encode())
    erasing.finish()
    assert kept() == [b"Coming"]


def test_a_portrait_that_is_saved_is_not_said_to_have_failed(table, monkeypatch):
    def locked(campaign):
        raise OperationalError("database is locked")

    monkeypatch.setattr(pictures, "drop_unused", locked)
    table.gm.does("set_portrait", table.pc("Ash"), picture=picture())
    assert portrait()
