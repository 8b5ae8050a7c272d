import os
import re
import socket
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

import run
from config import cli
from tests.server import ROOT, Server, countup, environment

fetch = build_opener(ProxyHandler({})).open


@pytest.mark.slow
@pytest.mark.database
def test_serve_sets_up_a_new_folder_and_keeps_it(tmp_path):
    folder = tmp_path / "new folder"
    assert "Added “The Salt Road”" in countup("demo", folder=folder).stdout
    # CI names the command that it installed from a wheel, which then runs outside the checkout.
    installed = os.environ.get("COUNTUP_INSTALLED")
    with Server(folder, [installed], tmp_path) if installed else Server(folder) as server:
        assert fetch(server.url("/healthz")).status == 200
        assert b"Collisions" in fetch(server.url("/rules/")).read()
        assert "▀" in server.printed
        page = fetch(server.url(server.first_run)).read().decode()
        for path in re.findall(r'"(/static/[^"]+)"', page):
            assert "immutable" in fetch(server.url(path)).headers["Cache-Control"]
        key, link = (folder / "secret-key").read_text(), server.first_run
    with server:
        assert ((folder / "secret-key").read_text(), server.first_run) == (key, link)


def test_a_taken_port_gets_a_plain_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = countup("serve", "--host", "127.0.0.1", "--port", port, "--data-dir", tmp_path)
    assert result.returncode == 1
    assert result.stderr.startswith(f"Port {port} is taken.")


def test_an_unusable_folder_or_database_gets_a_plain_message(tmp_path):
    (tmp_path / "countup.sqlite3").write_text("This is no database. " * 20)
    assert countup("demo", "--data-dir", tmp_path).stderr.startswith("Cannot open the database")
    result = countup("demo", "--data-dir", tmp_path / "countup.sqlite3")
    assert result.stderr.startswith("Cannot use the data folder")


@pytest.mark.slow
def test_runserver_serves_by_asgi(tmp_path):
    env, manage = environment(COUNTUP_DATA_DIR=str(tmp_path)), [sys.executable, "manage.py"]
    subprocess.run([*manage, "migrate", "-v0"], cwd=ROOT, env=env, check=True)
    command = [*manage, "runserver", "127.0.0.1:0", "--noreload"]
    with subprocess.Popen(command, cwd=ROOT, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            link = next(line for line in process.stdout if "/welcome/" in line).split()[-1]
            assert fetch(link).headers["Server"] == "uvicorn"
            assert fetch(link.split("/welcome")[0] + "/static/js/live.js").status == 200
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("arguments", "requirements", "command"),
    [
        ([], "requirements.txt", "config serve"),
        (["--port", "9"], "requirements.txt", "config serve --port 9"),
        (["demo", "--data-dir", "d"], "requirements.txt", "config demo --data-dir d"),
        (["test", "-k", "deal"], "requirements-test.txt", "pytest -k deal"),
    ],
)
def test_run_py_installs_and_passes_its_options_on(monkeypatch, arguments, requirements, command):
    installed = []
    monkeypatch.setattr(run, "install", installed.append)
    monkeypatch.setattr(run, "become", lambda *words: sys.exit(" ".join(words)))
    with pytest.raises(SystemExit, match=f"^-m {command}$"):
        run.main(arguments)
    assert installed == [requirements]


@pytest.mark.parametrize("option", ["-h", "--help"])
def test_run_py_lists_every_command_without_installing(monkeypatch, capsys, option):
    monkeypatch.setattr(run, "install", lambda requirements: sys.exit("It installs."))
    run.main([option])
    listed = re.findall(r"^python3 run.py \[?(\w[\w-]*)", capsys.readouterr().out, re.MULTILINE)
    commands = re.findall(r"^    (\w[\w-]*)\s", cli.parser().format_help(), re.MULTILINE)
    assert listed == [*commands, "test", "bench"]
