"""An emblem as an image of its own, put together from the parts in static/emblems.svg.

Unlike a sprite, an image needs nothing of the browser, so old TVs and printers show it too.
"""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from django.conf import settings
from django.urls import reverse

from campaigns.emblems.designs import Colour, Design, Outline
from campaigns.web import view_as

ART = settings.ASSETS / "static" / "emblems.svg"


class Paints(NamedTuple):
    field: str
    pattern: str
    ink: str
    charge: str = "#fdf3da"


PAINTS = {
    Colour.TEAL: Paints("#14807c", "#0b5558", "#073335"),
    Colour.GREEN: Paints("#4f7a2e", "#35591f", "#203513"),
    Colour.VIOLET: Paints("#6547a8", "#432d7c", "#281b4a"),
    Colour.BLUE: Paints("#2a66b0", "#1a4380", "#10284d"),
    Colour.RED: Paints("#a5261f", "#5e1618", "#380d0e", charge="#f6d98a"),
    Colour.RUST: Paints("#8d4420", "#552812", "#33180b"),
    Colour.IRON: Paints("#4b5560", "#272d36", "#171b20"),
    Colour.AMBER: Paints("#a8601a", "#7e420e", "#4c2808"),
    Colour.SLATE: Paints("#46617c", "#30465d", "#1d2a38"),
    Colour.ROSE: Paints("#a03a66", "#74244a", "#46162c"),
    Colour.SEA: Paints("#2f8196", "#1c5c73", "#113745"),
    Colour.UMBER: Paints("#76684a", "#574b33", "#342d1f"),
}
RIMS = {Outline.SHIELD: "#f3e6c4", Outline.NOTCHED: "#e58a6f", Outline.ROUND: "#d9b872"}


@lru_cache(maxsize=4096)
def url(outline: Outline, design: Design) -> str:
    """It names nobody, and is the same for every viewer, so a browser fetches it once."""
    return view_as.address(reverse("emblem", args=[outline, design]), None)


def draw(outline: Outline, design: Design) -> str:
    parts = (f"field-{outline}-{design.field}", f"charge-{design.charge}", f"outline-{outline}")
    shapes = "".join(_parts()[part] for part in parts)
    paints = PAINTS[design.colour]
    for name, paint in (
        ("var(--field)", paints.field),
        ("var(--field-2)", paints.pattern),
        ("var(--ink)", paints.ink),
        ("currentColor", paints.charge),
        ("var(--rim)", RIMS[outline]),
    ):
        shapes = shapes.replace(name, paint)
    frame = 'width="120" height="132" viewBox="0 0 120 132"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>{shapes}</svg>'


@cache
def _parts() -> dict[str, str]:
    symbols = r'<symbol id="([^"]+)"[^>]*>(.*?)</symbol>'
    return dict(re.findall(symbols, ART.read_text(encoding="utf-8")))
