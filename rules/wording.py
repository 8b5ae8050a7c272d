from collections.abc import Iterable
from unicodedata import bidirectional


def listed(items: Iterable[str], joint: str = "and") -> str:
    """'a', 'a and b', 'a, b and c'."""
    words = list(items)
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joint} {words[-1]}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def feet(number: float) -> str:
    return f"{number:g} {'foot' if number == 1 else 'feet'}"


def yards(length: int) -> str:
    """A length in feet, as "4 yards 1 foot"."""
    whole, rest = divmod(length, 3)
    if not rest:
        return counted(whole, "yard")
    if not whole:
        return feet(rest)
    return f"{counted(whole, 'yard')} {feet(rest)}"


def set_apart(name: str) -> str:
    """After a name in Arabic or Hebrew, “17 / 20” would be shown as “20 / 17”."""
    if name.isascii() or not any(bidirectional(letter) in ("R", "AL") for letter in name):
        return name
    if name.endswith("…"):
        name += "\N{RIGHT-TO-LEFT MARK}"  # keeps the ellipsis with the name
    return f"{name}\N{LEFT-TO-RIGHT MARK}"
