"""What the Step rules put into a scene as the table sees it."""

from django.utils.safestring import mark_safe

from characters.step.cards import Card
from characters.templatetags.step import throw
from play import screen_scene as shared
from play.scene_faces import Chip, FaceState, Loss
from play.screen_scene import RollToast, RollToasts, ScreenScene
from play.step.open_scenes import StepOpenScenes
from play.step.recent_rolls import TableRoll, table_rolls

PAUSED = "The combat is paused."


def screen_scene(stage: StepOpenScenes) -> ScreenScene:
    is_paused = stage.watched is not None and stage.watched.pk in stage.paused
    return shared.screen_scene(stage, face_state, paused=PAUSED if is_paused else "")


def face_state(card: Card) -> FaceState:
    if card.fate:
        return FaceState(chips=(Chip(card.fate, "bad"),), is_down=True)
    return FaceState(
        losses=(Loss("hp", card.state, card.bar),) if card.hurt else (),
        chips=tuple(map(Chip, card.conditions)),
        is_down=card.down,
    )


def roll_toasts(stage: StepOpenScenes) -> RollToasts:
    scene = stage.watched
    fighting = scene is not None and scene.pk in stage.combats
    rolls = table_rolls(stage.campaign, stage.since(scene), fighting)
    return RollToasts.of(scene, fighting, map(_toast, rolls))


def _toast(roll: TableRoll) -> RollToast:
    return RollToast(
        key=str(roll.entry),
        face=roll.face,
        headline=roll.told.text,
        detail=roll.told.note,
        dice=mark_safe("".join(throw(thrown) for _, thrown in roll.told.rolls)),
    )
