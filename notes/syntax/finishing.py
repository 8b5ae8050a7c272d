"""The last pass over a text's HTML, which acts on our marks wherever the parser has left them."""

import re

from notes.slots import Extent, RevealSlot
from notes.syntax import marks
from notes.syntax.marks import BOX_CLOSES, BOX_OPENS, CLOSES, OPENS
from notes.syntax.reading import Reading

_PIECES = re.compile(
    f"(<[^>]*>|[{OPENS}{CLOSES}{BOX_OPENS}{BOX_CLOSES}]|"
    f"[{marks.REVEAL}{marks.PART_STARTS}{marks.PART_ENDS}][0-9]+{marks.END})"
)
_TIDIED = (("<p><br>\n", "<p>"), ("<br>\n</p>", "</p>"), ("<p></p>\n", ""))


class Finished:
    """Piece by piece, since a passage can begin in one paragraph and end in another."""

    def __init__(self, html: str, reading: Reading) -> None:
        self.reading = reading
        self.secret_slots: set[int] = set()
        self.parts: dict[str, Extent] = {}
        self._pieces: list[str] = []
        self._length = 0
        self._runs = 0  # how many secrets are open, that are shown by marking their words
        self._boxes: list[bool] = []  # for each that is open, whether it got a box
        self._starts: dict[int, int] = {}
        html = marks.TASK_BOX.sub(self._as_typed, html.replace(marks.BAR, "|"))
        for found, tidy in _TIDIED:
            html = html.replace(found, tidy)
        for piece in filter(None, _PIECES.split(html)):
            self._take(piece)
        self.html = "".join(self._pieces)

    def _as_typed(self, box: re.Match[str]) -> str:
        """What looked like a task, but stands in code."""
        number = ord(box[1]) - marks.FIRST_TASK
        held = self.reading.boxes[number : number + 1].replace("<", "&lt;").replace(">", "&gt;")
        return f"[{held}]" if held else box[0]

    def _take(self, piece: str) -> None:
        if piece == BOX_OPENS:
            self._boxes.append(self._pieces[-1:] == ["</div>"])
        elif piece == BOX_CLOSES:
            del self._boxes[-1:]
        elif piece in (OPENS, CLOSES):
            self._runs = max(0, self._runs + (1 if piece == OPENS else -1))
        elif piece[0] == "<":
            self._add_tag(piece)
        elif piece[0] == marks.REVEAL:
            self._add(self.reading.placeholder(RevealSlot(int(piece[1:-1]), is_box=False)))
        elif piece[0] == marks.PART_STARTS:
            self._starts[int(piece[1:-1])] = self._length
        elif piece[0] == marks.PART_ENDS:
            number = int(piece[1:-1])
            start = self._starts.get(number, self._length)
            self.parts[self.reading.anchors[number]] = Extent(start, self._length, any(self._boxes))
        else:
            self._add_words(piece)

    def _add_tag(self, tag: str) -> None:
        """A link's title can hold one end of a passage."""
        self._runs = max(0, self._runs + tag.count(OPENS) - tag.count(CLOSES))
        if marks.ANY.search(tag):
            tag = marks.PREFIX.join(map(marks.without_marks, tag.split(marks.PREFIX)))
        self._add(tag)

    def _add_words(self, words: str) -> None:
        if self._runs or self._boxes:
            self.secret_slots.update(map(int, marks.SLOTS.findall(words)))
        is_marked = words.strip() and (self._runs or not all(self._boxes))
        self._add(f'<mark class="secret">{words}</mark>' if is_marked else words)

    def _add(self, html: str) -> None:
        """A live page's frames lose their line breaks and indentation."""
        self._pieces.append(html.replace("\n", "&#10;"))
        self._length += len(self._pieces[-1])
