import argparse
import os
import platform
import secrets
import sys
import tempfile
from importlib import import_module

import django
from django.test.utils import setup_test_environment

from benchmarks.figures import HEADING

PARTS = {
    "processor": ("first_release", "measure"),
    "beats": ("beats", "measure"),
    "painting": ("painting", "measure"),
    "tables": ("crowds", "on_sqlite"),
    "postgresql": ("crowds", "on_postgresql"),
    "stalls": ("stalls", "measure"),
    "growth": ("growth", "measure"),
    "rules": ("rules", "measure"),
    "weight": ("weight", "measure"),
}


def set_up(scratch: str) -> None:
    """Nothing of the user's own data or settings is touched."""
    for name in [name for name in os.environ if name.startswith("COUNTUP_")]:
        if name != "COUNTUP_TEST_POSTGRES":
            del os.environ[name]
    os.environ.update(
        DJANGO_SETTINGS_MODULE="benchmarks.settings",
        COUNTUP_DATA_DIR=scratch,
        COUNTUP_SECRET_KEY=secrets.token_hex(32),
        DATABASE_URL="",
    )
    django.setup()
    setup_test_environment()


def main() -> None:
    parser = argparse.ArgumentParser("run.py bench", description="Measure Countup on this machine.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    parser.add_argument("--quick", action="store_true", help="smaller and shorter")
    parser.add_argument("--check", action="store_true", help="exit with 1 if a goal is missed")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part “{unknown.pop()}”: give any of {', '.join(PARTS)}")
    print(f"Python {platform.python_version()} on {platform.system()}, {os.cpu_count()} cores.")
    print(f"Times are medians.\n\n{HEADING}")
    missed = 0
    with tempfile.TemporaryDirectory(prefix="countup-bench-") as scratch:
        set_up(scratch)
        for part in options.parts or PARTS:
            module, function = PARTS[part]
            for figure in getattr(import_module(f"benchmarks.{module}"), function)(options.quick):
                print(figure, flush=True)
                missed += not figure.met
    print(f"\nGoals missed: {missed}." if missed else "\nEvery goal that was measured is met.")
    sys.exit(bool(missed and options.check))


main()
