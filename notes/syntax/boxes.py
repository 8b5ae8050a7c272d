"""Callouts, and the box round a secret passage."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore

from notes.slots import IconSlot, RevealSlot
from notes.syntax.marks import BOX_CLOSES, BOX_OPENS, END, REVEAL
from notes.syntax.reading import reading_of

# For each icon: its colour, and the types that have it.
_KINDS = {
    "pencil": ("blue", "note"),
    "info": ("blue", "info metadata infobox"),
    "clipboard-list": ("green", "abstract summary tldr"),
    "circle-check": ("green", "todo success check done"),
    "lightbulb": ("green", "tip hint important"),
    "circle-help": ("amber", "question help faq"),
    "triangle-alert": ("amber", "warning caution attention"),
    "circle-x": ("red", "failure fail missing"),
    "zap": ("red", "danger error"),
    "bug": ("red", "bug"),
    "list": ("grey", "example"),
    "quote": ("grey", "quote cite"),
    "book-open": ("amber", "aloud readaloud read-aloud recite"),
}
LOOKS = {kind: (icon, hue) for icon, (hue, kinds) in _KINDS.items() for kind in kinds.split()}

_CALLOUT = re.compile(r"\[!([^\]|\n]{1,40})(?:\|[^\]\n]{0,200})?\](?!\()([-+]?)[ \t]*(.*)")
_BOX = re.compile(f"{BOX_OPENS}(?:{REVEAL}([0-9]+){END})?")


def _start(state: StateBlock, line: int) -> int:
    return state.bMarks[line] + state.tShift[line]


def _callout(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """The first line of a quote, which makes it a callout."""
    if not state.tokens or state.tokens[-1].type != "blockquote_open":
        return False
    found = _CALLOUT.match(state.src, _start(state, line), state.eMarks[line])
    if found is None:
        return False
    kind, fold, title = found[1].strip(), found[2], found[3].strip()
    icon, hue = LOOKS.get(kind.lower(), LOOKS["note"])
    quote = state.tokens[-1]
    quote.meta["tag"] = "details" if fold else "div"
    quote.attrSet("class", f"callout {hue}")
    if fold == "+":
        quote.attrSet("open", "")
    tag = "summary" if fold else "div"
    state.push("title_open", tag, 1).attrSet("class", "callout-title")
    state.push("html_inline", "", 0).content = reading_of(state).placeholder(IconSlot(icon))
    state.push("span_open", "span", 1).block = False
    words = state.push("inline", "", 0)
    words.content = re.sub(r"^#{1,6} ", "", title) or kind.capitalize()
    words.children = []
    state.push("span_close", "span", -1).block = False
    state.push("title_close", tag, -1)
    state.line = line + 1
    return True


def _retag(state: StateCore) -> None:
    """Only now, since the limits count them as quotes."""
    tags = []
    for token in state.tokens:
        if token.type == "blockquote_open":
            token.tag = token.meta.get("tag", token.tag)
            tags.append(token.tag)
        elif token.type == "blockquote_close":
            token.tag = tags.pop()


def _secret(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    found = _BOX.match(state.src, _start(state, line), state.eMarks[line])
    if found is None or silent:
        return found is not None
    last = _closing_line(state, line, end)
    if last is None:
        return False
    reading = reading_of(state)
    icon = reading.placeholder(IconSlot("eye-off"))
    button = reading.placeholder(RevealSlot(int(found[1]), is_box=True)) if found[1] else ""
    state.push("secret_open", "div", 1).attrSet("class", "secret passage")
    state.push("html_inline", "", 0).content = (
        f'<div class="passage-title"><span class="label">{icon} Secret · only you see this</span>'
        f"{button}</div>{BOX_OPENS}"
    )
    outer_end, state.lineMax = state.lineMax, last
    indent, state.blkIndent = state.blkIndent, min(state.blkIndent, state.sCount[line])
    state.md.block.tokenize(state, line + 1, last)
    state.lineMax, state.blkIndent = outer_end, indent
    state.push("html_inline", "", 0).content = BOX_CLOSES
    state.push("secret_close", "div", -1)
    state.line = last + 1
    return True


def _closing_line(state: StateBlock, line: int, end: int) -> int | None:
    """Nothing, if the box is not all inside the list item or the quote in which it starts."""
    depth = 0
    for each in range(line, end):
        if state.isEmpty(each):
            continue
        if state.sCount[each] < min(state.blkIndent, state.sCount[line]):
            return None
        depth += {BOX_OPENS: 1, BOX_CLOSES: -1}.get(state.src[_start(state, each)], 0)
        if depth == 0:
            return each
    return None


def plugin(parser: MarkdownIt) -> None:
    interrupts = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.before("table", "secret", _secret, {"alt": interrupts})
    parser.block.ruler.before("table", "callout", _callout)
    parser.core.ruler.after("block", "retag", _retag)
