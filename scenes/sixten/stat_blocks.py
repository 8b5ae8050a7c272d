"""A GMC as she is printed for one scene."""

from typing import Any

from campaigns.models import Campaign
from characters.sixten import sheets
from rules.sixten import slots
from rules.sixten.moods import Mood
from rules.sixten.sheet import Gmc
from rules.sixten.skills import Skill
from rules.sixten.thresholds import Threshold
from rules.wording import listed
from scenes.models import Appearance


def stat_block(appearance: Appearance, campaign: Campaign) -> dict[str, Any]:
    sheet, plan = appearance.character.sixten, appearance.sixten_plan
    assert isinstance(sheet, Gmc)
    facts = [sheets.kit(sheet)]
    for skill in (Skill.LOVE, Skill.HATE):
        if names := listed(slot.text for slot in slots.filled(sheet, skill)):
            facts.append(f"{skill.label} {sheet.rating(skill)}: {names}")
    return {
        "appearance": appearance,
        "mood": sheet.mood if appearance.present else plan.mood or Mood.BOLD,
        "traits": sheets.summary(sheet),
        "facts": " · ".join(facts),
        "tracks": [
            (each, track.most, [box >= track.now for box in range(track.most)])
            for each in Threshold
            if (track := sheet.thresholds[each])
        ],
        "entries": [
            (entry, place < appearance.sixten_visit.place)
            for place, entry in enumerate(plan.profile.entries if plan.profile else ())
        ],
    }
