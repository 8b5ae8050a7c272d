import os
import subprocess
import sys
from collections.abc import Sequence
from typing import Any


class PytestRunner:
    """Lets `manage.py test` run the suite, which is written for pytest."""

    def __init__(self, failfast: bool = False, **options: Any) -> None:
        self.flags = ["-x"] if failfast else []

    def run_tests(self, labels: Sequence[str], **options: Any) -> int:
        environment = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
        command = [sys.executable, "-m", "pytest", *self.flags, *labels]
        return subprocess.call(command, env=environment)
