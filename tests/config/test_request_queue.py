import asyncio

import pytest

from config import asgi, request_queue


@pytest.fixture(autouse=True)
def stand_in(monkeypatch):
    """In place of Django: it reads the body, and then works until it is let go."""

    async def handler(scope, receive, send):
        while (await receive()).get("more_body"):
            pass
        scope["began"].set()
        await scope["go"].wait()

    monkeypatch.setattr(asgi, "handler", handler)
    monkeypatch.setattr(request_queue, "_turn", asyncio.Lock())
    monkeypatch.setattr(request_queue, "SECONDS", 1000)


class Request:
    def __init__(self, path="/c/1/undo/", method="POST", whole=True):
        self.began, self.go, inbox = asyncio.Event(), asyncio.Event(), asyncio.Queue()
        inbox.put_nowait({"type": "http.request", "more_body": not whole})
        scope = {"method": method, "path": path, "began": self.began, "go": self.go}
        self.task = asyncio.create_task(asgi.application(scope, inbox.get, None))


async def begun(*requests):
    for _ in range(10):
        await asyncio.sleep(0)
    return [each.began.is_set() for each in requests]


def test_taps_are_let_in_one_by_one_in_order():
    async def scenario():
        taps = [Request() for _ in range(3)]
        assert await begun(*taps) == [True, False, False]
        taps[0].go.set()
        assert await begun(*taps) == [True, True, False]

    asyncio.run(scenario())


def test_a_tap_that_is_cut_off_gives_up_its_turn_or_its_place():
    async def scenario():
        taps = [Request() for _ in range(4)]
        await begun()
        taps[1].task.cancel()
        taps[0].task.cancel()
        assert await begun(*taps) == [True, False, True, False]

    asyncio.run(scenario())


def test_slow_work_loses_its_turn_and_does_not_end_the_next_one(monkeypatch):
    async def scenario():
        monkeypatch.setattr(request_queue, "SECONDS", 0)
        slow = Request()
        await slow.began.wait()
        monkeypatch.setattr(request_queue, "SECONDS", 1000)
        second, third = Request(), Request()
        await asyncio.wait_for(second.began.wait(), 20)
        slow.go.set()
        await slow.task
        assert await begun(third) == [False]

    asyncio.run(scenario())


@pytest.mark.parametrize(
    "other",
    [
        {"whole": False},
        {"method": "GET"},
        {"path": "/c/1/scenes/2/forecast/more/"},
        {"path": "/sign-in/"},
    ],
)
def test_a_tap_does_not_wait_for_a_slow_sender_a_page_or_a_forecast(other):
    async def scenario():
        _, tap = Request(**other), Request()
        assert await begun(tap) == [True]

    asyncio.run(scenario())
