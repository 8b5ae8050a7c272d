"""Dice that a text of the reference names are drawn as dice."""

import re

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from characters.templatetags.ui import die

register = template.Library()

KINDS = ("d4", "d6", "d8", "d10", "d12", "d20")
_POOL = r"(?P<d6s>\d)d6/(?P<d10s>\d)d10"
_NAME = rf"\d*(?P<kind>{'|'.join(KINDS)})s?"
_SET = r"(?<![\w/-])(?P<d6>[1-6-])/(?P<d10>10|[1-9-])(?![\w/])"
_DICE = re.compile(rf"\b(?:{_POOL}|{_NAME})\b[,.:]?|{_SET}")


@register.filter
def with_dice(text: str, draws_sets: bool = True) -> SafeString:
    """In what a user wrote, 1/2 may be a half and no set."""
    parts: list[str] = []
    position = 0
    for found in _DICE.finditer(text):
        if draws_sets or not found["d6"]:
            parts += [text[position : found.start()], _drawn(found)]
            position = found.end()
    return format_html_join("", "{}", ((each,) for each in [*parts, text[position:]]))


def _drawn(found: re.Match[str]) -> SafeString:
    if found["d6"]:
        faces = (die(kind, found[kind].replace("-", "?")) for kind in ("d6", "d10"))
        return format_html(
            '<span class="set" role="img" aria-label="{}">{}{}</span>', found[0], *faces
        )
    kinds = (
        [found["kind"]]
        if found["kind"]
        else ["d6"] * int(found["d6s"]) + ["d10"] * int(found["d10s"])
    )
    blanks = format_html_join("", "{}", ((die(kind, ""),) for kind in kinds))
    return format_html('<span class="named-die">{}{}</span>', blanks, found[0])


@register.filter
def under(cell: str, heading: str) -> SafeString:
    """A table's cell. Below the name of a die, it is that die's face."""
    return die(heading, cell) if heading in KINDS else with_dice(cell, draws_sets=False)
