"""What holds for every operation: pages, errors, repeats and the rate."""

from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from api import callers
from api.models import KeptAnswer
from api.v1 import play
from campaigns.history.transaction import write
from characters import actions as characters
from scenes.actions import playing, sessions
from scenes.models import GameSession, Scene, Status
from tests.api.callers import bot
from tests.api.cast import picture
from tests.people.cast import relate

LISTS = ["/characters", "/scenes", "/sessions", "/notes", "/relations", "/log", "/screen"]


def rolls(caller, key, dice="d6"):
    return caller.send("post", "/rolls", {"dice": dice}, **{"Idempotency-Key": key})


def rolled(table):
    return sum("rolls" in line for line in table.log())


def test_pages_give_each_row_once(table):
    gm = bot(table.gm)
    for title in "ABCDE":
        gm.does("post", "/notes", title=title)
    pages = [gm.reads(f"/notes?limit=2&offset={offset}") for offset in (0, 2, 4, 6)]
    assert ["".join(it["title"] for it in page["items"]) for page in pages] == ["AB", "CD", "E", ""]
    assert [page["next_offset"] for page in pages] == [2, 4, None, None]
    assert {page["count"] for page in pages} == {5}


def test_the_logs_cursor_gives_what_follows_and_skips_secrets(table):
    gm, ana = bot(table.gm), bot(table.ana)
    cursor = ana.reads("/log")["cursor"]
    assert ana.reads(f"/log?after={cursor}") == {"items": [], "cursor": cursor, "has_more": False}
    for sides in (4, 6, 8, 10, 12):
        gm.does("post", "/rolls", dice=f"d{sides}", secret=sides in (6, 12))
    first = ana.reads(f"/log?after={cursor}&limit=2")
    second = ana.reads(f"/log?after={first['cursor']}&limit=1")
    assert (first["has_more"], second["has_more"]) == (True, False)
    texts = [line["text"] for line in first["items"] + second["items"]]
    assert texts == table.log(for_gm=False)[2::-1] == ana.lists("/log?limit=3", "text")


def test_the_number_of_queries_does_not_grow_with_the_rows(either):
    def add(name):
        player = either.player(name)
        pc, gmc = either.pc(name, player), either.gmc(f"Foe {name}")
        characters.lend(either.gm.seat, pc, either.ben.seat)
        note = either.note(name, audience="everyone", page_kind="thread")
        either.gm.does("set_cover", note, picture_id=picture(either))
        either.note(f"Of {name}", by=player, audience="everyone")
        relate(either, pc, "knows", note)
        with write(either.gm.seat) as transaction:
            for scene in Scene.objects.filter(status=Status.OPEN):
                playing.close_scene(transaction, scene)
        either.scene(name, gmc, start=True)
        sessions.add_session(either.gm.seat)
        GameSession.objects.update(starts_at=timezone.now() + timedelta(days=9))

    def counts():
        found = {}
        for caller in readers:
            for path in LISTS:
                with CaptureQueriesContext(connection) as queries:
                    caller.reads(path)
                found[caller.token, path] = len(queries)
        return found

    readers = [bot(either.gm), bot(either.ana)]
    add("Cai")
    add("Dov")
    for caller in readers:
        caller.reads("")  # its first use is noted
    before = counts()
    add("Eda")
    add("Fen")
    assert counts() == before


