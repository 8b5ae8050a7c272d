"""Real servers, killed, crowded, cut off from their database, or out of disk and memory."""

import html
import io
import json
import re
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from itertools import count
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import psycopg
import pytest
from PIL import Image

from tests.server import Server, database_for
from tests.visitor import Visitor

pytestmark = [pytest.mark.slow, pytest.mark.database]

PARTY = [1, 2, 3, 4]


def award(visitor, reason):
    """One action that changes four sheets, and writes four ledger lines and the log."""
    return visitor.post("/c/1/downtime/xp/", who=PARTY, xp=1, reason=reason)


def awarded(visitor):
    """The reasons in the ledgers, having checked that every trace of each award is there."""
    with ZipFile(io.BytesIO(visitor.get("/c/1/export/").body)) as archive:
        ledger, characters, log = (
            [json.loads(line) for line in archive.read(f"tables/{name}.jsonl").splitlines()]
            for name in ("ledger", "character", "entry")
        )
    reasons = [[line["reason"] for line in ledger if line["character"] == pc] for pc in PARTY]
    assert reasons == [reasons[0]] * 4
    assert [each["sheet"]["xp"] for each in characters[:4]] == [len(reasons[0])] * 4
    assert sum(entry["kind"] == "XpAwarded" for entry in log) == len(reasons[0])
    return reasons[0][1:]  # the sample starts with one


def test_twenty_kills_in_play_lose_nothing_acknowledged_and_leave_nothing_half_done(
    data_folder,
):
    server, luck, numbers, acknowledged = Server(data_folder).start(), Random(1), count(), []
    gm = Visitor.host(server)

    def play(playing):
        while True:
            reason = f"award {next(numbers)}"
            try:
                assert award(Visitor(server, gm.cookies), reason).status == 200
            except (OSError, HTTPException):
                return
            acknowledged.append(reason)
            playing.set()

    for _ in range(20):
        with ThreadPoolExecutor(3) as pool:
            playing = threading.Event()
            players = [pool.submit(play, playing) for _ in range(3)]
            playing.wait(60)
            time.sleep(luck.uniform(0, 0.2))
            server.process.kill()
            server.process.communicate()
        assert [each.result() for each in players] == [None] * 3
        server.start()
    stored = awarded(gm)
    assert len(acknowledged) >= 20
    assert set(acknowledged) <= set(stored)
    assert len(stored) == len(set(stored))
    assert server.stop() == ""


def test_twenty_writers_on_one_campaign_lose_nothing(data_folder):
    options = ["--workers", "2"] if database_for(data_folder) else []
    with Server(data_folder, options=options) as server:
        gm, reasons = Visitor.host(server), [f"award {number}" for number in range(200)]
        with ThreadPoolExecutor(20) as pool:
            answers = pool.map(lambda reason: award(Visitor(server, gm.cookies), reason), reasons)
            assert {answer.status for answer in answers} == {200}
        assert sorted(awarded(gm)) == sorted(reasons)


@pytest.mark.only("postgresql")
def test_an_action_on_one_server_shows_on_another_even_after_the_database_drops_them(tmp_path):
    shared = database_for(tmp_path / "one") | {"COUNTUP_SECRET_KEY": "0123456789" * 5}
    one, other = (Server(tmp_path / name, **shared).start() for name in ("one", "other"))
    gm = Visitor.host(one)
    sees = Visitor(other, gm.cookies).watch("/c/1/log/")
    assert sees("starts")
    gm.post("/c/1/scenes/add/", title="First")
    assert sees("“First” is added")

    with psycopg.connect(shared["DATABASE_URL"], autocommit=True) as line:
        others = "datname = current_database() AND pid <> pg_backend_pid()"
        line.execute(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {others}")
    for title in ("Second", "Third"):  # while nobody listens, and once they do again
        assert gm.post("/c/1/scenes/add/", title=title).status == 204
        assert sees(f"“{title}” is added")
    assert one.stop() + other.stop() == ""


@pytest.mark.only("sqlite")
@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_full_disk_gives_an_error_and_no_damage(data_folder):
    import resource

    server = Server(data_folder).start()
    gm, unlimited = Visitor.host(server), resource.RLIM_INFINITY
    sees = gm.watch("/c/1/log/")
    assert sees("starts")
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (150_000, unlimited))
    answers = [award(gm, f"award {number}") for number in range(30)]
    refused = [answer for answer in answers if answer.status != 200]
    assert {answer.status for answer in refused} == {507}
    assert "disk is full" in refused[0].text
    assert gm.get("/c/1/").status == 200

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    assert award(gm, "afterwards").status == 200
    saved = [f"award {number}" for number, answer in enumerate(answers) if answer.status == 200]
    assert awarded(gm) == [*saved, "afterwards"]
    assert "Traceback" not in server.stop()


