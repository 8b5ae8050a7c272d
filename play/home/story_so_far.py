"""The latest recap, and the threads that are open."""

import re
from dataclasses import dataclass

from django.utils.text import Truncator

from campaigns.models import Seat
from notes import access, edit_times, memory, passages, plain_text
from notes.icons import FOLDER
from notes.links import LinkIndex, with_links
from notes.models import Audience, Note, PageKind, ThreadStatus
from scenes.models import GameSession
from world.progress import Progress, next_step_of

EXCERPT_LENGTH = 320
THREADS = 5
MOST_NOTCHES = 8

_HEADING = re.compile(r"(?m)^ {0,3}#{1,6}[ \t].*$")
_RULE = re.compile(r"(?m)^ {0,3}(?:-{3,}|\*{3,}|_{3,})[ \t]*$")
_SENTENCE_END = re.compile(r"(?<=[.!?…]) |(?<=[.!?…][”’]) ")


@dataclass(frozen=True)
class Previously:
    note: int
    session: str
    excerpt: str
    is_shared: bool


@dataclass(frozen=True)
class OpenThread:
    note: int
    title: str
    next_step: str
    done: int
    total: int
    is_secret: bool  # it, or its next step. Only the GM is given such a one

    @property
    def notches(self) -> list[bool]:
        count = min(self.total, MOST_NOTCHES)
        return [notch < self.done * count // self.total for notch in range(count)]


def previously(index: LinkIndex) -> Previously | None:
    """From the latest recap that the seat may read."""
    seat = index.seat
    ended = GameSession.objects.filter(campaign=seat.campaign_id, ended__isnull=False)
    session = ended.filter(recap__in=access.titled(seat)).order_by("ended").last()
    if session is None:
        return None
    [note] = index.notes([session.recap_id or 0]).values()
    text = index.as_shown(note)
    words = memory.recall(memory.key("excerpt", text), lambda: excerpt(passages.public(text)))
    return Previously(note.pk, session.name, words, note.audience == Audience.EVERYONE)


def excerpt(text: str) -> str:
    """What the GM has written above the first heading, or else how the last scene ended."""
    lead, *scenes = (_plain(each) for each in _HEADING.split(text))
    if lead:
        return Truncator(lead).chars(EXCERPT_LENGTH)
    told = [scene for scene in scenes if scene]
    if told and len(told[-1]) > EXCERPT_LENGTH:
        opening, *_ = _SENTENCE_END.split(told[-1])  # which says who was there, and where
        if len(opening) < EXCERPT_LENGTH // 2:
            opening += " … "
            return opening + _ending(told[-1], EXCERPT_LENGTH - len(opening))
    return _ending(" ".join(told), EXCERPT_LENGTH)


def _ending(story: str, length: int) -> str:
    sentences = _SENTENCE_END.split(story)
    kept = sentences[-1]
    for earlier in reversed(sentences[:-1]):
        if len(earlier) + len(kept) >= length:
            break
        kept = f"{earlier} {kept}"
    return Truncator(kept).chars(length)


def _plain(section: str) -> str:
    """What follows a rule is an afterword, such as the XP."""
    story, *_ = _RULE.split(section)
    return " ".join(plain_text.plain(story).split())


def open_threads(index: LinkIndex) -> tuple[list[OpenThread], int]:
    """Those that have changed last, and how many there are in all."""
    seat = index.seat
    threads = access.titled(seat).filter(page_kind=PageKind.THREAD, status=ThreadStatus.OPEN)
    threads = threads.exclude(icon=FOLDER).defer("folded", "folded_secrets")
    newest = with_links(threads.order_by(edit_times.newest_first(seat), "-pk"))[:THREADS]
    return [_thread(index, seat, note) for note in newest], threads.count()


def _thread(index: LinkIndex, seat: Seat, note: Note) -> OpenThread:
    progress = Progress.of(seat, note.status, note.steps)
    next_step, is_secret = next_step_of(index, note)
    return OpenThread(
        note=note.pk,
        title=note.title,
        next_step=Truncator(next_step).chars(120),
        done=progress.done,
        total=progress.total,
        is_secret=seat.is_gm and (is_secret or note.audience == Audience.GM),
    )
