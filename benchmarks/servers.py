"""Servers on 127.0.0.1, each with a data folder that is thrown away."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tests.server import ROOT, Server, database_for, environment

COMMAND = [sys.executable, "-m", "benchmarks.server"]


@contextmanager
def serving(postgresql: bool = False, **variables: str) -> Iterator[Server]:
    with tempfile.TemporaryDirectory(prefix="countup-bench-") as scratch:
        folder = Path(scratch) / "data"
        variables |= database_for(folder) if postgresql else {"DATABASE_URL": ""}
        options = ["--workers", "2"] if postgresql else []
        with Server(
            folder, COMMAND, options=options, COUNTUP_DATA_DIR=str(folder), **variables
        ) as server:
            yield server


def seat_tables(server: Server, number: int) -> list[dict[str, Any]]:
    command = [sys.executable, "-m", "benchmarks.seeding", str(number)]
    variables = environment(DJANGO_SETTINGS_MODULE="config.settings", **server.variables)
    tables: list[dict[str, Any]] = json.loads(
        subprocess.check_output(command, cwd=ROOT, env=variables)
    )
    return tables
