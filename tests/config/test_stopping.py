import os
import pty
import re
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing
from types import SimpleNamespace

import pytest

from config import launch, stopping
from tests.server import COUNTUP, ROOT, Server, environment
from tests.visitor import Visitor


def play(server):
    """With a stream open, whose thread has a connection of its own."""
    gm = Visitor.host(server)
    sees = gm.watch("/c/1/table/")
    gm.post("/c/1/table/seats/1/rename/", name="The last word")
    assert sees("The last word")
    return sees


def name_in_the_main_file(folder):
    alone = shutil.copy(folder / "countup.sqlite3", folder.parent)
    with closing(sqlite3.connect(alone)) as copy:
        return copy.execute("SELECT name FROM campaigns_seat WHERE id = 1").fetchone()[0]


@pytest.mark.slow
@pytest.mark.only("sqlite")
def test_closing_the_terminal_leaves_everything_in_the_main_file(data_folder):
    window, terminal = pty.openpty()
    options = ["--host", "127.0.0.1", "--port", "0", "--no-browser", "--data-dir", data_folder]
    process = subprocess.Popen(
        [*COUNTUP, "serve", *options],
        cwd=ROOT,
        env=environment(),
        preexec_fn=lambda: (os.login_tty(terminal), signal.signal(signal.SIGHUP, signal.SIG_DFL)),
    )
    os.close(terminal)
    try:
        printed = b""
        while b"Ctrl-C" not in printed:
            printed += os.read(window, 4096)
        port, link = re.search(r":(\d+)(/welcome/\S+)", printed.decode()).groups()
        stream = play(SimpleNamespace(port=int(port), first_run=link))
        os.close(window)
        assert process.wait(20) == 0
        del stream
    finally:
        process.kill()
    assert [each.name for each in data_folder.glob("countup.*")] == ["countup.sqlite3"]
    assert name_in_the_main_file(data_folder) == "The last word"


@pytest.mark.slow
@pytest.mark.only("sqlite")
def test_sigterm_folds_in_the_wal_though_another_connection_is_open(data_folder):
    with (
        Server(data_folder) as server,
        closing(sqlite3.connect(data_folder / "countup.sqlite3")) as other,
    ):
        stream = play(server)
        other.execute("SELECT * FROM django_migrations").fetchall()
        server.process.terminate()
        assert server.process.wait(20) == 0
        del stream
        assert (data_folder / "countup.sqlite3-wal").stat().st_size == 0
        assert name_in_the_main_file(data_folder) == "The last word"


@pytest.mark.slow
@pytest.mark.only("postgresql")
def test_a_hang_up_stops_every_worker(data_folder, request):
    usual = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # the tests may run under nohup
    request.addfinalizer(lambda: signal.signal(signal.SIGHUP, usual))
    with Server(data_folder, options=["--workers", "2"]) as server:
        assert Visitor(server).get("/healthz").status == 200
        server.process.send_signal(signal.SIGHUP)
        assert server.process.wait(20) == 0
        with pytest.raises(ConnectionRefusedError):
            Visitor(server).get("/healthz")


@pytest.mark.parametrize(
    ("hang_up", "heard"),
    [(signal.SIG_DFL, {signal.SIGTERM, signal.SIGHUP}), (signal.SIG_IGN, {signal.SIGTERM})],
)
def test_under_nohup_a_hang_up_is_still_ignored(monkeypatch, hang_up, heard):
    handlers = {}
    with monkeypatch.context() as patch:
        patch.setattr(signal, "getsignal", lambda _: hang_up)
        patch.setattr(signal, "signal", handlers.__setitem__)
        stopping.on_close(print)
    assert handlers.keys() == heard


@pytest.mark.parametrize(("event", "done"), [(0, []), (1, []), (2, ["stop", 5]), (6, ["stop", 5])])
def test_on_windows_a_closing_console_is_held_while_the_server_stops(monkeypatch, event, done):
    steps = []
    monkeypatch.setattr(stopping, "time", SimpleNamespace(sleep=steps.append))
    assert stopping.console_event(event, lambda: steps.append("stop")) == bool(done)
    assert steps == done


def test_a_terminal_that_has_gone_does_not_stop_the_start(monkeypatch, settings, tmp_path):
    def gone(text):
        raise OSError(5, "Input/output error")

    settings.DATA_DIR = tmp_path
    monkeypatch.setattr("sys.stdout", SimpleNamespace(write=gone, encoding="utf-8"))
    launch.announce(8610, None, open_browser=False)
    assert (tmp_path / "address").read_text().endswith(":8610/")
