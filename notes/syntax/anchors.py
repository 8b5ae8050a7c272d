"""Gives each heading and each ^block an id, and marks how far it reaches, for embeds."""

import re
from collections import Counter, defaultdict

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from campaigns.search_text import fold
from notes.syntax.marks import END, PART_ENDS, PART_STARTS, PREFIX
from notes.syntax.reading import raw, reading_of
from notes.syntax.slotting import words_of

LONGEST = 80  # characters

_BLOCK_ID = re.compile(r"(?:^|[ \t]+)(\^(?![0-9-]{1,3}$)[A-Za-z0-9-]{1,80})$")

Span = tuple[str, int, int]  # an anchor, its first token and the one after its last


def anchor(part: str) -> str:
    """Of what follows the # in a link. Obsidian leaves a heading's punctuation out of those."""
    last = part.rstrip("#").rpartition("#")[2].strip()
    if last.startswith("^"):
        return f"block_{_slug(last)}"
    return _slug(last)


def _slug(words: str) -> str:
    spaced = re.sub(r"[:|#^\\/\[\]]", " ", words[: 4 * LONGEST])
    return "-".join(re.findall(r"[^\W_]+", fold(spaced)))[:LONGEST] or "section"


def _sections(tokens: list[Token]) -> list[Span]:
    """Each reaches to the next heading that is no lower, or to the end of what holds it."""
    spans = []
    opened: list[tuple[str, int, int]] = []  # each with its first token and how deep that is
    depth = 0
    for place, token in enumerate([*tokens, Token("end", "", -1)]):
        depth += min(token.nesting, 0)
        is_heading = token.type == "heading_open"
        while opened and (
            depth < opened[-1][2]
            or (is_heading and depth == opened[-1][2] and token.tag <= tokens[opened[-1][1]].tag)
        ):
            name, start, _ = opened.pop()
            spans.append((name, start, place - 1 if token.type == "secret_close" else place))
        if is_heading:
            opened.append((_slug(words_of(tokens[place + 1].children or [])), place, depth))
        depth += max(token.nesting, 0)
    return spans


def _take_id(inline: Token) -> tuple[str, bool]:
    """The id that ends it, which is not shown, and whether that had a line to itself."""
    children = inline.children or []
    last = children[-1] if children else None
    found = _BLOCK_ID.search(last.content[-100:]) if last and last.type == "text" else None
    if not (last and found):
        return "", False
    last.content = last.content.removesuffix(found[0])
    is_alone = not last.content and (len(children) == 1 or children[-2].tag == "br")
    if is_alone:
        del children[-2:]
    return anchor(found[1]), is_alone


def _blocks(tokens: list[Token]) -> list[Span]:
    """An id on a line of its own names the table, list or quote above it."""
    starts = {}  # by the places of their ends
    opened = []
    for place, token in enumerate(tokens):
        if token.nesting == 1:
            opened.append(place)
        elif token.nesting == -1:
            starts[place] = opened.pop()
    ends = {start: end for end, start in starts.items()}
    spans = []
    for place, token in enumerate(tokens):
        name, is_alone = _take_id(token) if "^" in token.content else ("", False)
        if not name:
            continue
        end = place + 1
        if tokens[place - 2].type == "tr_open" and not token.children:
            end = ends[place - 2]
            if not any(each.children for each in tokens[place:end]):
                for each in tokens[place - 2 : end + 1]:
                    each.hidden = True
        elif not token.children and place >= 2:
            end = place - 2
        while is_alone and end + 1 in starts and end in starts:
            end += 1
        spans.append((name, starts.get(end, end), end + 1))
    return spans


def _mark_parts(state: StateCore) -> None:
    tokens = state.tokens
    reading = reading_of(state)
    seen: Counter[str] = Counter()
    before = defaultdict(list)
    for name, start, end in sorted(_blocks(tokens) + _sections(tokens), key=lambda it: it[1]):
        seen[name] += 1
        unique = name if seen[name] == 1 else f"{name}_{seen[name]}"
        number = len(reading.anchors)
        reading.anchors.append(unique)
        if tokens[start].hidden or tokens[start].nesting != 1 or "id" in tokens[start].attrs:
            before[start].append(f'<span id="{PREFIX}{unique}"></span>')
        else:
            tokens[start].attrSet("id", f"{PREFIX}{unique}")
        if tokens[start].tag not in ("td", "th"):
            before[start].append(f"{PART_STARTS}{number}{END}")
            before[end].insert(0, f"{PART_ENDS}{number}{END}")
    if before:
        state.tokens = []
        for place, token in enumerate([*tokens, raw("")]):
            state.tokens += [raw("".join(before[place])), token] if place in before else [token]


def plugin(parser: MarkdownIt) -> None:
    parser.core.ruler.push("mark_parts", _mark_parts)
