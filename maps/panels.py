from campaigns.web.context import Panel
from notes.links import LinkIndex
from notes.models import Note


def on_note(index: LinkIndex, note: Note) -> Panel | None:
    return None
