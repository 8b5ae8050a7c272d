import os
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from typing import Any


class PytestRunner:
    """Lets `manage.py test` run the suite, which is written for pytest."""

    def __init__(self, failfast: bool = False, **options: Any) -> None:
        self.flags = ["-x"] if failfast else []
        if options.get("all"):
            self.flags.append("--all")

    @classmethod
    def add_arguments(cls, parser: ArgumentParser) -> None:
        parser.add_argument("--all", action="store_true", help="Run the slow tests too.")

    def run_tests(self, labels: Sequence[str], **options: Any) -> int:
        environment = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
        command = [sys.executable, "-m", "pytest", *self.flags, *labels]
        return subprocess.call(command, env=environment)
