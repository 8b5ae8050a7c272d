"""An older database or archive has only a link's folded name, and folds some apostrophes wrongly.

A migration calls this, so it takes the models as arguments, and must keep to what they had then.
"""

from typing import Any

from campaigns.search_text import APOSTROPHES
from notes import derived, names, passages
from notes.markup import WIKI


def fill(campaign: Any, note_model: Any, link_model: Any) -> None:
    notes = note_model._base_manager.filter(campaign=campaign)
    for pk in list(notes.values_list("pk", flat=True)):
        note = notes.get(pk=pk)
        if set(APOSTROPHES) & set(f"{note.title} {note.tags} {note.text}"):
            notes.filter(pk=pk).update(**derived.searched_columns(note, note.text))
        if "[[" in note.text:
            _spell_out(note, link_model)


def _spell_out(note: Any, link_model: Any) -> None:
    rows = link_model._base_manager.filter(note=note)
    old = {names.key(link.name): link for link in rows}
    public = passages.public(note.text) if note.author_id is None else note.text
    in_public = {names.spelling(match[1]) for match in WIKI.finditer(public)}
    links = []
    for typed in sorted(in_public | {names.spelling(it[1]) for it in WIKI.finditer(note.text)}):
        before = old.get(names.key(typed.replace("´", " ")))  # which was folded to a space
        links.append(
            link_model(
                note=note,
                name=names.key(typed),
                spelling=typed,
                kind=before.kind if before else "",
                target=before.target if before else None,
                secret=typed not in in_public,
            )
        )
    rows.delete()
    link_model._base_manager.bulk_create(links)
