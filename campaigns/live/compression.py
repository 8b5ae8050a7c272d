"""A stream as gzip, in which each event can be read as soon as it is sent.

An event is much like the last, so it is compressed against what went before. A compressor that
lasted would hold 42 KB a stream to look back as far, and most streams are idle.
"""

import struct
import zlib
from collections.abc import AsyncGenerator
from contextlib import aclosing

HISTORY_BYTES = 2**13  # a frame or two
HEADER = b"\x1f\x8b\x08" + bytes(7)
LAST_BLOCK = b"\x03\x00"
# Raw deflate, with a window for the history and the event. Larger tables take longer to clear.
SIZES = {"wbits": -14, "memLevel": 5}


async def gzipped(events: AsyncGenerator[bytes, None]) -> AsyncGenerator[bytes, None]:
    history = b""
    checksum = length = 0
    start = HEADER
    async with aclosing(events):
        async for event in events:
            checksum = zlib.crc32(event, checksum)
            length += len(event)
            packed = _deflated(event, history)
            history = (history + event)[-HISTORY_BYTES:]
            del event
            yield start + packed
            start = b""
    yield start + LAST_BLOCK + struct.pack("<II", checksum, length % 2**32)


def _deflated(event: bytes, history: bytes) -> bytes:
    compressor = zlib.compressobj(zdict=history, **SIZES)
    return compressor.compress(event) + compressor.flush(zlib.Z_SYNC_FLUSH)
