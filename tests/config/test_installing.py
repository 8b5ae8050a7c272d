import shutil
import subprocess
import sys
import tomllib
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement

import run
from config import environment
from tests.server import ROOT

RETRY = (
    "WARNING: Retrying (Retry(total=0)) after connection broken by '{}': /simple/msgspec/\n"
    "ERROR: No matching distribution found for msgspec==0.23.0"
)
OS_ERROR = "ERROR: Could not install packages due to an OSError: "
MISSING = "ERROR: No matching distribution found for {}==1.0"


def left_out(requirements, system, machine, python):
    where = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    parsed = map(Requirement, requirements)
    return {
        "-".join([each.name, *each.extras])
        for each in parsed
        if each.marker and not each.marker.evaluate(where)
    }


@pytest.mark.parametrize(
    ("computer", "without_wheels"),
    [
        (("win32", "AMD64", "3.11"), set()),
        (("win32", "ARM64", "3.14"), {"psycopg-binary", "pi-heif"}),
        (("win32", "x86", "3.12"), {"psycopg-binary", "pi-heif"}),
        (("win32", "ARM64", "3.15"), {"psycopg-binary", "pi-heif", "python-calamine"}),
        (("darwin", "arm64", "3.14"), set()),
        (("darwin", "x86_64", "3.15"), {"pi-heif"}),
        (("linux", "aarch64", "3.11"), set()),
    ],
)
def test_nothing_is_required_where_it_has_no_wheel(computer, without_wheels):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    for listed in (run.pins_in("requirements.txt"), project["dependencies"]):
        assert left_out(listed, *computer) - {"colorama", "tzdata"} == without_wheels


def test_database_url_without_a_driver_gets_a_plain_message(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgresql://u:hunter2@127.0.0.1/n")
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(environment.BadSetting, match=r"^DATABASE_URL needs PostgreSQL's driver"):
        environment.postgresql()


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        (RETRY.format("NewConnectionError('[Errno 11001] getaddrinfo failed')"), "the internet"),
        (RETRY.format("NewConnectionError('[Errno 13] Permission denied')"), "the internet"),
        (RETRY.format("SSLError(SSLCertVerificationError(1))"), "certificate was refused"),
        ("ReadTimeoutError: Read timed out.", "the internet"),
        (MISSING.format("pillow"), f"pillow is not built for Python {sys.version.split()[0]} on"),
        (MISSING.format("asgiref"), "index that pip uses did not offer asgiref"),
        (OS_ERROR + "[Errno 28] No space left on device", "The disk is full"),
        (OS_ERROR + "[WinError 112] Espace insuffisant sur le disque", "The disk is full"),
        (OS_ERROR + "[WinError 5] Zugriff verweigert: 'C:\\\\x'", "may not write in"),
        ("Error: [Errno 30] Read-only file system: '/x/.venv'", "may not write in"),
        ("Error: [Errno 13] Permission denied: '/x/.venv'", "may not write in"),
        ("not created successfully because ensurepip is not\navailable.", "python3-venv"),
        ("ERROR: Something new", "The lines above say why."),
    ],
)
def test_a_failed_install_names_its_cause(said, cause):
    with pytest.raises(SystemExit) as stopped:
        run.give_up(said)
    words, _, verdict = stopped.value.code.rpartition("\n\n")
    assert words == said
    assert cause in verdict


def test_a_32_bit_python_is_told_to_get_a_64_bit_one(monkeypatch):
    monkeypatch.setattr(sys, "maxsize", 2**31 - 1)
    assert "Install a 64-bit one" in run.cause_of(MISSING.format("msgspec"))


def test_a_full_disk_is_named_though_venv_does_not_say_so(monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=4096))
    assert run.cause_of("returned non-zero exit status 1.").startswith("The disk is full")


@pytest.fixture
def computer(monkeypatch, tmp_path):
    """Its pip has no wheel for what is `lacking`, until a new environment is made."""
    state = SimpleNamespace(lacking=[], installed=None, is_of_another_python=False)

    def output_of(*command):
        if "venv" in command:
            state.lacking = []
        elif "install" in command:
            names = [pin.split("==")[0] for pin in command[-1].read_text().splitlines()]
            if missing := [name for name in names if name in state.lacking]:
                return False, MISSING.format(missing[0])
            state.installed = set(names)
        return True, str(command[0]) if state.is_of_another_python else ""

    monkeypatch.setattr(run, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(run, "PYTHON", tmp_path / "python")
    monkeypatch.setattr(run, "output_of", output_of)
    return state


def test_the_install_goes_on_without_what_is_optional_and_says_so(computer, capsys):
    computer.lacking = ["pi-heif", "psycopg-binary"]
    run.install("requirements-test.txt")
    assert {"Django", "python-calamine", "pytest"} <= computer.installed
    assert computer.installed.isdisjoint(computer.lacking)
    assert "will lack HEIC photos" in capsys.readouterr().out


def test_a_failed_install_is_tried_again_by_the_python_that_replaces_it(computer):
    computer.lacking = ["msgspec"]
    with pytest.raises(SystemExit, match="msgspec is not built for"):
        run.install("requirements.txt")
    computer.is_of_another_python = True
    run.install("requirements.txt")
    assert "msgspec" in computer.installed


OLD = '[ "$1" = --version ] && echo Python 3.9.6 || exit 61'
REAL = f'exec "{sys.executable}" "$@"'


@pytest.mark.parametrize(
    ("python", "script", "said"),
    [
        (None, "", "Countup found no Python. Install Python 3.11 or later, from python.org."),
        ("exit 1", "", "Countup found no Python. Install Python 3.11 or later, from python.org."),
        (
            OLD,
            "",
            "Countup needs Python 3.11 or later, from python.org. This computer has Python 3.9.6.",
        ),
        (
            REAL,
            "print('Port 1 is taken.'); exit(1)",
            "Port 1 is taken.\n\nCountup stopped. The lines above say why.",
        ),
        (REAL, None, "The rest of Countup is not beside this file. Keep it in Countup's folder."),
        (REAL, "import sys; print(sys.argv[1:])", "['a b']"),
    ],
)
def test_the_macs_launcher_blames_python_only_when_it_is_the_cause(tmp_path, python, script, said):
    launcher = shutil.copy(ROOT / "Countup.command", tmp_path)
    (tmp_path / "dirname").symlink_to(shutil.which("dirname"))
    if script is not None:
        (tmp_path / "run.py").write_text(script)
    if python:
        (tmp_path / "python3").write_text(f"#!/bin/sh\n{python}\n")
        (tmp_path / "python3").chmod(0o700)
    done = subprocess.run(
        [launcher, "a b"], env={"PATH": str(tmp_path)}, input="\n", capture_output=True, text=True
    )
    shown, waits, _ = done.stdout.partition("Press Return to close.")
    assert shown.strip() == said
    assert done.returncode == bool(waits) == (said != "['a b']")
