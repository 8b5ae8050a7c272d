"""How a profile compares with the book's ten."""

from collections.abc import Callable, Sequence
from statistics import fmean

from rules.sixten.dice import Set
from rules.sixten.profiles import Profile
from rules.state import State

Entries = Sequence[Set | None]


class Measure(State, frozen=True):
    name: str
    value: float
    lowest: float  # among the book's
    highest: float
    verdict: str

    @property
    def is_outside(self) -> bool:
        return not self.lowest <= self.value <= self.highest


def _d6s(entries: Entries) -> list[int]:
    return [each.d6 for each in entries if each]


def _d10s(entries: Entries) -> list[int]:
    return [each.d10 for each in entries if each]


def _mean(faces: list[int]) -> float | None:
    return round(fmean(faces), 1) if faces else None


# Each with the words for less of it, and for more.
_MEASURES: dict[str, tuple[Callable[[Entries], float | None], str, str]] = {
    "Failures": (lambda entries: entries.count(None), "fewer", "more"),
    "Force, its average d6": (lambda entries: _mean(_d6s(entries)), "softer", "harder"),
    "Speed, its average d10": (lambda entries: _mean(_d10s(entries)), "sooner", "later"),
    "d6s in all": (lambda entries: sum(_d6s(entries)), "less", "more"),
    "d10s in all": (lambda entries: sum(_d10s(entries)), "less", "more"),
}


def measures(entries: Entries) -> list[Measure]:
    """A profile of nothing but failures has no force or speed."""
    found = []
    for name, (measure, less, more) in _MEASURES.items():
        if (value := measure(entries)) is not None:
            book = [measure(profile.entries) or 0 for profile in Profile]
            verdict = _verdict(value, book, less, more)
            found.append(Measure(name, value, min(book), max(book), verdict))
    return found


def _verdict(value: float, book: list[float], less: str, more: str) -> str:
    below = sum(each < value for each in book)
    above = sum(each > value for each in book)
    word, beaten = (more, below) if below >= above else (less, above)
    if beaten == len(book):
        return f"{word} than any"
    return f"{word} than {beaten} of {len(book)}" if beaten > len(book) / 2 else "in the middle"


def nearest(entries: Entries) -> Profile:
    """The one whose measures differ least, each as a share of the book's range."""

    def distance(profile: Profile) -> float:
        theirs = (_MEASURES[each.name][0](profile.entries) or 0 for each in ours)
        return sum(
            abs(each.value - other) / (each.highest - each.lowest)
            for each, other in zip(ours, theirs, strict=True)
        )

    def mismatches(profile: Profile) -> int:
        return sum(a != b for a, b in zip(entries, profile.entries, strict=True))

    ours = measures(entries)
    return min(Profile, key=lambda profile: (distance(profile), mismatches(profile)))
