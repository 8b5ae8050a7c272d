import pytest


@pytest.fixture
def ash(either):
    return either.pc("Ash", either.ana)


@pytest.fixture
def bree(either):
    return either.pc("Bree", either.ben)
