"""What one viewer may know of who a character is."""

from dataclasses import dataclass, field

from django.urls import reverse

from campaigns import extensions
from campaigns.history.viewpoint import Viewpoint
from characters.models import Character
from characters.public_ids import public_id
from rules.wording import set_apart


@dataclass(frozen=True)
class CharacterSummary:
    """The part of a card that every game has. A game's own `Card` adds health and the like."""

    id: int  # a masked GMC's is its public id
    name: str
    is_gmc: bool
    portrait: str
    fate: str
    emblem: str = field(default="", kw_only=True)  # with none, the name picks one

    @staticmethod
    def seen(character: Character, reader: Viewpoint) -> tuple[int, str, bool, str, str]:
        """The values of this class's positional fields, in order."""
        mask = reader.mask(character.pk)
        fate = character.sheet.fate
        portrait = ""
        if character.portrait_id and not mask:
            ids = [character.campaign_id, character.pk, character.portrait_id]
            portrait = reverse("portrait", args=ids)
        return (
            public_id(reader, character.pk),
            set_apart(mask.name if mask else character.name),
            character.is_gmc,
            portrait,
            fate.label if fate else "",
        )

    @staticmethod
    def emblem_seen(character: Character, reader: Viewpoint) -> str:
        """In a scene it is unlike all the others. One that was chosen would betray a disguise."""
        for find in extensions.emblems_on_stage:
            on_stage = reader.campaign.once((find, reader.is_gm, reader.at), find, reader)
            if character.pk in on_stage:
                return on_stage[character.pk]
        return "" if reader.mask(character.pk) else character.emblem
