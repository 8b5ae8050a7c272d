"""Whether a change to a note that players read would tell them one of its secrets."""

import re
from collections import Counter

from archives.vaults.content import Content
from loot.models import Holding
from notes import passages
from notes.models import Note, Part


def is_read_by_players(note: Note) -> bool:
    return note.is_shared or note.part in (Part.ALOUD, Part.PUBLIC)


def held_as_loot(campaign_id: int) -> set[int]:
    """The notes of items, which whoever holds one reads, shared or not."""
    held = Holding.objects.filter(campaign=campaign_id, number__gt=0, loot__note__isnull=False)
    return set(held.values_list("loot__note", flat=True))


def reveals(old: Content, new: Content) -> bool:
    """A secret may be reworded as it loses its marks, so it goes by words and errs towards yes."""
    old_open, old_secret = _words(old)
    new_open, new_secret = _words(new)
    told = new_open - old_open
    no_longer_secret = old_secret - new_secret
    has_fewer = passages.count(new.text) < passages.count(old.text)
    only_secret = old_secret.keys() - old_open.keys()
    return bool(told) and (has_fewer or bool(told & no_longer_secret or only_secret & told.keys()))


def doubt(old: str, new: str) -> str:
    """The editor's warning, if the new text has gained one. Its line may have moved."""
    had = {each.partition(", ")[2] for each in passages.suspicious(old)}
    return next((it for it in passages.suspicious(new) if it.partition(", ")[2] not in had), "")


def _words(content: Content) -> tuple[Counter[str], Counter[str]]:
    """Those that players read, and those that they do not."""
    shown = [content.title, content.subtitle, *content.tags, passages.public(content.text)]
    hidden = [passages.secrets(content.text)]
    for name, value in content.properties:
        words = f"{name} {value if isinstance(value, str) else ' '.join(value)}"
        shown.append(passages.public(words) if name in content.known else "")
        hidden.append(passages.secrets(words) if name in content.known else words)
    return _counted(shown), _counted(hidden)


def _counted(texts: list[str]) -> Counter[str]:
    return Counter(re.findall(r"\w+", " ".join(texts).casefold()))
