"""glibc keeps freed memory for whichever thread had it. With another C library these do nothing."""

import ctypes
import sys

M_MMAP_THRESHOLD = -3
M_ARENA_MAX = -8
LARGE_BYTES = 2**20
ARENAS = 2  # Python's lock lets only one thread at a time ask for most of its memory

_c_library = ctypes.CDLL(None) if sys.platform == "linux" else None


def keep_little() -> None:
    """From now on a large block, such as an upload's text, goes back as soon as it is freed."""
    if set_option := getattr(_c_library, "mallopt", None):
        set_option(M_MMAP_THRESHOLD, LARGE_BYTES)
        set_option(M_ARENA_MAX, ARENAS)


def give_back() -> None:
    if trim := getattr(_c_library, "malloc_trim", None):
        trim(0)
