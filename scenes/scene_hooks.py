"""Entering and leaving a scene, in a game where that does nothing to a sheet."""

from collections.abc import Sequence

from campaigns.history.transaction import CampaignTransaction
from scenes.events import CharacterEntered, SceneEnded, SceneStarted
from scenes.models import Appearance, Scene


def enter(transaction: CampaignTransaction, appearance: Appearance) -> CharacterEntered:
    character = appearance.character
    transaction.update(character, met=character.met or not appearance.is_masked)
    entered = appearance.entered or transaction.campaign.revision
    transaction.update(appearance, entered=entered, present=True)
    return CharacterEntered(appearance.scene_id, character.pk)


def leave(transaction: CampaignTransaction, appearance: Appearance) -> None:
    character = appearance.character
    transaction.update(character, met=character.met and not character.is_extra)
    transaction.update(appearance, present=False)


def start(
    transaction: CampaignTransaction, scene: Scene, cast: Sequence[Appearance]
) -> SceneStarted:
    for appearance in cast:
        enter(transaction, appearance)
    return SceneStarted(scene.pk)


def end(transaction: CampaignTransaction, scene: Scene, cast: Sequence[Appearance]) -> SceneEnded:
    for appearance in cast:
        leave(transaction, appearance)
    return SceneEnded(scene.pk)
