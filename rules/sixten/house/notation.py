"""Dice, amounts, terms and profiles as a GM types them, in an editor or a file."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar
from unicodedata import normalize

from rules.errors import RuleError
from rules.sixten.conditions import DAY, HOUR, ConditionDuration
from rules.sixten.dice import Pool, Set
from rules.sixten.house.entry import HouseEntry
from rules.sixten.skills import AnyCategoryKind, CategoryKind, HouseCategory, Scope, Skill, Stat
from rules.state import LabelledEnum
from rules.wording import counted

T = TypeVar("T", bound=LabelledEnum | HouseEntry)

ALL_ROLLS = "all"
FAILURE = "F"
UNITS = {"day": DAY, "hour": HOUR, "minute": 1}
UNTIMED = {
    "one roll": ConditionDuration.ROLL,
    "this scene": ConditionDuration.SCENE,
    "until cleared": ConditionDuration.ON,
}
_LONGEST = 200  # nothing that is looked up or parsed here comes near it
_PLAIN = str.maketrans("−–’_", "--' ")


def folded(text: str) -> str:
    """Two names that are the same in this form count as one."""
    return _folded(text[:_LONGEST])


@lru_cache(maxsize=2048)
def _folded(text: str) -> str:
    return " ".join(normalize("NFKC", text).translate(_PLAIN).casefold().split())


def tidy(name: str) -> str:
    """A name that is far too long is left for the check to refuse."""
    return normalize("NFC", " ".join(name.split())) if len(name) < _LONGEST else name


def quoted(text: str) -> str:
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"


def named(among: Iterable[T], text: str, what: str, field: str) -> T:
    """The one with that value or, failing that, with that name."""
    among = list(among)
    wanted = folded(text)
    for each in among:
        if each.value == text:
            return each
    for each in among:
        if wanted == folded(each.label) or (isinstance(each, str) and wanted == folded(each)):
            return each
    raise RuleError(f"There is no {what} {quoted(text)}." if wanted else f"Choose a {what}.", field)


def modifier(text: str, field: str = "dice") -> Pool:
    """From "+1d6", "-1d6/-1d10" or nothing."""
    plain = folded(text).replace(" ", "")
    parts = re.findall(r"([+-]?[0-9]{1,3})d(6|10)", plain)
    dice = {f"d{sides}": int(number) for number, sides in parts}
    if len(dice) < len(parts) or not re.fullmatch(r"([+-]?[0-9]{1,3}d(6|10)[/,]?)*", plain):
        raise RuleError(f"Write dice like +1d6 or -1d6/-1d10, not {quoted(text)}.", field)
    return Pool(**dice)


def modifier_text(dice: Pool) -> str:
    return dice.as_modifier.replace("−", "-")


def amount(text: str) -> tuple[int, int]:
    """A number, and the sides of the die that it counts, or 0."""
    found = re.fullmatch(r"([0-9]{1,4})|([0-9]{0,4}) ?d([1-9][0-9]{0,3})", folded(text))
    if not found:
        raise RuleError("Give the points as a number or as dice, like 2 or 1d6.", "amount")
    return int(found[1] or found[2] or 1), int(found[3] or 0)


def amount_text(number: int, die: int) -> str:
    return f"{abs(number)}d{die}" if die else str(abs(number))


def minutes(text: str, field: str = "lasts") -> int:
    """From "90 minutes" or "1 day 6 hours"."""
    part = r"([0-9]{1,7}) ?(day|hour|minute)s?,? ?"
    plain = folded(text)
    total = sum(int(number) * UNITS[unit] for number, unit in re.findall(part, plain))
    if not (total and re.fullmatch(f"({part})+", plain)):
        raise RuleError(f"Write a time like 10 minutes or 2 days, not {quoted(text)}.", field)
    return total


def minutes_text(total: int) -> str:
    unit = next(unit for unit, size in UNITS.items() if total % size == 0)
    return counted(total // UNITS[unit], unit) if total else ""


def term(text: str) -> tuple[int, ConditionDuration | None]:
    """Its minutes, and how it lasts. No text leaves that to the condition."""
    if not folded(text):
        return 0, None
    if folded(text) in UNTIMED:
        return 0, UNTIMED[folded(text)]
    return minutes(text), ConditionDuration.ON


def term_text(total: int, lasts: ConditionDuration | None) -> str:
    return minutes_text(total) or next((word for word in UNTIMED if UNTIMED[word] is lasts), "")


def scope(text: str, categories: Iterable[HouseCategory]) -> Scope:
    if folded(text) in (ALL_ROLLS, "all rolls"):
        return Scope()
    among: list[Stat | Skill | AnyCategoryKind] = [*Stat, *Skill, *CategoryKind, *categories]
    found = named(among, text, "Stat, Skill or category", "rolls")
    if isinstance(found, Stat):
        return Scope(stat=found)
    return Scope(skill=found) if isinstance(found, Skill) else Scope(field=found)


def profile_entries(text: str) -> tuple[Set | None, ...]:
    """From "1/4 2/3 F …". A d10 may show its 10 as 0."""
    words = re.findall(r"[^\s,;/]+(?:\s*/\s*[^\s,;]*)?|/", text)
    return tuple(_profile_entry(word, place) for place, word in enumerate(words, 1))


def _profile_entry(word: str, place: int) -> Set | None:
    if folded(word) in ("f", "fail", "failure"):
        return None
    found = re.fullmatch(r"([0-9]{1,2}) ?/ ?([0-9]{1,2})", folded(word))
    if not found:
        raise RuleError(
            f"Entry {place} is {quoted(word)}. Write a set like 3/7, or F for a failure.", "entries"
        )
    return Set(int(found[1]), int(found[2]) or 10)


def profile_text(entries: Iterable[Set | None]) -> str:
    return " ".join(str(entry) if entry else FAILURE for entry in entries)
