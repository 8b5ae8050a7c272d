import pytest

from campaigns.models import Picture
from notes.models import Audience
from scenes.actions import playing
from showing import access, contents, controls
from showing.models import Receipt
from showing.subjects import Choice, Kind
from tests.archives.trips import check_round_trip
from tests.maps.area import a_picture
from tests.pictures.test_library import empty_bin
from tests.secrecy.walking import ViewingAs
from tests.showing.cast import has_dot, kept, keys_of, on_tv, popup, show
from tests.world.pages import fresh, page, second_gm, take_back
from tests.world.test_arranging import share_branch


@pytest.fixture
def writ(table):
    return page(table, "The writ", "handout", text="One part in three. %%Forged.%%")


def state(table, note):
    table.campaign.memo.clear()
    return controls.control_for(table.campaign, Choice(Kind.NOTE, note.pk)).state


def test_one_tap_puts_a_handout_on_the_tv_and_every_phone(either):
    either.pc("Ash", either.ana)
    writ = page(either, "The writ", "handout", text="One part in three. %%Forged.%%")
    scene = either.scene("The gate", start=True)
    either.gm.does("tie_scene", writ, scene=scene)
    assert "The writ Handout · not shown yet" in either.gm.reads("play")
    assert "now shared with every player, except its secrets" in show(either, "note", writ)
    for text in (either.screen.reads("screen"), either.ana.reads("play")):
        assert "One part in three." in text
        assert "Forged" not in text
    assert "The writ is on the TV Read" in either.ana.reads("play")
    for person in (either.ana, either.ben):
        person.does("read_shown", kind="note", which=writ)
    assert "Handout · on the TV, seen by both" in either.gm.reads("play")


def test_it_has_a_dot_until_it_is_read_and_then_stays(table, writ):
    assert not has_dot(table.ana)
    show(table, "note", writ)
    table.ana.does("put_off_shown", key=popup(table.ana).card.key)
    assert (popup(table.ana), has_dot(table.ana)) == (None, True)
    assert table.ana.reads("notes").count("The writ (new)") == 2  # in the tree and the list
    assert table.ana.url("read_shown") in table.ana.get("note", writ).content.decode()
    table.ana.does("read_shown", kind="note", which=writ)
    assert (kept(table.ana), has_dot(table.ana)) == (["The writ"], False)
    assert (kept(table.ben), has_dot(table.ben)) == (["The writ*"], True)


def test_view_as_marks_nothing_read(table, writ):
    picture = a_picture(table)
    show(table, "note", writ)
    show(table, "picture", picture)
    eyes = ViewingAs(table.gm, table.ana.seat)
    for response in (eyes.get("note", writ), eyes.get("shown", it=keys_of(table.ana)[0])):
        assert response.status_code == 200
        assert "/shown/read/" not in response.content.decode()
    assert eyes.post("read_all_shown").status_code == 403
    assert kept(table.ana) == ["A picture*", "The writ*"]


def test_chosen_phones_get_it_and_keep_the_readers_that_it_had(table, writ):
    cy = table.player("Cy")
    table.gm.does("share_note", writ, audience="chosen", readers=[cy.seat.pk])
    assert show(table, "note", writ, table.ana).startswith("Sent to Ana.")
    assert set(fresh(writ).readers.all()) == {table.ana.seat, cy.seat}
    assert popup(table.ana).card.title == "The writ"
    assert (popup(cy), popup(table.ben), on_tv(table), kept(table.ben)) == (None, None, None, [])
    assert state(table, writ) == "sent to Ana"


def test_no_phone_is_refused_and_shares_nothing(table, writ):
    for phones in ([], [table.screen.client.session["screen_seat"]], ["x"]):
        table.gm.is_refused("show", kind="note", which=writ, to_phones="on", phones=phones)
    assert fresh(writ).audience == Audience.GM


def test_hide_leaves_it_with_the_players(table, writ):
    show(table, "note", writ)
    table.gm.does("hide_shown", key=on_tv(table).card.key)
    assert (on_tv(table), popup(table.ana), kept(table.ana)) == (None, None, ["The writ*"])
    assert state(table, writ) == "shown"


