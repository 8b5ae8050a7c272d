"""Starting, pausing and ending encounters."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from campaigns import extensions, games
from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from encounters import events
from encounters.models import Encounter
from rules.errors import RuleError
from rules.sides import Side
from scenes.actions import attendance, casting, playing
from scenes.game import check_plan
from scenes.models import Appearance, Scene
from scenes.sides import side_in, staying_out


@dataclass(frozen=True)
class Lineup:
    sides: Mapping[int, Side | None]  # of each GMC, by appearance; None stays out
    is_among_the_party: bool = False


def open_encounter(
    transaction: CampaignTransaction, scene: Scene, lineup: Lineup | None = None
) -> Encounter:
    scene = transaction.fresh(scene)
    if not scene.is_open:
        raise Stale(f"“{scene}” is not being played.")
    if is_in_encounter(scene):
        raise Stale("The encounter has started already.")
    attendance.go_on(transaction)
    _line_up(transaction, scene, lineup or Lineup({}))
    for hook in extensions.on_encounter_start:
        hook(transaction, scene.pk)
    return transaction.create(Encounter(scene=scene))


def _line_up(transaction: CampaignTransaction, scene: Scene, lineup: Lineup) -> None:
    """A usual side is not stored, so that a townsman is neutral again after a quarrel."""
    cast = list(Appearance.of(transaction.campaign).filter(scene=scene, present=True))
    if not lineup.sides:
        for each in staying_out(scene, cast):
            transaction.update(each, onlooker=True)
        return
    for each in cast:
        if each.character.is_gmc:
            side = lineup.sides.get(each.pk, side_in(scene, each))
            transaction.update(each, onlooker=side is None)
            if side and side is not each.side:
                transaction.update(each, plan=each.plan.but(side=side))
    is_opposed = any(each.side is not Side.PARTY for each in cast if not each.onlooker)
    if None in lineup.sides.values() and not (is_opposed or lineup.is_among_the_party):
        raise RuleError("Nobody is against the party. Choose a foe, or tick “No foes”.")


def is_in_encounter(scene: Scene) -> bool:
    return Encounter.running(scene.campaign_id).filter(scene=scene).exists()


def end_encounter(seat: Seat, encounter: Encounter) -> None:
    with write(seat) as transaction:
        encounter = transaction.fresh(encounter)
        if encounter.ended:
            raise Stale("The encounter has ended already.")
        _end(transaction, encounter)


def pause(seat: Seat, encounter: Encounter, on: bool) -> None:
    """Everything stays as it is, and the scene goes on without the count."""
    with write(seat) as transaction:
        encounter = transaction.fresh(encounter)
        if encounter.ended or encounter.paused == on:
            raise Stale("The encounter is over." if encounter.ended else "That is so already.")
        transaction.update(encounter, paused=on)
        transaction.log(events.Paused(on))
        if not on:
            attendance.go_on(transaction)


def pause_all(transaction: CampaignTransaction) -> None:
    for encounter in Encounter.running(transaction.campaign).filter(paused=False):
        transaction.update(encounter, paused=True)


def end_scene(seat: Seat, scene: Scene) -> None:
    with write(seat) as transaction:
        _close(transaction, scene)


def start_next_scene(seat: Seat, scene: Scene) -> None:
    """End whichever open scenes its cast is in, and start it."""
    with write(seat) as transaction:
        busy = casting.whereabouts(
            transaction, playing.expected(transaction, transaction.fresh(scene))
        )
        for ending in dict.fromkeys(appearance.scene for appearance in busy):
            _close(transaction, ending)
        playing.open_scene(transaction, scene)
        check_plan(transaction)


def improvise_next_scene(seat: Seat, ending: Scene) -> None:
    """End a scene, and start a new one with the PCs who are then in none."""
    with write(seat) as transaction:
        _close(transaction, ending)
        playing.open_improvised(transaction, None)
        check_plan(transaction)


def _close(transaction: CampaignTransaction, scene: Scene) -> None:
    for encounter in Encounter.running(transaction.campaign).filter(scene=scene):
        _end(transaction, encounter)
    playing.close_scene(transaction, scene)


def _end(transaction: CampaignTransaction, encounter: Encounter) -> None:
    transaction.update(encounter, ended=True)
    games.of(transaction.campaign).end_encounter(transaction, encounter)
    for hook in extensions.on_encounter_end:
        hook(transaction, encounter.scene_id)


def check_running(transaction: CampaignTransaction) -> None:
    running = Encounter.running(transaction.campaign).select_related("scene")
    for scene, number in Counter(encounter.scene for encounter in running).items():
        if not scene.is_open:
            raise RuleError(f"An encounter can run in “{scene}” only while that scene is open.")
        if number > 1:
            raise RuleError(f"Another encounter is running in “{scene}”. End that one first.")
