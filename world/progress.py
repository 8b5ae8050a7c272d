"""How far a thread has got, for one viewer."""

from collections.abc import Iterable
from typing import NamedTuple

from campaigns.models import Seat
from notes import memory, passages, tasks
from notes.links import LinkIndex
from notes.models import Note, PageKind, ThreadStatus
from notes.stored import Steps
from world.outline import Node


class Progress(NamedTuple):
    status: str
    done: int
    total: int

    @classmethod
    def of(cls, seat: Seat, status: str, steps: Steps | None) -> "Progress":
        steps = steps or Steps()
        if seat.is_gm:
            return cls(status, steps.done, steps.total)
        return cls(status, steps.public_done, steps.public_total)

    @property
    def is_open(self) -> bool:
        return self.status == ThreadStatus.OPEN

    @property
    def words(self) -> str:
        if not self.is_open:
            return ThreadStatus(self.status).label
        return f"{self.done} of {self.total}" if self.total else ""


def progress_of(seat: Seat, nodes: Iterable[Node]) -> dict[int, Progress]:
    """Of those that are threads."""
    threads = {node.id: node for node in nodes if node.kind == PageKind.THREAD}
    rows = Note.objects.filter(pk__in=[*threads] or [0]).values_list("pk", "steps")
    return {pk: Progress.of(seat, threads[pk].status, steps) for pk, steps in rows}


def next_step_of(index: LinkIndex, note: Note) -> tuple[str, bool]:
    """And whether players get another, or less of it."""
    text = index.as_shown(note)

    def work_out() -> tuple[str, bool]:
        words = tasks.next_step(text)
        return words, note.is_gms and words != tasks.next_step(passages.public(text))

    return memory.recall(memory.key("next step", text, note.is_gms), work_out)
