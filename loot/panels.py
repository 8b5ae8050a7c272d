from campaigns.web.context import Panel
from notes.links import LinkIndex
from notes.models import Note
from scenes.models import Scene


def on_note(index: LinkIndex, note: Note) -> Panel | None:
    return None


def on_scene(index: LinkIndex, scene: Scene) -> Panel | None:
    return None
