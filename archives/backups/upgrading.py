"""Bringing a file up to date, in a process whose own database it is, as migrations expect."""

import os
import subprocess
import sys
from pathlib import Path

from archives.backups.checks import BadBackup, Damaged

FAILED_TRIAL = 3  # the exit code


def migrate(path: Path, then_try: bool = False) -> None:
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "config.settings",
        "COUNTUP_DATA_DIR": str(path.parent),
        "COUNTUP_DEBUG": "1",  # so that pages need no collected static files
        "COUNTUP_HTTPS_ONLY": "",
        "DATABASE_URL": "",
        "PYTHONUTF8": "1",
    }
    name = "migrate_and_try" if then_try else "migrate"
    done = subprocess.run(
        [sys.executable, "-m", "django", name, "--skip-checks"],
        env=environment,
        cwd=Path(__file__).parents[2],
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        cause = (done.stderr.splitlines() or ["the process was ended"])[-1]
        if done.returncode == FAILED_TRIAL:
            raise Damaged(cause.removeprefix("CommandError: "))
        raise BadBackup(f"The file could not be brought up to date: {cause}")
