"""Starting and ending encounters."""

from collections import Counter

from campaigns.door import Door, write
from campaigns.errors import Stale
from campaigns.models import Seat
from encounters import records
from encounters.models import Encounter, Round
from encounters.sixten.battle import Battle
from encounters.sixten.stored import Count
from rules.errors import RuleError
from scenes.actions import close_scene
from scenes.models import Scene


def start_encounter(seat: Seat, scene: Scene) -> Round:
    with write(seat) as door:
        scene = door.fresh(scene)
        if not scene.is_open:
            raise Stale(f"“{scene}” is not being played.")
        if Encounter.running(door.campaign).filter(scene=scene).exists():
            raise Stale("The encounter has started already.")
        encounter = door.create(Encounter(scene=scene))
        first = door.create(
            Round(encounter=encounter, number=1, begun=door.campaign.revision, count=Count())
        )
        if Battle(first).fight.decided:
            raise RuleError("It takes two sides on their feet to fight. Bring someone in first.")
        door.log(records.EncounterStarted(scene.pk))
        return first


def end_encounter(seat: Seat, encounter: Encounter) -> None:
    with write(seat) as door:
        encounter = door.fresh(encounter)
        if encounter.ended:
            raise Stale("The encounter has ended already.")
        _end(door, encounter)


def end_scene(seat: Seat, scene: Scene) -> None:
    with write(seat) as door:
        for encounter in Encounter.running(door.campaign).filter(scene=scene):
            _end(door, encounter)
        close_scene(door, scene)


def _end(door: Door, encounter: Encounter) -> None:
    door.update(encounter, ended=True)
    door.log(records.EncounterEnded(encounter.scene_id))


def check_running(door: Door) -> None:
    running = Encounter.running(door.campaign).select_related("scene")
    for scene, number in Counter(encounter.scene for encounter in running).items():
        if not scene.is_open:
            raise RuleError(f"An encounter can run in “{scene}” only while that scene is open.")
        if number > 1:
            raise RuleError(f"Another encounter is running in “{scene}”. End that one first.")
