"""`python -m tests.accessibility.make_album FILE` pickles the album of every page.

It is a process of its own, so that the tests of the pages need no database beside their browser.
"""

import pickle
import sys
from pathlib import Path

import django
import pytest
from django.core.management import call_command
from django.test.utils import setup_test_environment


def main(file):
    django.setup()
    from campaigns import randomness
    from tests.accessibility.pages import album_of_all
    from tests.remembering import check_every_render
    from tests.rules.rollers import LoadedDice
    from tests.stack import with_room

    setup_test_environment(debug=False)
    call_command("migrate", verbosity=0)
    check_every_render(pytest.MonkeyPatch())
    randomness.dice = LoadedDice()
    Path(file).write_bytes(pickle.dumps(with_room(album_of_all)(randomness.dice)))


if __name__ == "__main__":
    main(sys.argv[1])
