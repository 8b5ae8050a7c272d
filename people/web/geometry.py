"""Boxes and curves. A point is a complex number, with y as its imaginary part."""

import unicodedata
from typing import NamedTuple


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, centre: complex, width: float, height: float) -> "Box":
        x = centre.real
        y = centre.imag
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> complex:
        return complex(self.left + self.right, self.top + self.bottom) / 2

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def holds(self, point: complex) -> bool:
        return self.left < point.real < self.right and self.top < point.imag < self.bottom

    def encloses(self, other: "Box") -> bool:
        corners = (complex(other.left, other.top), complex(other.right, other.bottom))
        return all(map(self.holds, corners))

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.right
            and other.left < self.right
            and self.top < other.bottom
            and other.top < self.bottom
        )


class Curve(NamedTuple):
    """A quadratic Bézier curve."""

    start: complex
    control: complex
    end: complex

    @classmethod
    def bowed(cls, start: complex, end: complex, bow: float) -> "Curve":
        """Its middle is `bow` away from the straight line, to one side or the other."""
        aside = 1j * (end - start) / abs(end - start)
        return cls(start, (start + end) / 2 + 2 * bow * aside, end)

    def at(self, t: float) -> complex:
        return (1 - t) ** 2 * self.start + 2 * t * (1 - t) * self.control + t**2 * self.end

    def slope(self, t: float) -> complex:
        return 2 * (1 - t) * (self.control - self.start) + 2 * t * (self.end - self.control)

    def heading(self, t: float) -> complex:
        return self.slope(t) / abs(self.slope(t))

    def part(self, first: float, last: float) -> "Curve":
        start = self.at(first)
        return Curve(start, start + (last - first) * self.slope(first) / 2, self.at(last))

    @property
    def length(self) -> float:
        """Near enough, for a gentle curve."""
        by_control = abs(self.control - self.start) + abs(self.end - self.control)
        return (2 * abs(self.end - self.start) + by_control) / 3

    def points(self, apart: float) -> list[complex]:
        steps = max(2, round(self.length / apart))
        return [self.at(step / steps) for step in range(steps + 1)]


def text_width(text: str, size: float) -> float:
    """A generous guess, since the server has no fonts to measure with."""
    return size * sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if unicodedata.combining(letter):
        return 0
    if unicodedata.east_asian_width(letter) in "WF" or letter in "MW@":
        return 1.05
    if letter in "mw":
        return 0.88
    if letter in " ijltfr.,'’":
        return 0.36
    return 0.72 if letter.isupper() else 0.61


def wrapped(text: str, size: float, width: float, most: int = 2) -> list[str]:
    """In lines of that width. What does not fit in them is cut short."""
    lines: list[str] = []
    while text and len(lines) < most:
        fits = len(text)
        while fits > 1 and text_width(text[:fits], size) > width:
            fits -= 1
        if fits < len(text) and len(lines) == most - 1:
            return [*lines, f"{text[: max(1, fits - 2)].rstrip()}…"]
        if fits < len(text) and " " in text[: fits + 1]:
            fits = text.rindex(" ", 0, fits + 1)
        lines.append(text[:fits])
        text = text[fits:].lstrip()
    return lines
