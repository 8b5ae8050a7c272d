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
WORKERS = 2  # on PostgreSQL


@contextmanager
def serving(
    postgresql: bool = False, workers: int = WORKERS, source: Path = ROOT, **variables: str
) -> Iterator[Server]:
    with tempfile.TemporaryDirectory(prefix="countup-bench-") as scratch:
        folder = Path(scratch) / "data"
        variables |= database_for(folder) if postgresql else {"DATABASE_URL": ""}
        options = ["--workers", str(workers)] if postgresql else []
        with Server(
            folder, COMMAND, source, options=options, COUNTUP_DATA_DIR=str(folder), **variables
        ) as server:
            yield server


@contextmanager
def descriptors(number: int) -> Iterator[None]:
    """The soft limit of this process, and of any that it starts meanwhile. Windows has none."""
    if sys.platform == "win32":
        yield
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = number if hard == resource.RLIM_INFINITY else min(number, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


def seat_tables(server: Server, number: int, in_scenes: int = 0) -> list[dict[str, Any]]:
    """So many in a fight, and then those that are in a scene."""
    command = [sys.executable, "-m", "benchmarks.seeding", str(number), str(in_scenes)]
    variables = environment(DJANGO_SETTINGS_MODULE="config.settings", **server.variables)
    tables: list[dict[str, Any]] = json.loads(
        subprocess.check_output(command, cwd=server.cwd, env=variables)
    )
    return tables
