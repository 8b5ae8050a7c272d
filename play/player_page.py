"""What a player's Play page has in any game. It follows one of their PCs."""

from dataclasses import dataclass

from campaigns.history import log
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Seat
from campaigns.web.context import Context, Region
from characters.game import sheets_of
from characters.models import Character
from characters.summary import CharacterSummary
from characters.templatetags.ui import unbroken
from encounters.own_moments import OwnBeat
from play.open_scenes import OpenScenes, PublicScene
from scenes.models import Absence


@dataclass(frozen=True)
class KillingBlow:
    key: str  # no other beat has it
    seen: OwnBeat


@dataclass(frozen=True)
class NewcomerPage(Region):
    """What a player with no living PC is offered."""

    template = "play/newcomer.html"

    player: str
    free: list[tuple[CharacterSummary, str]]  # PCs that nobody plays, each with a few words
    lost: list[CharacterSummary]  # the player's last, if it is dead or retired
    killing_blow: KillingBlow | None = None  # while its fight still shows it


@dataclass(frozen=True)
class OutsideTheScene(Context):
    title: str


@dataclass(frozen=True)
class PlayerContext(Context):
    card: CharacterSummary
    own: list[tuple[int, str, bool]]  # each PC's id and name, and whether the table waits for it
    real_dice: bool
    appearance: int | str  # its id, or "" outside a scene
    whereabouts: PublicScene | OutsideTheScene | None  # None between scenes


def _own_pcs(seat: Seat, stage: OpenScenes) -> list[Character]:
    return [pc for pc in stage.pcs if pc.is_held_by(seat) and not pc.sheet.fate]


def followed_pc(seat: Seat, stage: OpenScenes, chosen: int | None) -> Character | None:
    """With several, the page turns to whichever the table is waiting for."""
    return min(
        _own_pcs(seat, stage),
        key=lambda pc: (
            pc.pk != chosen,
            not stage.is_waiting_for(pc.pk),
            pc.pk not in stage.present,
        ),
        default=None,
    )


def newcomer_page(seat: Seat, stage: OpenScenes) -> NewcomerPage:
    sheets = sheets_of(seat.campaign)
    reader = Viewpoint(seat.campaign, is_gm=False)
    free = [pc for pc in stage.pcs if not (pc.sheet.fate or pc.player)]
    lost = [pc for pc in stage.pcs if pc.is_held_by(seat)]
    return NewcomerPage(
        player=seat.name,
        free=[(sheets.card(pc, reader), unbroken(sheets.summary(pc.sheet))) for pc in free],
        lost=[sheets.card(pc, reader) for pc in lost[-1:]],
    )


def player_context(seat: Seat, stage: OpenScenes, pc: Character) -> PlayerContext:
    appearance = stage.present.get(pc.pk)
    return PlayerContext(
        card=sheets_of(seat.campaign).card(pc, Viewpoint(seat.campaign, is_gm=False)),
        own=[(each.pk, each.name, stage.is_waiting_for(each.pk)) for each in _own_pcs(seat, stage)],
        real_dice=seat.real_dice,
        appearance=appearance.pk if appearance else "",
        whereabouts=_whereabouts(stage, pc),
    )


def _whereabouts(stage: OpenScenes, pc: Character) -> PublicScene | OutsideTheScene | None:
    if appearance := stage.present.get(pc.pk):
        return stage.interlude(stage.scenes[appearance.scene_id])
    if not stage.scenes:
        return None
    is_absent = Absence.current(stage.campaign).filter(character=pc).exists()
    return OutsideTheScene("Marked absent tonight" if is_absent else "Not in this scene")


def lately(seat: Seat) -> list[log.LogLine]:
    return log.newest_lines(Viewpoint(seat.campaign, is_gm=False))
