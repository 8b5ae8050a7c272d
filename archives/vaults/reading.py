"""From the bytes of one Markdown file to its front matter and its text."""

import re
from dataclasses import dataclass

from django.utils.text import Truncator

from archives.vaults import front_matter, own_block, splitting
from archives.vaults.front_matter import Unreadable
from archives.vaults.own_block import OwnBlock
from characters.spreadsheets import encoding_of
from notes import passages
from notes.models import MAX_TEXT
from notes.stored import Property
from rules.errors import RuleError

MAX_MEGABYTES = 10
MAX_ENTRIES = 47  # a note takes 50 properties, and an import may add three of its own
LONGEST_NAME = 60
LONGEST_VALUE = 1000
NOT_TEXT = (
    "It is not text in UTF-8, UTF-16 or Windows-1252, or is damaged, as by NUL characters. "
    "Save it again as UTF-8."
)


@dataclass(frozen=True)
class ReadNote:
    parts: list[str]
    entries: tuple[Property, ...]
    own: OwnBlock | None
    remarks: list[str]


def decoded(data: bytes) -> str:
    try:
        text = data.decode(encoding_of(data)) if data else ""
    except (RuleError, UnicodeError):
        raise RuleError(NOT_TEXT) from None
    if "\0" in text:
        raise RuleError(NOT_TEXT)
    return re.sub(r"\r+\n|\r", "\n", text.removeprefix("\N{BYTE ORDER MARK}"))


def read_note(data: bytes) -> ReadNote:
    head, body, is_closed = front_matter.divided(decoded(data))
    remarks = []
    try:
        if not is_closed:
            raise Unreadable("it has no closing ---")
        entries, own = _entries(head)
    except Unreadable as error:
        entries, own = [], None
        body = _under_secret(head, body)
        remarks.append(
            f"Its front matter could not be read: {error}. "
            "It is at the top of the note, as a secret passage."
        )
    if own is None and (spare := _spare(entries)):
        entries = [each for each in entries if each not in spare]
        body = _under_secret("\n".join(map(_as_line, spare)), body)
        names = Truncator(", ".join(each.name for each in spare)).chars(200)
        remarks.append(
            f"Some front matter is too much for its properties ({names}). "
            "That is at the top of the note, as a secret passage."
        )
    is_whole = own is not None and len(body) <= MAX_TEXT
    parts = [body] if is_whole else splitting.parts(body)
    if passages.is_unclosed(body):
        remarks.append("A %% has no partner, so all that follows the first is secret.")
    elif doubt := next((it for part in parts for it in passages.suspicious(part)), ""):
        remarks.append(f"Check its secrets before you share it. {doubt}")
    if len(parts) > 1:
        remarks.append(
            f"It is too much for one note, so it comes as {len(parts)}: the rest inside the first."
        )
    return ReadNote(parts, tuple(entries), own, remarks)


def _entries(head: str) -> tuple[list[Property], OwnBlock | None]:
    entries = front_matter.entries(head) if head.strip() else []
    blocks = [own_block.read(each.value) for each in entries if each.name == own_block.KEY]
    return [each for each in entries if each.name != own_block.KEY], next(iter(blocks), None)


def _spare(entries: list[Property]) -> dict[Property, None]:
    """Those that no property could hold. An empty one says nothing, and is never kept."""
    filled = [each for each in entries if each.value]
    too_long = {
        each
        for each in filled
        if not 0 < len(each.name) <= LONGEST_NAME or len(_as_line(each)) > LONGEST_VALUE
    }
    fitting = set([each for each in filled if each not in too_long][:MAX_ENTRIES])
    return dict.fromkeys(each for each in filled if each not in fitting)


def _as_line(entry: Property) -> str:
    value = entry.value if isinstance(entry.value, str) else ", ".join(entry.value)
    return f"{entry.name}: {value}"


def _under_secret(yaml: str, body: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", yaml))])
    passage = splitting.as_secret(f"{fence}yaml\n{yaml.strip()}\n{fence}")
    return f"{passage}\n\n{body}"
