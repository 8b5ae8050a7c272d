"""Times pages on a real server. Run from the checkout: python -m benchmarks.pages"""

import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.browser.room import Room
from tests.server import Server

RUNS = 40
SCENES = 200

# In the page, so that the time is the server's and the browser's alone.
REQUEST = """async ([url, body]) => {
  const began = performance.now();
  const options = body && { method: "POST", body: new URLSearchParams(body) };
  const response = await fetch(url, { ...options, headers: { "X-CSRFToken": csrfToken() } });
  await response.text();
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return performance.now() - began;
}"""


def median(page, url, bodies):
    times = []
    for body in bodies:
        times.append(page.evaluate(REQUEST, [url, body]))
        time.sleep(0.1)
    return f"{statistics.median(times):6.0f} ms"


def measure(room):
    gm = room.gm
    room.open_table()
    taps = [{"threshold": "hp", "amount": (-1, 1)[run % 2]} for run in range(RUNS)]
    print("An action                      ", median(gm, "/c/1/characters/1/adjust/", taps))
    forecast = gm.context.new_page()
    forecast.goto(room.server.url("/c/1/scenes/2/forecast/", "table.test"))
    print("The same during a forecast     ", median(gm, "/c/1/characters/1/adjust/", taps))
    expect(forecast.locator("form.runs")).to_have_count(1, timeout=1000)
    forecast.close()
    print("The grid of the sample         ", median(gm, "/c/1/scenes/", [None] * RUNS))
    for number in range(SCENES):
        gm.evaluate(REQUEST, ["/c/1/scenes/add/", {"title": f"Scene {number}"}])
    print(f"The grid with {SCENES} more scenes  ", median(gm, "/c/1/scenes/", [None] * RUNS))


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "data") as server,
        sync_playwright() as playwright,
    ):
        measure(Room(chromium.launch(playwright), server))