def test_an_old_hide_leaves_what_a_second_gm_has_put_up(table, writ):
    show(table, "note", writ)
    key = on_tv(table).card.key
    show(table, "note", page(table, "The tally"), by=second_gm(table))
    assert table.gm.is_refused("hide_shown", key=key) == "That is no longer on the TV."
    assert on_tv(table).card.title == popup(table.ana).card.title == "The tally"


def test_taking_back_unshares(table, writ):
    show(table, "note", writ)
    table.gm.does("take_back_shown", kind="note", which=writ)
    assert (on_tv(table), kept(table.ana), state(table, writ)) == (None, [], "")
    assert table.ana.get("note", writ).status_code == 404
    assert table.gm.is_refused("take_back_shown", kind="note", which=writ) == "Nobody has that now."


def test_showing_is_not_in_the_way_of_undo(table, writ):
    table.pc("Ash", table.ana)
    entry, lines = table.last_entry, table.log()
    show(table, "note", writ)
    assert (table.last_entry, table.log()) == (entry, lines)


def test_unsharing_takes_it_off_for_good(table, writ):
    show(table, "note", writ)
    table.gm.does("share_note", writ, audience="chosen", readers=[table.ana.seat.pk])
    assert (on_tv(table), kept(table.ana), kept(table.ben)) == (None, ["The writ*"], [])
    table.gm.does("share_note", writ, audience="everyone")
    assert (on_tv(table), popup(table.ben), kept(table.ben)) == (None, None, ["The writ*"])


def test_the_bin_holds_it_back_until_it_is_restored(table, writ):
    show(table, "note", writ)
    table.gm.does("delete_note", writ)
    assert (on_tv(table), kept(table.ana), has_dot(table.ana)) == (None, [], False)
    assert "in the bin" in table.gm.is_refused("show", kind="note", which=writ)
    table.gm.does("restore_note", writ)
    assert kept(table.ana) == ["The writ*"]


def test_erasing_leaves_nothing_of_what_was_shown(table, writ):
    picture = a_picture(table)
    show(table, "note", writ)
    show(table, "picture", picture)
    table.gm.does("delete_note", writ)
    table.gm.does("delete_image", picture)
    assert table.ana.get("picture", picture).status_code == 404
    empty_bin(table.gm)
    assert (Receipt.objects.count(), Picture.objects.count()) == (0, 0)


def test_the_next_scene_or_fight_takes_the_tv_back(table, writ):
    table.pc("Ash", table.ana)
    show(table, "note", writ)
    scene = table.scene("The gate", table.gmc("Varr"))
    assert on_tv(table)
    playing.start_scene(table.gm.seat, scene)
    assert on_tv(table) is None
    show(table, "note", writ)
    table.gm.does("start_encounter", scene)
    assert on_tv(table) is None
    table.gm.does("undo", table.last_entry)
    assert on_tv(table)
    table.gm.does("start_encounter", scene)
    show(table, "note", writ)
    assert "One part in three." in table.screen.reads("screen")
    assert "One part in three." in table.screen.reads("screen", plain="")


def test_a_newly_shared_page_has_a_dot_only_for_its_new_readers(table, writ):
    table.gm.does("share_note", writ, audience="chosen", readers=[table.ana.seat.pk])
    assert (has_dot(table.ana), has_dot(table.ben), popup(table.ana)) == (True, False, None)
    table.ana.does("read_shown", kind="note", which=writ)
    table.gm.does("share_note", writ, audience="everyone")
    assert (has_dot(table.ana), has_dot(table.ben), state(table, writ)) == (False, True, "")


def test_a_shared_branch_has_dots_until_that_is_taken_back(table, writ):
    page(table, "The seal", parent=writ.pk)
    share_branch(table.gm, writ, audience="everyone")
    assert sorted(kept(table.ana)) == ["The seal*", "The writ*"]
    table.ben.does("read_all_shown")
    assert not has_dot(table.ben)
    take_back(table.gm)
    assert not Receipt.objects.exists()


