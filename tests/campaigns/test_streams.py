"""The streams, through the ASGI application that the server runs."""

import asyncio
import re
import threading
import zlib

import pytest
from asgiref.sync import sync_to_async
from django.contrib.sessions.models import Session
from django.db import connections
from django.utils.timezone import now

from accounts.models import User
from campaigns.live import stream, stream_group
from campaigns.live.hub import hub
from campaigns.live.threads import threads
from config.asgi import application
from tests.frames import MARKS, made_whole

pytestmark = pytest.mark.django_db(transaction=True)


class Stream:
    def __init__(self, person, page, prefix="", query="", encoding=""):
        cookie = f"countup_session={person.client.cookies['countup_session'].value}"
        headers = [(b"accept", b"text/event-stream"), (b"cookie", cookie.encode())]
        headers.append((b"accept-encoding", encoding.encode()))
        path = prefix + person.url(page)
        scope = {"type": "http", "method": "GET", "path": path, "headers": headers}
        scope["query_string"] = query.encode()
        self.inbox, self.outbox = asyncio.Queue(), asyncio.Queue()
        self.inbox.put_nowait({"type": "http.request"})
        self.task = asyncio.create_task(application(scope, self.inbox.get, self.outbox.put))

    async def event(self):
        while not (body := (await asyncio.wait_for(self.outbox.get(), 20)).get("body")):
            pass
        return body.decode()

    async def news(self):
        while (event := await self.event()).startswith("event: ping"):
            pass
        return event

    async def close(self):
        self.inbox.put_nowait({"type": "http.disconnect"})
        await self.task


def run(scenario):
    async def then_tidy():
        await scenario()
        await sync_to_async(connections.close_all)()
        await threads.disconnect()

    asyncio.run(then_tidy())


def test_a_stream_sends_the_region_then_only_what_differs(table):
    async def scenario():
        phone = Stream(table.ana, "log")
        assert "Ben joins the table" in await phone.news()
        await sync_to_async(table.gmc)("Varr")
        await sync_to_async(table.pc)("Ash")
        frame = await phone.news()
        assert "Ash is created" in frame
        assert "Varr" not in frame
        await phone.close()

    run(scenario)


def test_only_a_stream_that_asks_is_spared_the_regions_that_it_has(table):
    table.gm.does("note_or_whisper", mode="whisper", to=table.ana.seat, text="Run.")

    async def scenario():
        streams = [Stream(table.ana, "log", query=query) for query in ("", "changed-regions=")]
        first = [await each.news() for each in streams]
        assert first[0] == re.sub(MARKS, "", first[1])
        await sync_to_async(table.pc)("Ash")
        whole, changed = [await each.news() for each in streams]
        assert "Run." in whole
        assert "Run." not in changed
        assert whole == re.sub(MARKS, "", made_whole(changed, first[1]))
        for each in streams:
            await each.close()

    run(scenario)


def test_a_compressed_stream_gives_each_event_as_it_comes(table):
    async def scenario():
        plain, zipped = (Stream(table.ana, "log", encoding=each) for each in ("", "br, gzip"))
        assert (b"Content-Encoding", b"gzip") in (await zipped.outbox.get())["headers"]
        unzip = zlib.decompressobj(wbits=31).decompress
        for name in ("Ash", "Bree"):
            assert unzip((await zipped.outbox.get())["body"]).decode() == await plain.event()
            await sync_to_async(table.pc)(name)
        await close([plain, zipped])

    run(scenario)


@pytest.mark.parametrize("page", ["table", "calendar", "webhooks"])
def test_a_page_that_holds_a_key_is_not_compressed(table, page):
    async def scenario():
        laptop = Stream(table.gm, page, encoding="gzip")
        assert (await laptop.news()).startswith("event: frame")
        await laptop.close()

    run(scenario)


def test_an_idle_stream_pings(table, monkeypatch):
    monkeypatch.setattr(stream, "PING_SECONDS", 0.01)

    async def scenario():
        tv = Stream(table.screen, "screen")
        await tv.news()
        assert [await tv.event() for _ in range(3)] == ["event: ping\ndata: \n\n"] * 3
        await tv.close()

    run(scenario)


def test_removing_a_seat_ends_its_stream(table):
    async def scenario():
        phone = Stream(table.ana, "play")
        await phone.news()
        await sync_to_async(table.gm.does)("remove_seat", table.ana.seat)
        assert await phone.news() == "event: gone\ndata: \n\n"
        await asyncio.wait_for(phone.task, 20)

    run(scenario)


