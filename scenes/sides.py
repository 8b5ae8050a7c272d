"""Who stands on which side in a scene, and who is neutral."""

from collections.abc import Collection

from campaigns import extensions
from rules.sides import Side
from scenes.models import Appearance, Scene, SceneKind

NEUTRAL = "neutral"  # in a form, in place of a side
PEACEFUL = (SceneKind.TALK, SceneKind.EXPLORE)


def side_in(scene: Scene, appearance: Appearance, in_encounter: bool = False) -> Side | None:
    """None for a neutral GMC: an onlooker, or one in a peaceful scene who was given no side.

    While the scene has an encounter, even a paused one, all but the onlookers take part.
    """
    is_unsided = appearance.character.is_gmc and appearance.plan.side is None
    if appearance.onlooker or (is_unsided and scene.kind in PEACEFUL and not in_encounter):
        return None
    return appearance.side


def has_encounter(scene: Scene) -> bool:
    """For `side_in`, which needs to know only of a peaceful scene."""
    could_matter = scene.is_open and scene.kind in PEACEFUL
    return could_matter and any(ask(scene) for ask in extensions.in_encounter)


def staying_out(scene: Scene, cast: Collection[Appearance]) -> list[Appearance]:
    """Of an encounter for which nobody was picked.

    Where the party has no other opponent, it can only be meant for those who were given no side.
    """
    is_opposed = any(side_in(scene, each) not in (None, Side.PARTY) for each in cast)
    if is_opposed:
        return [each for each in cast if side_in(scene, each) is None]
    return [each for each in cast if each.onlooker]
