"""Makes a page's HTML fit to stand inside another page."""

import re
from functools import partial

from django.utils.safestring import SafeString

# Users' text is escaped and every attribute is quoted, so these meet only Countup's own markup.
_TAG = re.compile(r'</h1>|<[a-z][^>"]*(?:"[^"]*"[^>"]*)*>')
_ATTRIBUTE = re.compile(r'(\s)([\w:-]+)="([^"]*)"')
_MENTIONS_ID = re.compile(r'\s(?:id|for|form|list|aria-[a-z]+)="|#')
_HOLD_IDS = {"id", "for", "form", "list", "aria-labelledby", "aria-describedby", "aria-controls"}
_HOLD_SELECTORS = {"hx-include", "hx-target", "hx-indicator", "hx-sync", "clip-path"}


def embedded(html: str, prefix: str) -> SafeString:
    """Its ids get the prefix, since Play may have any of them already. Play has the one `h1`."""
    return SafeString(_TAG.sub(partial(_fitted, prefix), html))


def _fitted(prefix: str, found: re.Match[str]) -> str:
    tag = found[0]
    if tag == "</h1>":
        return "</h2>"
    if tag.startswith("<h1"):
        tag = "<h2 data-title" + tag.removeprefix("<h1")
    return _ATTRIBUTE.sub(partial(_renamed, prefix), tag) if _MENTIONS_ID.search(tag) else tag


def _renamed(prefix: str, attribute: re.Match[str]) -> str:
    space, name, value = attribute.groups()
    if name in _HOLD_IDS:
        value = " ".join(prefix + each for each in value.split())
    elif name in _HOLD_SELECTORS or (name == "href" and value.startswith("#")):
        value = value.replace("#", f"#{prefix}")
    return f'{space}{name}="{value}"'
