"""Works out again all that is derived from a campaign's texts, for an older database or archive.

A migration calls this, so it takes the models as arguments.
"""

from typing import Any, NamedTuple

from django.db.models import F

from campaigns.database.fields import StateField
from notes import derived
from notes.references import link_key
from notes.stored import Steps

AT_A_TIME = 200  # notes


class _OldNote(NamedTuple):
    """A migration's model has only plain JSON, and its notes have nothing there yet."""

    pk: int
    author_id: int | None
    title: str
    tags: list[str]
    text: str
    subtitle: str = ""
    aliases: tuple[()] = ()
    properties: tuple[()] = ()


def refill(campaign: Any, note_model: Any, link_model: Any) -> None:
    notes = note_model._base_manager.filter(campaign=campaign)
    notes.update(public_edited_at=F("edited_at"))
    has_plain_json = not isinstance(note_model._meta.get_field("steps"), StateField)
    ids = list(notes.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(ids), AT_A_TIME):
        some = ids[start : start + AT_A_TIME]
        links: dict[int, list[Any]] = {pk: [] for pk in some}
        for link in link_model._base_manager.filter(note__in=some):
            links[link.note_id].append(link)
        for row in notes.filter(pk__in=some):
            old = _OldNote(row.pk, row.author_id, row.title, row.tags, row.text)
            note = old if has_plain_json else row
            columns = derived.columns(note, note.text)
            if has_plain_json:
                columns["steps"] = StateField(Steps, by_key=False).get_prep_value(columns["steps"])
            if changed := {name: it for name, it in columns.items() if getattr(row, name) != it}:
                notes.filter(pk=note.pk).update(**changed)
            _refill_links(note, links[note.pk], link_model)


def _refill_links(note: Any, links: list[Any], link_model: Any) -> None:
    """Every link keeps its target. A new one has none, and so is found by its name."""
    mentions = {each.spelling: each for each in derived.mentions(note, note.text)}
    for link in links:
        typed = link.spelling.removesuffix("\\").rstrip()  # of a link with \| in a table
        mention = mentions.pop(typed, None)
        now = {
            "spelling": typed,
            "name": link_key(typed),
            "secret": mention.secret if mention else link.secret,
            "past": mention is None,
        }
        if any(getattr(link, name) != value for name, value in now.items()):
            link_model._base_manager.filter(pk=link.pk).update(**now)
    link_model._base_manager.bulk_create(
        link_model(note_id=note.pk, name=each.key, spelling=each.spelling, secret=each.secret)
        for each in mentions.values()
    )