def test_streams_hold_no_thread_each_and_end_with_the_server(table, monkeypatch):
    monkeypatch.setattr(hub, "closed", False)
    monkeypatch.setattr(stream, "MOST_STREAMS", 30)

    async def scenario():
        before = threading.active_count()
        screens = [Stream(table.screen, "screen") for _ in range(30)]
        for screen in screens:
            await screen.news()
        assert threading.active_count() - before < 10
        hub.close()
        await asyncio.wait_for(asyncio.gather(*(screen.task for screen in screens)), 20)

    run(scenario)


def test_a_new_password_ends_the_streams_of_other_devices(table):
    async def scenario():
        laptop = Stream(table.gm, "log")
        await laptop.news()
        await User.objects.filter(username="gm").aupdate(password="another")
        await sync_to_async(table.pc)("Ash")
        assert await laptop.news() == "event: gone\ndata: \n\n"
        await asyncio.wait_for(laptop.task, 20)

    run(scenario)


def test_a_stream_holds_little_once_its_frame_is_sent(table):
    async def scenario():
        tv = Stream(table.screen, "screen")
        await tv.news()
        [viewer] = hub.group(table.campaign.pk).subscribers
        assert viewer.latest == b""
        assert viewer.request.resolver_match.tried is None
        await tv.close()

    run(scenario)


def sign_out(table):
    Session.objects.filter(pk=table.gm.client.session.session_key).delete()


def expire(table):
    Session.objects.filter(pk=table.gm.client.session.session_key).update(expire_date=now())


def reset_password(table):
    User.objects.filter(username="gm").update(password="another")


@pytest.mark.parametrize("ending", [sign_out, expire, reset_password])
def test_a_stream_ends_with_its_sign_in_though_nothing_is_written(table, monkeypatch, ending):
    monkeypatch.setattr(stream, "PING_SECONDS", 0.01)
    monkeypatch.setattr(stream_group, "CHECK_SECONDS", 0.01)

    async def scenario():
        laptop, phone = Stream(table.gm, "log"), Stream(table.ana, "log")
        await laptop.news()
        await phone.news()
        await sync_to_async(ending)(table)
        assert await asyncio.wait_for(laptop.news(), 20) == "event: gone\ndata: \n\n"
        await sync_to_async(table.pc)("Ash")
        assert "Ash is created" in await phone.news()
        await phone.close()

    run(scenario)


async def opened(person, count, **options):
    streams = [Stream(person, "log", **options) for _ in range(count)]
    for each in streams:
        assert (await each.news()).startswith("event: frame")
    return streams


async def close(streams):
    for each in streams:
        await each.close()


def test_a_seats_thirteenth_stream_is_refused_and_no_other_seats(table):
    async def scenario():
        tabs = await opened(table.ana, 12)
        extra = Stream(table.ana, "play")
        assert (await extra.outbox.get())["status"] == 429
        assert "at most 12 streams" in await extra.event()
        await close(tabs + await opened(table.ben, 1))

    run(scenario)


def test_streams_that_are_asked_for_together_keep_to_the_limit(table):
    async def scenario():
        tabs = [Stream(table.ana, "log") for _ in range(30)]
        answers = [await each.news() for each in tabs]
        assert sum(each.startswith("event: frame") for each in answers) == 12
        assert sum("at most 12 streams" in each for each in answers) == 18
        await close(tabs)

    run(scenario)


def test_a_closed_stream_gives_its_place_up_however_early_it_closes(table, monkeypatch):
    monkeypatch.setattr(stream, "MOST_STREAMS", 1)

    async def scenario():
        for _ in range(5):
            await Stream(table.ana, "log").close()
            await close(await opened(table.ana, 1))
        assert hub.group(table.campaign.pk) is None

    run(scenario)


def test_a_gm_who_views_as_a_player_uses_the_gms_own_streams(table, monkeypatch):
    monkeypatch.setattr(stream, "MOST_STREAMS", 1)

    async def scenario():
        preview = await opened(table.gm, 1, prefix=f"/as/{table.ana.seat.pk}")
        assert "at most 1 " in await Stream(table.gm, "log").event()
        await close(preview + await opened(table.ana, 1))

    run(scenario)
