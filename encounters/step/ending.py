from campaigns.door import Door
from encounters.models import Encounter
from encounters.step.records import CombatTurned
from scenes.models import Appearance


def combat_ended(door: Door, encounter: Encounter) -> None:
    """There is no next round for anyone to be Stunned through."""
    for each in Appearance.of(door.campaign).filter(scene=encounter.scene_id, present=True):
        door.update(each.character, sheet=each.character.step.but(reeling=0))
    door.log(CombatTurned(encounter.scene_id, started=False))
