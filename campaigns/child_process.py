"""Does heavy work, such as reading a user's file, in a short process at low priority.

A decoder can hold Python's lock for seconds, take a gigabyte or abort. None of that may happen in
the server's process, where other tables are playing. The child imports this module too, so it
knows no Django.
"""

import logging
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import msgspec

from rules.errors import RuleError

PATIENCE = 100  # seconds, on a machine that is busy
NICENESS = 5  # below play, but someone is waiting for it
REFUSED = 65  # the child's exit status, with the message as its output

Job = TypeVar("Job")
Result = TypeVar("Result")

logger = logging.getLogger(__name__)


class Crashed(Exception):
    """The child ended with no answer, most likely for want of memory."""


def ask(module: str, job: object, result: type[Result], field: str) -> Result:
    """Has a file read. The refusal is raised here, at that field."""
    try:
        return run(module, job, result, PATIENCE, field)
    except subprocess.TimeoutExpired:
        raise RuleError(f"Reading it passed the limit of {PATIENCE} seconds.", field) from None


def run(
    module: str, job: object, result: type[Result], patience: float, field: str | None = None
) -> Result:
    """Runs a module that calls `answer`."""
    done = subprocess.run(
        [sys.executable, "-m", module],
        input=msgspec.msgpack.encode(job),
        capture_output=True,
        cwd=Path(__file__).parents[1],
        timeout=patience,
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        process_group=None if os.name == "nt" else 0,  # so that Ctrl-C is for the server alone
    )
    if done.returncode == REFUSED:
        raise RuleError(done.stdout.decode(), field)
    if done.returncode:
        said = done.stderr[-500:].decode(errors="replace").strip()
        logger.warning("%s ended with status %s: %s", module, done.returncode, said)
        raise Crashed
    return msgspec.msgpack.decode(done.stdout, type=result)


def answer(work: Callable[[Job], object], job: type[Job], niceness: int = NICENESS) -> None:
    """The child's side of `run`."""
    if hasattr(os, "nice"):
        os.nice(niceness)
    try:
        result = work(msgspec.msgpack.decode(sys.stdin.buffer.read(), type=job))
    except RuleError as error:
        sys.stdout.buffer.write(str(error).encode())
        sys.exit(REFUSED)
    sys.stdout.buffer.write(msgspec.msgpack.encode(result))
