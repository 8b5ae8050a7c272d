"""A frame's named regions. A stream that asks for it is sent only those that have changed.

`{% region %}` marks one with comments. Where a region is as it was in the stream's last frame, a
third comment stands in its place, and `static/js/connection.js` puts it back.
"""

import re
from hashlib import blake2b

from django.utils.safestring import SafeString

PARAMETER = "changed-regions"  # in the address of such a stream

_OPENING = re.compile(rb"<!--region ([\w-]+)-->")


def marked(name: str, html: SafeString) -> SafeString:
    """`name` is a template's own, never a user's."""
    return SafeString(f"<!--region {name}-->{html}<!--/region {name}-->")


class SentRegions:
    """What one stream's page already has."""

    def __init__(self) -> None:
        self._digests: dict[bytes, bytes] = {}

    def leave_out(self, frame: bytes) -> bytes:
        """A region within another goes with the outer one."""
        parts = []
        digests = {}
        position = 0
        while opening := _OPENING.search(frame, position):
            name = opening[1]
            closing = b"<!--/region %s-->" % name
            end = frame.index(closing, opening.end()) + len(closing)
            region = frame[opening.start() : end]
            digests[name] = blake2b(region, digest_size=16).digest()
            is_same = digests[name] == self._digests.get(name)
            parts += [
                frame[position : opening.start()],
                b"<!--same %s-->" % name if is_same else region,
            ]
            position = end
        self._digests = digests
        return b"".join([*parts, frame[position:]])
