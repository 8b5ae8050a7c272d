"""What entering and leaving a scene do to a character."""

from campaigns.door import Door
from characters.step.house import tables_of
from rules.step import wounds
from scenes import records
from scenes.models import Appearance


def enter(door: Door, appearance: Appearance) -> records.Arrival:
    character = appearance.character
    door.update(character, met=character.met or not appearance.is_masked)
    door.update(appearance, entered=appearance.entered or door.campaign.revision, present=True)
    return records.Arrival(character.pk, None, ())


def leave(door: Door, appearance: Appearance) -> None:
    character = appearance.character
    met = character.met and not character.is_extra
    door.update(character, sheet=wounds.after_leaving(character.step), met=met)
    door.update(appearance, present=False)


def see_out(door: Door, appearance: Appearance) -> None:
    character = appearance.character
    door.update(
        character, sheet=wounds.after_rest(character.step, tables_of(door.campaign), days=0)
    )
    leave(door, appearance)
