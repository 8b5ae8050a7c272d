"""How a System 6-10 encounter went, as the table knows it."""

from campaigns.history.viewpoint import Viewpoint
from characters.public_ids import in_public_order
from characters.sixten.rulebook import options_of
from encounters.sixten.beat_moments import face_of
from encounters.sixten.events import EncounterEnded
from encounters.sixten.models import Round
from encounters.sixten.round_store import RoundStore
from encounters.sixten.stored import SubmissionStatus
from play.fight_screen import endings
from play.fight_screen.endings import Ending, Result
from play.sixten.open_scenes import SixTenOpenScenes
from rules.sides import Side
from rules.sixten.fight import movement
from rules.sixten.fight.state import Fight, Fighter
from rules.sixten.thresholds import Health
from scenes.models import Scene


def if_decided(stage: SixTenOpenScenes, scene: Scene) -> Ending | None:
    """Of one that the GM has not ended. The TV and the phones share it."""
    store = stage.battles[scene.pk]
    reader = Viewpoint(stage.campaign, is_gm=False)
    return stage.campaign.once(("decided", scene.pk), _if_decided, store, reader)


def _goes_on(store: RoundStore) -> bool:
    """A player is ready for another round, or whoever is beaten was so before it began."""
    fight = store.fight
    if store.round.number == 1 and not fight.beats:
        return not any(each.stance.exit for each in fight.cast)
    pcs = (each for each in store.uncounted if not each.is_gmc)
    is_ready = any(store.hand(each.id).stage == SubmissionStatus.READY for each in pcs)
    return is_ready and not store.counting


def _if_decided(store: RoundStore, reader: Viewpoint) -> Ending | None:
    fight = store.fight
    if not (movement.has_escaped(fight) or any(map(fight.is_beaten, fight.cast))):
        return None
    if _goes_on(store):
        return None
    results = _results(store, fight, reader)
    is_decided = movement.has_escaped(fight) or endings.is_won(results)
    return _ending(store, fight, results) if is_decided else None


def just_ended(stage: SixTenOpenScenes, scene: Scene) -> Ending | None:
    return stage.campaign.once(("just ended", scene.pk), _just_ended, stage, scene)


def _just_ended(stage: SixTenOpenScenes, scene: Scene) -> Ending | None:
    if not endings.has_just_ended(stage.campaign, scene, EncounterEnded):
        return None
    rounds = Round.objects.filter(encounter__scene=scene, encounter__deleted_at=None)
    last = rounds.select_related("encounter").order_by("encounter", "number").last()
    if last is None:
        return None
    store = RoundStore(last, stage.ever_cast[scene.pk], options_of(stage.campaign))
    fight = store.stored
    return _ending(store, fight, _results(store, fight, Viewpoint(stage.campaign, is_gm=False)))


def _results(store: RoundStore, fight: Fight, reader: Viewpoint) -> list[Result]:
    cast = in_public_order(reader, fight.cast)
    seen = (each for each in cast if each.present and reader.sees(each.id))
    return [Result(face_of(store, each, reader), _fate(fight, each)) for each in seen]


def _fate(fight: Fight, fighter: Fighter) -> str:
    if fighter.stance.exit:
        return fighter.stance.exit.label
    if fighter.helpless:
        return "Fell"
    spent = (each for each in fight.at_stake(fighter) if not fighter.sheet.thresholds[each].now)
    return next((Health.DOWN.word(threshold) for threshold in spent), "")


def _ending(store: RoundStore, fight: Fight, results: list[Result]) -> Ending:
    rounds = store.rounds_fought
    noun = fight.conflict.noun
    pair = movement.closest(fight)
    if pair and (movement.has_escaped(fight) or movement.is_caught(fight)):
        pursuer, quarry = pair
        is_plural = quarry.side is Side.FOES
        if movement.has_escaped(fight):
            headline = f"{quarry.side.label} {'get' if is_plural else 'gets'} away"
            return endings.ending(noun, rounds, results, quarry.side, headline)
        headline = f"{quarry.side.label} {'are' if is_plural else 'is'} caught"
        return endings.ending(noun, rounds, results, pursuer.side, headline)
    return endings.ending(noun, rounds, results)