def png(width, height):
    Image.new("RGBA", (width, height), "teal").save(file := io.BytesIO(), "PNG", compress_level=1)
    return file.getvalue()


def bomb(megabytes):
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        manifest = {"format": 1, "name": "B", "game": "step", "revision": 0, "foe_health": "bar"}
        archive.writestr("campaign.json", json.dumps(manifest | {"rows": {"seat": 1}}))
        with archive.open("tables/seat.jsonl", "w") as member:
            for _ in range(megabytes):
                member.write(b"[" * 2**20)
    return file.getvalue()


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_the_limits_hold_in_768_mb(data_folder):
    import resource

    with Server(data_folder) as server:
        gm, pictures = Visitor.host(server), "/c/1/scenes/2/pictures/"
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (768 * 2**20,) * 2)
        largest = png(8000, 8125)
        place = gm.post("/c/1/notes/new/", title="Moor").headers["Location"].split("/")[-2]
        with ThreadPoolExecutor(3) as pool:
            answers = pool.map(lambda _: gm.upload(pictures, "picture", largest), range(3))
            assert {answer.status for answer in answers} == {204}
        as_a_map = gm.upload(f"/c/1/maps/{place}/picture/", "picture", largest)
        assert as_a_map.status == 204, as_a_map.text
        assert "65 megapixels" in gm.upload(pictures, "picture", png(8000, 8126)).text
        assert "30 MB" in gm.upload(pictures, "picture", bytes(30 * 2**20 + 1)).text
        assert "200 MB, unpacked" in gm.upload("/import/", "file", bomb(201)).text
        assert "line 1 of tables/seat.jsonl" in gm.upload("/import/", "file", bomb(199)).text
        assert "2,000 MB" in gm.send("POST", "/import/", Content_Length=str(2**31)).text
        assert "200 MB" in gm.send("POST", "/sample/", Content_Length=str(2**28)).text

        def note(length):
            return gm.post("/c/1/notes/new/", title="Long", text="*[[a]] " * (length // 7))

        assert gm.get(note(100_000).headers["Location"]).status == 200
        assert "the limit is 100000" in note(100_100).text
        assert "the limit is 80" in gm.post("/c/1/scenes/add/", title="x" * 81).text
        assert "at most 60" in gm.post("/c/1/scenes/2/extras/", number=60, like="rabble").text
        assert "sets" in gm.get("/rules/dice/?d6=20&d10=12").text
        assert "from 1 to 20" in gm.get("/rules/dice/?d6=21&d10=12").text

        rows = "Name,Deed,Thought,Feeling\n" + "".join(f"G {n},1,1,1\n" for n in range(5001))
        assert "at most 5,000" in gm.upload("/c/1/characters/import/", "file", rows.encode()).text
        invitation = html.unescape(re.search(r"/join/[\w-]+/", gm.get("/c/1/table/").text)[0])
        joined = [Visitor(server).post(invitation, name=f"P{n}") for n in range(50)]
        assert [answer.status for answer in joined] == [302] * 49 + [200]
        assert "at most 50 seats" in joined[-1].text
