"""How System 6-10's sets, moods and profiles are drawn."""

from collections.abc import Iterable
from functools import cache, lru_cache

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from characters.templatetags.ui import die
from rules.sixten.dice import Set
from rules.sixten.gift_wording import gift_terms
from rules.sixten.herb_wording import herb_in_words
from rules.sixten.moods import Mood

register = template.Library()
register.filter(gift_terms)
register.filter(herb_in_words)


@register.simple_tag
@cache
def dice(pair: Set | None) -> SafeString:
    """A set, or the F of a failed pull."""
    if pair is None:
        return format_html(
            '<span class="set" role="img" aria-label="failure">{}</span>', die("", "F")
        )
    return format_html(
        '<span class="set{}" role="img" aria-label="{}">{}{}</span>',
        " collides" if pair.collides else "",
        pair,
        die("d6", pair.d6),
        die("d10", pair.d10),
    )


@register.simple_tag
def mood(value: Mood) -> SafeString:
    return format_html('<span class="chip mood {}">{}</span>', value, value.label)


@register.simple_tag
def spark(entries: Iterable[Set | None]) -> SafeString:
    """A profile's shape: a bar for each set's d6, and a dash for each failure."""
    return _spark(tuple(entries))


@lru_cache(maxsize=1000)
def _spark(entries: tuple[Set | None, ...]) -> SafeString:
    heights = [(entry.d6 * 4, "bar") if entry else (2, "fail") for entry in entries]
    bars = format_html_join(
        "",
        '<rect class="{}" x="{}" y="{}" width="5" height="{}"/>',
        ((kind, 7 * place, 24 - height, height) for place, (height, kind) in enumerate(heights)),
    )
    return format_html('<svg class="spark" viewBox="0 0 103 24" aria-hidden="true">{}</svg>', bars)
