"""Makes the tests about a tenth quicker.

CPython keeps its frames in chunks of 16 KB, and frees one as soon as it is left. A test under
pytest and Django stands deep enough that its loops map and unmap a chunk thousands of times a
second. One large frame gets a chunk of twice its size, and all that it calls fits in the rest.
"""

import pytest

SLOTS = 66_000  # just over half a megabyte


def with_room(function):
    def call(*arguments, **keywords):
        return function(*arguments, **keywords)

    call.__code__ = call.__code__.replace(co_stacksize=SLOTS)
    return call


def pytest_configure():
    """Every setup, test and teardown goes through this."""
    pytest.CallInfo.from_call = classmethod(with_room(pytest.CallInfo.from_call.__func__))
