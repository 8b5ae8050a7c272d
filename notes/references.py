"""The links, embeds and pictures in a text, as they were typed."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from html import unescape
from typing import NamedTuple
from urllib.parse import quote, unquote

from markdown_it.common.utils import unescapeAll

from notes import names, source

WIKI = re.compile(r"\[\[([^\[\]|\n]{1,200})(?:\|([^\[\]\n]{0,200}))?\]\]")
LABEL = r"(?:[^\[\]\n]|\n(?![ \t\r>]*\n)|\[[^\[\]\n]{0,200}\]){0,300}+"
SIZE = re.compile(r"(?:^|\|)\s*(\d{1,4})(?:x(\d{1,4}))?\s*$")

_PICTURE = re.compile(r"\.(?:png|jpe?g|jfif|gif|webp|avif|bmp|tiff?|hei[cf]|svg)$", re.IGNORECASE)
_PART = re.compile(r"(?<!\s)#")
_OUTSIDE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]{1,30}:(?!\s|%20)|//|\?|www\.")
_ADDRESS = r"(?:<(?P<angled>[^<>\n]{1,600})>|(?P<bare>(?:[^\s()<]|\([^\s()]{0,99}\)){1,600}+))"
_INLINE = re.compile(
    rf"(?P<bang>!?)\[(?P<label>{LABEL})\]\([ \t]*{_ADDRESS}"
    r"""(?:[ \t]+(?:"[^"\n]{0,300}"|'[^'\n]{0,300}'))?[ \t]*\)"""
)
_DEFINITION = re.compile(
    rf"(?m)^ {{0,3}}\[(?!\^)[^\[\]\n]{{1,200}}\]:[ \t]*{_ADDRESS}(?=[ \t]*(?:[\"'(\r]|$))"
)
_IMG = re.compile(r"""<img\s[^<>]{0,300}?\bsrc=["']([^"'<>\n]{1,600})["'][^<>]{0,300}>""", re.I)


class Syntax(Enum):
    WIKI = auto()  # [[Note|label]]
    MARKDOWN = auto()  # [label](Note.md), or the definition [name]: Note.md
    HTML = auto()  # <img src="picture.png">


class Address(NamedTuple):
    """One way to read `Folder/Note.md#Heading`."""

    name: str  # with none, it is the text's own
    folders: tuple[str, ...] = ()
    part: str = ""  # a heading, or ^ and a block's id


class Reference(NamedTuple):
    start: int
    end: int
    target: str  # all before the |, or the address with its %20 decoded
    label: str  # for a picture, it may end in a size
    is_embed: bool
    syntax: Syntax
    target_start: int  # where the target stands, inside any <angle brackets>
    target_end: int

    @property
    def spelling(self) -> str:
        """That of its `Link` row."""
        return names.spelling(self.target)

    @property
    def address(self) -> Address:
        return address(self.target)

    @property
    def is_picture(self) -> bool:
        return is_picture(self.target)

    def written(self, target: str) -> str:
        """What to put between `target_start` and `target_end`, to lead somewhere else."""
        if self.syntax is Syntax.WIKI:
            return target
        return re.sub(r"""[\s()<>%"'\\&]""", lambda it: quote(it[0], safe=""), target)


def without_part(typed: str) -> str:
    """A # after a space is part of a name, as in “Guard #2”."""
    found = _PART.search(typed)
    return typed[: found.start()] if found else typed


def address(typed: str) -> Address:
    path = without_part(typed)
    part = typed[len(path) + 1 :]
    if not part and (block := re.fullmatch(r"(.+)(\^[A-Za-z0-9-]+)", path)):
        path, part = block.groups()
    *folders, name = (each.strip() for each in path.split("/"))
    return Address(re.sub(r"(?i)\.md$", "", name), tuple(filter(None, folders)), part.strip())


def readings(typed: str) -> list[Address]:
    """The most literal first, since a name may itself hold a # or a /."""
    if not re.search(r"[#/^.]", typed):
        return [Address(typed)]
    path = without_part(typed)
    found = [Address(typed), Address(path, part=typed[len(path) + 1 :].strip()), address(typed)]
    return [each for each in dict.fromkeys(found) if each.name]


def link_key(typed: str) -> str:
    """The `name` of its `Link` row."""
    return names.key(address(typed).name or typed)


def is_picture(typed: str) -> bool:
    return bool(_PICTURE.search(typed.partition("#")[0].strip()))


def is_own_part(typed: str) -> bool:
    return typed.startswith("#")


def inside(url: str) -> str:
    """What an address names in the campaign. Nothing, if it is an ordinary address."""
    path = url.partition("#")[0]
    is_file = path.lower().endswith(".md") or is_picture(path)
    if _OUTSIDE.match(url) or path.endswith("/") or (url.startswith("/") and not is_file):
        return ""
    return unquote(url).strip()


def references(text: str) -> list[Reference]:
    """In order, without those in code and those that lead out of the campaign."""
    if "[" not in text and "<" not in text:
        return []
    prose = source.without_code(text)
    found = [*_wiki(text, prose), *_markdown(text, prose), *_html(prose)]
    return sorted((each for each in found if each.target), key=lambda each: each.target_start)


def _wiki(text: str, prose: str) -> Iterator[Reference]:
    for it in WIKI.finditer(prose):
        typed = text[it.start(1) : it.end(1)]
        label = "" if it[2] is None else text[it.start(2) : it.end(2)]
        if it[2] is not None:
            typed = typed.removesuffix("\\")  # a table needs \|
        is_embed = prose[it.start() - 1 : it.start()] == "!"
        yield Reference(
            it.start() - 1 if is_embed else it.start(),
            it.end(),
            typed.strip(),
            label.replace("\\|", "|").strip(),
            is_embed,
            Syntax.WIKI,
            it.start(1),
            it.start(1) + len(typed),
        )


def _markdown(text: str, prose: str) -> Iterator[Reference]:
    links = list(_INLINE.finditer(prose)) if "](" in prose else []
    links = [it for it in links if not WIKI.match(prose, it.end("bang"))]  # as in [[Odo]](reeve)
    within = [each for it in links for each in _INLINE.finditer(prose, *it.span("label"))]
    for it in (*links, *within, *_DEFINITION.finditer(prose)):
        group = "angled" if it["angled"] else "bare"
        is_inline = it.re is _INLINE
        label = text[it.start("label") : it.end("label")] if is_inline else ""
        is_embed = is_inline and bool(it["bang"])
        target = inside(unescapeAll(it[group]))
        yield Reference(*it.span(), target, label, is_embed, Syntax.MARKDOWN, *it.span(group))


def _html(prose: str) -> Iterator[Reference]:
    for it in _IMG.finditer(prose):
        yield Reference(*it.span(), inside(unescape(it[1])), "", True, Syntax.HTML, *it.span(1))
