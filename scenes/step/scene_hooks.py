"""What entering and leaving a scene do to a character."""

from collections.abc import Sequence

from campaigns.history.transaction import CampaignTransaction
from characters.step.house_tables import tables_of
from rules.step import passing_time, wounds
from scenes import scene_hooks
from scenes.events import CharacterEntered, SceneEnded, SceneStarted
from scenes.models import Appearance, Scene


def enter(transaction: CampaignTransaction, appearance: Appearance) -> CharacterEntered:
    character = appearance.character
    transaction.update(character, sheet=passing_time.on_entering(character.step))
    return scene_hooks.enter(transaction, appearance)


def start(
    transaction: CampaignTransaction, scene: Scene, cast: Sequence[Appearance]
) -> SceneStarted:
    for appearance in cast:
        enter(transaction, appearance)
    return SceneStarted(scene.pk)


def leave(transaction: CampaignTransaction, appearance: Appearance) -> None:
    character = appearance.character
    transaction.update(character, sheet=wounds.after_leaving(character.step))
    scene_hooks.leave(transaction, appearance)


def leave_at_end(transaction: CampaignTransaction, appearance: Appearance) -> None:
    character = appearance.character
    transaction.update(
        character, sheet=wounds.after_rest(character.step, tables_of(transaction.campaign), days=0)
    )
    leave(transaction, appearance)


def end(transaction: CampaignTransaction, scene: Scene, cast: Sequence[Appearance]) -> SceneEnded:
    for appearance in cast:
        leave_at_end(transaction, appearance)
    return SceneEnded(scene.pk)
