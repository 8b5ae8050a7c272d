"""What one viewer may know of who a character is."""

from dataclasses import dataclass

from django.urls import reverse

from campaigns.history.viewpoint import Viewpoint
from characters.models import Character
from rules.wording import set_apart


@dataclass(frozen=True)
class CharacterSummary:
    """What one viewer may know of who a character is. Each game's Card adds how she is."""

    id: int
    name: str
    is_gmc: bool
    portrait: str
    fate: str

    @staticmethod
    def seen(character: Character, reader: Viewpoint) -> tuple[int, str, bool, str, str]:
        mask, fate = reader.mask(character.pk), character.sheet.fate
        address = character.campaign_id, character.pk, character.portrait_id
        return (
            character.pk,
            set_apart(mask.name if mask else character.name),
            character.is_gmc,
            reverse("portrait", args=address) if character.portrait_id and not mask else "",
            fate.label if fate else "",
        )
