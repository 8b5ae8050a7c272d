"""A game's word, where someone may meet it for the first time."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns import games

register = template.Library()


@register.simple_tag
def term(name: str, shown: str = "") -> SafeString:
    """A tap on it says what it means. `name` can be several of the glossary's, with | between."""
    return format_html(
        '<button type="button" class="term" data-term="{}" aria-haspopup="dialog">{}</button>',
        name,
        shown or name,
    )


@register.filter
def meaning(name: str, game: str) -> str:
    found = games.installed[game].glossary().find(name)
    return found.meaning if found else ""
