from dataclasses import replace
from typing import Any, NamedTuple

from django import template

from campaigns.emblems import drawing
from campaigns.emblems.designs import Charge, Colour, Field, Outline, design_for

register = template.Library()


class Option(NamedTuple):
    value: str
    picture: str
    is_current: bool


@register.simple_tag
def emblem_options(name: str, chosen: str, is_round: bool) -> dict[str, list[Option]]:
    """For each part of an emblem, how the whole would look with each choice of it."""
    outline = Outline.ROUND if is_round else Outline.SHIELD
    current = design_for(name, chosen)

    def option(part: str, value: Any) -> Option:
        design = replace(current, **{part: value})
        return Option(value, drawing.url(outline, design), design == current)

    parts = {"charge": Charge, "colour": Colour, "field": Field}
    return {part: [option(part, value) for value in kind] for part, kind in parts.items()}
