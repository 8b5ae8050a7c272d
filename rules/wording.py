from collections.abc import Iterable
from unicodedata import bidirectional


def listed(items: Iterable[str], joint: str = "and") -> str:
    """'a', 'a and b', 'a, b and c'."""
    *first, last = [*items] or [""]
    return f"{', '.join(first)} {joint} {last}" if first else last


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def feet(number: float) -> str:
    return f"{number:g} {'foot' if number == 1 else 'feet'}"


def yards(length: int) -> str:
    """A length in feet, as "4 yards 1 foot"."""
    whole, rest = divmod(length, 3)
    parts = (counted(whole, "yard") if whole or not rest else "", feet(rest) if rest else "")
    return " ".join(filter(None, parts))


def set_apart(name: str) -> str:
    """After a name in Arabic or Hebrew, “17 / 20” would be shown as “20 / 17”."""
    if name.isascii() or not any(bidirectional(letter) in ("R", "AL") for letter in name):
        return name
    closing = "\N{RIGHT-TO-LEFT MARK}" * name.endswith("…")  # which belongs to the name
    return f"{name}{closing}\N{LEFT-TO-RIGHT MARK}"
