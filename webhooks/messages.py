"""What a waiting message says now, from the viewpoint of the shared screen."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import QuerySet
from django.urls import reverse

from campaigns import extensions
from campaigns.access import the_table
from campaigns.history.events import Topic, event_of, worded
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Campaign, LogEntry
from campaigns.search_text import name_order
from campaigns.web import addresses
from notes import for_chat
from notes.access import titled
from notes.links import LinkIndex
from notes.models import Milestone, MilestoneKind, Note
from scenes.models import Scene
from schedule import zones
from webhooks import dates
from webhooks.models import MANY_NOTES, TEST, Delivery, Subject, Webhook

MOST_LINES = 60
LOOKED_BACK = 2000  # log entries, for the start of a round


@dataclass(frozen=True)
class Message:
    """All is plain text but `markdown`."""

    subject: str
    title: str
    lines: list[str] = field(default_factory=list)
    markdown: str = ""
    starts_at: datetime | None = None
    url: str = ""  # only if the server has a public address
    announces: Mapping[str, object] = field(default_factory=dict)  # for its webhook to remember


def message_for(webhook: Webhook, delivery: Delivery) -> Message | None:
    """None, if it has been undone or taken back meanwhile."""
    campaign = webhook.campaign
    if delivery.subject == TEST:
        return Message(TEST, "A test from Countup", [f"News of {campaign.name} will appear here."])
    if delivery.subject == MANY_NOTES:
        return _many_notes(campaign, delivery.revision)
    if delivery.subject == Subject.DATE:
        return _date(webhook)
    if delivery.subject in (Subject.NOTE, Subject.RECAP):
        return _note(campaign, delivery)
    entry = campaign.entries.filter(pk=delivery.row, secret=False, undone=None).first()
    if entry is None:
        return None
    if delivery.subject == Subject.ROUND:
        return _round(campaign, entry)
    words = worded(entry, Viewpoint(campaign, is_gm=False))
    return Message(Subject.ROLL, words.text, list(words.details))


def _link(path: str) -> str:
    origin = addresses.public_origin()
    return origin + path if origin else ""


def _shortened(lines: list[str]) -> list[str]:
    """The last are kept, since they say how it ended."""
    left_out = len(lines) - MOST_LINES
    return ["The start is left out.", *lines[left_out:]] if left_out > 0 else lines


def _round(campaign: Campaign, closing: LogEntry) -> Message | None:
    reader = Viewpoint(campaign, is_gm=False)
    last = event_of(closing).in_round(reader.as_of(closing))
    assert last
    kinds = [kind for kind, it in extensions.event_types.items() if it.topic == Topic.ENCOUNTERS]
    earlier = campaign.entries.filter(pk__lt=closing.pk, kind__in=kinds, secret=False, undone=None)
    lines: list[str] = []
    for entry in earlier.defer("changes").order_by("-pk")[:LOOKED_BACK].iterator(50):
        part = event_of(entry).in_round(reader.as_of(entry))
        if part and part.scene == last.scene:
            if part.is_boundary:
                break
            lines[:0] = part.lines
    scene = Scene.objects.filter(pk=last.scene or 0, started__isnull=False).first()
    if scene is None or not (lines or last.lines):
        return None
    title = f"{scene.title}, round {last.closes}" if lines else scene.title
    return Message(Subject.ROUND, title, _shortened([*lines, *last.lines]))


def _shared_at(campaign: Campaign, revision: int) -> QuerySet[Note]:
    """One that was taken back and shared again has a later message of its own."""
    shared = Milestone.objects.filter(
        campaign=campaign, revision=revision, kind=MilestoneKind.SHARED
    )
    return titled(the_table(campaign)).filter(pk__in=shared.values("note"))


def _note(campaign: Campaign, delivery: Delivery) -> Message | None:
    table = the_table(campaign)
    note = _shared_at(campaign, delivery.revision).filter(pk=delivery.row).first()
    if note is None:
        return None
    return Message(
        delivery.subject,
        note.title,
        [f"By {note.author.name}"] if note.author else [],
        for_chat.markdown_of(LinkIndex(table), note),
        url=_link(note.get_absolute_url()),
    )


def _many_notes(campaign: Campaign, revision: int) -> Message | None:
    notes = _shared_at(campaign, revision)
    titles = sorted(notes.values_list("title", flat=True), key=name_order)
    if not titles:
        return None
    more = [f"And {len(titles) - MOST_LINES} more."] if len(titles) > MOST_LINES else []
    url = _link(reverse("notes", args=[campaign.pk]))
    return Message(
        Subject.NOTE, f"Newly shared in {campaign.name}", titles[:MOST_LINES] + more, url=url
    )


def _date(webhook: Webhook) -> Message | None:
    news = dates.news_for(webhook)
    if news is None:
        return None
    campaign = webhook.campaign
    session = news.upcoming
    announces = dates.announced(session)
    if session is None:
        title = f"The next game of {campaign.name} is called off"
        return Message(Subject.DATE, title, announces=announces)
    assert session.starts_at
    lines = ["The game before it is called off."] if news.called_off else []
    return Message(
        Subject.DATE,
        f"Next game of {campaign.name}: {zones.in_words(session.starts_at, session.time_zone)}",
        [*lines, session.teaser] if session.teaser else lines,
        starts_at=session.starts_at,
        url=_link(reverse("campaign_home", args=[campaign.pk])),
        announces=announces,
    )
