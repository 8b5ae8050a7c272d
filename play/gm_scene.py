"""What the GM's Play page has outside a fight, in any game. The cards are plain data."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from django.http import HttpRequest

from campaigns.history.viewpoint import Viewpoint
from campaigns.web.context import Context
from campaigns.web.responses import number_in
from characters.game import sheets_of
from characters.summary import CharacterSummary
from play.open_scenes import OpenScenes
from play.reveal_buttons import Mask
from rules.sides import Side
from scenes.models import Appearance, Scene, SceneKind
from scenes.sides import PEACEFUL, side_in


@dataclass(frozen=True)
class GmcCard:
    card: CharacterSummary
    mask: Mask
    side: Side | None  # None for a neutral one
    role: str
    wants: str
    can_fight: bool
    details: object  # the game's own


@dataclass(frozen=True)
class SceneCast(Context):
    gmcs: list[GmcCard]
    party: list[CharacterSummary]
    movable: list[tuple[int, str]]  # who could split off: each one's id and name
    opening: str  # the kind of encounter that the main button starts, if it starts one


def scene_cast(
    stage: OpenScenes,
    scene: Scene,
    details: Callable[[Appearance], object],
    cannot_fight: Callable[[Appearance], bool],
    is_paused: bool = False,
) -> SceneCast:
    card_of = sheets_of(stage.campaign).card
    viewpoint = Viewpoint(stage.campaign, is_gm=True)
    cast = stage.casts[scene.pk]
    gmcs = [
        GmcCard(
            card=card_of(each.character, viewpoint),
            mask=Mask.of(each),
            side=side_in(scene, each, in_encounter=is_paused),
            role=each.character.role,
            wants=each.character.wants,
            can_fight=not cannot_fight(each),
            details=details(each),
        )
        for each in cast
        if each.character.is_gmc
    ]
    return SceneCast(
        gmcs=gmcs,
        party=[card_of(each.character, viewpoint) for each in cast if not each.character.is_gmc],
        movable=[
            (each.character_id, each.character.name) for each in cast if not each.character.is_extra
        ],
        opening=_opening(scene, gmcs),
    )


def _opening(scene: Scene, gmcs: Collection[GmcCard]) -> str:
    """A scene of no kind is taken for a fight. Any is peaceful once nobody opposes the party."""
    is_opposed = any(each.can_fight and each.side not in (None, Side.PARTY) for each in gmcs)
    if scene.kind in PEACEFUL or not is_opposed:
        return ""
    return scene.kind or SceneKind.FIGHT.value


def resting_party(stage: OpenScenes) -> list[CharacterSummary]:
    card_of = sheets_of(stage.campaign).card
    viewpoint = Viewpoint(stage.campaign, is_gm=True)
    return [card_of(pc, viewpoint) for pc in stage.pcs if not pc.sheet.fate]


def selected_in(request: HttpRequest, stage: OpenScenes, scene: Scene) -> Appearance | None:
    """Whose controls are in the drawer."""
    who = number_in(request, "as")
    return next((each for each in stage.casts[scene.pk] if each.character_id == who), None)
