"""What one viewer may know of a character at a glance."""

from dataclasses import dataclass

from django.urls import reverse

from characters.models import Character
from rules.sixten.moods import Mood
from rules.sixten.sheet import Sheet
from rules.sixten.thresholds import Health, Threshold, Track


@dataclass(frozen=True)
class Card:
    id: int
    name: str
    is_gmc: bool
    portrait: str
    mood: Mood
    health: Health
    tracks: tuple[tuple[Threshold, Track], ...]  # a GMC's are for the GM alone
    conditions: tuple[str, ...]  # and so are hers, and what herbs are doing to anyone

    @classmethod
    def of(cls, character: Character, for_gm: bool, sheet: Sheet | None = None) -> "Card":
        """`sheet` shows her as she was at another moment."""
        sheet, is_open = sheet or character.sheet, for_gm or not character.is_gmc
        address = character.campaign_id, character.pk, character.portrait_id
        return cls(
            character.pk,
            character.name,
            character.is_gmc,
            reverse("portrait", args=address) if character.portrait_id else "",
            sheet.mood,
            sheet.hp.health,
            tuple((threshold, sheet.thresholds[threshold]) for threshold in Threshold if is_open),
            tuple(
                each.terms.name
                for each in sheet.conditions
                if for_gm or (is_open and not each.terms.herbal)
            ),
        )

    @property
    def hp(self) -> Track | None:
        return self.tracks[0][1] if self.tracks else None

    @property
    def down(self) -> bool:
        return self.health is Health.DOWN
