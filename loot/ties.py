"""Where the links in a piece of loot's text lead, so that they outlast a rename."""

from typing import Annotated

import msgspec

from campaigns.history.events import SceneId
from campaigns.models import Campaign
from notes import derived
from notes.links import LinkIndex
from notes.models import Audience, Link, Note
from rules.state import CharacterId, NoteId, State

PictureId = Annotated[int, msgspec.Meta(extra={"table": "picture"})]


class Tie(State, frozen=True, omit_defaults=True):
    """What a `Link` row is to a note. It has one id, in the field that is named for its kind."""

    spelling: str
    secret: bool = False
    character: CharacterId | None = None
    note: NoteId | None = None
    scene: SceneId | None = None
    picture: PictureId | None = None

    @property
    def link(self) -> Link:
        ids = {
            "character": self.character,
            "note": self.note,
            "scene": self.scene,
            "picture": self.picture,
        }
        kind = next((kind for kind, pk in ids.items() if pk), "")
        return Link(spelling=self.spelling, kind=kind, target=ids.get(kind))


def in_text(index: LinkIndex, text: str, had: tuple[Tie, ...] = ()) -> tuple[Tie, ...]:
    """A link that was there before keeps its target."""
    kept = {tie.spelling: tie for tie in had}
    found = []
    for mention in derived.of(text, True).mentions:
        if mention.spelling in kept:
            found.append(kept[mention.spelling].but(secret=mention.secret))
        elif target := index.named(mention.spelling):
            found.append(Tie(mention.spelling, mention.secret).but(**{target.kind: target.id}))
    return tuple(found)


def as_note(campaign: Campaign, text: str, ties: tuple[Tie, ...]) -> Note:
    """An unsaved note that the GM has shared, as which the text can be shown and edited."""
    note = Note(campaign=campaign, text=text, audience=Audience.EVERYONE)
    vars(note)["fetched_links"] = [tie.link for tie in ties]
    return note
