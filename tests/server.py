"""A real server process on 127.0.0.1, started the way a user starts it, but with seeded dice."""

import atexit
import os
import re
import shutil
import signal
import subprocess
import sys
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg

ROOT = Path(__file__).parent.parent
COUNTUP = [sys.executable, "-m", "config"]
SEEDED = [sys.executable, "-m", "tests.seeded"]
OWN_SETTINGS = ("DJANGO_", "COUNTUP_", "PYTHONPATH", "DATABASE_URL")
POSTGRES = os.environ.get("COUNTUP_TEST_POSTGRES", "")


def environment(**extra):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(OWN_SETTINGS)}
    return inherited | {"PYTHONUTF8": "1"} | extra


@cache
def database_for(folder):
    """On a run with PostgreSQL, each data folder has a new database of its own."""
    if not POSTGRES:
        return {}
    name = f"test_{uuid4().hex}"
    with psycopg.connect(POSTGRES, autocommit=True) as line:
        line.execute(f"CREATE DATABASE {name}")
    atexit.register(drop, name)
    return {"DATABASE_URL": urlsplit(POSTGRES)._replace(path=name).geturl()}


def copy_data(source, folder):
    """With its database, which no server may be using."""
    shutil.copytree(source, folder)
    if POSTGRES:
        original, copy = (_name_of_database(each) for each in (source, folder))
        with psycopg.connect(POSTGRES, autocommit=True) as line:
            line.execute(f"DROP DATABASE {copy}")
            line.execute(f"CREATE DATABASE {copy} TEMPLATE {original}")


def _name_of_database(folder):
    return urlsplit(database_for(folder)["DATABASE_URL"]).path.removeprefix("/")


def drop(name):
    with psycopg.connect(POSTGRES, autocommit=True) as line:
        line.execute(f"DROP DATABASE {name} WITH (FORCE)")


def countup(*arguments, folder=None, typed="", **variables):
    """With no terminal, so that a password is read from what is `typed`."""
    command = [*COUNTUP, *map(str, arguments), *(["--data-dir", folder] if folder else [])]
    variables = (database_for(folder) if folder else {}) | variables
    return subprocess.run(
        command,
        cwd=ROOT,
        env=environment(**variables),
        input=typed,
        capture_output=True,
        encoding="utf-8",
        start_new_session=True,
    )


class Server:
    def __init__(self, data_dir, command=SEEDED, cwd=ROOT, options=(), **variables):
        self.data_dir, self.command, self.cwd, self.port = data_dir, command, cwd, 0
        self.options, self.variables = options, database_for(data_dir) | variables
        self.errors = Path(f"{data_dir}.stderr")

    def start(self):
        options = ["--host", "127.0.0.1", "--port", str(self.port), "--data-dir", self.data_dir]
        with self.errors.open("a") as errors:
            self.process = subprocess.Popen(
                [*self.command, "serve", *options, *self.options, "--no-browser"],
                cwd=self.cwd,
                env=environment(**self.variables),
                stdout=subprocess.PIPE,
                stderr=errors,
                encoding="utf-8",
            )
        self.printed = ""
        for line in self.process.stdout:
            self.printed += line
            if "Ctrl-C" in line:
                break
        assert "Ctrl-C" in self.printed, self.errors.read_text()
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.printed)[1])
        link = re.search(r"/welcome/\S+", self.printed)
        self.first_run = link and link[0]
        return self

    def stop(self):
        """As Ctrl-C would. Returns whatever the server complained of."""
        self.process.send_signal(signal.SIGTERM if os.name == "nt" else signal.SIGINT)
        try:
            self.process.communicate(timeout=20)
        finally:
            self.process.kill()
        return self.errors.read_text()

    def url(self, path, host="127.0.0.1"):
        return f"http://{host}:{self.port}{path}"

    __enter__ = start

    def __exit__(self, *error):
        assert self.stop() == ""
