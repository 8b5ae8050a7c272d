"""For a request that may make a million objects, such as a roster's import or its undo."""

import ctypes
import gc
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

NEVER = 2**30
LONG_SECONDS = 0.5  # of CPU, after which there may be memory worth giving back

_lock = threading.Lock()
_usual: list[tuple[int, int, int]] = []  # the collector's thresholds, as each request found them
_c_library = ctypes.CDLL(None) if sys.platform == "linux" else None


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
        # glibc would keep what was freed for the next thread that happens on the same arena.
        if time.thread_time() - started > LONG_SECONDS and hasattr(_c_library, "malloc_trim"):
            _c_library.malloc_trim(0)  # type: ignore[union-attr]
