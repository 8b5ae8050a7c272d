"""From the ASGI server to Django, and back."""

import asyncio
from io import BytesIO
from threading import Event

import pytest
from django.core.handlers.wsgi import WSGIRequest
from django.http import FileResponse, HttpResponse

from campaigns import actions
from campaigns.live.threads import threads
from campaigns.models import Seat
from campaigns.web import once
from config import bridge
from config.asgi import application

GONE = {"type": "http.disconnect"}
TOKEN = b"x" * 32


class Post:
    def __init__(self, path, body):
        headers = [
            (b"content-type", b"application/x-www-form-urlencoded"),
            (b"content-length", str(len(body)).encode()),
            (b"cookie", b"countup_csrf=" + TOKEN),
            (b"x-csrftoken", TOKEN),
            (b"host", b"127.0.0.1"),
        ]
        scope = {"type": "http", "method": "POST", "path": path, "headers": headers}
        self.inbox, self.outbox = asyncio.Queue(), asyncio.Queue()
        self.inbox.put_nowait({"type": "http.request", "body": body})
        self.task = asyncio.create_task(application(scope, self.inbox.get, self.outbox.put))


@pytest.mark.django_db(transaction=True)
def test_a_second_try_gets_the_answer_that_a_dropped_connection_lost(table, monkeypatch):
    joining, dropped = Event(), Event()
    join = actions.join

    def slow_join(*arguments):
        joining.set()
        assert dropped.wait(20)
        join(*arguments)

    monkeypatch.setattr(actions, "join", slow_join)
    monkeypatch.setattr(once, "PATIENCE_SECONDS", 0)
    form = f"/join/{table.campaign.invitation}/", b"name=Cy&once=one-page"

    async def scenario():
        first = Post(*form)
        assert await asyncio.to_thread(joining.wait, 20)
        first.inbox.put_nowait(GONE)
        await asyncio.sleep(0.05)
        dropped.set()
        await first.task
        second = Post(*form)
        await second.task
        return second.outbox.get_nowait()

    answer = asyncio.run(scenario())
    assert answer["status"] == 302
    assert any(value.startswith(b"countup_session=") for _, value in answer["headers"])
    assert Seat.objects.filter(name="Cy").count() == 1


@pytest.fixture
def seen(monkeypatch):
    """The requests that reach Django, each of which gets `seen.answer`."""

    class Seen(list):
        answer = HttpResponse()

    def handler(environ, start_response):
        request = WSGIRequest(environ)
        request.body  # noqa: B018, read while its file is open
        found.append(request)
        start_response("200 OK", [])
        return found.answer

    found = Seen()
    monkeypatch.setattr(bridge, "handler", handler)
    monkeypatch.setattr(bridge, "close_old_connections", lambda: None)
    monkeypatch.setattr(HttpResponse, "close", lambda _: None)
    return found


def sent_back(messages=({"type": "http.request"},), method="POST", path="/", headers=()):
    async def scenario():
        inbox, sent = asyncio.Queue(), []

        async def send(message):
            sent.append(message)

        for message in messages:
            inbox.put_nowait(message)
        await application({"method": method, "path": path, "headers": headers}, inbox.get, send)
        return sent

    return asyncio.run(scenario())


def test_a_body_in_chunks_is_read_whole(seen):
    first = {"type": "http.request", "body": b"name=", "more_body": True}
    sent_back([first, {"type": "http.request", "body": b"Cy"}])
    assert seen[0].body == b"name=Cy"


def test_a_request_that_is_cut_off_never_reaches_django(seen):
    assert sent_back([{"type": "http.request", "body": b"name=", "more_body": True}, GONE]) == []
    assert seen == []


def test_a_path_and_headers_arrive_as_they_were_sent(seen):
    headers = [(b"cookie", b"a=1"), (b"cookie", b"b=2"), (b"x_forwarded_proto", b"https")]
    sent_back(path="/café/", headers=headers)
    assert seen[0].path == "/café/"
    assert seen[0].COOKIES == {"a": "1", "b": "2"}
    assert "X-Forwarded-Proto" not in seen[0].headers


def test_a_file_is_sent_in_parts_and_then_closed(seen):
    file = BytesIO(b"x" * (bridge.CHUNK + 1))
    seen.answer = FileResponse(file)
    seen.answer.close = file.close
    assert [len(each.get("body", b"")) for each in sent_back()[1:]] == [bridge.CHUNK, 1, 0]
    assert file.closed


@pytest.mark.parametrize(
    ("method", "path", "header", "takes_a_turn"),
    [
        ("POST", "/c/1/undo/", (b"a", b""), True),
        ("GET", "/c/1/", (b"accept", b"text/event-stream"), True),
        ("GET", "/c/1/", (b"live-stamp", b"none"), True),
        ("GET", "/c/1/", (b"a", b""), False),
        ("POST", "/c/1/scenes/2/forecast/more/", (b"a", b""), False),
        ("POST", "/sign-in/", (b"a", b""), False),
    ],
)
def test_only_play_takes_turns(seen, monkeypatch, method, path, header, takes_a_turn):
    turns = []

    async def in_turn(work):
        turns.append(work)
        return work()

    monkeypatch.setattr(threads, "in_turn", in_turn)
    sent_back(method=method, path=path, headers=[header])
    assert (len(seen), bool(turns)) == (1, takes_a_turn)
