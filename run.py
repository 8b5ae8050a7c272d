#!/usr/bin/env python3
"""Run Countup from a checkout, in a private environment that this script keeps up to date.

python3 run.py [serve] [--host H] [--port N] [--no-browser] [--public-url U] [--workers N]
    run Countup for your table
python3 run.py demo [--game G]
    add a sample campaign
python3 run.py backup FILE
    save everything to one file
python3 run.py restore FILE [--anyway]
    put a backup in place of all data
python3 run.py import FILE [--user USERNAME]
    add a campaign from its archive
python3 run.py password USERNAME
    set an account's password
python3 run.py test [--all] [pytest arguments]
    run the tests
python3 run.py bench [--quick] [--check] [PART ...]
    run the benchmarks

All but the last two take --data-dir D. For a command's options: python3 run.py COMMAND --help
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def succeeds(*command: object, quiet: bool = False) -> bool:
    output = subprocess.DEVNULL if quiet else None
    try:
        return subprocess.call([str(word) for word in command], stdout=output, stderr=output) == 0
    except OSError:
        return False


def install(requirements: str) -> None:
    """Make the environment and install into it, unless it already has these very pins."""
    pins = b"".join(path.read_bytes() for path in sorted(ROOT.glob("requirements*.txt")))
    digest = hashlib.sha256(pins).hexdigest()
    stamp = ENVIRONMENT / (requirements + ".installed")
    if stamp.exists() and stamp.read_text() == digest and succeeds(PYTHON, "-c", "", quiet=True):
        return
    if not succeeds(PYTHON, "-m", "pip", "--version", quiet=True):
        print("Making a private Python environment in", ENVIRONMENT, flush=True)
        if not succeeds(sys.executable, "-m", "venv", "--clear", ENVIRONMENT):
            sys.exit("Python could not make it. On Debian or Ubuntu, install python3-venv first.")
    print("Installing", requirements, "(needed only once)...", flush=True)
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    if not succeeds(*pip, "-r", ROOT / requirements):
        sys.exit("The install failed. It needs the internet this once: connect, and try again.")
    stamp.write_text(digest)


def become(*arguments: str) -> None:
    """Hand over to the environment's Python, so that signals and the exit code are its own."""
    os.environ["PYTHONPATH"] = str(ROOT)
    command = [str(PYTHON), "-P", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    try:
        sys.exit(subprocess.call(command))
    except KeyboardInterrupt:
        sys.exit(0)


def main(arguments: "list[str]") -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Countup needs Python 3.11 or later. This is " + sys.version.split()[0] + ".")
    if arguments[:1] in (["-h"], ["--help"], ["help"]):
        print(__doc__, end="")
        return
    if arguments[:1] == ["test"]:
        install("requirements-test.txt")
        os.chdir(ROOT)
        become("-m", "pytest", *arguments[1:])
    if arguments[:1] == ["bench"]:
        install("requirements-bench.txt")
        os.chdir(ROOT)
        become("-m", "benchmarks", *arguments[1:])
    install("requirements.txt")
    if not arguments or arguments[0].startswith("-"):
        arguments = ["serve", *arguments]
    become("-m", "config", *arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
