"""For a request that may make a million objects, such as a roster's import or its undo."""

import gc
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from campaigns import allocator

NEVER = 2**30
LONG_SECONDS = 0.5  # of CPU, after which there may be memory worth giving back

_lock = threading.Lock()
_usual: list[tuple[int, int, int]] = []  # the collector's thresholds, as each request found them


@contextmanager
def large_work() -> Iterator[None]:
    """A full collection stops every thread while it walks all live objects, so it is put off."""
    started = time.thread_time()
    with _lock:
        _usual.append(gc.get_threshold())
        gc.set_threshold(*_usual[0][:2], NEVER)
    try:
        yield
    finally:
        with _lock:
            gc.set_threshold(*_usual.pop())
        if time.thread_time() - started > LONG_SECONDS:
            allocator.give_back()
