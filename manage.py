#!/usr/bin/env python3
"""Django's command line, where runserver has DEBUG on unless COUNTUP_DEBUG=0."""

import os
import sys


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if "runserver" in sys.argv:
        os.environ.setdefault("COUNTUP_DEBUG", "1")
    try:
        from django.core.management import execute_from_command_line
    except ImportError:
        sys.exit("Django is missing here. Run `python3 run.py serve --help`, then activate .venv.")
    execute_from_command_line(sys.argv)


if __name__ == "__main__":
    main()
