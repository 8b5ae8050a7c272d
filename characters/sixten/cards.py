"""What one viewer may know of a character at a glance."""

from dataclasses import dataclass

from rules.sixten.moods import Mood
from rules.sixten.sheet import Gmc, Sheet
from rules.sixten.thresholds import Health, Threshold, Track


@dataclass(frozen=True)
class Card:
    id: int
    name: str
    is_gmc: bool
    mood: Mood
    health: Health
    tracks: tuple[tuple[Threshold, Track], ...]  # a GMC's are for the GM alone

    @classmethod
    def of(cls, pk: int, name: str, sheet: Sheet, for_gm: bool) -> "Card":
        is_gmc = isinstance(sheet, Gmc)
        shown = Threshold if for_gm or not is_gmc else ()
        tracks = tuple((threshold, sheet.thresholds[threshold]) for threshold in shown)
        return cls(pk, name, is_gmc, sheet.mood, sheet.hp.health, tracks)

    @property
    def hp(self) -> Track | None:
        return self.tracks[0][1] if self.tracks else None

    @property
    def down(self) -> bool:
        return self.health is Health.DOWN
