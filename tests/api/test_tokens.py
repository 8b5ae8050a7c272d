import re

from accounts.models import User
from api.models import MAX_TOKENS, Token, digest_of
from archives.delete_account import delete_account
from campaigns import actions as campaigns
from campaigns.models import SeatClaim
from tests.api.callers import Bot, bot
from tests.archives.trips import exported, members
from tests.secrecy.walking import ViewingAs


def made_on_the_page(person, key="first", **data):
    data = {"name": "A bot", "reach": "read", "once": key} | data
    page = person.client.post(person.url("api_tokens"), data)
    return next(iter(re.findall(r"countup_\w{48}", page.content.decode())), None)


def status(caller):
    return caller.send("get", "").status_code


def test_a_token_is_shown_once_and_stored_hashed(table):
    secret = made_on_the_page(table.ana, name="<i>Overlay")
    you = Bot(table.campaign, secret).reads("")["you"]
    assert you == {"name": "Ana", "role": "player", "reach": "read"}
    assert secret[8:] not in str(list(Token.objects.values()))
    page = table.ana.get("api_tokens").content.decode()
    assert secret not in page
    assert "&lt;i&gt;Overlay" in page
    assert "Last used" in page


def test_a_double_tap_gives_one_token(table):
    first, again, other = (made_on_the_page(table.ana, key) for key in "aab")
    assert first == again != other
    assert Token.objects.count() == 2


def test_a_revoked_token_is_not_made_anew_by_its_form(table):
    caller = Bot(table.campaign, made_on_the_page(table.ana))
    table.ana.does("revoke_token", Token.objects.get())
    assert made_on_the_page(table.ana) is None
    assert status(caller) == 401


def test_a_seats_tokens_are_its_own(table):
    caller = bot(table.ana)
    for person in (table.ben, table.gm):
        assert person.post("revoke_token", Token.objects.get()).status_code == 404
    for person in (table.ben, table.gm, ViewingAs(table.gm, table.ana.seat)):
        assert "A bot" not in person.reads("api_tokens")
    assert status(caller) == 200


def test_a_seat_has_only_so_many(table):
    for _ in range(MAX_TOKENS):
        bot(table.ana)
    assert made_on_the_page(table.ana) is None
    assert Token.objects.count() == MAX_TOKENS


def test_a_token_stays_dead_when_its_removed_seat_comes_back(table):
    caller = bot(table.ana)
    campaigns.remove_seat(table.gm.seat, table.ana.seat)
    assert status(caller) == 401
    table.gm.does("undo", table.last_entry)
    assert table.ana.get("api_tokens").status_code == 200
    assert status(caller) == 401


def test_a_token_dies_when_someone_else_takes_the_seat(table):
    caller = bot(table.ana)
    campaigns.claim_seat(table.ana.seat, User.objects.create(username="new"))
    campaigns.answer_claim(table.gm.seat, SeatClaim.objects.get().pk, approve=True)
    assert status(caller) == 401


def test_a_token_dies_with_its_account(table):
    caller = bot(table.ana)
    delete_account(table.ana.seat.user)
    assert status(caller) == 401
    assert not Token.objects.exists()


def test_a_token_rests_while_its_campaign_is_put_away(table):
    caller = bot(table.ana)
    campaigns.put_away(table.gm.seat, True)
    assert status(caller) == 401
    campaigns.put_away(table.gm.seat, False)
    assert status(caller) == 200


def test_a_demoted_co_gms_token_is_a_players(table):
    path = f"/notes/{table.note('Crypt', 'A spy.').pk}"
    campaigns.set_co_gm(table.gm.seat, table.ana.seat, True)
    caller = bot(table.ana)
    again = ("patch", path, {"tags": ["x"]})
    assert b"A spy" in caller.send(*again, **{"Idempotency-Key": "k"}).content
    campaigns.set_co_gm(table.gm.seat, table.ana.seat, False)
    assert caller.is_refused("get", path)[0] == 404
    assert caller.is_refused("post", "/encounter/advance")[0] == 403
    assert b"A spy" not in caller.send(*again, **{"Idempotency-Key": "k"}).content


def test_no_archive_holds_a_token(table):
    caller = bot(table.gm)
    caller.send("post", "/rolls", {"dice": "d6"}, **{"Idempotency-Key": "k"})
    files = members(exported(table.campaign))
    data = b"".join(files.values()).decode()
    assert "The test" in data
    for kept in (caller.token, digest_of(caller.token), "A bot", digest_of("k")):
        assert kept not in data
