"""The pieces that every page shares. Each is drawn here, once."""

import re
from fractions import Fraction
from functools import lru_cache

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from campaigns.emblems import drawing
from campaigns.emblems.designs import Outline, design_for
from characters.summary import CharacterSummary

register = template.Library()


@register.simple_tag
def die(kind: str, face: int | str) -> SafeString:
    return format_html('<span class="die {}">{}</span>', kind, face)


@register.simple_tag
def pool_dice(d6: int, d10: int) -> SafeString:
    """A blank die for each that would be rolled."""
    blanks = [die("d6", "")] * d6 + [die("d10", "")] * d10
    return format_html(
        '<span class="pool-dice" role="img" aria-label="{}d6 and {}d10">{}</span>',
        d6,
        d10,
        mark_safe("".join(blanks)),
    )


@register.simple_tag
def meter(kind: str, now: int | Fraction, most: int = 1) -> SafeString:
    return format_html(
        '<svg class="meter {}" aria-hidden="true"><rect width="{}%" height="100%"/></svg>',
        kind,
        round(100 * now / most),
    )


@register.simple_tag
def avatar(card: CharacterSummary, side: str = "") -> SafeString:
    """With no side, a PC is of the party and a GMC one of the others."""
    side = side or ("others" if card.is_gmc else "party")
    return emblem(card.name, side, card.portrait, card.emblem)


@register.simple_tag
@lru_cache(maxsize=2000, typed=True)
def emblem(name: str, side: str = "others", portrait: str = "", chosen: str = "") -> SafeString:
    """Give it only the name, portrait and chosen emblem that the viewer may know."""
    if portrait:
        return format_html('<span class="avatar {}"><img src="{}" alt=""></span>', side, portrait)
    address = drawing.url(Outline.of(side), design_for(name, chosen))
    return format_html('<img class="avatar {}" src="{}" alt="">', side, address)


@register.filter
def keep_lines(text: str) -> SafeString:
    """For a textarea in a live region, whose frames lose their line breaks."""
    return mark_safe(escape(text).replace("\n", "&#10;"))


@register.filter
def percent(chance: Fraction) -> str:
    """Never rounds a chance to certainty, or to none."""
    whole = round(chance * 100)
    if 0 < chance < 1 and whole in (0, 100):
        return ">99%" if whole else "<1%"
    return f"{whole}%"


@register.filter
def unbroken(words: str) -> str:
    """A number stays on the line of the word before it."""
    return re.sub(r" (?=\d)", "\N{NO-BREAK SPACE}", words)


@register.filter
def numbered(name: str) -> SafeString:
    """A name whose number stays in view when the rest has to be cut short."""
    stem, _, last = name.rpartition(" ")
    has_number = stem and last.isdecimal()
    words = stem if has_number else name
    number = f" {last}" if has_number else ""
    return format_html('<span class="numbered"><span>{}</span>{}</span>', words, number)
