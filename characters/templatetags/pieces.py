"""The pieces that every page shares. Each is drawn here, once."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache

from django import template
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from characters.summary import CharacterSummary
from rules.sixten.dice import Set
from rules.sixten.moods import Mood
from rules.step.dice import BONUS, Throw
from rules.step.steps import Step

register = template.Library()


@register.simple_tag
def die(kind: str, face: int | str) -> SafeString:
    return format_html('<span class="die {}">{}</span>', kind, face)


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
def throw(thrown: Throw) -> SafeString:
    """The dice of a Step, and their total."""
    faces = (die(f"d{sides}", face) for sides, face in thrown.shown)
    return format_html(
        '<span class="throw {}" role="img" aria-label="{}">{}<b>{}</b></span>',
        "critical" if thrown.critical else "botch" if thrown.botch else "",
        thrown,
        mark_safe("".join(faces)),
        thrown.total,
    )


@register.simple_tag
def meter(kind: str, now: int | Fraction, most: int = 1) -> SafeString:
    return format_html(
        '<svg class="meter {}" aria-hidden="true"><rect width="{}%" height="100%"/></svg>',
        kind,
        round(100 * now / most),
    )


@register.simple_tag
def mood(value: Mood) -> SafeString:
    return format_html('<span class="chip mood {}">{}</span>', value, value.label)


@register.simple_tag
def avatar(card: CharacterSummary, side: str = "") -> SafeString:
    if card.portrait:
        return format_html('<img class="avatar" src="{}" alt="">', card.portrait)
    initial = next((letter for letter in card.name if letter.isalnum()), card.name[:1])
    side = side or ("foes" if card.is_gmc else "party")
    return format_html(
        '<span class="avatar {}" aria-hidden="true">{}</span>', side, initial.upper()
    )


@register.simple_tag
def spark(entries: Iterable[Set | None]) -> SafeString:
    """A profile's shape: a bar for each set's d6, and a dash for each failure."""
    heights = [(entry.d6 * 4, "bar") if entry else (2, "fail") for entry in entries]
    bars = format_html_join(
        "",
        '<rect class="{}" x="{}" y="{}" width="5" height="{}"/>',
        ((kind, 7 * place, 24 - height, height) for place, (height, kind) in enumerate(heights)),
    )
    return format_html('<svg class="spark" viewBox="0 0 103 24" aria-hidden="true">{}</svg>', bars)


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
def numbered(name: str) -> SafeString:
    """A name whose number stays in view when the rest has to be cut short."""
    stem, _, last = name.rpartition(" ")
    parts = (stem, f" {last}") if stem and last.isdecimal() else (name, "")
    return format_html('<span class="numbered"><span>{}</span>{}</span>', *parts)


@register.filter
def faces(step: Step) -> range:
    """Every face that its dice, or a bonus die, can show."""
    return range(1, max(BONUS, *step.dice, 0) + 1)
