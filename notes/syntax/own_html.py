"""The harmless HTML that a text may hold.

A tag is never copied, but written anew from its name and a few checked attributes. Anything else in
angle brackets, such as <name> or a tag that is never closed, is words.
"""

import re
from collections.abc import Iterator
from html import escape, unescape

import nh3
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from notes import limits, source
from notes.plain_text import HTML_TAGS
from notes.syntax import marks
from notes.syntax.reading import raw, reading_of, text

_TAG = re.compile(
    r"""<(/?)([A-Za-z][A-Za-z0-9]{0,10})((?:\s+(?:open\b|[\w:-]{1,40}\s*=\s*"""
    r"""(?:"[^"<]{0,600}"|'[^'<]{0,600}'|[^\s"'<>]{1,600}))){0,20}+)\s*/?>"""
)
_FRAME = re.compile(
    r"""(?i)<iframe\s[^<>]{0,300}?\bsrc=["'](https?://([\w.-]+)[^\s"'<>]{0,600})["'][^<>]{0,600}>"""
    r"\s*</iframe>"
)
_ATTRIBUTE = re.compile(r"""([\w:-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+)))?""")
_VOID = {"br", "hr", "img", "col"}
_PARENTS = {
    "li": {"ul", "ol"},
    "tr": {"table", "thead", "tbody", "tfoot"},
    "summary": {"details"},
    "col": {"table", "colgroup"},
    **dict.fromkeys(("dt", "dd"), frozenset(["dl"])),
    **dict.fromkeys(("td", "th"), frozenset(["tr"])),
    **dict.fromkeys(("thead", "tbody", "tfoot", "caption", "colgroup"), frozenset(["table"])),
}
_BLOCKS = {
    *_PARENTS,
    *("blockquote", "center", "details", "div", "dl", "figcaption", "figure", "hr", "ol", "p"),
    *("pre", "table", "ul", "h1", "h2", "h3", "h4", "h5", "h6"),
}
_RENAMED = {"h1": "h2", "center": "div", "font": "span", "big": "span", "strike": "s", "tt": "code"}
_CLEANER = nh3.Cleaner(
    tags=set(HTML_TAGS) - {"img", *_RENAMED},
    attributes={
        "*": {"class", "id", "title"},
        "a": {"href", "rel"},
        "details": {"open"},
        "div": {"tabindex"},
        "pre": {"tabindex"},
        "ol": {"start"},
        "td": {"colspan", "rowspan"},
        "th": {"colspan", "rowspan"},
    },
    link_rel=None,
)


def balanced(html: str) -> str:
    """As a browser will read it, so that nothing is left open and nothing outside is closed."""
    return _CLEANER.clean(html)


def _tag(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] != "<":
        return False
    comment = source.COMMENT.match(state.src, state.pos, state.posMax)
    found = comment or _TAG.match(state.src, state.pos, state.posMax)
    if found is None or marks.ANY.search(found[0].replace(marks.BAR, "")):
        return False
    if not comment and found[2].lower() not in HTML_TAGS:
        return False
    if not (silent or comment):
        pairs = _ATTRIBUTE.findall(found[3])
        given = {name.lower(): unescape("".join(value)) for name, *value in pairs}
        token = state.push("own_tag", found[2].lower(), 0)
        token.content, token.markup, token.meta = found[0], found[1], given
    state.pos = found.end()
    return True


def _frame(state: StateInline, silent: bool) -> bool:
    """Another site is never shown inside a page, but linked to."""
    found = _FRAME.match(state.src, state.pos, state.posMax)
    if found is None or marks.ANY.search(found[0]):
        return False
    if not silent:
        state.push("link_open", "a", 1).attrSet("href", state.md.normalizeLink(unescape(found[1])))
        state.push("text", "", 0).content = f"Open at {found[2]}"
        state.push("link_close", "a", -1)
    state.pos = found.end()
    return True


