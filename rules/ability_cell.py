"""A GMC's abilities as one cell of a spreadsheet, a line for each:

    Regenerates (round start): Its wounds close. [+2 HP]

Each game reads and writes what stands in the square brackets.
"""

import re
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any
from unicodedata import normalize

from rules import abilities
from rules.abilities import MAX_ABILITIES, MAX_EFFECTS, MAX_NAME, A, BaseAbility, Moment
from rules.errors import RuleError
from rules.wording import listed

MAX_LINE = 3_000  # more than the longest ability, with every character escaped
MOMENTS = {
    Moment.ROUND_START: r"(at )?(the )?(round'?s? start|start of (the |each |a )?round)|each round",
    Moment.ON_WOUNDING: r"(on |when )?wounding",
    Moment.ON_BEING_WOUNDED: r"(on being |being |when )wounded",
    Moment.AT_ZERO: r"at (zero|0)( hp)?",
    Moment.AT_WILL: r"at will",
}
_STOPS = r"[ ,;]+(and )?stops?( play| the count)?$"
_OTHER = r"(the )?(other|target)\b ?[:,]? ?"
_SELF = r"(self|itself)\b ?[:,]? ?"
_DASHES = str.maketrans(dict.fromkeys("−–—‐‑‒", "-") | {"’": "'"})

# While a line is taken apart, a character with a backslash before it is held as a noncharacter,
# which Unicode sets aside for such use.
_MARKS = "\\()[]:;,|"
_HELD = {mark: chr(0xFDD0 + place) for place, mark in enumerate(_MARKS)}
_RELEASED = str.maketrans({held: mark for mark, held in _HELD.items()})


def escaped(text: str, marks: str = _MARKS) -> str:
    return "".join(f"\\{each}" if each in marks else each for each in text)


def released(text: str) -> str:
    """A piece of a line as the GM meant it."""
    return text.translate(_RELEASED).strip()


def plain(text: str) -> str:
    """For matching a keyword, whatever its case, dashes and spacing."""
    return " ".join(normalize("NFKC", text).translate(_DASHES).casefold().split())


def quoted(text: str) -> str:
    text = released(text)
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"


def written(ability: BaseAbility, write_effect: Callable[[Any], str]) -> str:
    moment = ability.moment.label.lower() + (", stops" if ability.stops else "")
    line = f"{_as_text(ability.name, ':')} ({moment})"
    if ability.text:
        line += f": {_as_text(ability.text)}"
    effects = [
        ("other: " if each.on_other else "") + write_effect(each) for each in ability.effects
    ]
    return f"{line} [{'; '.join(effects)}]" if effects else line


def _as_text(text: str, more: str = "") -> str:
    return escaped(text, "\\[]|" + more + ("(" if _moment_in(text) else ""))


def read(cell: str, kind: type[A], read_effect: Callable[[str], Any]) -> tuple[A, ...]:
    """`read_effect` gets its text with escapes still held, and has `released` for a name."""
    lines = islice(_lines(cell), MAX_ABILITIES + 1)  # one too many is enough for a refusal
    found = tuple(_ability(line, kind, read_effect) for line in lines)
    abilities.check_together(found)
    return found


def _lines(cell: str) -> Iterable[str]:
    if len(cell) > MAX_LINE * MAX_ABILITIES:
        raise RuleError(f"That is more than the {MAX_ABILITIES} abilities of a GMC could fill.")
    held = re.sub(rf"\\([{re.escape(_MARKS)}])", lambda found: _HELD[found[1]], cell)
    for line in re.split(r"[\r\n|]|(?<=\])\s*;(?=[^\[\]]*[(:])", held):
        if len(line) > MAX_LINE:
            raise RuleError(f"{quoted(line)} is too long for one ability.")
        if line.strip():
            yield normalize("NFC", " ".join(line.split()))


