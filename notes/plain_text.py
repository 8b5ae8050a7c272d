"""A text without its marks: near enough for a list or a search, and far cheaper than parsing."""

import re
from html import unescape

from notes import references, source
from notes.passages import MARK
from notes.references import LABEL, SIZE, WIKI

TAG = re.compile(r"(?<![^\s(*_~=>|\ufdd0])#(?=[\w/-]*[^\W\d])(\w(?:[\w/-]{0,58}\w)?)(?![\w#])")
HTML_TAGS = frozenset(
    "a abbr b big blockquote br caption center cite code col colgroup dd del details div dl dt em "  # noqa: SIM905
    "figcaption figure font h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p pre q s samp small "
    "span strike strong sub summary sup table tbody td tfoot th thead tr tt u ul var".split()
)

_EMBED = re.compile(f"(!?){WIKI.pattern}")
_LINK = re.compile(rf"(!?)\[({LABEL})\]\((?:[^()\n]|\([^()\n]{{0,99}}\)){{0,600}}+\)")
_HTML = re.compile(r"(?<!\\)</?([A-Za-z][A-Za-z0-9]*)(?:\s[^<>=]{0,50}=[^<>]{0,600}|\s*/?)>")
_ROLLER = re.compile(r"`dice[-+a-z]{0,4}: ?([^`|\\\n]{1,200})[^`\n]{0,200}`")
_DEFINITION = re.compile(
    r"""(?m)^ {0,3}\[(?!\^)[^\[\]\n]{1,200}\]:[ \t]*(?:<[^<>\n]*>|\S+)(?: ["'(].*["')])?[ \t\r]*$"""
)
_ASIDE = re.compile(r"\^\[([^\[\]\n]{1,500})\]")
_INLINE_TAGS = frozenset(("a", "b", "em", "font", "i", "span", "strong", "sub", "sup", "u"))
_LINE_START = re.compile(
    r"(?m)^(?:[ \t]*(?:>|(?:#+|[-*+])(?=[ \t])))*+[ \t]*"
    r"(?:\[![^\]\n]{1,60}\][-+]?[ \t]*|\[[ xX/-]\][ \t]+|\[\^[^\]\s]{1,50}\]:[ \t]*|(?:```|~~~).*)?"
)
_MARKS = re.compile(
    r"(?m)(?<!\\)(?:[*`]+|~~|==(?=\S)|(?<=\S)==|\[\^[^\]\s]{1,50}\])"
    r"|(?<!\S)\^[A-Za-z0-9-]+[ \t\r]*$|(?<![\w\\])_{1,3}(?=[^\W_])|(?<=[^\s\\_])_{1,3}(?![\w(])"
)


def label_of(typed: str, with_folders: bool = False) -> str:
    """The words of a link that has none of its own."""
    name, folders, part = references.address(typed)
    path = references.without_part(typed)
    if folders and (with_folders or re.search(r"\s/|\d/\d+$", path)):  # which may be a name
        name = re.sub(r"(?i)^[./]+|\.md$", "", path)
    return with_part(name, part) if part or path == typed else typed


def with_part(name: str, part: str) -> str:
    headings = [each.strip() for each in part.split("#") if not each.startswith("^")]
    return " › ".join(filter(None, [name, *headings])) or part.removeprefix("^")


def as_labelled(text: str) -> str:
    """With each link as its reader sees it."""
    return _EMBED.sub(_wiki_words, text)


def _wiki_words(found: re.Match[str]) -> str:
    bang, typed, label = found.groups()
    if references.is_picture(typed.removesuffix("\\")):
        return "" if bang else label or ""
    if label is not None:
        typed = typed.removesuffix("\\")
    return (SIZE.sub("", label or "") if bang else label) or label_of(typed)


def words(text: str) -> str:
    """Without what its page does not show: addresses, HTML and comments."""
    text = _ROLLER.sub(r"\1", as_labelled(source.COMMENT.sub("", text)))
    text = _DEFINITION.sub("", text)
    for _ in range(2):  # a picture can stand inside a link
        text = _LINK.sub(lambda it: "" if it[1] else it[2], text)
    closed = set(re.findall(r"</(\w+)", text.lower())) | {"br", "hr", "img", "col", "td", "li"}

    def without_tag(found: re.Match[str]) -> str:
        name = found[1].lower()
        if name not in HTML_TAGS or name not in closed:
            return found[0]
        return "" if name in _INLINE_TAGS else " "

    return _LINE_START.sub("", _HTML.sub(without_tag, text))


def plain(text: str) -> str:
    text = _MARKS.sub("", _ASIDE.sub(r" (\1)", words(text.replace(MARK, ""))))
    text = re.sub(r"(?m)^[-:=_| \t]+\r?$|(?<!\\)\|", " ", text)
    return re.sub(r"\\(\W|_)|&#?\w{1,8};", lambda it: it[1] or unescape(it[0]), text)


def tags(text: str) -> list[str]:
    """Its #tags, in lower case, each once."""
    if "#" not in text:
        return []
    prose = _HTML.sub(" ", _LINK.sub(" ", WIKI.sub(" ", source.without_code(text))))
    return list(dict.fromkeys(each.lower() for each in TAG.findall(prose)))
