"""{% remember name other=value %}…{% endremember %} renders its body once for the same values.

The body sees those values and nothing else, and they must be plain data. So what is remembered can
never be stale, and never holds a secret that its next viewer was not given too.
"""

from hashlib import sha256
from threading import Lock
from typing import Any

import msgspec
from cachetools import LRUCache
from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.urls import get_script_prefix
from django.utils.safestring import SafeString

BYTES = 15_000_000  # a hundred tables in a fight come back to about 12 MB of it
OVERHEAD = 450  # bytes, for an entry's key and its place in the cache

register = template.Library()

_remembered: LRUCache[tuple[object, bytes], bytes] = LRUCache(
    BYTES, getsizeof=lambda html: len(html) + OVERHEAD
)
_lock = Lock()


def _plain(value: object) -> object:
    if isinstance(value, SafeString):
        return msgspec.msgpack.Ext(1, value.encode())
    raise TypeError(f"{{% remember %}} takes plain data, and {type(value).__name__} is not.")


_encode = msgspec.msgpack.Encoder(enc_hook=_plain).encode


class Remember(template.Node):
    def __init__(self, given: dict[str, FilterExpression | None], nodelist: NodeList) -> None:
        self.given = given
        self.nodelist = nodelist

    def values(self, context: template.Context) -> dict[str, Any]:
        return {
            name: each.resolve(context) if each else context.get(name)
            for name, each in self.given.items()
        }

    def render(self, context: template.Context) -> SafeString:
        values = self.values(context)
        key = self, sha256(_encode((values, _prefix(context)))).digest()
        with _lock:
            known = _remembered.get(key)
        if known is not None:
            return SafeString(known, "utf-8")
        html = self.nodelist.render(context.new(values))
        if len(html) < BYTES // 100:
            with _lock:
                _remembered[key] = html.encode()  # one curly quote doubles the size of a string
        return html


def _prefix(context: template.Context) -> Any:
    """Addresses differ under “View as”. Asking is slow, so it is asked once a page."""
    shared = context.render_context.dicts[0]
    if "script prefix" not in shared:
        shared["script prefix"] = get_script_prefix()
    return shared["script prefix"]


@register.tag
def remember(parser: Parser, token: Token) -> Remember:
    pairs = (word.partition("=") for word in token.split_contents()[1:])
    given = {name: parser.compile_filter(value) if value else None for name, _, value in pairs}
    nodelist = parser.parse(("endremember",))
    parser.delete_first_token()
    return Remember(given, nodelist)
