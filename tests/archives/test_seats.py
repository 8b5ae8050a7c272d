"""Whose seat an importer takes, and what of the table comes along."""

import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.models import User
from archives import importing
from campaigns import actions
from campaigns.models import Campaign, Role, Seat
from characters.models import Character
from tests.archives.trips import exported, members, packed
from tests.table import Person, text_of


@pytest.fixture
def importer(table):
    """Zed, on the page that asks which seat is whose."""
    ash = table.pc("Ash", table.ana)
    table.gm.does("jot", ash, text="The founder’s own")
    table.ana.does("jot", ash, text="Ana’s own")
    user = User.objects.create(username="zed", name="Zed", is_gm=True)
    file = SimpleUploadedFile("a.zip", exported(table.campaign))
    client = Person(None, user).client
    assert 'name="choose_seat"' in client.get("/import/").text
    page = client.post("/import/", {"file": file, "choose_seat": "on"}, follow=True)
    assert "Which seat is yours?" in text_of(page)
    return Person(Campaign.objects.latest("pk"), user)


def seats(campaign):
    return [
        (seat.name, seat.role, bool(seat.user), seat.is_founder)
        for seat in Seat.objects.filter(campaign=campaign)
    ]


def seat_called(importer, name):
    return Seat.objects.get(campaign=importer.campaign, name=name)


def sheet_of_ash(importer):
    return importer.reads("character", Character.objects.get(campaign=importer.campaign))


def test_a_new_seat_has_nobodys_name_or_notes(importer):
    assert importer.post("choose_seat", seat="new", name="Zedd").status_code == 302
    assert seats(importer.campaign) == [
        ("GM", "gm", False, False),
        ("Ana", "player", False, False),
        ("Ben", "player", False, False),
        ("Zedd", "gm", True, True),
    ]
    assert "’s own" not in sheet_of_ash(importer)


def test_a_player_who_imports_takes_that_players_old_seat_as_its_gm(importer):
    importer.post("choose_seat", seat=seat_called(importer, "Ana"))
    assert seats(importer.campaign) == [
        ("GM", "gm", False, False),
        ("Ana", "gm", True, True),
        ("Ben", "player", False, False),
    ]
    assert "Ana’s own" in sheet_of_ash(importer)
    assert "Removed seats" not in importer.reads("table")


def test_the_old_founder_can_claim_the_old_seat(table, importer):
    old = seat_called(importer, "GM")
    path = f"/join/{importer.campaign.invitation}/seats/{old.pk}/"
    claim = table.gm.client.post(path, follow=True).context["claim"]
    assert "a GM’s seat" in importer.reads("play")
    importer.does("answer_claim", claim, answer="approve")
    assert seats(importer.campaign)[0] == ("GM", "gm", True, False)


def test_a_seat_that_has_been_played_in_is_not_given_up(importer):
    importer.does("jot", Character.objects.get(campaign=importer.campaign), text="Zed’s own")
    importer.post("choose_seat", seat=seat_called(importer, "Ana"))
    assert "Zed’s own" in sheet_of_ash(importer)


def test_a_bad_choice_is_refused_with_its_cause(table, importer, monkeypatch):
    assert "Ben has that name" in text_of(importer.post("choose_seat", seat="new", name="ben"))
    assert "Type a name" in text_of(importer.post("choose_seat", seat="new"))
    assert "Pick a seat" in text_of(importer.post("choose_seat", seat=table.ana.seat))
    monkeypatch.setattr(actions, "MAX_SEATS", 3)
    assert "table is full" in text_of(importer.post("choose_seat", seat="new", name="Zed"))


def test_unless_asked_the_importer_takes_the_seat_of_the_founder_as_it_now_is(table, importer):
    copy = importing.import_campaign(table.gm.seat.user, io.BytesIO(exported(importer.campaign)))
    assert Seat.objects.get(campaign=copy, is_founder=True).name == "Zed"


def test_a_closed_table_stays_closed(table):
    table.gm.does("set_inviting")
    copy = importing.import_campaign(table.gm.seat.user, io.BytesIO(exported(table.campaign)))
    assert not copy.inviting


def test_an_archive_of_format_1_comes_in_open_and_without_its_tv(table):
    files = members(exported(table.campaign))
    manifest = json.loads(files["campaign.json"]) | {"format": 1}
    del manifest["inviting"], manifest["founder"]
    rows = [json.loads(line) for line in files["tables/seat.jsonl"].splitlines()]
    lines = [json.dumps(row | {"deleted_at": None}) for row in rows]
    data = packed(
        files | {"campaign.json": json.dumps(manifest), "tables/seat.jsonl": "\n".join(lines)}
    )
    copy = importing.import_campaign(table.gm.seat.user, io.BytesIO(data))
    assert copy.inviting
    assert [role for _, role, *_ in seats(copy)] == [Role.GM, Role.PLAYER, Role.PLAYER]


def test_an_importer_who_has_left_the_seat_page_is_led_back_to_it(table):
    user = table.gm.seat.user
    copy = importing.import_campaign(user, io.BytesIO(exported(table.campaign)), new_seat=True)
    importer = Person(copy, user)
    assert importer.url("choose_seat") in importer.get("table").text
    importer.does("add_scene", title="On we go")
    assert importer.url("choose_seat") not in importer.get("table").text
