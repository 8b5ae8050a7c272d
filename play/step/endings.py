"""How a Step combat went, as the table knows it."""

from campaigns.history.viewpoint import Viewpoint
from characters.public_ids import in_public_order
from characters.step.cards import Card
from encounters.moments import Face
from encounters.step.board import Board, awaited
from encounters.step.combat_store import CombatStore
from encounters.step.events import CombatStartedOrEnded
from encounters.step.models import StepCombat
from play.fight_screen import endings
from play.fight_screen.endings import Ending, Result
from play.step.open_scenes import StepOpenScenes
from rules.step.combat import rounds
from rules.step.combat.state import CombatSnapshot
from rules.step.sheet import Fate, StepSheet
from scenes.models import Scene


def just_ended(stage: StepOpenScenes, scene: Scene) -> Ending | None:
    return stage.campaign.once(("just ended", scene.pk), _just_ended, stage, scene)


def _just_ended(stage: StepOpenScenes, scene: Scene) -> Ending | None:
    if not endings.has_just_ended(stage.campaign, scene, CombatStartedOrEnded):
        return None
    combats = StepCombat.objects.filter(encounter__scene=scene, encounter__deleted_at=None)
    last = combats.select_related("encounter").order_by("pk").last()
    if last is None or not last.encounter.ended:
        return None
    store = CombatStore(stage.campaign, last)
    return _ending(store.fight, _results(store, Viewpoint(stage.campaign, is_gm=False)))


def if_decided(stage: StepOpenScenes, scene: Scene, board: Board) -> Ending | None:
    """Of one that the GM has not ended. The TV and the phones share it, and the table's `board`."""
    store = stage.combats[scene.pk]
    viewpoint = Viewpoint(stage.campaign, is_gm=False)
    return stage.campaign.once(("decided", scene.pk), _if_decided, store, board, viewpoint)


def _if_decided(store: CombatStore, board: Board, viewpoint: Viewpoint) -> Ending | None:
    """It gives way if the fighters go on."""
    if board.latest:
        goes_on = not board.latest.moment.hurts and bool(awaited(store.fight))
    else:
        goes_on = any(row.intent for row in board.places)
    if goes_on or not any(row.card.down for row in board.places):
        return None
    results = _results(store, viewpoint)
    return _ending(store.fight, results) if endings.is_won(results) else None


def _ending(fight: CombatSnapshot, results: list[Result]) -> Ending:
    return endings.ending(Board.noun, rounds.fought(fight), results)


def _results(store: CombatStore, viewpoint: Viewpoint) -> list[Result]:
    results = []
    for each in in_public_order(viewpoint, store.fight.fighters):
        if viewpoint.sees(each.id):
            card = Card.of(store.appearances[each.id].character, viewpoint)
            results.append(Result(Face.of(card, each.side), _fate(each.sheet)))
    return results


def _fate(sheet: StepSheet) -> str:
    if sheet.fate is Fate.DEAD:
        return "Died"
    return "Fell" if sheet.helpless else ""
