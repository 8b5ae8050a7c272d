"""A frame is a tree of fragments, so that one which has not changed is neither copied nor sent.

While a frame is rendered, a comment stands in each fragment's place. A user's text cannot forge
one, as it is escaped.
"""

import re
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from hashlib import sha256
from itertools import count

from django.urls import get_script_prefix
from django.utils.safestring import SafeString

PARAMETER = "changed-regions"  # in the address of a stream that is sent only what it lacks

_PLACE = re.compile(rb"(<!--#\w{32}-->)")


class Fragment:
    """Its `texts` lie around its `inner` fragments. As strings, a curly quote would double them."""

    __slots__ = ("__weakref__", "inner", "place", "texts", "within")

    def __init__(self, html: str, placed: "Mapping[str, Fragment]") -> None:
        """`place` is the comment that stands for it, and `within` those of all that it holds."""
        encoded = html.encode()
        self.place = f"<!--#{sha256(encoded).hexdigest()[:32]}-->"
        parts = _PLACE.split(encoded)
        self.texts = tuple(parts[::2])
        self.inner = tuple([placed[place.decode()] for place in parts[1::2]])
        within: list[str] = []
        for each in self.inner:
            within += each.place, *each.within
        self.within: tuple[str, ...] = tuple(within)

    @property
    def digest(self) -> str:
        return self.place.removeprefix("<!--#").removesuffix("-->")

    @property
    def size(self) -> int:
        """In bytes, without the fragments within it."""
        return sum(map(len, self.texts))

    def encoded(self) -> bytes:
        parts = [self.texts[0]]
        for inner, text in zip(self.inner, self.texts[1:], strict=True):
            parts += inner.encoded(), text
        return b"".join(parts)

    def html(self) -> SafeString:
        return SafeString(self.encoded(), "utf-8")


class Rendering:
    """The fragments that the frame under way has met."""

    def __init__(self) -> None:
        self.prefix = get_script_prefix()  # addresses differ under “View as”, and asking is slow
        self._placed: dict[str, Fragment] = {}

    def place(self, fragment: Fragment) -> str:
        self._placed[fragment.place] = fragment
        return fragment.place

    def fragment_of(self, html: str) -> Fragment:
        return Fragment(html, self._placed)


under_way: ContextVar[Rendering | None] = ContextVar("rendering", default=None)


def rendered(render: Callable[[], str]) -> Fragment:
    rendering = Rendering()
    token = under_way.set(rendering)
    try:
        return rendering.fragment_of(render())
    finally:
        under_way.reset(token)


class SentFragments:
    """What one stream's page has. `static/js/connection.js` puts back what a frame leaves out.

    Each stream numbers its own, since a gap in shared numbers would tell of another's secrets.
    """

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}  # of those in the last frame, by place
        self._counter = count(1)

    def changes(self, frame: Fragment) -> bytes:
        sent: list[bytes] = []
        new: dict[str, int] = {}

        def add(fragment: Fragment) -> None:
            sent.append(fragment.texts[0])
            for inner, text in zip(fragment.inner, fragment.texts[1:], strict=True):
                if number := self._numbers.get(inner.place):
                    sent.append(b"<!--same %d-->%s" % (number, text))
                else:
                    number = new.setdefault(inner.place, next(self._counter))
                    sent.append(b"<!--region %d-->" % number)
                    add(inner)
                    sent.append(b"<!--/region %d-->%s" % (number, text))

        add(frame)
        new.update(self._numbers)
        self._numbers = {place: new[place] for place in frame.within}
        return b"".join(sent)
