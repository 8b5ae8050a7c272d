"""[[Links]], bare addresses, ==highlights== and footnotes."""

import re
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.state_inline import Delimiter
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from notes.references import WIKI
from notes.syntax.marks import BAR, CLOSES, OPENS, PREFIX

_WIKI = re.compile("(!?)" + WIKI.pattern.replace("|", BAR))
_IN_ADDRESS = r"[^\s<>()\[\]\"`\ufdd0-\ufdda]"
_AFTER_SCHEME = re.compile(rf"://(?=\w)(?:{_IN_ADDRESS}|\({_IN_ADDRESS}{{0,200}}\)){{1,2000}}+")
_SCHEME = re.compile(r"(?i)(?<![a-z0-9])https?$")


def _address(state: StateInline, silent: bool) -> bool:
    """It ends before the punctuation of its sentence, and before the mark of a secret."""
    rest = _AFTER_SCHEME.match(state.src, state.pos, state.posMax)
    scheme = rest and not (silent or state.linkLevel) and _SCHEME.search(state.pending[-6:])
    if not (rest and scheme):
        return False
    typed = rest[0].rstrip(".,;:!?*_~='’”»…")
    state.pending = state.pending.removesuffix(scheme[0])
    state.push("link_open", "a", 1).attrSet("href", state.md.normalizeLink(scheme[0] + typed))
    state.push("text", "", 0).content = scheme[0] + typed
    state.push("link_close", "a", -1)
    state.pos += len(typed)
    return True


def _wiki(state: StateInline, silent: bool) -> bool:
    found = _WIKI.match(state.src, state.pos, state.posMax)
    if found is None or OPENS in found[0] or CLOSES in found[0]:
        return False
    if not silent:
        token = state.push("wiki", "", 0)
        token.markup = found[1]
        token.info = found[2].strip()
        token.content = (found[3] or "").replace(BAR, "|").strip()
    state.pos = found.end()
    return True


def _highlight(state: StateInline, silent: bool) -> bool:
    if silent or not state.src.startswith("==", state.pos):
        return False
    run = state.scanDelims(state.pos, True)
    state.push("text", "", 0).content = "=" * run.length
    if run.length == 2:
        place = len(state.tokens) - 1
        state.delimiters.append(Delimiter(ord("="), 0, place, -1, run.can_open, run.can_close))
    state.pos += run.length
    return True


def _pair_highlights(state: StateInline) -> None:
    nested = (each["delimiters"] for each in state.tokens_meta if each)
    for delimiters in (state.delimiters, *nested):
        for opening in delimiters:
            if opening.marker == ord("=") and opening.end != -1:
                state.tokens[opening.token] = Token("mark_open", "mark", 1)
                state.tokens[delimiters[opening.end].token] = Token("mark_close", "mark", -1)


def _aside(state: StateInline, silent: bool) -> bool:
    """A footnote that is written in its place, ^[like this], is shown there."""
    if not state.src.startswith("^[", state.pos) or state.src.startswith("^[[", state.pos):
        return False
    end = state.md.helpers.parseLinkLabel(state, state.pos + 1)
    if end < 0 or state.src.startswith("(", end + 1):
        return False
    if not silent:
        outer_end = state.posMax
        state.pos, state.posMax = state.pos + 2, end
        state.push("aside_open", "small", 1).attrSet("class", "aside")
        state.md.inline.tokenize(state)
        state.push("aside_close", "small", -1)
        state.posMax = outer_end
    state.pos = end + 1
    return True


def _reference(renderer: Any, tokens: list[Token], place: int, options: Any, env: Any) -> str:
    number = tokens[place].meta["id"] + 1
    own = "" if tokens[place].meta["subId"] else f' id="{PREFIX}ref_{number}"'
    return f'<sup><a class="footnote-mark" href="#{PREFIX}fn_{number}"{own}>{number}</a></sup>'


def _footnote(renderer: Any, tokens: list[Token], place: int, options: Any, env: Any) -> str:
    """It stays where it was written, so one inside a secret passage stays inside it."""
    number = env["footnotes"]["refs"].pop(f":{tokens[place].meta['label']}", -1) + 1
    if not number:
        return '<div class="footnote"><span>*</span><div>'
    back = f'<a href="#{PREFIX}ref_{number}" title="Back to the text">{number}</a>'
    return f'<div class="footnote" id="{PREFIX}fn_{number}">{back}<div>'


def plugin(parser: MarkdownIt) -> None:
    parser.use(footnote_plugin, inline=False, move_to_end=False)
    parser.add_render_rule("footnote_ref", _reference)
    parser.add_render_rule("footnote_reference_open", _footnote)
    parser.add_render_rule("footnote_reference_close", lambda *_: "</div></div>\n")
    parser.inline.ruler.after("text", "address", _address)
    parser.inline.ruler.before("link", "wiki", _wiki)
    parser.inline.ruler.before("link", "aside", _aside)
    parser.inline.ruler.before("emphasis", "highlight", _highlight)
    parser.inline.ruler2.before("emphasis", "highlight", _pair_highlights)
