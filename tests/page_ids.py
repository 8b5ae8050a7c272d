"""The character ids that someone who reads a page's source can find."""

import re
from html.parser import HTMLParser

FIELDS = {"target", "hated", "taker", "who", "rival", "character", "for"}
IN_AN_ADDRESS = re.compile(r"(?:/characters/|/fighters/|[?&](?:as|for|who|target)=)(\d+)")
IN_AN_ELEMENT_ID = re.compile(r"(?:member|character|free|(?:attack|declare)-\d+-\d+-\d+)-(\d+)")


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found = set()
        self.menu = None

    def handle_starttag(self, tag, attrs):
        attributes = {name: value or "" for name, value in attrs}
        if tag == "select":
            self.menu = attributes.get("name")
        field = self.menu if tag == "option" else attributes.get("name")
        if field in FIELDS and attributes.get("value", "").isdecimal():
            self.found.add(int(attributes["value"]))
        if match := IN_AN_ELEMENT_ID.fullmatch(attributes.get("id", "")):
            self.found.add(int(match[1]))
        for value in attributes.values():
            self.found.update(map(int, IN_AN_ADDRESS.findall(value)))


def character_ids_in(page):
    """From a response or its HTML. A masked GMC's public id is among them like any other."""
    reader = _Reader()
    reader.feed(page if isinstance(page, str) else page.content.decode())
    return reader.found


def renumbered(character, pk):
    """A new character under an id that no other number on a page has by chance."""
    rows = type(character).objects
    rows.filter(pk=character.pk).update(id=pk)
    return rows.get(pk=pk)
