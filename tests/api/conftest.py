import pytest
from django.core.cache import cache

from api import callers


@pytest.fixture(autouse=True)
def no_requests_counted():
    cache.clear()


@pytest.fixture
def any_rate(monkeypatch):
    monkeypatch.setattr(callers, "REQUESTS_A_MINUTE", 10**6)
