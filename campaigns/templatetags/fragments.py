"""{% remember name other=value %}…{% endremember %} renders its body once for the same values.

The body sees those values and nothing else, and they must be plain data. So what is remembered can
never be stale, and never holds a secret that its next viewer was not given too.
{% remember row in rows other=value %} does that for each row.

{% region "cast" name other=value %}…{% endregion %} is a named part of a live page, remembered in
the same way. If it names `campaign` or `seat`, it may read the database through them, and is kept
until what it read is written. One that names nothing sees the whole context, and is rendered for
each frame. Any of these is sent only when it changes.
"""

import re
from functools import partial
from hashlib import sha256
from itertools import count
from threading import Lock
from typing import Any
from weakref import WeakValueDictionary

from cachetools import FIFOCache
from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token

from campaigns.database import kept, plain
from campaigns.live import fragments
from campaigns.live.fragments import Fragment, Rendering

BYTES = 4_000_000  # of the newest fragments
OVERHEAD = 750  # bytes, for a fragment's key, its digest and its place in the cache
READERS = {"campaign", "seat"}

Given = dict[str, FilterExpression | None]

register = template.Library()

# A fragment lasts while some stream's latest frame holds it, so there is room for any number of
# tables. The newest are held besides, for whole pages and for what a screen comes back to.
_remembered: WeakValueDictionary[bytes, Fragment] = WeakValueDictionary()
_newest: FIFOCache[bytes, Fragment] = FIFOCache(BYTES, lambda each: each.size + OVERHEAD)
_adding = Lock()
_tags = count()


class Part(template.Node):
    """Its body is a fragment of the frame."""

    def __init__(self, given: Given, nodelist: NodeList) -> None:
        self.given = given
        self.nodelist = nodelist
        self.tag = next(_tags).to_bytes(8)

    def values(self, context: template.Context) -> dict[str, Any]:
        return {
            name: each.resolve(context) if each else context.get(name)
            for name, each in self.given.items()
        }

    def render(self, context: template.Context) -> str:
        if rendering := fragments.under_way.get():
            return self.placed(context, rendering)
        return fragments.rendered(partial(self.render, context)).html()

    def placed(self, context: template.Context, rendering: Rendering) -> str:
        return rendering.place(rendering.fragment_of(self.nodelist.render(context)))

    def fragment(
        self, context: template.Context, values: dict[str, Any], rendering: Rendering
    ) -> Fragment:
        return rendering.fragment_of(self.nodelist.render(context.new(values)))


class Remember(Part):
    def placed(self, context: template.Context, rendering: Rendering) -> str:
        values = self.values(context)
        encoded = plain.encode((values, rendering.prefix))
        return rendering.place(self.remembered(encoded, context, values, rendering))

    def remembered(
        self,
        encoded: bytes,
        context: template.Context,
        values: dict[str, Any],
        rendering: Rendering,
    ) -> Fragment:
        key = sha256(self.tag + encoded).digest()
        if fragment := _remembered.get(key):
            return fragment
        fragment = self.fragment(context, values, rendering)
        with _adding:
            _remembered[key] = fragment
            if fragment.size < BYTES // 20:
                _newest[key] = fragment
        return fragment


class RememberEach(Remember):
    def __init__(self, name: str, rows: FilterExpression, given: Given, nodelist: NodeList) -> None:
        super().__init__(given, nodelist)
        self.name = name
        self.rows = rows

    def placed(self, context: template.Context, rendering: Rendering) -> str:
        values = self.values(context)
        shared = plain.encode((values, rendering.prefix))
        found = [
            self.remembered(
                shared + plain.encode(row), context, values | {self.name: row}, rendering
            )
            for row in self.rows.resolve(context) or ()
        ]
        return "".join(map(rendering.place, found))


class Keep(Part):
    def placed(self, context: template.Context, rendering: Rendering) -> str:
        values = self.values(context)
        encoded = kept.digest(values.values())
        return rendering.place(self.as_kept(encoded, context, values, rendering))

    def as_kept(
        self,
        encoded: bytes,
        context: template.Context,
        values: dict[str, Any],
        rendering: Rendering,
    ) -> Fragment:
        def load() -> Fragment:
            unloaded = {name: kept.unloaded(each) for name, each in values.items()}
            return self.fragment(context, unloaded, rendering)

        return kept.value((self, encoded), load)


@register.tag
def remember(parser: Parser, token: Token) -> Remember:
    match token.split_contents()[1:]:
        case [name, "in", rows, *words]:
            given = _given(parser, words)
            return RememberEach(name, parser.compile_filter(rows), given, _body(parser, "remember"))
        case words:
            return Remember(_given(parser, words), _body(parser, "remember"))


@register.tag
def region(parser: Parser, token: Token) -> Part:
    words = token.split_contents()[1:]
    if not (words and re.fullmatch(r'"[a-z-]+"', words[0])):
        raise template.TemplateSyntaxError('A region starts with its name, such as "the-cast".')
    given = _given(parser, words[1:])
    body = _body(parser, "region")
    if READERS & given.keys():
        return Keep(given, body)
    return Remember(given, body) if given else Part(given, body)


def _given(parser: Parser, words: list[str]) -> Given:
    pairs = (word.partition("=") for word in words)
    return {name: parser.compile_filter(value) if value else None for name, _, value in pairs}


def _body(parser: Parser, tag: str) -> NodeList:
    nodelist = parser.parse((f"end{tag}",))
    parser.delete_first_token()
    return nodelist
