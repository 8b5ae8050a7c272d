"""What is printed of a GMC for one scene."""

from dataclasses import dataclass
from typing import NamedTuple

from campaigns.models import Campaign
from characters.sixten import sheets
from rules.sixten import slots
from rules.sixten.dice import Set
from rules.sixten.moods import Mood
from rules.sixten.sheet import Gmc
from rules.sixten.skills import Skill
from rules.sixten.thresholds import Threshold, Track
from rules.wording import listed
from scenes.models import Appearance


class TrackBoxes(NamedTuple):
    threshold: Threshold
    most: int
    lost: list[bool]  # for each box


@dataclass(frozen=True)
class StatBlock:
    appearance: Appearance
    mood: Mood
    traits: str
    facts: str
    tracks: list[TrackBoxes]
    entries: list[tuple[Set | None, bool]]  # of the profile, each with whether it has been pulled


def stat_block(appearance: Appearance, campaign: Campaign) -> StatBlock:
    sheet = appearance.character.sixten
    plan = appearance.sixten_plan
    assert isinstance(sheet, Gmc)
    facts = [sheets.kit(sheet)]
    for skill in (Skill.LOVE, Skill.HATE):
        if names := listed(slot.text for slot in slots.filled(sheet, skill)):
            facts.append(f"{skill.label} {sheet.rating(skill)}: {names}")
    entries = plan.profile.entries if plan.profile else ()
    pulled = appearance.sixten_visit.place
    planned_mood = plan.mood or Mood.BOLD
    return StatBlock(
        appearance=appearance,
        mood=sheet.mood if appearance.present else planned_mood,
        traits=sheets.summary(sheet),
        facts=" · ".join(facts),
        tracks=[_boxes(each, sheet.thresholds[each]) for each in Threshold],
        entries=[(entry, place < pulled) for place, entry in enumerate(entries)],
    )


def _boxes(threshold: Threshold, track: Track) -> TrackBoxes:
    return TrackBoxes(threshold, track.most, lost=[box >= track.now for box in range(track.most)])
