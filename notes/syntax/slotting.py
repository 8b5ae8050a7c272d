"""Makes a slot of each link, picture, #tag, roll and task."""

import re
from collections.abc import Iterator
from html import escape
from urllib.parse import urlsplit

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from notes import limits, plain_text, references
from notes.slots import DiceSlot, EmbedSlot, IconSlot, LinkSlot, TagSlot, TaskSlot
from notes.syntax import marks
from notes.syntax.reading import Reading, raw, reading_of, text
from rules import plain_dice

MAX_EXTRAS = 2000  # tags and dice. Any more stay words
TASK_WORDS = 80  # characters

_IN_PROSE = re.compile(
    rf"(?P<tag>{plain_text.TAG.pattern})|(?P<dice>{plain_dice.IN_PROSE.pattern})"
    r"|(?<![\w./@-])(?P<www>www\.[a-z0-9-]{1,63}\.[a-z][\w./?=&%#~-]{0,500}[\w/])"
)
_ROLLER = re.compile(r"dice(?:\+|-|-mod)?:\s*(.+)")


def words_of(tokens: list[Token]) -> str:
    return marks.without_marks("".join(map(_words, tokens)).replace(marks.BAR, "|")).strip()


def _words(token: Token) -> str:
    match token.meta.get("slot"):
        case LinkSlot(target, label):
            return label or plain_text.label_of(target)
        case DiceSlot(typed):
            return typed
        case TagSlot(tag):
            return f"#{tag}"
    if token.type in ("text", "text_special", "code_inline"):
        return token.content
    return " " if token.tag == "br" else ""


