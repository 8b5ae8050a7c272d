"""Cuts a text into pages that fit the shared screen.

It is done here, by letters' widths, so that the GM and every TV agree on how many pages there are.
The widths are a little over those of Fraunces and Georgia. All lengths are in em.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple
from unicodedata import combining, east_asian_width

from notes import memory
from showing.blocks import Block, Run, Style

LINE = 1.35
GAP = 0.55  # above a block
BOLD = 1.1  # times as wide

WIDTHS = {" .,:;!'’‘|ijl": 0.3, "ftrI-()“”": 0.45, "mwMW@%—…": 1.0}

Page = tuple[Block, ...]


class Measure(NamedTuple):
    """The room for text, as static/css/showing_tv.css leaves it."""

    width: float
    height: float
    picture: float  # the least height of one


CARD = Measure(15.5, 16.4, 4.8)  # at the side of a scene
SHEET = Measure(38, 23.5, 12)
BESIDE_A_FACE = Measure(27, 23.5, 12)


@lru_cache(maxsize=4096)
def _letter(letter: str) -> float:
    if combining(letter):
        return 0
    if east_asian_width(letter) in "WF":
        return 1.3
    listed = (width for letters, width in WIDTHS.items() if letter in letters)
    if letter.isascii():
        return next(listed, 0.6 if letter.islower() else 0.8)
    return next(listed, 0.72 if letter.islower() else 1.0)


def width_of(text: str) -> float:
    return sum(map(_letter, text))


def _words(block: Block, most: float) -> Iterator[tuple[Run, float]]:
    """Each with the space after it. One that is longer than a line is cut into letters."""
    for run in block.runs:
        scale = BOLD if "b" in run.marks or block.style is Style.HEADING else 1
        for word in re.findall(r"\S+ ?| ", run.text):
            for piece in [word] if width_of(word) * scale <= most else word:
                yield Run(piece, run.marks), width_of(piece) * scale


def _lines(block: Block, width: float) -> list[list[Run]]:
    lines: list[list[Run]] = [[]]
    used = 0.0
    for word, length in _words(block, width):
        if used + length > width and lines[-1]:
            lines.append([])
            used = 0
        lines[-1].append(word)
        used += length
    return lines


def _joined(style: Style, lines: list[list[Run]]) -> Block:
    alike = groupby((word for line in lines for word in line), key=lambda word: word.marks)
    return Block(style, tuple(Run("".join(it.text for it in run), marks) for marks, run in alike))


def _cut(blocks: Sequence[Block], measure: Measure) -> tuple[Page, ...]:
    pages: list[list[Block]] = [[]]
    room = measure.height
    for block in blocks:
        is_picture = block.style is Style.PICTURE
        lines = [] if is_picture else _lines(block, measure.width)
        room -= GAP if pages[-1] and block.style is not Style.LINE else 0
        # A heading is not left alone at the foot, and only a long paragraph is split.
        is_long = len(lines) * LINE > measure.height / 2
        least = (2 if is_long else len(lines)) + (2 if block.style is Style.HEADING else 0)
        if pages[-1] and room < (measure.picture if is_picture else least * LINE):
            pages.append([])
            room = measure.height
        if is_picture:
            pages[-1].append(block)
            room -= measure.picture
            continue
        while len(lines) > (fitting := max(1, int(room / LINE))):
            pages[-1].append(_joined(block.style, lines[:fitting]))
            lines = lines[fitting:]
            pages.append([])
            room = measure.height
        pages[-1].append(_joined(block.style, lines))
        room -= len(lines) * LINE
    return tuple(map(tuple, pages))


def pages_of(blocks: Sequence[Block], measure: Measure) -> tuple[Page, ...]:
    """At least one."""
    return memory.recall(memory.key("pages", blocks, measure), lambda: _cut(blocks, measure))


def lines_in(text: str, width: float) -> int:
    return len(_lines(Block(Style.HEADING, (Run(text),)), width))


def height_of(blocks: Sequence[Block], measure: Measure) -> float:
    def height(block: Block) -> float:
        if block.style is Style.PICTURE:
            return measure.picture
        return len(_lines(block, measure.width)) * LINE

    gaps = [GAP for each in blocks[1:] if each.style is not Style.LINE]
    return sum(map(height, blocks)) + sum(gaps)
