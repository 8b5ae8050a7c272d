"""What entering and leaving a scene do to a character."""

from campaigns.door import Door
from rules.sixten import scene as rules
from rules.sixten.sheet import Pc
from scenes import records
from scenes.models import Appearance


def enter(door: Door, appearance: Appearance) -> records.Arrival:
    character = appearance.character
    if appearance.entered:  # she only stepped out, so this is not her next scene
        steady = appearance.visit.steady and appearance.visit.left_as is character.sixten.mood
        door.update(
            appearance, present=True, visit=appearance.visit.but(left_as=None, steady=steady)
        )
        door.update(character, met=character.met or not appearance.is_masked)
        return records.Arrival(character.pk, None, ())
    sheet, visit, gained = rules.enter(character.sixten, appearance.plan)
    door.update(character, sheet=sheet, met=character.met or not appearance.is_masked)
    door.update(appearance, entered=door.campaign.revision, present=True, visit=visit)
    gains = tuple((skill, sheet.skills[skill]) for skill in gained if isinstance(sheet, Pc))
    return records.Arrival(character.pk, sheet.mood if visit.forced else None, gains)


def leave(door: Door, appearance: Appearance) -> None:
    character = appearance.character
    sheet, visit = rules.leave(character.sixten, appearance.visit)
    door.update(character, sheet=sheet, met=character.met and not character.is_extra)
    door.update(appearance, present=False, visit=visit)


def see_out(door: Door, appearance: Appearance) -> records.Recovery | None:
    """Leave at the scene's end, with the point that a steady mood earns."""
    character = appearance.character
    sheet, threshold = rules.recover(character.sixten, appearance.visit)
    door.update(character, sheet=sheet)
    leave(door, appearance)
    if threshold is None:
        return None
    return records.Recovery(character.pk, character.is_gmc, sheet.mood, threshold)
