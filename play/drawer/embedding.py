"""Makes a page's HTML fit to stand inside another page."""

import re

from django.utils.safestring import SafeString

PREFIX = "drawer-"

# Users' text is escaped and every attribute is quoted, so these meet only Countup's own markup.
_TAG = re.compile(r'</h1>|<[a-z][^>"]*(?:"[^"]*"[^>"]*)*>')
_ATTRIBUTE = re.compile(r'(\s)([\w:-]+)="([^"]*)"')
_MENTIONS_ID = re.compile(r'\s(?:id|for|form|list|aria-[a-z]+)="|#')
_HOLD_IDS = {"id", "for", "form", "list", "aria-labelledby", "aria-describedby", "aria-controls"}
_HOLD_SELECTORS = {"hx-include", "hx-target", "hx-indicator", "hx-sync"}


def embedded(html: str) -> SafeString:
    """Play may have any of its ids already, and has the one `h1`."""
    return SafeString(_TAG.sub(_fitted, html))


def _fitted(found: re.Match[str]) -> str:
    tag = found[0]
    if tag == "</h1>":
        return "</h2>"
    if tag.startswith("<h1"):
        tag = "<h2 data-title" + tag.removeprefix("<h1")
    return _ATTRIBUTE.sub(_renamed, tag) if _MENTIONS_ID.search(tag) else tag


def _renamed(attribute: re.Match[str]) -> str:
    space, name, value = attribute.groups()
    if name in _HOLD_IDS:
        value = " ".join(PREFIX + each for each in value.split())
    elif name in _HOLD_SELECTORS or (name == "href" and value.startswith("#")):
        value = value.replace("#", f"#{PREFIX}")
    return f'{space}{name}="{value}"'
