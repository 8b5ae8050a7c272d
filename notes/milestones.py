"""When the whole table got a page, or saw a thread move. The log has no line for a note."""

from django.db.models import QuerySet

from campaigns.database import bulk
from campaigns.models import Campaign, Seat
from notes import passages, tasks
from notes.models import Audience, Milestone, MilestoneKind, Note, PageKind

WORDS_LENGTH = 200
MOST_AT_ONCE = 20  # steps of one edit


def _revision(campaign_id: int) -> int:
    """That of the `write` that is under way."""
    return Campaign.objects.values_list("revision", flat=True).get(pk=campaign_id) + 1


def reach(note: Note, kind: MilestoneKind, words: str = "") -> None:
    """Inside a `write`. Only the latest time counts."""
    Milestone.objects.filter(note=note, kind=kind, words=words).delete()
    Milestone.objects.create(
        campaign_id=note.campaign_id,
        note=note,
        kind=kind,
        words=words,
        revision=_revision(note.campaign_id),
    )


def follow_sharing(seat: Seat, notes: QuerySet[Note], audience: Audience, _: object) -> None:
    if audience != Audience.EVERYONE:
        return
    new = notes.exclude(audience=Audience.EVERYONE)
    Milestone.objects.filter(note__in=new, kind=MilestoneKind.SHARED).delete()
    like = Milestone(
        campaign_id=seat.campaign_id,
        kind=MilestoneKind.SHARED,
        revision=_revision(seat.campaign_id),
    )
    bulk.insert(like, ["note"], list(new.order_by("pk").values_list("pk")))


def done_steps(note: Note) -> list[str]:
    """Those that every player can read."""
    if note.page_kind != PageKind.THREAD or note.audience != Audience.EVERYONE:
        return []
    text = passages.public(note.text) if note.is_gms else note.text
    done = (tasks.words_of(text, each) for each in tasks.find(text) if each.is_done)
    return [words[:WORDS_LENGTH] for words in done if words]


def follow_edit(before: Note, note: Note) -> None:
    """Inside a `write`. A step that is only reworded, or moved, is no news."""
    if not (note.steps and before.steps and note.steps.public_done > before.steps.public_done):
        return
    earlier = set(done_steps(before))
    new = [words for words in done_steps(note) if words not in earlier]
    for words in new[: min(note.steps.public_done - before.steps.public_done, MOST_AT_ONCE)]:
        reach(note, MilestoneKind.STEP, words)