def _opening(name: str, given: dict[str, str]) -> str:
    kept = {}
    align = "center" if name == "center" else given.get("align", "").lower()
    if styled := re.search(r"text-align:\s*(\w+)", given.get("style", "")):
        align = styled[1]
    if align in ("center", "right"):
        kept["class"] = f"align-{align}"
    for each in ("colspan", "rowspan", "start"):
        if re.fullmatch(r"[0-9]{1,2}", given.get(each, "")):
            kept[each] = given[each]
    if "open" in given:
        kept["open"] = ""
    if "title" in given:
        kept["title"] = given["title"]
    if name == "a" and re.match(r"(?i)https?://|mailto:", given.get("href", "")):
        kept["href"] = given["href"]
    attributes = "".join(f' {key}="{escape(value)}"' for key, value in kept.items())
    return f"<{_RENAMED.get(name, name)}{attributes}>"


class _Nesting:
    """The text's own tags that are open, within each of Markdown's elements that is."""

    def __init__(self, closed: set[str]) -> None:
        self.closed = closed  # the names that the text closes anywhere
        self.levels: list[list[str]] = [[]]

    def close(self, keep: int) -> Iterator[Token]:
        while len(self.levels[-1]) > keep:
            name = self.levels[-1].pop()
            yield _written(name, f"</{_RENAMED.get(name, name)}>")

    def close_spans(self) -> Iterator[Token]:
        blocks = [place for place, name in enumerate(self.levels[-1], 1) if name in _BLOCKS]
        return self.close(max(blocks, default=0))

    def follow(self, token: Token) -> Iterator[Token]:
        if token.nesting == 1:
            self.levels.append([])
        elif token.nesting == -1:
            yield from self.close(0)
            self.levels.pop()
        if token.type == "own_tag":
            yield from self._own(token)
        elif token.type == "softbreak" and {"p", "table"} & set(self.levels[-1]):
            token.meta["is_space"] = True  # as in any HTML
            yield token
        else:
            yield token

    def _own(self, token: Token) -> Iterator[Token]:
        name, opened = token.tag, self.levels[-1]
        parents = [place for place, each in enumerate(opened, 1) if each in _PARENTS.get(name, ())]
        if name == "img" and "src" in token.meta:
            size = f"|{token.meta['width']}" if token.meta.get("width", "").isdecimal() else ""
            label = token.meta.get("alt", "") + size
            yield Token("image", "img", 0, attrs={"src": token.meta["src"]}, content=label)
        elif name in ("br", "hr") or (name == "col" and parents):
            yield _written(name, f"<{name}>")
        elif token.markup:
            if name in opened:
                yield from self.close(len(opened) - 1 - opened[::-1].index(name))
        elif name in _VOID or not (parents if name in _PARENTS else name in self.closed):
            yield text(token.content)
        else:
            yield from self.close(parents[-1] if parents else len(opened))
            opened.append(name)
            limits.check_depth(len(opened))
            yield _written(name, _opening(name, token.meta))


def _written(name: str, html: str) -> Token:
    token = raw(html)
    token.tag = name
    return token


def _nest(state: StateCore) -> None:
    inlines = [each.children for each in state.tokens if each.children]
    own = [token for children in inlines for token in children if token.type == "own_tag"]
    if not own:
        return
    reading_of(state).has_own_html = True
    nesting = _Nesting({each.tag for each in own if each.markup})
    tokens: list[Token] = []
    for place, token in enumerate(state.tokens):
        tokens += [token] if token.tag == "p" else nesting.follow(token)
        if token.children:
            children = [each for child in token.children for each in nesting.follow(child)]
            token.children = _without_breaks([*children, *nesting.close_spans()])
            if state.tokens[place - 1].tag == "p" and any(map(_is_block, token.children)):
                state.tokens[place - 1].hidden = state.tokens[place + 1].hidden = True
                if not _is_block(token.children[-1]):
                    token.children.append(raw('<div class="gap"></div>'))
    state.tokens = [*tokens, *nesting.close(0)]


def _is_block(token: Token) -> bool:
    return token.type == "html_inline" and token.tag in _BLOCKS


def _without_breaks(tokens: list[Token]) -> list[Token]:
    """The end of a line beside a block or after a <br> is only the layout of the source."""
    return [
        text(" ") if token.meta.get("is_space") else token
        for place, token in enumerate(tokens)
        if token.type != "softbreak"
        or not (
            any(map(_is_block, tokens[max(0, place - 1) : place + 2]))
            or (place and tokens[place - 1].content == "<br>")
        )
    ]


def plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.after("autolink", "own_tag", _tag)
    parser.inline.ruler.after("own_tag", "frame", _frame)
    parser.core.ruler.before("text_join", "nest", _nest)
