"""From the GM's tap on "Next" until a TV, in real Chromium, has painted the beat."""

import asyncio
import time
from collections.abc import Callable, Iterator
from typing import Any

from playwright.sync_api import sync_playwright

from benchmarks.figures import Figure, spread
from benchmarks.servers import seat_tables, serving
from benchmarks.tables import BEAT, TV, WARM_UP, Table, watching
from tests.browser import chromium
from tests.server import Server

NAME = "A beat, until Chromium has painted it on a TV"
HOST = "countup.test"  # which the browser takes for 127.0.0.1
SETTLE_SECONDS = 2.5  # a TV lingers on each beat, and would hold the next one back

# A callback of `requestAnimationFrame` runs before its frame is painted, and a timeout after.
WATCH = """() => {
  const shown = () => document.querySelector("#banner > [data-says]:not([hidden])")?.id;
  const before = shown();
  window.painted = new Promise((resolve) => {
    const look = () => {
      if (shown() && shown() !== before) setTimeout(() => resolve(Date.now() / 1000));
      else requestAnimationFrame(look);
    };
    look();
  });
}"""


def _watch(server: Server, table: Table, act: Callable[[], None], number: int) -> list[float]:
    page_address, session = table.screens[TV]
    times: list[float] = []
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        if browser is None:
            return times
        tv = browser.new_context(viewport={"width": 1920, "height": 1080})
        tv.add_cookies(
            [{"name": "countup_session", "value": session, "url": server.url("/", HOST)}]
        )
        page = tv.new_page()
        page.goto(server.url(f"/c/{table.campaign}/{page_address}", HOST))
        while len(times) < number:
            time.sleep(SETTLE_SECONDS)
            if not BEAT.search(table.frame):
                act()
                continue
            page.evaluate(WATCH)
            tapped = time.time()
            act()
            times.append(page.evaluate("window.painted") - tapped)
        browser.close()
    return times


async def _beside_its_table(server: Server, seated: dict[str, Any], number: int) -> list[float]:
    loop = asyncio.get_running_loop()
    async with watching(server, [seated]) as [table]:
        await table.play(WARM_UP)

        def act() -> None:
            asyncio.run_coroutine_threadsafe(table.act(), loop).result()

        return await asyncio.to_thread(_watch, server, table, act, number)


def measure(quick: bool) -> Iterator[Figure]:
    with serving() as server:
        [seated] = seat_tables(server, 1)
        times = asyncio.run(_beside_its_table(server, seated, 4 if quick else 30))
    yield Figure(NAME, spread(times) if times else "NOT RUN: there is no Chromium")
