"""The whole world survives an archive and a vault, and can be erased."""

import pytest
from django.apps import apps
from django.urls import reverse

from campaigns import actions as campaigns
from campaigns.models import Campaign, Picture, Seat
from campaigns.pictures import redrawing
from characters.models import Character
from loot.models import Holding, Loot
from maps import actions as maps
from maps.models import Pin
from notes import pictures
from notes.models import Note
from notes.pictures.adding import digest_of
from tests.archives.test_deleting import form_of
from tests.archives.trips import check_round_trip
from tests.loot.cast import prepare
from tests.pictures.files import fetched, plain, png, sees, uploaded
from tests.pictures.test_library import empty_bin
from tests.secrecy.planted import whole_world, words_in
from tests.secrecy.walking import ViewingAs, unpacked
from tests.table import Person, text_of
from tests.vaults import test_export as export
from tests.vaults import vault

MAP_SIZE = (2400, 1600)


@pytest.fixture
def world(either):
    """Its pictures are Countup's own files, since an import redraws any that has a comment."""
    world = whole_world(either)
    for each in Picture.objects.all():
        own = redrawing.encoded(plain(), False)
        Picture.objects.filter(pk=each.pk).update(jpeg=own, digest=digest_of(own))
    chart = pictures.add(either.gm.seat, png(MAP_SIZE), "chart.png")
    maps.set_map(either.gm.seat, world.coast, chart)
    return world


def pages_of(person):
    """What the person reads of the world, in an order that does not depend on ids."""
    campaign = person.campaign
    asked = [(name,) for name in ("notes", "timeline", "web", "relations", "stash", "log")]
    for names, rows in (
        (("note", "map"), Note.objects.filter(campaign=campaign, subject=None)),
        (("person",), Character.objects.filter(campaign=campaign)),
        (("held_thing",), Holding.objects.filter(campaign=campaign)),
    ):
        asked += [(name, row) for row in rows.order_by("pk") for name in names]
    return [person.get(*each) for each in asked]


def words_on(responses):
    return [words_in(unpacked(each)) for each in responses]


def joined(campaign, player):
    campaigns.join(campaign, player.seat.user, player.seat.name)
    return Person(campaign, player.seat.user)


def pictures_seen_by(person):
    library = Picture.objects.filter(campaign=person.campaign)
    return {each.name for each in library if sees(person, each)}


def coast_of(gm):
    return Note.objects.get(campaign=gm.campaign, title="Coast")


@pytest.mark.slow
@pytest.mark.database
def test_an_archive_carries_every_page_and_keeps_every_secret(either, world):
    gm = Person(check_round_trip(either), either.gm.seat.user)
    ana = ViewingAs(gm, Seat.objects.get(campaign=gm.campaign, name="Ana"))
    assert words_on(pages_of(gm)) == words_on(pages_of(Person(either.campaign, gm.seat.user)))
    theirs, ours = pages_of(ana), pages_of(ViewingAs(either.gm, either.ana.seat))
    assert list(map(text_of, theirs)) == list(map(text_of, ours))
    assert not any(words_on([*theirs, ana.get("export_notes")]))
    assert pictures_seen_by(ana) == {world.view.name, "chart.png"}
    assert fetched(ana, coast_of(gm).map, "full_picture").size == MAP_SIZE


@pytest.mark.slow
def test_a_vault_carries_the_pages_to_an_empty_campaign_and_shares_none(either, world):
    gm = export.new_campaign(either.gm.seat.user, either.campaign.game)
    data = export.exported(either.gm)
    vault.imported(gm, data)
    copied = Note.objects.filter(campaign=gm.campaign)
    assert {each.audience for each in copied} == {"gm"}
    ours, theirs = vault.tree(either.campaign), vault.tree(gm.campaign)
    assert set(ours.items()) - set(theirs.items()) == {
        (f"Coast/Town/{world.diary.title}", "event"),
        ("Guesses", "note"),
    }
    assert fetched(gm, coast_of(gm).map, "full_picture").size == MAP_SIZE

    # Shared as they were, the pages keep what was secret inside them.
    ana = joined(gm.campaign, either.ana)
    for each in Note.objects.filter(campaign=either.campaign, audience="everyone", subject=None):
        gm.does("share_note", copied.get(title=each.title), audience="everyone")
    assert pictures_seen_by(ana) == {world.view.name, "chart.png"}
    assert "A wreck" in ana.reads("map", coast_of(gm))
    assert "Damp" in ana.reads("note", copied.get(title="Guild"))
    assert set().union(*words_on([*pages_of(ana), ana.get("export_notes")])) == set()
    assert set().union(*words_on(pages_of(gm))) >= {"pin", "property", "alias", "loot", "row"}


@pytest.mark.slow
@pytest.mark.database
def test_erasing_the_campaign_leaves_no_row(either, world):
    either.gm.does("delete_campaign")
    address = reverse("erase_campaign", args=[either.gm.seat.pk])
    assert either.gm.client.post(address, form_of(either)).status_code == 302
    assert not Campaign.objects.exists()
    labels = ("notes", "maps", "people", "loot", "scenes", "characters", "archives")
    models = [Picture, *(each for each in apps.get_models() if each._meta.app_label in labels)]
    assert [each for each in models if each._base_manager.exists()] == []


@pytest.mark.slow
@pytest.mark.database
def test_a_bin_that_holds_the_whole_world_is_emptied(either, world):
    gm = either.gm
    gm.does("end_scene", world.now)
    gm.does("delete_scene", world.coming)
    for gmc in (world.unmet, world.masked, world.varr):
        gm.does("delete_character", gmc)
    for note in Note.objects.filter(author=None, subject=None):
        gm.does("delete_note", note)
    for picture in world.secret_pictures:
        gm.post("delete_image", picture)  # refused for one that is still in use
    empty_bin(gm)
    assert not Picture.objects.filter(name__contains="given").exists()
    assert not Note.everything.filter(author=None, subject=None).exists()
    assert not Pin.everything.exists()
    assert {each.title for each in Note.objects.filter(subject=None, parent=None)} == {
        "Guesses",
        world.diary.title,
    }
    assert "Light." in "".join(map(text_of, pages_of(either.ana)))
    assert not any(words_on(pages_of(either.ana)))
    assert {each.status_code for each in pages_of(gm)} <= {200, 404}
    check_round_trip(either)


def test_loot_that_came_by_a_vault_keeps_its_links_and_shows_its_holder_its_pictures(table):
    cave, owner = (table.note(title, kind="place") for title in ("Cave", "Mill"))
    blade = uploaded(table.gm, "blade.png")
    uploaded(table.gm, "curse.png")
    prepare(table, cave, "Sword", text="From [[Mill]]. ![[blade.png]] %%![[curse.png]]%%")
    table.gm.saves("edit_note", owner, title="Forge")
    table.gm.does("rename_image", blade, name="edge")
    gm = export.new_campaign(table.gm.seat.user)
    vault.imported(gm, export.exported(table.gm))

    ana, sword = joined(gm.campaign, table.ana), Loot.objects.get(campaign=gm.campaign)
    assert (
        vault.note("Forge", campaign=gm.campaign).get_absolute_url() in gm.get("loot", sword).text
    )
    gm.does("give_loot", sword, to="stash", seen=0)
    library = Picture.objects.filter(campaign=gm.campaign)
    assert {it.name: sees(ana, it) for it in library} == {"edge.png": True, "curse.png": False}
