"""The GM's Play page: between scenes, in a scene, and in a Battle."""

from typing import Any

from campaigns import log
from campaigns.models import Role, Seat
from characters.models import Character
from characters.sixten.cards import Card
from encounters.sixten import panels
from encounters.sixten.battle import Battle
from play.stage import Stage
from rules.sixten.fight.state import Mishap
from rules.sixten.moods import Mood
from rules.sixten.sheet import Gmc
from scenes.models import Appearance, Scene, Status
from scenes.sixten import choices

LOG_LINES = 12
COMING_SCENES = 5
COMING_ENTRIES = 5


def view(seat: Seat, acting_for: int | None) -> tuple[str, dict[str, Any]]:
    campaign, stage = seat.campaign, Stage.of(seat.campaign)
    scene = stage.watched
    context: dict[str, Any] = {
        "scene": scene,
        "open_scenes": list(stage.scenes.values()),
        "rolls": stage.rolls(scene, for_gm=True),
        "real_dice": seat.real_dice,
        "lines": log.lines(log.Reader(campaign, is_gm=True), LOG_LINES),
        "every_mood": list(Mood),
    }
    characters = Character.objects.filter(campaign=campaign)
    if scene is None:
        return "gm_between", context | {
            "coming": Scene.objects.filter(campaign=campaign, status=Status.PLANNED)[
                :COMING_SCENES
            ],
            "has_players": Seat.objects.filter(campaign=campaign, role=Role.PLAYER).exists(),
            "has_pcs": characters.filter(is_gmc=False).exists(),
            "has_gmcs": characters.filter(is_gmc=True).exists(),
        }
    absent = characters.exclude(pk__in=stage.present).values("id", "name")
    ever_cast = Appearance.objects.filter(scene=scene).values("character")
    context |= {
        "absent": absent,
        "newcomers": absent.filter(is_gmc=False, met=False).exclude(pk__in=ever_cast),
    }
    battle = stage.battles.get(scene.pk)
    if battle is None:
        return "gm_scene", context | {"rows": [_row(each) for each in stage.casts[scene.pk]]}
    return "gm_battle", context | _battle(stage, scene, battle, acting_for)


def _row(appearance: Appearance) -> dict[str, Any]:
    character, profile = appearance.character, appearance.plan.profile
    row: dict[str, Any] = {
        "card": Card.of(character, for_gm=True),
        "appearance": appearance,
    }
    if isinstance(character.sheet, Gmc):
        coming = profile.pull(appearance.visit.place, COMING_ENTRIES) if profile else ()
        return row | {"coming": coming, "situation": character.sheet.situational_flaw}
    return row | {"moods": choices.own_moods(appearance)}


def _battle(stage: Stage, scene: Scene, battle: Battle, acting_for: int | None) -> dict[str, Any]:
    fight, board = battle.fight, stage.board(scene, for_gm=True)
    assert board
    rows = [
        _row(battle.appearances[fighter.id])
        | {
            "member": member,
            "hand": panels.panel(battle, fighter, for_gm=True)
            if fighter.id == acting_for
            else None,
            "outlook": panels.outlook(battle, fighter),
            "player": battle.appearances[fighter.id].character.player,
        }
        for fighter, member in zip(fight.cast, board.members, strict=True)
    ]
    return {
        "board": board,
        "r": battle.round.pk,
        "encounter": battle.round.encounter_id,
        "rows": rows,
        "selected": next((row for row in rows if row["hand"]), None),
        "beat": fight.next_beat[0].set if fight.next_beat else None,
        "collisions": [(act, fight[act.owner]) for act in fight.next_collisions],
        "mishap": Mishap(),
        "decided": fight.decided,
    }
