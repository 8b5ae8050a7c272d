import asyncio
import threading
from functools import partial

import pytest
from asgiref.sync import sync_to_async

from campaigns.actions import create_campaign
from campaigns.live import threads
from notes import markup, memory
from tests.campaigns.test_streams import Stream, run
from tests.table import Person


def test_quick_work_takes_turns_on_one_thread_in_order(monkeypatch):
    monkeypatch.setattr(threads, "SECONDS", 60)
    own, done = threads.Threads(), []

    def work(number):
        done.append((threading.get_ident(), number))

    async def scenario():
        await asyncio.gather(*(own.in_turn(partial(work, number)) for number in range(20)))

    asyncio.run(scenario())
    assert done == [(done[0][0], number) for number in range(20)]


def test_slow_work_keeps_the_thread_and_loses_its_turn(monkeypatch):
    monkeypatch.setattr(threads, "SECONDS", 0)
    own, may_end = threads.Threads(), threading.Event()

    async def scenario():
        slow = asyncio.create_task(own.in_turn(partial(may_end.wait, 20)))
        await asyncio.sleep(0)
        await own.in_turn(may_end.set)
        assert await slow

    asyncio.run(scenario())


def test_work_that_is_cut_off_gives_up_its_turn_or_its_place(monkeypatch):
    monkeypatch.setattr(threads, "SECONDS", 60)
    own, may_end = threads.Threads(), threading.Event()

    async def scenario():
        works = [partial(may_end.wait, 20), pytest.fail, may_end.set]
        first, second, third = (asyncio.create_task(own.in_turn(work)) for work in works)
        await asyncio.sleep(0)
        second.cancel()
        first.cancel()
        await asyncio.wait_for(third, 20)
        assert may_end.is_set()

    asyncio.run(scenario())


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
