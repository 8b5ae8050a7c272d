import pytest

from campaigns.models import Seat
from tests.table import text_of
from whispers import actions
from whispers.models import MAX_LENGTH, Whisper

SABRE = "That is your father’s sabre."


def whisper(table, *players, text=SABRE, by=None):
    to = [each.seat.pk for each in players]
    return (by or table.gm).does("note_or_whisper", mode="whisper", to=to, text=text)


@pytest.mark.parametrize("page", ["play", "notes", "log", "waiting", "whispers"])
def test_a_whisper_reaches_its_player_on_any_page_and_nobody_else(either, page):
    whisper(either, either.ana)
    assert f"The GM whispers, only to you {SABRE}" in either.ana.reads(page)
    assert "sabre" not in either.ben.reads(page) + either.screen.reads("screen")


def test_a_page_with_no_stream_follows_one_for_a_player(table):
    address = f'data-address="{table.ana.url("waiting")}"'
    assert address in table.ana.get("new_note").content.decode()
    assert address not in table.ana.get("play").content.decode()


def test_what_a_player_is_sent_does_not_depend_on_whispers_to_others(table):
    whisper(table, table.ben)
    whisper(table, table.ben)
    whisper(table, table.ana, table.ben)
    page = table.ana.get("whispers").content.decode()
    assert 'data-number="1"' in page
    assert "Ben" not in page


def test_it_shows_as_seen_and_stays_until_it_is_dismissed(table):
    whisper(table, table.ana)
    assert "Not seen yet" in table.gm.reads("whispers")
    table.ana.does("see_whisper", table.ana.seat, number=1)
    assert "· Seen" in table.gm.reads("whispers")
    assert SABRE in table.ana.reads("play")
    table.ana.does("dismiss_whisper", table.ana.seat, number=1)
    assert SABRE not in table.ana.reads("play")
    assert SABRE in table.ana.reads("whispers")


def test_dismissing_leaves_one_that_came_meanwhile(table):
    whisper(table, table.ana)
    whisper(table, table.ana, text="Run.")
    table.ana.does("dismiss_whisper", table.ana.seat, number=1)
    assert "only to you Run." in table.ana.reads("play")


def test_a_gm_cannot_make_her_own_whisper_seen(table):
    whisper(table, table.ana)
    page = table.gm.client.get(f"/as/{table.ana.seat.pk}{table.gm.url('play')}")
    assert SABRE in text_of(page)
    assert b"data-seen-at" not in page.content
    table.gm.does("see_whisper", table.ana.seat, number=1)
    assert not Whisper.objects.get().seen


def test_an_answer_reaches_every_gm_by_the_name_of_the_pc(table):
    table.pc("Ash", table.ana)
    co_gm = table.player("Cy")
    table.gm.does("set_co_gm", co_gm.seat, on="on")
    whisper(table, table.ana)
    table.ana.does("reply_to_whisper", table.ana.seat, number=1, text="<b>I</b> say nothing.")
    for gm in (table.gm, co_gm):
        assert "Ash (Ana) whispers <b>I</b> say nothing." in gm.reads("waiting")
    assert SABRE not in table.ana.reads("play")
    assert "say nothing" not in table.ben.reads("whispers")


def test_taking_one_back_says_whether_it_had_been_seen(table):
    whisper(table, table.ana, table.ben)
    table.ben.does("see_whisper", table.ben.seat, number=1)
    said = [
        table.gm.does("take_back_whisper", each.seat, number=1).json()["message"]
        for each in (table.ana, table.ben)
    ]
    assert said == ["Taken back.", "Taken back, but it had been seen."]
    assert not Whisper.everything.exclude(text="").exists()
    assert "sabre" not in table.ana.reads("whispers")


def test_a_player_cannot_take_back_the_gms(table):
    whisper(table, table.ana)
    assert "no longer there" in table.ana.is_refused("take_back_whisper", table.ana.seat, number=1)


def test_undo_passes_over_whispers(table):
    table.gmc("Varr")
    before = table.last_entry
    whisper(table, table.ana)
    assert table.last_entry == before
    assert "sabre" not in " ".join(table.log())


def test_nothing_is_sent_if_one_of_them_has_left(table):
    table.gm.does("remove_seat", table.ben.seat)
    tv = Seat.objects.get(role="screen")
    for other in (table.ben.seat, tv, table.gm.seat):
        to = [table.ana.seat.pk, other.pk]
        refusal = table.gm.is_refused("note_or_whisper", mode="whisper", to=to, text=SABRE)
        assert "nothing was sent" in refusal
    assert not Whisper.objects.exists()


@pytest.mark.parametrize(
    ("values", "refusal"),
    [
        ({"to": 0, "text": "Run."}, "Choose whom to whisper to."),
        ({"text": "  "}, "Type a few words first."),
        ({"text": "x" * (MAX_LENGTH + 1)}, "That is 1001 characters long, and the limit is 1000."),
    ],
)
def test_a_refusal_names_its_cause(table, values, refusal):
    assert table.gm.is_refused("note_or_whisper", mode="whisper", **values) == refusal


def test_a_player_cannot_bury_the_gms_page(table):
    for _ in range(actions.MOST_WAITING):
        actions.whisper_to_gm(table.ana.seat, "Psst")
    assert "The GM has 20 of your" in table.ana.is_refused("whisper_to_gm", text="Psst")