def test_errors_name_the_cause(table):
    gm = bot(table.gm)
    for method, path, body, status, field, words in [
        ("get", "/nothing", {}, 404, None, "no such address"),
        ("get", "/notes/9", {}, 404, None, "no such note"),
        ("get", f"/notes/{10**30}", {}, 404, None, "no such note"),
        ("get", "/notes?limit=201", {}, 422, "limit", "200"),
        ("get", "/notes?" + "a=1&" * 20_000, {}, 400, None, "too many"),
        ("put", "/notes", {}, 405, None, "GET and POST"),
        ("post", "/notes", {}, 422, "title", "required"),
        ("post", "/notes", {"title": " "}, 422, "title", "Give the note a title"),
        ("post", "/notes", {"title": 1}, 422, "title", "string"),
        ("post", "/notes", {"title": "A", "txt": ""}, 422, "txt", "not permitted"),
        ("post", "/notes", {"title": "A\0"}, 422, "title", "NUL"),
        ("post", "/notes", {"title": "A", "text": "\ud800"}, 422, "text", "unicode"),
        ("post", "/notes", {"title": "A", "\ud800": 1}, 422, None, ""),
        ("post", "/notes", {"title": "A", "text": "x" * 2**24}, 413, None, "too large"),
        ("post", "/notes", "{", 400, None, "not JSON"),
        ("post", "/notes", "[1]", 422, None, "JSON object"),
        ("post", "/rolls", {"dice": "many"}, 422, "dice", "dice"),
        ("post", "/characters", {"name": "A", "figures": {"deed": 1.5}}, 422, "figures.deed", ""),
    ]:
        response = gm.send(method, path, body)
        assert response["Content-Type"] == "application/json", (path[:20], words)
        answer = response.json()
        assert (response.status_code, answer["field"]) == (status, field), answer
        assert words in answer["message"]


def test_a_repeated_key_acts_once(table):
    ana = bot(table.ana)
    first, again = rolls(ana, "k"), rolls(ana, "k")
    assert (again.status_code, again.json()) == (200, first.json())
    assert [each.get("Idempotent-Replayed") for each in (first, again)] == [None, "true"]
    assert rolled(table) == 1


def test_a_key_is_for_one_request_of_one_token(table):
    ana = bot(table.ana)
    rolls(ana, "k")
    assert rolls(ana, "k", "d8").json()["field"] == "Idempotency-Key"
    assert "Ben rolls" in rolls(bot(table.ben), "k").json()["lines"][0]["text"]


def test_a_refusal_does_not_use_up_its_key(table):
    ana = bot(table.ana)
    assert [rolls(ana, "k", dice).status_code for dice in ("x", "d6")] == [422, 200]


def test_a_key_is_forgotten_after_a_day(table):
    ana = bot(table.ana)
    rolls(ana, "k")
    KeptAnswer.objects.update(created_at=timezone.now() - timedelta(hours=25))
    rolls(ana, "k")
    assert rolled(table) == 2


def test_a_request_that_was_cut_short_does_not_act_again(table, monkeypatch):
    ana = bot(table.ana)
    with monkeypatch.context() as patch:
        patch.setattr(play, "line_of", None)
        with pytest.raises(TypeError):
            rolls(ana, "k")
    assert rolls(ana, "k").status_code == 409
    assert rolled(table) == 1


def test_a_token_past_its_rate_is_told_how_long_to_wait(table, monkeypatch):
    clock = SimpleNamespace(time=lambda: now)
    monkeypatch.setattr(callers, "time", clock)
    monkeypatch.setattr(callers, "REQUESTS_A_MINUTE", 2)
    ana, now = bot(table.ana), 1000
    assert [rolls(ana, key).status_code for key in "ab"] == [200, 200]
    now += 15
    refused = rolls(ana, "c")
    assert (refused.status_code, refused["Retry-After"]) == (429, "45")
    assert rolled(table) == 2
    assert rolls(bot(table.ana), "c").status_code == 200
    now += 45
    assert rolls(ana, "c").status_code == 200


def test_any_origin_may_call_with_a_token_and_none_with_a_cookie(table):
    asked = Client().options("/api/v1/campaigns")
    assert (asked.status_code, asked["Access-Control-Allow-Origin"]) == (204, "*")
    assert "Access-Control-Allow-Credentials" not in asked
    ana = bot(table.ana)
    ana.client = Client(enforce_csrf_checks=True)
    assert ana.does("post", "/rolls", dice="d6")["lines"]
