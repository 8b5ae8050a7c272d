"""Lucide's icons. Each that is used has a file in static/icons/, which holds its strokes."""

import re
from functools import cache

from django import template
from django.conf import settings
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

register = template.Library()

FOLDER = settings.ASSETS / "static" / "icons"


@cache
def _strokes() -> dict[str, SafeString]:
    files = {path.stem: path.read_text(encoding="utf-8") for path in FOLDER.glob("*.svg")}
    return {name: mark_safe(re.sub(r"</?svg[^>]*>|\n", "", svg)) for name, svg in files.items()}


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    """It is never the only signal, so a screen reader skips it."""
    html = '<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">{}</svg>'
    return format_html(html, _strokes()[name])
