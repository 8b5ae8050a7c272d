"""The moods and profiles on offer for one appearance, each with why not."""

from dataclasses import dataclass

from rules.sixten import scene as rules
from rules.sixten.moods import Mood
from rules.sixten.profiles import AnyProfile
from scenes.models import Appearance


@dataclass(frozen=True)
class Option:
    value: Mood | AnyProfile
    chosen: bool
    why_not: str = ""
    note: str = ""


def own_moods(appearance: Appearance) -> list[Option]:
    """What a PC in an open scene can choose."""
    sheet = appearance.character.sixten
    visit = appearance.sixten_visit
    options = []
    for mood in Mood:
        why_not = rules.why_not(sheet, visit, mood)
        note = ""
        if appearance.sixten_plan.mood is mood and visit.may_pick and not why_not:
            note = "The GM suggests this"
        elif mood is Mood.RHAPSODIC and visit.asks_rhapsody:
            note = "Waiting for the GM"
        elif rules.needs_consent(sheet, visit, mood):
            note = "The GM said not yet" if visit.denied_rhapsody else "If the GM agrees"
        options.append(Option(mood, chosen=mood is sheet.mood, why_not=why_not, note=note))
    return options


def suggested_mood(appearance: Appearance) -> Mood | None:
    """The GM's suggestion, until the player has answered it."""
    mood = appearance.sixten_plan.mood
    sheet = appearance.character.sixten
    visit = appearance.sixten_visit
    if mood is None or mood == sheet.mood or visit.picked or not visit.may_pick:
        return None
    return None if rules.why_not(sheet, visit, mood) else mood
