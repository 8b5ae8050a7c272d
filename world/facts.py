"""A page's properties and other names, for one viewer."""

import re
from dataclasses import dataclass

from django.utils.html import escape
from django.utils.safestring import SafeString

from notes import access, memory, passages
from notes.links import LinkIndex
from notes.models import Note
from world.cards import seen_part

MOST_SHOWN = 100  # values in all, since a file can bring in any number

_MARKUP = re.compile(r"[\[*_`%<=~#]|://|www\.|\dd\d|\bd\d")


@dataclass(frozen=True)
class Fact:
    name: str
    values: list[SafeString]
    is_secret: bool


def _html(index: LinkIndex, note: Note, value: str) -> SafeString:
    return (
        index.html_of(value, like=note, with_dice=True) if _MARKUP.search(value) else escape(value)
    )


def facts_of(index: LinkIndex, note: Note) -> list[Fact]:
    seat = index.seat
    sees_all = access.may_edit(seat, note)
    facts = []
    room = MOST_SHOWN
    for each in note.properties:
        if not (each.known or sees_all):
            continue
        whole = [each.value] if isinstance(each.value, str) else each.value
        if not sees_all and any(map(passages.is_unclosed, whole)):  # it may reach into the next
            whole = [seen_part(seat, note, ", ".join(whole))]
        values = [it for value in whole if (it := seen_part(seat, note, value).strip())][:room]
        name = seen_part(seat, note, each.name)
        if name and (values or sees_all) and room:
            html = [_html(index, note, value) for value in values]
            facts.append(Fact(name, html, is_secret=note.is_gms and not each.known))
            room -= max(1, len(values))
    return facts


def secrets_in(note: Note) -> int:
    """The passages of its text that players do not get."""
    known = memory.key("secrets", note.text)
    return memory.recall(known, lambda: (passages.count(note.text),))[0]
