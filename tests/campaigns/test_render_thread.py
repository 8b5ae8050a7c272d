import asyncio
import threading

import pytest
from asgiref.sync import sync_to_async

from campaigns.actions import create_campaign
from campaigns.live import render_thread
from notes import markup, memory
from tests.campaigns.test_streams import Stream, run
from tests.table import Person


def test_quick_frames_all_share_one_thread(monkeypatch):
    monkeypatch.setattr(render_thread, "SECONDS", 60)
    thread = render_thread.RenderThread()

    async def scenario():
        return await asyncio.gather(*(thread.run(threading.get_ident) for _ in range(20)))

    assert len(set(asyncio.run(scenario()))) == 1


@pytest.mark.django_db(transaction=True)
def test_a_page_that_is_slow_to_render_holds_up_no_other_campaign(table, monkeypatch):
    note = table.note("Lore", "Slow words")
    user = table.gm.seat.user
    other = Person(create_campaign(user, "Next door").campaign, user)
    memory._kept.clear()  # as after a restart
    begun, may_end = threading.Event(), threading.Event()
    parse = markup._parse

    def slowly(*given):
        begun.set()
        may_end.wait(30)
        return parse(*given)

    monkeypatch.setattr(markup, "_parse", slowly)
    monkeypatch.setattr(table.gm, "url", lambda _: note.get_absolute_url())

    async def scenario():
        slow = Stream(table.gm, "note")
        await asyncio.to_thread(begun.wait, 30)
        quick = Stream(other, "log")
        assert "Journal" in await quick.news()
        await sync_to_async(other.does)("add_scene", title="The ford")
        assert "The ford" in await quick.news()
        may_end.set()
        assert "Slow words" in await slow.news()
        await quick.close()
        await slow.close()

    run(scenario)
