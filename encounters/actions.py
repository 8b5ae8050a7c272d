"""Starting, pausing and ending encounters."""

from collections import Counter

from campaigns.door import Door, write
from campaigns.errors import Stale
from campaigns.models import Game, Seat
from encounters import records
from encounters.models import Encounter, Round
from encounters.sixten.setting import Setting, open_with
from encounters.sixten.stored import Count
from encounters.step.ending import combat_ended
from rules.errors import RuleError
from scenes import actions as scenes
from scenes import games
from scenes.models import Scene
from scenes.sixten.dealer import Remedies


def open_encounter(door: Door, scene: Scene) -> Encounter:
    scene = door.fresh(scene)
    if not scene.is_open:
        raise Stale(f"“{scene}” is not being played.")
    if Encounter.running(door.campaign).filter(scene=scene).exists():
        raise Stale("The encounter has started already.")
    return door.create(Encounter(scene=scene))


def start_encounter(seat: Seat, scene: Scene, setting: Setting | None = None) -> Round:
    """One of System 6-10."""
    with write(seat) as door:
        encounter = open_encounter(door, scene)
        first = door.create(
            Round(encounter=encounter, number=1, begun=door.campaign.revision, count=Count())
        )
        open_with(door, first, setting or Setting())
        door.log(records.EncounterStarted(scene.pk, first.count.conflict))
        return first


def end_encounter(seat: Seat, encounter: Encounter) -> None:
    with write(seat) as door:
        encounter = door.fresh(encounter)
        if encounter.ended:
            raise Stale("The encounter has ended already.")
        _end(door, encounter)


def pause(seat: Seat, encounter: Encounter, on: bool) -> None:
    """Everything stays as it is, and the scene goes on without the count."""
    with write(seat) as door:
        encounter = door.fresh(encounter)
        if encounter.ended or encounter.paused == on:
            raise Stale("The encounter is over." if encounter.ended else "That is so already.")
        door.update(encounter, paused=on)
        door.log(records.Paused(on))


def end_scene(seat: Seat, scene: Scene) -> None:
    with write(seat) as door:
        _close(door, scene)


def move_on(seat: Seat, scene: Scene, remedies: Remedies = ()) -> None:
    """End whichever open scenes its cast is in, and start it."""
    with write(seat) as door:
        busy = scenes.whereabouts(door, scenes.expected(door, door.fresh(scene)))
        for ending in dict.fromkeys(appearance.scene for appearance in busy):
            _close(door, ending)
        scenes.open_scene(door, scene)
        games.recheck(door, remedies)


def improvise_next(seat: Seat, ending: Scene, remedies: Remedies = ()) -> None:
    """End a scene, and start a new one with the PCs who are then in none."""
    with write(seat) as door:
        _close(door, ending)
        scenes.open_improvised(door, None)
        games.recheck(door, remedies)


def _close(door: Door, scene: Scene) -> None:
    for encounter in Encounter.running(door.campaign).filter(scene=scene):
        _end(door, encounter)
    scenes.close_scene(door, scene)


def _end(door: Door, encounter: Encounter) -> None:
    door.update(encounter, ended=True)
    (combat_ended if door.campaign.game == Game.STEP else _count_ended)(door, encounter)


def _count_ended(door: Door, encounter: Encounter) -> None:
    last = Round.objects.filter(encounter=encounter).latest("number")
    door.log(records.EncounterEnded(encounter.scene_id, last.count.conflict))


def check_running(door: Door) -> None:
    running = Encounter.running(door.campaign).select_related("scene")
    for scene, number in Counter(encounter.scene for encounter in running).items():
        if not scene.is_open:
            raise RuleError(f"An encounter can run in “{scene}” only while that scene is open.")
        if number > 1:
            raise RuleError(f"Another encounter is running in “{scene}”. End that one first.")