def _ability(line: str, kind: type[A], read_effect: Callable[[str], Any]) -> A:
    head, listing = _without_effects(line)
    name, moment, stops, text = _heading(head)
    try:
        pieces = (piece.strip() for piece in listing.split(";"))
        effects = (each for piece in pieces if piece for each in _effects(piece, read_effect))
        ability = kind(
            name=released(name),
            text=released(text),
            moment=moment,
            stops=stops,
            effects=tuple(islice(effects, MAX_EFFECTS + 1)),
        )
        abilities.check(ability)
    except RuleError as error:
        raise RuleError(f"{quoted(name or line)}: {error}") from None
    return ability


def _without_effects(line: str) -> tuple[str, str]:
    found = re.fullmatch(r"([^\[\]]*)(?:\[([^\[\]]*)\][ .;,]*)?", line)
    if not found:
        raise RuleError(
            f"{quoted(line)} has a square bracket out of place. Effects go last, in one pair of "
            "them, and each ability has a line of its own."
        )
    return found[1].strip(), found[2] or ""


def _moment_in(text: str) -> tuple[re.Match[str], Moment, bool] | None:
    """The first pair of round brackets that names one, and whether it stops play."""
    for found in re.finditer(r"\(([^()]*)\)", text):
        words = " ".join(re.sub("[-_]", " ", plain(found[1])).split())
        words, stops = re.subn(_STOPS, "", words)
        for moment, spellings in MOMENTS.items():
            if re.fullmatch(spellings, words):
                return found, moment, bool(stops)
    return None


def _heading(head: str) -> tuple[str, Moment, bool, str]:
    """With no moment, the ability is used at will."""
    if found := _moment_in(head):
        brackets, moment, stops = found
        name = head[: brackets.start()]
        text = re.sub(r"^ ?(:|[-–—](?= |$))", "", head[brackets.end() :])
        if ":" in name:
            raise RuleError(f"{quoted(head)}: put the moment straight after the name.")
        if _moment_in(text):
            raise RuleError(
                f"{quoted(head)} has two moments. Give each ability a line of its own, "
                "or put | between them."
            )
        return name, moment, stops, text
    name, colon, text = head.partition(":")
    if bracket := re.search(r"[()].*", name):
        moments = listed((each.label.lower() for each in Moment), "or")
        raise RuleError(f"{quoted(bracket[0])} is no moment. Write {moments}, in round brackets.")
    if not colon and (len(name) > MAX_NAME or name.endswith(".")):
        raise RuleError(
            f"{quoted(head)} has no name. Write each ability on one line, as Name (moment): text."
        )
    return name, Moment.AT_WILL, False, text


def _effects(piece: str, read_effect: Callable[[str], Any]) -> Iterable[Any]:
    """A comma may be part of a name, so it parts two effects only if they are not one."""
    try:
        return [_effect(piece, read_effect)]
    except RuleError:
        parts = [each.strip() for each in re.split(r",(?![^()]*\))", piece)]
        if len(parts) == 1 or any(re.match(_OTHER, each, re.IGNORECASE) for each in parts[:-1]):
            raise  # after "other:", it would be unclear whom the next one is for
    return (_effect(each, read_effect) for each in parts if each)


def _effect(piece: str, read_effect: Callable[[str], Any]) -> Any:
    text, on_other = re.subn(f"^{_OTHER}", "", piece, flags=re.IGNORECASE)
    text = re.sub(f"^{_SELF}", "", text, flags=re.IGNORECASE)
    return read_effect(text).but(on_other=bool(on_other))


def name_and_notes(text: str) -> tuple[str, list[str]]:
    """From "Webbed (-1d6 on Action, this scene)"."""
    found = re.fullmatch(r"([^()]*)(?:\(([^()]*)\))?", text.strip())
    if not found:
        raise RuleError(f"{quoted(text)} has a round bracket out of place.")
    notes = (found[2] or "").split(",")
    return released(found[1]), [each.strip() for each in notes if each.strip()]


def with_notes(name: str, notes: Iterable[str]) -> str:
    inside = ", ".join(filter(None, notes))
    return escaped(name, "\\()[];|") + (f" ({inside})" if inside else "")
