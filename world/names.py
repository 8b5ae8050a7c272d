"""A seat's link index that takes its notes from the outline, which outlasts a frame."""

from campaigns.models import Seat
from notes import access
from notes.links import LinkIndex
from notes.names import key
from notes.targets import LinkTargets
from world.outline import Outline, outline_for


class WorldIndex(LinkIndex):
    """For display only, as the outline is."""

    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self.outline = outline_for(seat)

    def targets_of(self, kind: str) -> LinkTargets:
        if kind != "note":
            return super().targets_of(kind)
        return self.outline.keep("link targets", lambda: access.link_targets(self.seat))

    def _alike(self, kind: str, name_key: str) -> list[int]:
        if kind != "note":
            return super()._alike(kind, name_key)
        return self.outline.keep("name keys", lambda: _by_key(self.outline)).get(name_key, [])


def _by_key(outline: Outline) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for pk in sorted(outline.nodes):
        found.setdefault(key(outline.nodes[pk].title), []).append(pk)
    return found
