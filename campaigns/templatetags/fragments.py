"""{% remember name other=value %}…{% endremember %} renders its body once for the same values.

The body sees those values and nothing else, and they must be plain data. So what is remembered can
never be stale, and never holds a secret that its next viewer was not given too.

{% region "cast" name other=value %}…{% endregion %} is a part of a live page that is sent only when
it changes. It is remembered under the values that it names. One that names none sees the whole
context, and is rendered for each frame. That suits one that changes at every beat, and whose rows
are remembered: kept whole too, it would only push them out.
"""

import re
from hashlib import sha256
from threading import Lock
from typing import Any

import msgspec
from cachetools import LRUCache
from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.urls import get_script_prefix
from django.utils.safestring import SafeString

from campaigns.live import regions

BYTES = 22_000_000  # a hundred tables in a fight come back to about 17 MB of it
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


def _for_this_page(context: template.Context) -> dict[Any, Any]:
    return context.render_context.dicts[0]


def _prefix(context: template.Context) -> Any:
    """Addresses differ under “View as”. Asking is slow, so it is asked once a page."""
    shared = _for_this_page(context)
    if "script prefix" not in shared:
        shared["script prefix"] = get_script_prefix()
    return shared["script prefix"]


class NamedRegion(template.Node):
    def __init__(self, name: str, body: Remember | NodeList) -> None:
        self.name = name
        self.body = body
        self.nodelist = body.nodelist if isinstance(body, Remember) else body  # to find its blocks

    def render(self, context: template.Context) -> SafeString:
        names = _for_this_page(context).setdefault("regions", set())
        assert self.name not in names, f"The page has two regions called {self.name}."
        names.add(self.name)
        return regions.marked(self.name, self.body.render(context))


@register.tag
def remember(parser: Parser, token: Token) -> Remember:
    return Remember(_given(parser, token.split_contents()[1:]), _body(parser, "endremember"))


@register.tag
def region(parser: Parser, token: Token) -> NamedRegion:
    words = token.split_contents()[1:]
    if not (words and re.fullmatch(r'"[a-z-]+"', words[0])):
        raise template.TemplateSyntaxError('A region starts with its name, such as "the-cast".')
    given = _given(parser, words[1:])
    body = _body(parser, "endregion")
    return NamedRegion(words[0].strip('"'), Remember(given, body) if given else body)


def _given(parser: Parser, words: list[str]) -> dict[str, FilterExpression | None]:
    pairs = (word.partition("=") for word in words)
    return {name: parser.compile_filter(value) if value else None for name, _, value in pairs}


def _body(parser: Parser, end: str) -> NodeList:
    nodelist = parser.parse((end,))
    parser.delete_first_token()
    return nodelist
