"""Writing a sample's notes."""

from typing import Any

from campaigns.history.transaction import write
from campaigns.models import Seat
from characters.models import Character
from notes import actions as notes
from notes.links import LinkIndex
from notes.models import Audience, Part
from scenes.models import Scene


def write_out(
    gm: Seat, prose: dict[str, Any], cast: dict[str, Character], planned: list[Scene]
) -> None:
    for each in reversed(prose["notes"]):
        note = notes.create(gm, each["title"], each["text"], each["tags"])
        if each["shared"]:
            notes.share(gm, note, Audience.EVERYONE)
    with write(gm):
        index = LinkIndex(gm)
        for name, text in prose["characters"].items():
            notes.set_about(index, "character", cast[name].pk, text)
        for scene in planned:
            for part, text in prose["scenes"][scene.title].items():
                notes.set_about(index, "scene", scene.pk, text, Part(part))
