"""Signs that a secret passage has lost a mark, so that it hides too little or too much."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import islice, pairwise

from notes import passages, source
from notes.passages import CALLOUT, MARK, Form, Passage

MOST = 5  # of each sort
EXCERPT = 30  # characters

# Not the % of 50%, of d%, of a template or of an address.
_LONE = re.compile(r"(?<![%\\\d<{])(?<!\d )(?<!\b[dD])%(?![%>}]|[2-9][0-9A-Fa-f]|[C-F][0-9A-F])")
_NEAR_MISS = re.compile(
    r"(?:\[ ?! ?|! ?\[(?!\[)|> ?\[(?!\[)|> ?!)([a-z]{4,9})\b(?![^\]\n]{0,80}\]\()", re.IGNORECASE
)

Sign = tuple[int, str]  # its place in the text, and what is wrong there


def messages(text: str) -> list[str]:
    found = passages.find(text)
    pairs = [each for each in found if each.form is Form.PAIR]
    callouts = [each for each in found if each.form is Form.CALLOUT]
    in_public = source.without_code(passages.blanked(text))
    sorts = (
        _unclosed(found),
        _lone_marks(in_public, has_pairs=MARK in text),
        _inside_out(text, pairs),
        _half_in_code(text, pairs),
        _near_misses(in_public),
        _dropped_lines(text, callouts),
    )
    signs = sorted(sign for sort in sorts for sign in islice(sort, MOST))
    return [f"{_where(text, place)}: {what}" for place, what in signs]


def _where(text: str, place: int) -> str:
    words = " ".join(text[place : place + EXCERPT].strip().partition("\n")[0].split())
    return f"Line {source.line_number(text, place)}, at “{words}”"


def _unclosed(found: list[Passage]) -> Iterator[Sign]:
    for each in found:
        if each.form is Form.UNCLOSED:
            yield each.start, "a %% has no partner, so all from here on is kept secret."


def _lone_marks(in_public: str, has_pairs: bool) -> Iterator[Sign]:
    lone = [it.start() for it in _LONE.finditer(in_public)]
    if has_pairs or len(lone) > 1:
        for place in lone:
            yield place, "a single % hides nothing. A secret needs %% on each side."


def _inside_out(text: str, pairs: list[Passage]) -> Iterator[Sign]:
    """With two marks lost, the count is even, and the wrong marks pair up."""
    for start, end, _ in pairs:
        before = text[max(0, start - 1) : start]
        inside = text[start + len(MARK) : end - len(MARK)]
        after = text[end : end + 1]
        if not inside.strip():
            continue
        if before.strip() and inside[0].isspace() and not inside[-1].isspace():
            yield start, "this %% seems to end a secret, but it starts one."
        elif inside[-1].isspace() and after.strip() and after not in ".,;:!?)|":
            yield end - len(MARK), "this %% seems to start a secret, but it ends one."
        elif before.strip() and inside[0].isspace() and "\n" in inside:
            yield start, "this %% seems to end a secret, but it starts one."
        elif _is_astride(before, inside, after):
            yield start, "this secret runs into another paragraph. Check that no %% is missing."


def _half_in_code(text: str, pairs: list[Passage]) -> Iterator[Sign]:
    """Obsidian takes no notice of a %% in code, with which Mermaid starts a comment."""
    prose = source.without_code(text) if pairs else ""
    for start, end, _ in pairs:
        in_code = [place for place in (start, end - len(MARK)) if prose[place] == source.BLANK]
        if len(in_code) == 1:
            yield in_code[0], "this %% is in code, but pairs with one outside it all the same."


def _is_astride(before: str, inside: str, after: str) -> bool:
    has_break = re.search(r"\n[ \t\r]*\n", inside.strip())
    return bool(has_break and (before.strip("\r\n") or after.strip("\r\n")))


def _near_misses(in_public: str) -> Iterator[Sign]:
    likeness: dict[str, float] = {}
    for found in _NEAR_MISS.finditer(in_public):
        word = found[1].lower()
        if word not in likeness:
            likeness[word] = SequenceMatcher(None, word, "secret").ratio()
        if likeness[word] > 0.8 or sorted(word) == sorted("secret"):
            yield found.start(), "this hides nothing. A secret starts a line with > [!secret]."


def _dropped_lines(text: str, callouts: list[Passage]) -> Iterator[Sign]:
    lines = list(source.lines(text)) if callouts else []
    starts = [line.start for line in lines]
    reached = 0
    for start, end, _ in callouts:
        if start < reached:
            continue
        reached = end
        first = bisect_right(starts, start) - 1
        last = bisect_right(starts, end - 1)
        opener = CALLOUT.match(lines[first].text)
        if opener and ">" not in opener["before"]:
            yield start, "[!secret] has no > before it, so only this paragraph is kept secret."
            continue
        for above, line in pairwise(lines[first:last]):
            if ">" in above.text and not passages.quoting(line.text)[0]:
                yield line.start, "this line has no >. It is kept secret with the lines above."
        following = next((line for line in lines[last : last + 3] if line.text.strip()), None)
        if following and following.start == end and not passages.quoting(following.text)[0]:
            if following.text.startswith("#") and _is_quote(lines[last + 1 : last + 2]):
                yield end, "this line has no >, so the secret above ends here."
        elif following and following.start > end and _is_quote([following]):
            yield following.start, "a blank line has ended the secret above, so this is not secret."
        elif following and opener and last - first == 1 and not opener["title"].strip():
            yield start, "this secret is empty. Start each of its lines with >."


def _is_quote(lines: list[source.Line]) -> bool:
    """And not a callout of its own."""
    quoted = (passages.quoting(line.text) for line in lines)
    return any(depth and not said.startswith("[!") for depth, said in quoted)
