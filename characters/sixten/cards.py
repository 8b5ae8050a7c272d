"""What one viewer may know of a character at a glance."""

from dataclasses import dataclass
from math import ceil

from campaigns.history.viewpoint import Viewpoint
from campaigns.models import FoeHealth
from characters.models import Character
from characters.summary import CharacterSummary
from rules.sixten.conditions import FATES
from rules.sixten.moods import Mood
from rules.sixten.thresholds import Health, Threshold, Track

NOTCHES = 10  # of a GMC's bar, which is too coarse to give the numbers away


@dataclass(frozen=True)
class Gauge:
    """A threshold as a word, and perhaps as a bar, and perhaps as a number too."""

    threshold: Threshold
    health: Health
    bar: Track | None
    exact: bool

    @classmethod
    def of(cls, threshold: Threshold, track: Track, reader: Viewpoint, is_gmc: bool) -> "Gauge":
        if reader.sees_numbers or not is_gmc:
            return cls(threshold, track.health, track, exact=True)
        coarse = Track(ceil(NOTCHES * track.now / track.most), NOTCHES)
        bar = coarse if reader.campaign.foe_health == FoeHealth.BAR else None
        return cls(threshold, track.health, bar, exact=False)

    @property
    def word(self) -> str:
        return self.health.word(self.threshold)

    @property
    def down(self) -> bool:
        return self.threshold is Threshold.HP and self.health is Health.DOWN


@dataclass(frozen=True)
class Card(CharacterSummary):
    mood: Mood
    gauge: Gauge  # of Hit Points
    tracks: tuple[tuple[Threshold, Track], ...]  # a GMC's are for the GM alone
    conditions: tuple[str, ...]  # a GMC's, and any secret or herbal one, are for the GM alone

    @classmethod
    def of(cls, character: Character, reader: Viewpoint) -> "Card":
        sheet = character.sixten
        pk, name, is_gmc, portrait, fate = cls.seen(character, reader)
        tracks: tuple[tuple[Threshold, Track], ...] = ()
        conditions: tuple[str, ...] = ()
        if reader.is_gm or not is_gmc:
            tracks = tuple((threshold, sheet.thresholds[threshold]) for threshold in Threshold)
            conditions = tuple(
                each.terms.name
                for each in sheet.conditions
                if each.kind not in FATES
                and (reader.is_gm or not (each.terms.herbal or each.secret))
            )
        return cls(
            id=pk,
            name=name,
            is_gmc=is_gmc,
            portrait=portrait,
            fate=fate,
            emblem=cls.emblem_seen(character, reader),
            mood=sheet.mood,
            gauge=Gauge.of(Threshold.HP, sheet.hp, reader, is_gmc),
            tracks=tracks,
            conditions=conditions,
        )

    @property
    def hp(self) -> Track | None:
        return self.tracks[0][1] if self.tracks else None

    @property
    def down(self) -> bool:
        return self.gauge.down or bool(self.fate)
