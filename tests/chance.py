"""Nothing in a test is left to chance: its dice and its tokens are the same in every run.

A random token can happen to hold a short word or a number that a test looks for in a page.
`tests/seeded.py` seeds the dice of a real server.
"""

import secrets
from random import Random

import pytest

from campaigns import randomness
from tests.rules.rollers import LoadedDice


@pytest.fixture(autouse=True)
def dice(monkeypatch):
    monkeypatch.setattr(randomness, "dice", LoadedDice())
    return randomness.dice


@pytest.fixture(autouse=True)
def tokens(request, monkeypatch):
    """Each test has its own, as some name files that outlast it."""
    source = Random(request.node.nodeid)
    monkeypatch.setattr(secrets, "choice", source.choice)
    monkeypatch.setattr(secrets, "token_bytes", source.randbytes)
