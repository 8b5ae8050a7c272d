"""What has been worked out from long texts, kept under all that went into it, so never stale."""

import sys
from collections.abc import Callable
from hashlib import sha256
from threading import Lock
from typing import Any, TypeVar

import msgspec
from cachetools import LRUCache

BYTES = 32_000_000
OVERHEAD = 400  # bytes, for an entry's key and its place in the cache

T = TypeVar("T", bound=str | tuple[object, ...])


def _size(value: Any) -> int:
    """A parsed text's slots and tables hold about as much again as its HTML."""
    if not isinstance(value, tuple):
        return OVERHEAD + sys.getsizeof(value)
    items = sum(len(each) for each in value if isinstance(each, tuple | dict))
    return OVERHEAD * (1 + items) + 2 * sum(map(sys.getsizeof, value))


_kept: LRUCache[bytes, Any] = LRUCache(BYTES, getsizeof=_size)
_lock = Lock()


def key(*plain_data: object) -> bytes:
    return sha256(msgspec.msgpack.encode(plain_data)).digest()


def recall(key: bytes, work_out: Callable[[], T]) -> T:
    with _lock:
        found: T | None = _kept.get(key)
    if found is None:
        found = work_out()
        if _size(found) <= BYTES:
            with _lock:
                _kept[key] = found
    return found
