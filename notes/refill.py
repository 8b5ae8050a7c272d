"""Works out again all that is derived from a campaign's texts, for an older database or archive.

A migration calls this, so it takes the models as arguments.
"""

from typing import Any

from notes import derived
from notes.references import link_key

AT_A_TIME = 200  # notes


def refill(campaign: Any, note_model: Any, link_model: Any) -> None:
    notes = note_model._base_manager.filter(campaign=campaign)
    ids = list(notes.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(ids), AT_A_TIME):
        some = ids[start : start + AT_A_TIME]
        links: dict[int, list[Any]] = {pk: [] for pk in some}
        for link in link_model._base_manager.filter(note__in=some):
            links[link.note_id].append(link)
        for note in notes.filter(pk__in=some):
            columns = derived.columns(note, note.text)
            if any(getattr(note, name) != value for name, value in columns.items()):
                notes.filter(pk=note.pk).update(**columns)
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
        link_model(note=note, name=each.key, spelling=each.spelling, secret=each.secret)
        for each in mentions.values()
    )
