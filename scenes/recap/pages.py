"""The handouts that the table got in a game session, and the threads that moved."""

from collections.abc import Iterator
from functools import cache

from notes import milestones
from notes.markup import quoted
from notes.models import Audience, Milestone, MilestoneKind, Note, PageKind, ThreadStatus
from scenes.models import GameSession
from scenes.recap.prose import Written, link

MOST = 200


def told(session: GameSession) -> Iterator[tuple[int, int, Written]]:
    """Each with its revision and its note's id. Only what the whole table can still read."""
    rows = Milestone.objects.filter(
        campaign=session.campaign_id,
        revision__gte=session.started or 0,
        note__audience=Audience.EVERYONE,
        note__deleted_at=None,
    ).exclude(
        kind=MilestoneKind.SHARED,
        note__page_kind__in=set(PageKind) - {PageKind.HANDOUT, PageKind.THREAD},
    )
    done_steps = cache(milestones.done_steps)
    said = set()
    for each in rows.select_related("note").order_by("revision", "pk")[:MOST]:
        is_undone = each.kind == MilestoneKind.STEP and each.words not in done_steps(each.note)
        sentence = "" if is_undone else _sentence(each, each.note)
        if sentence and sentence not in said:
            said.add(sentence)
            yield each.revision, each.note_id, Written(sentence)


def _sentence(milestone: Milestone, note: Note) -> str:
    page = link(note.title)
    is_thread = note.page_kind == PageKind.THREAD
    if milestone.kind == MilestoneKind.STEP:
        return f"{page} moved a step on: “{quoted(milestone.words.rstrip('.'))}”"
    if milestone.kind == MilestoneKind.CLOSED:
        ends: dict[str, str] = {
            ThreadStatus.DONE: "was seen through",
            ThreadStatus.FAILED: "failed",
        }
        return f"{page} {ends[note.status]}" if is_thread and note.status in ends else ""
    if is_thread and milestone.kind == MilestoneKind.SHARED:
        return f"A new thread opened: {page}"
    verb = "was handed" if note.page_kind == PageKind.HANDOUT else "was shown"
    return f"The party {verb} {page}"
