"""What one campaign does while a second table taps.

Each makes its input first, does the thing itself inside `timed`, and then checks what came of it.
"""

import asyncio
import csv
import io
import json
import random
import time
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from math import ceil
from statistics import median
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image

from benchmarks.figures import Figure, ms
from benchmarks.neighbour import Answer, Neighbour, expect
from benchmarks.tables import PLAYER, tables_on

Timed = Callable[[str], AbstractAsyncContextManager[None]]

LONGEST_NOTE = 100_000
MOST_LINKS = 2000
MOST_STREAMS = 12  # of one seat
PICTURES_IN_A_SCENE = 12


def _filled(unit: str, start: str = "") -> str:
    return start + unit * ((LONGEST_NOTE - len(start)) // len(unit))


def _table(columns: int, rows: int) -> str:
    return f"{'|a' * columns}|\n{'|-' * columns}|\n" + "a\n" * rows + "\n"


async def bad_notes(other: Neighbour, timed: Timed, quick: bool) -> None:
    notes = (
        ("A note of 100,000 [", _filled("["), "is 20"),
        ("A quote 90 deep", _filled("a\n", "> " * 90), "is 20"),
        ("Wide tables with short rows", _filled(_table(256, 255)), "50 columns"),
        ("Tables within their limits, but many", _filled(_table(50, 399)), "steps"),
        ("A note of 10,000 links", " ".join(f"[[{n}]]" for n in range(10_000)), "is 2,000"),
    )
    for name, text, limit in notes:
        async with timed(name):
            answer = await other.write_note(text)
        expect(answer.path.endswith("/new/") and answer.says(limit), f"{name} was not refused")


async def open_note(other: Neighbour, timed: Timed, quick: bool) -> list[Figure]:
    """Its own table plays on, so that its page is rendered again and again."""
    links = " ".join(f"[[Place {n}]]" for n in range(MOST_LINKS))
    number = 10 if quick else 40
    async with tables_on(other.client, [other.seated]) as [own]:
        await own.play(number)
        closed = median(own.taps)
        frames: asyncio.Queue[bytes] = asyncio.Queue()
        async with timed("A note of 2,000 links and 20,000 cells, left open"):
            saved = await other.write_note(f"{links}\n\n{_table(50, 399)}")
            expect(saved.body.count(b"<td>") == 50 * 399, "the note was not saved")
            watching = asyncio.create_task(other.watch(saved.path, frames))
            await asyncio.wait_for(frames.get(), 60)
            own.taps.clear()
            await own.play(number)
        own.taps.clear()
        await own.play(number)
        expect(not watching.done(), "the note's stream ended")
        watching.cancel()
    ratio = median(own.taps) / closed
    measured = f"{ratio:.2f}×: {ms(closed)}, {ms(median(own.taps))}"
    return [
        Figure("    a tap at its own table, closed and open", measured, "at most 2×", ratio <= 2)
    ]


def _roster(rows: int, size: int, rating: int) -> bytes:
    """Each GMC's notes link to another's, and to places that have no note."""
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(["Name", "Deed", "Thought", "Feeling", "Notes"])
    for row in range(rows):
        length = size // rows - 30
        notes = "".join(
            f"Knows [[Drover {(row + n + rating) % rows}]] of [[Ford {row}.{n}]]. "
            + f"Takes {rating} shells from each cart. " * 11
            for n in range(length // 350 + 1)
        )
        writer.writerow([f"Drover {row}", rating, rating, rating, notes[:length]])
    return out.getvalue().encode()


async def _import_roster(other: Neighbour, data: bytes, **button: str) -> Answer:
    preview = await other.upload("characters/import/", "file", "gmcs.csv", data)
    return await other.send("characters/import/", preview.hidden_fields("key") | button)


async def _roster_and_undo(other: Neighbour, timed: Timed, rows: int, size: int) -> None:
    async def has(rating: int) -> int:
        """How many of them have this rating, and the notes that came with it."""
        lines = csv.reader(io.StringIO((await other.send("characters/gmcs.csv")).body.decode()))
        return sum(line[1] == str(rating) and f"Takes {rating} " in line[-1] for line in lines)

    async def step(name: str, rating: int, left: int) -> None:
        [url] = (await other.send("")).find(rf'hx-post="([^"]*/{name}/)"')
        async with timed(f"  its {name}"):
            await other.send(url, {})
        expect(await has(rating) == left, f"its {name} did not leave {left} GMCs")

    first, second = (_roster(rows, size, rating) for rating in (1, 2))
    csv.field_size_limit(size)
    async with timed(f"A CSV of {len(first) / 1e6:.1f} MB with {rows:,} new GMCs"):
        await _import_roster(other, first)
    expect(await has(1) == rows, "the GMCs were not added")
    await step("undo", 1, left=0)
    await step("redo", 1, left=rows)
    async with timed("  another that updates them all"):
        await _import_roster(other, second, update="on")
    expect(await has(2) == rows, "the GMCs were not updated")
    await step("undo", 1, left=rows)


async def many_rows(other: Neighbour, timed: Timed, quick: bool) -> None:
    await _roster_and_undo(other, timed, *((200, 80_000) if quick else (4990, 2_000_000)))


async def long_rows(other: Neighbour, timed: Timed, quick: bool) -> None:
    if not quick:
        await _roster_and_undo(other, timed, 21, 2_000_000)


def _encoded(picture: Image.Image, kind: str) -> bytes:
    out = io.BytesIO()
    picture.save(out, kind)
    return out.getvalue()


async def _import_archive(other: Neighbour, timed: Timed, name: str, data: bytes) -> dict[str, int]:
    async with timed(name):
        answer = await other.upload("/import/", "file", "campaign.zip", data)
    expect(answer.path.startswith("/c/"), f"the archive did not come in: {answer.status}")
    return await other.rows(f"/c/{answer.path.split('/')[2]}/")


async def archive_of_pictures(other: Neighbour, timed: Timed, quick: bool) -> None:
    number = 4 if quick else 100
    scenes = await other.add_scenes(ceil(number / PICTURES_IN_A_SCENE))
    dice = random.Random(610)
    for place in range(number):
        noise = Image.frombytes("RGB", (960, 540), dice.randbytes(960 * 540 * 3))
        data = _encoded(noise.resize((1920, 1080)), "JPEG")
        scene = scenes[place // PICTURES_IN_A_SCENE]
        await other.upload(f"{scene}pictures/", "picture", "noise.jpg", data)
    archive = (await other.send("export/")).body
    name = f"An archive of {len(archive) / 1e6:.0f} MB with {number} pictures"
    rows = await _import_archive(other, timed, name, archive)
    expect(rows.get("picture") == number, "pictures are missing")


async def archive_of_a_long_log(other: Neighbour, timed: Timed, quick: bool) -> None:
    number = 5000 if quick else 50_000
    out = io.BytesIO()
    exported = io.BytesIO((await other.send("export/")).body)
    with ZipFile(exported) as short, ZipFile(out, "w", ZIP_DEFLATED) as long:
        members = {name: short.read(name) for name in short.namelist()}
        manifest = json.loads(members["campaign.json"])
        lines = members["tables/entry.jsonl"].splitlines(keepends=True)
        members["tables/entry.jsonl"] += lines[-1] * (number - len(lines))
        manifest["rows"]["entry"] = number
        members["campaign.json"] = json.dumps(manifest).encode()
        for name, data in members.items():
            long.writestr(name, data)
    name = f"An archive with {number:,} lines of log"
    rows = await _import_archive(other, timed, name, out.getvalue())
    expect(rows["entry"] >= number, "lines are missing")


async def large_pictures(other: Neighbour, timed: Timed, quick: bool) -> None:
    [scene] = await other.add_scenes(1)
    pictures = (
        ("A PNG of 16000×3100", "RGBA", (16000, 3100), "PNG"),
        ("A photo of 65 megapixels", "RGB", (9300, 6989), "JPEG"),
    )
    for count, (name, mode, size, kind) in enumerate(pictures, 1):
        data = _encoded(Image.new(mode, size, "teal"), kind)
        async with timed(name):
            await other.upload(f"{scene}pictures/", "picture", f"large.{kind.lower()}", data)
        expect((await other.rows()).get("picture") == count, f"{name} was not added")


async def large_map(other: Neighbour, timed: Timed, quick: bool) -> None:
    page = await other.send("notes/new/", {"title": "The moor"})
    place = page.path.split("/")[-2]
    side = 2000 if quick else 8000
    data = _encoded(Image.new("RGB", (side, side), "tan"), "PNG")
    async with timed(f"A map of {side}×{side}"):
        await other.upload(f"maps/{place}/picture/", "picture", "moor.png", data)
    expect((await other.send(f"maps/{place}/")).says(str(side)), "the map was not set")


def _vault(notes: int) -> bytes:
    """Notes of 3 KB in folders, with front matter and links, and a picture for every tenth."""
    out = io.BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED) as vault:
        for number in range(notes):
            text = f"---\ntags: [ford]\ndepth: {number}\n---\n![[ford {number // 10}.png]]\n"
            for step in range(1, 9):
                text += f"\n## Mile {step}\n\nOn to [[Ford {(number + step) % notes}]]. "
                text += "The **carts** cross here at low water. " * 9 + "\n"
            vault.writestr(f"Fords/Reach {number // 50}/Ford {number}.md", text)
        for number in range(notes // 10):
            picture = Image.new("RGB", (1600, 900), (number, 120, 120))
            vault.writestr(f"Fords/Pictures/ford {number}.png", _encoded(picture, "PNG"))
    return out.getvalue()


async def large_vault(other: Neighbour, timed: Timed, quick: bool) -> list[Figure]:
    number = 100 if quick else 1000
    data, before = _vault(number), (await other.rows()).get("note", 0)
    async with timed(f"A vault of {number:,} notes and {number // 10} pictures"):
        began = time.monotonic()
        preview = await other.upload("notes/import/", "files", "Fords.zip", data)
        report = await other.send(f"{preview.path}run/", {"vault": "new"})
        took = time.monotonic() - began
    rows = await other.rows()
    expect(rows.get("note", 0) >= before + number, "notes are missing")
    expect(rows.get("picture") == number // 10, "pictures are missing")
    async with timed("  taking it back"):
        await other.send(f"{report.path}take-back/", {})
    expect(not (await other.send("notes/?q=Ford+7")).says("Ford 70"), "it was not taken back")
    return [Figure("    sent, previewed and imported in", f"{took:.0f} s", "60 s", took <= 60)]


async def many_streams(other: Neighbour, timed: Timed, quick: bool) -> None:
    frames: asyncio.Queue[bytes] = asyncio.Queue()
    async with timed("One seat opens 1,000 streams"):
        streams = []
        for _ in range(1000):
            streams.append(asyncio.create_task(other.watch("", frames, PLAYER)))
            await asyncio.sleep(0)  # the loop that sends these also times the other table
        ended = 0
        for _ in range(200):
            await asyncio.sleep(0.1)
            ended = sum(each.done() for each in streams)
            # The streams that are kept are the newest, so their frames come after the rest end.
            if len(streams) - ended <= MOST_STREAMS and not frames.empty():
                break
        for stream in streams:
            stream.cancel()
        await asyncio.gather(*streams, return_exceptions=True)
    expect(not frames.empty(), "no stream had a frame")
    expect(len(streams) - ended <= MOST_STREAMS, f"{len(streams) - ended} stayed open")


# Those that could leave the server swollen or stuck come last.
BURDENS = (
    bad_notes,
    open_note,
    many_rows,
    long_rows,
    archive_of_a_long_log,
    archive_of_pictures,
    large_vault,
    large_pictures,
    large_map,
    many_streams,
)
