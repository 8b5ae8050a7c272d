from io import BytesIO

from archives import exporting, importing
from archives.pictures import drop_unused
from campaigns.models import Picture
from characters import actions as characters
from notes.models import Note
from tests.pictures.files import fetched, png, sees, stored, uploaded
from tests.table import Person
from world.pictures.listing import PAGE_LENGTH


def shows(person, note, picture):
    return f"/images/{picture.pk}/" in person.get("note", note).content.decode()


def empty_bin(person):
    person.post("empty_bin", seen=person.get("empty_bin").context["seen"])


def test_the_library_is_paged_and_searched(either):
    for number in range(PAGE_LENGTH):
        stored(either.gm, f"view {number}.png")
    stored(either.gm, "Château.png")
    assert "view 0.png" not in either.gm.reads("pictures")
    assert "view 0.png" in either.gm.reads("pictures", page=2)
    for route in ("pictures", "picture_choices"):
        found = either.gm.reads(route, q="chateau")
        assert "Château.png" in found
        assert "view 1" not in found


def test_it_says_where_a_picture_is_used_as_far_as_the_viewer_may_know(table):
    picture = stored(table.gm, "face.png")
    table.note("Inn", "![[face.png]]", audience="everyone")
    table.note("Mill", "%%![[face.png]]%%", audience="everyone")
    table.gm.does("set_portrait", table.gmc("Brute"), picture_id=picture)
    table.gm.does("add_picture", table.scene("Ambush"), picture_id=picture)
    for_gm = table.gm.reads("pictures", picture=picture.pk)
    for use in ("text of Inn", "secret passage of Mill", "portrait of Brute", "scene Ambush"):
        assert use in for_gm
    for_ana = table.ana.reads("pictures", picture=picture.pk).partition("Upload pictures")[2]
    assert "In 1 place" in for_ana
    assert not any(name in for_ana for name in ("Mill", "Brute", "Ambush"))


def test_texts_keep_a_renamed_picture_even_when_another_takes_its_name(table):
    picture = stored(table.gm, "face.png")
    note = table.note("Inn", "![[face.png]]", audience="everyone")
    table.gm.does("rename_image", picture, name="The traitor")
    other = uploaded(table.gm, "face.png")
    table.gm.saves("edit_note", note, text="![[face.png]] Again.")
    assert Picture.objects.get(pk=picture.pk).name == "The traitor.png"
    assert shows(table.gm, note, picture)
    assert shows(table.ana, note, picture)
    assert not sees(table.ana, other)


def test_a_name_that_is_taken_or_unfit_is_refused(table):
    picture = stored(table.gm, "face.png")
    stored(table.gm, "inn.png")
    assert "called “Inn.png”" in table.gm.is_refused("rename_image", picture, name="Inn")
    assert "cannot hold" in table.gm.is_refused("rename_image", picture, name="a|b")


def test_a_picture_in_the_bin_is_shown_nowhere_until_it_is_restored(table):
    picture = stored(table.gm, "face.png")
    note = table.note("Inn", "![[face.png]]", audience="everyone")
    table.gm.does("delete_image", picture)
    assert not shows(table.ana, note, picture)
    assert not sees(table.ana, picture)
    assert "face.png" in table.gm.reads("bin")
    table.gm.saves("edit_note", note, text="![[face.png]] Again.")
    table.gm.does("restore_image", picture)
    assert shows(table.ana, note, picture)


def test_a_cover_must_be_taken_off_before_it_goes_to_the_bin(table):
    picture = stored(table.gm, "face.png")
    table.note("Inn")
    Note.objects.update(cover=picture)
    assert "the cover of “Inn”" in table.gm.is_refused("delete_image", picture)


def test_emptying_the_bin_erases_only_ones_own_pictures(table):
    gms, anas = stored(table.gm, "face.png"), stored(table.ana, "mine.png")
    note = table.note("Inn", "![[face.png]]")
    table.gm.does("delete_image", gms)
    table.ana.does("delete_image", anas)
    assert "frees 1 picture" in table.gm.reads("empty_bin")
    empty_bin(table.gm)
    assert list(Picture.objects.all()) == [anas]
    assert shows(table.gm, note, uploaded(table.gm, "face.png"))
    empty_bin(table.ana)
    assert not Picture.objects.filter(pk=anas.pk).exists()


def test_a_named_picture_is_kept_unused_and_so_is_one_in_an_earlier_version(table):
    named = stored(table.gm, "spare.png")
    older = stored(table.gm, "")
    stored(table.gm, "")
    note = table.note("Inn", f"![[picture-{older.pk}.jpg]]")
    table.gm.saves("edit_note", note, text="No picture.")
    drop_unused(table.campaign)
    assert set(Picture.objects.all()) == {named, older}
    table.gm.does("restore_version", note, version=1)
    assert shows(table.gm, note, older)


def test_an_older_portrait_is_in_the_library(table):
    characters.set_portrait(table.gm.seat, table.gmc("Brute"), bytes(stored(table.ana, "a").jpeg))
    assert f"picture-{Picture.objects.latest('pk').pk}.jpg In 1 place" in table.gm.reads("pictures")


def test_an_archive_carries_the_library_and_a_map_comes_back_whole(table):
    chart = uploaded(table.gm, "coast.png", png((8000, 200)))
    table.note("Coast", "![[coast.png]]", audience="everyone")
    table.gm.does("delete_image", stored(table.gm, "old.png"))
    stored(table.gm, "spare.png")
    stored(table.ana, "mine.png")
    exporting.export(table.campaign.pk, file := BytesIO())
    file.seek(0)
    campaign = importing.import_campaign(table.gm.seat.user, file)
    gm = Person(campaign, table.gm.seat.user)
    copy = Picture.objects.get(campaign=campaign, name="coast.png")
    assert bytes(copy.full) == bytes(chart.full)
    assert fetched(gm, copy, "small_picture").size == (640, 16)
    assert shows(gm, Note.objects.get(campaign=campaign), copy)
    assert "spare.png" in gm.reads("pictures")
    assert "mine.png" not in gm.reads("pictures")
    assert "old.png" in gm.reads("bin")