def test_a_players_note_is_shown_only_to_those_whom_its_author_chose(table):
    diary = table.note("Diary", by=table.ana)
    assert "no longer there" in table.gm.is_refused("show", kind="note", which=diary)
    table.ana.does("share_note", diary, audience="gm")
    assert "only its author" in table.gm.is_refused("show", kind="note", which=diary)
    table.ana.does("share_note", diary, audience="everyone")
    assert (has_dot(table.ana), has_dot(table.ben)) == (False, True)
    show(table, "note", diary)
    table.ana.does("share_note", diary, audience="private")
    assert (on_tv(table), kept(table.ben)) == (None, [])


def test_a_secret_that_has_lost_its_mark_is_asked_about(table):
    will = page(table, "The will", text="> [!secret]\n> Forged.\n\n> By the heir.\n\n[!secret] x")
    assert "may give a secret away" in table.gm.is_refused("show", kind="note", which=will)
    assert fresh(will).audience == Audience.GM
    show(table, "note", will, anyway="on")
    assert on_tv(table).card.title == "The will"


def test_a_removed_seat_is_not_counted_and_a_new_one_finds_what_was_on_the_tv(table, writ):
    picture = a_picture(table)
    show(table, "picture", picture)
    show(table, "note", writ)
    table.ben.does("read_shown", kind="note", which=writ)
    table.gm.does("remove_seat", table.ben.seat)
    assert state(table, writ) == "on the TV"
    cy = table.player("Cy")
    assert (kept(cy), has_dot(cy)) == (["The writ", "A picture"], False)
    assert cy.get("picture", picture).status_code == 200


def test_a_picture_is_the_tvs_only_while_it_is_on(table):
    picture = a_picture(table)
    assert table.screen.get("picture", picture).status_code == 404
    show(table, "picture", picture)
    assert table.screen.get("picture", picture).status_code == 200
    table.gm.does("hide_shown", key=on_tv(table).card.key)
    assert table.screen.get("picture", picture).status_code == 404
    assert table.ana.get("picture", picture).status_code == 200
    table.ana.does("read_shown", key=keys_of(table.ana)[0])
    assert kept(table.ana) == ["A picture"]
    table.gm.does("take_back_shown", kind="picture", which=picture)
    assert table.ana.get("picture", picture).status_code == 404


def test_showing_an_unmet_gmc_to_all_is_a_meeting_that_undo_takes_back(either):
    varr = either.gmc("Varr")
    either.gm.does("describe_person", varr, role="Weigher", wants="Gold")
    either.gm.saves("edit_description", varr, public="Tall. %%A spy.%%")
    assert "in People" in show(either, "person", varr)
    assert "Weigher Varr Tall." in either.screen.reads("screen")
    assert either.ana.get("person", varr).status_code == 200
    either.ana.does("read_shown", kind="person", which=varr)
    assert (kept(either.ana), kept(either.ben)) == (["Varr"], ["Varr*"])
    either.gm.does("undo", either.last_entry)
    assert (on_tv(either), kept(either.ben)) == (None, [])


def test_what_was_shown_comes_through_an_archive(table, writ):
    picture = a_picture(table)
    show(table, "picture", picture, table.ana)
    show(table, "note", writ)
    copy = check_round_trip(table)
    assert contents.on_screen(copy).card.title == "The writ"
    theirs = access.receipts(copy.pk).filter(picture__isnull=False)
    assert [(it.seat.name, it.picture.campaign_id) for it in theirs] == [("Ana", copy.pk)]


def test_a_fight_takes_the_popup_off_the_phones_of_those_who_are_in_it(table, writ):
    table.pc("Ash", table.ana)
    scene = table.scene("The ford", table.gmc("Varr"), start=True)
    show(table, "note", writ)
    table.gm.does("start_encounter", scene)
    assert (popup(table.ana), kept(table.ana)) == (None, ["The writ*"])
    assert popup(table.ben).card.title == "The writ"
