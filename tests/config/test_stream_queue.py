import asyncio

from config.stream_queue import open_in_turn


class Stream:
    """In place of Django: it starts its answer when it is let go, and then stays open."""

    def __init__(self, cookies):
        self.began, self.go, self.sent = False, asyncio.Event(), []
        self.task = asyncio.create_task(open_in_turn(cookies, self.serve, self.send))

    async def serve(self, send):
        self.began = True
        await self.go.wait()
        await send({"status": 200})
        await asyncio.Event().wait()

    async def send(self, message):
        self.sent.append(message)


async def begun(*streams):
    for _ in range(10):
        await asyncio.sleep(0)
    return [each.began for each in streams]


def test_a_browsers_streams_open_in_turn_and_hold_up_no_other_browser():
    async def scenario():
        streams = [Stream(b"ana"), Stream(b"ana"), Stream(b"ana"), Stream(b"ana"), Stream(b"ben")]
        assert await begun(*streams) == [True, False, False, False, True]
        streams[0].go.set()
        assert await begun(*streams) == [True, True, False, False, True]
        streams[2].task.cancel()
        streams[1].task.cancel()
        assert await begun(streams[3]) == [True]

    asyncio.run(scenario())


def test_a_thirteenth_that_would_wait_is_refused_at_once_with_the_limit():
    async def scenario():
        *waiting, last = (Stream(b"cleo") for _ in range(13))
        await begun()
        assert [each.sent for each in waiting] == [[]] * 12
        start, body = last.sent
        assert (start["status"], b"at most 12 streams" in body["body"]) == (429, True)

    asyncio.run(scenario())