class _Slotter:
    def __init__(self, reading: Reading, budget: limits.Budget) -> None:
        self.reading = reading
        self.budget = budget
        self.extras = 0

    def inline(self, tokens: list[Token], is_heading: bool) -> Iterator[Token]:
        rest = iter(tokens)
        links = 0  # that are open
        for token in rest:
            target = references.inside(str(token.attrs.get("href", "")))
            if token.type == "link_open" and target and not token.markup:
                yield from self._inside_link(target, rest)
                continue
            if token.tag == "a":
                links += -1 if token.nesting < 0 or token.content.startswith("</") else 1
            yield from self._one(token, is_in_link=links > 0, is_heading=is_heading)

    def _one(self, token: Token, is_in_link: bool, is_heading: bool) -> Iterator[Token]:
        if token.type == "wiki" and token.markup:
            yield self._embed(token.info, token.content, is_in_link)
        elif token.type == "wiki":
            link = LinkSlot(token.info, token.content)
            words = link.label or plain_text.label_of(link.target)
            yield text(words) if is_in_link else self.reading.token(link)
        elif token.type == "image":
            yield from self._image(token, is_in_link)
        elif token.type == "code_inline" and not is_in_link:
            yield from self._roller(token.content) or [token]
        elif token.type == "text" and not is_in_link:
            yield from self._prose(token.content, with_dice=not is_heading)
        else:
            yield token

    def _inside_link(self, target: str, rest: Iterator[Token]) -> Iterator[Token]:
        """Its words are its label, unless they hold a picture or part of a secret."""
        inner = []
        for token in rest:
            if token.type == "link_close":
                break
            inner.append(token)
        if any(each.type in ("image", "wiki") or marks.ANY.search(each.content) for each in inner):
            yield from self.inline([*inner, text(" ")], is_heading=False)
            inner = []
        yield self.reading.token(LinkSlot(target, words_of(inner)))

    def _embed(self, target: str, label: str, is_in_link: bool) -> Token:
        size = references.SIZE.search(label)
        width, height = (int(size[1]), int(size[2] or 0)) if size else (0, 0)
        words = label[: size.start()] if size else label
        return self.reading.token(EmbedSlot(target, words.strip(), width, height, is_in_link))

    def _image(self, token: Token, is_in_link: bool) -> Iterator[Token]:
        self.budget.add_links(1)
        url = str(token.attrs["src"])
        self.budget.spend(len(url))
        label = marks.without_marks(token.content.replace(marks.BAR, "|"))
        secret_marks = re.findall(f"[{marks.OPENS}{marks.CLOSES}]", token.content)
        yield text("".join(secret_marks))
        if target := references.inside(url):
            yield self._embed(target, label, is_in_link)
            return
        is_web = re.match(r"(?i)https?://[\w.:-]+(?:[/?#]|$)", url)
        words = references.SIZE.sub("", label).strip()
        words = words or (f"Picture at {urlsplit(url).hostname}" if is_web else "Picture")
        if is_in_link or not is_web:
            yield text(words)
            return
        yield raw(f'<a class="outside" href="{escape(url)}" rel="noreferrer">')
        yield from (self.reading.token(IconSlot("image")), text(words), raw("</a>"))

    def _roller(self, code: str) -> list[Token]:
        """As the Dice Roller plugin writes them, with any options after a |."""
        found = _ROLLER.fullmatch(code.strip())
        if found is None or marks.ANY.search(found[1].replace(marks.BAR, "")):
            return []
        if link := references.WIKI.match(found[1].replace(marks.BAR, "|")):
            return [self.reading.token(LinkSlot(link[1].strip(), link[2] or ""))]
        typed, times, factor = found[1].partition("|")[0].rstrip("\\ ").partition("*")
        dice = self._dice(typed.strip())
        return [dice, text(f" × {factor.strip()}" if times else "")] if dice else []

    def _dice(self, typed: str) -> Token | None:
        dice = plain_dice.read(typed)
        return self._extra(DiceSlot(typed, dice)) if dice else None

    def _extra(self, slot: DiceSlot | TagSlot) -> Token | None:
        self.extras += 1
        return self.reading.token(slot) if self.extras <= MAX_EXTRAS else None

    def _prose(self, words: str, with_dice: bool) -> Iterator[Token]:
        place = 0
        for found in _IN_PROSE.finditer(words):
            self.budget.spend(limits.TOKEN_STEPS)
            if tokens := self._found_in_prose(found, with_dice):
                yield from (text(words[place : found.start()]), *tokens)
                place = found.end()
        yield text(words[place:])

    def _found_in_prose(self, found: re.Match[str], with_dice: bool) -> list[Token]:
        if found["www"]:
            self.budget.add_links(1)
            return [raw(f'<a href="https://{escape(found[0])}">'), text(found[0]), raw("</a>")]
        if found["tag"]:
            token = self._extra(TagSlot(found[0][1:]))
        else:
            token = self._dice(found[0]) if with_dice else None
        return [token] if token else []

    def task(self, item: Token, tokens: list[Token]) -> None:
        first = tokens[0]
        found = marks.TASK_BOX.search(first.content, 0, 4) if first.type == "text" else None
        number = ord(found[1]) - marks.FIRST_TASK if found else -1
        if found is None or not 0 <= number < len(self.reading.boxes):
            return
        first.content = first.content[: found.start()] + first.content[found.end() :].lstrip()
        is_done = self.reading.boxes[number] != " "
        item.attrSet("class", "task done" if is_done else "task")
        words = words_of(tokens)[:TASK_WORDS]
        tokens.insert(0, self.reading.token(TaskSlot(number, is_done, words)))


def _make_slots(state: StateCore) -> None:
    slotter = _Slotter(reading_of(state), state.env["budget"])
    tokens = state.tokens
    for place, token in enumerate(tokens):
        if not token.children:
            continue
        parent = tokens[place - 1]
        token.children = list(slotter.inline(token.children, parent.type == "heading_open"))
        if parent.tag == "p" and tokens[place - 2].type == "list_item_open":
            slotter.task(tokens[place - 2], token.children)
        if parent.tag == "p" and any(map(_is_embedded_note, token.children)):
            parent.tag = tokens[place + 1].tag = "div"  # a <p> cannot hold other blocks
            parent.attrSet("class", "paragraph")


def _is_embedded_note(token: Token) -> bool:
    slot = token.meta.get("slot")
    return isinstance(slot, EmbedSlot) and not references.is_picture(slot.target)


def plugin(parser: MarkdownIt) -> None:
    """Before texts are joined, while an escaped \\# is still a token of its own."""
    parser.core.ruler.before("text_join", "make_slots", _make_slots)
