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
python3 run.py import-notes PATH --campaign ID [--preview]
    add a vault of Markdown notes, a folder or a zip, to a campaign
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
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
NEEDED_MEGABYTES = 200

# Markers cannot describe every Python that lacks a wheel, and Countup runs without these.
OPTIONAL = {
    "pi-heif": "HEIC photos",
    "psycopg-binary": "its own driver for PostgreSQL",
    "python-calamine": "rosters from .xlsx and .ods files",
}
COMPILED = ("msgspec", "pillow")

# In what pip and venv say. Windows translates an error's words, but not its number.
DISK_FULL = r"No space left|quota exceeded|\[Errno 28\]|\[WinError 112\]"
READ_ONLY = r"\[Errno (1|13|30)\] [^']*: '|\[WinError (5|19)\]"
NO_TRUST = "CERTIFICATE_VERIFY_FAILED|SSLCertVerificationError"
NO_NETWORK = "connection broken|ConnectionError|ProxyError|Timeout|timed out|Max retries"


def output_of(*command: object) -> "tuple[bool, str]":
    """Whether it succeeded, and all that it said."""
    words = [str(word) for word in command]
    try:
        done = subprocess.run(
            words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
        )
    except OSError as error:
        return False, str(error)
    return done.returncode == 0, done.stdout


def succeeds(*command: object, quiet: bool = False) -> bool:
    worked, said = output_of(*command)
    if not quiet:
        print(said, end="")
    return worked


def install(requirements: str) -> None:
    """Make the environment and install into it, unless it already has these very pins."""
    pins = b"".join(path.read_bytes() for path in sorted(ROOT.glob("requirements*.txt")))
    digest = hashlib.sha256(pins).hexdigest()
    stamp = ENVIRONMENT / (requirements + ".installed")
    if stamp.exists() and stamp.read_text() == digest and succeeds(PYTHON, "-c", "", quiet=True):
        return
    if not succeeds(PYTHON, "-m", "pip", "--version", quiet=True):
        make_environment()
    print("Installing", requirements, "(needed only once)...", flush=True)
    try:
        install_pins(pins_in(requirements))
        stamp.write_text(digest)
    except OSError as error:
        give_up(str(error))


def make_environment() -> None:
    print("Making a private Python environment in", ENVIRONMENT, flush=True)
    worked, said = output_of(sys.executable, "-m", "venv", "--clear", ENVIRONMENT)
    if not worked:
        give_up(said)


def pins_in(requirements: str) -> "list[str]":
    pins = []
    for line in (ROOT / requirements).read_text().splitlines():
        pins += pins_in(line[3:]) if line.startswith("-r ") else [line]
    return pins


def install_pins(pins: "list[str]") -> None:
    """Only from wheels, as a failed compiler says nothing that a GM can use."""
    wanted = ENVIRONMENT / "wanted.txt"
    wanted.write_text("\n".join(pins))
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-input")
    worked, said = output_of(*pip, "--only-binary", ":all:", "-r", wanted)
    if worked:
        return
    missing = not_offered(said)
    rest = [pin for pin in pins if not pin.startswith(missing + "==")]
    if missing in OPTIONAL and rest != pins:
        print(f"{missing} is not built for this Python, so Countup will lack {OPTIONAL[missing]}.")
        install_pins(rest)
    elif missing in COMPILED and is_of_another_python():
        make_environment()
        install_pins(pins)
    else:
        give_up(said)


def is_of_another_python() -> bool:
    asking = ("-c", "import sys; print(sys.version)")
    return output_of(PYTHON, *asking) != output_of(sys.executable, *asking)


def not_offered(said: str) -> str:
    """pip ends with the same words when it could not ask."""
    found = re.search(r"No matching distribution found for ([\w.-]+)", said)
    return found[1] if found and not re.search(f"{NO_NETWORK}|{NO_TRUST}", said) else ""


def give_up(said: str) -> NoReturn:
    sys.exit(f"{said.strip()}\n\nThe install failed. {cause_of(said)}")


def cause_of(said: str) -> str:
    full = f"The disk is full. Free {NEEDED_MEGABYTES} MB, and try again."
    missing = not_offered(said)
    if re.search(DISK_FULL, said):
        return full
    if missing in COMPILED and sys.maxsize < 2**32:
        return f"{missing} is not built for 32-bit Python. Install a 64-bit one, from python.org."
    if missing in COMPILED:
        python = f"Python {sys.version.split()[0]} on {sysconfig.get_platform()}"
        return f"{missing} is not built for {python}. docs/running.md lists those that work."
    if missing:
        return f"The package index that pip uses did not offer {missing}. See: pip config list"
    if re.search(READ_ONLY, said):
        return f"Countup may not write in {ROOT}. Copy that folder to one of your own."
    if re.search(NO_TRUST, said):
        return (
            "The package index's certificate was refused. Check this computer's date, sign in to "
            "the Wi-Fi if it asks, or try another network."
        )
    if re.search(NO_NETWORK, said):
        return "It needs the internet this once: connect, and try again."
    if re.search("ensurepip is not|No module named (venv|ensurepip)", said):
        return "This Python cannot make environments. On Debian or Ubuntu, install python3-venv."
    if shutil.disk_usage(ROOT).free < NEEDED_MEGABYTES * 10**6:  # venv hides its pip's words
        return full
    return "The lines above say why."


def become(*arguments: str) -> None:
    """Hand over to the environment's Python, so that signals and the exit code are its own."""
    os.environ["PYTHONPATH"] = str(ROOT)
    command = [str(PYTHON), "-P", *arguments]
    if sys.platform == "win32":  # where the child hears these too, and needs time to stop
        for each in (signal.SIGINT, signal.SIGBREAK):
            signal.signal(each, lambda *_: None)
        sys.exit(subprocess.call(command))
    sys.stdout.flush()
    os.execv(command[0], command)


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
