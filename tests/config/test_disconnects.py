"""A phone that loses its connection in the middle of a POST."""

import asyncio
from threading import Event

import pytest

from campaigns import actions
from campaigns.models import Seat
from campaigns.web import once
from config.asgi import application
from config.disconnects import heard_once_answered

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


@pytest.mark.parametrize("more_body", [True, False])
def test_a_disconnect_is_heard_at_once_in_a_body_and_after_it_once_the_answer_starts(more_body):
    async def scenario():
        inbox = asyncio.Queue()
        inbox.put_nowait({"type": "http.request", "more_body": more_body})
        inbox.put_nowait(GONE)
        receive, send = heard_once_answered(inbox.get, asyncio.Queue().put)
        await receive()
        hearing = asyncio.create_task(receive())
        await asyncio.sleep(0)
        assert hearing.done() is more_body
        await send({"type": "http.response.start"})
        assert await hearing == GONE

    asyncio.run(scenario())
