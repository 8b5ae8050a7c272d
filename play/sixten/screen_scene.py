"""What System 6-10 puts into a scene as the table sees it."""

from django.utils.safestring import mark_safe

from characters.sixten.cards import Card, Gauge
from characters.templatetags.sixten import dice
from play import screen_scene as shared
from play.scene_faces import Chip, FaceState, Loss
from play.screen_scene import RollToast, RollToasts, ScreenScene
from play.sixten import repairables
from play.sixten.open_scenes import SixTenOpenScenes
from play.sixten.recent_rolls import RecentRoll
from rules.sixten.moods import Mood
from rules.sixten.thresholds import Health

PAUSED = "The encounter is paused."


def screen_scene(stage: SixTenOpenScenes) -> ScreenScene:
    scene = stage.watched
    things = (row.state for row in repairables.shown(stage.campaign))
    return shared.screen_scene(
        stage,
        face_state,
        paused=PAUSED if scene and scene.pk in stage.paused else "",
        news=stage.news(scene) if scene else (),
        ships=[
            f"{ship.name}: {ship.status.lower()}. {ship.notes}".strip()
            for ship in things
            if ship.is_ship and ship.needs_repair
        ],
    )


def face_state(card: Card) -> FaceState:
    if card.fate:
        return FaceState(chips=(Chip(card.fate, "bad"),), is_down=True)
    gauges = [Gauge(threshold, track.health, track, exact=True) for threshold, track in card.tracks]
    lowered = [each for each in gauges or [card.gauge] if each.health is not Health.UNHURT]
    moods = [] if card.mood is Mood.BOLD else [Chip(card.mood.label, f"mood {card.mood}")]
    return FaceState(
        losses=tuple(map(_loss, lowered)),
        chips=(*moods, *map(Chip, card.conditions)),
        is_down=card.down,
    )


def _loss(gauge: Gauge) -> Loss:
    bar = gauge.bar
    return Loss(
        kind=gauge.threshold,
        word=gauge.word,
        bar=(bar.now, bar.most) if bar else None,
        figure=f"{bar.now} {gauge.threshold.short}" if bar and gauge.exact else "",
    )


def roll_toasts(stage: SixTenOpenScenes) -> RollToasts:
    scene = stage.watched
    rolls = stage.rolls(scene, for_gm=False)
    fighting = scene is not None and scene.pk in stage.battles
    return RollToasts.of(scene, fighting, map(_toast, rolls))


def _toast(roll: RecentRoll) -> RollToast:
    return RollToast(
        key=str(roll.id),
        face=roll.face,
        headline=f"{roll.who}: {roll.task}",
        detail=roll.text,
        dice=mark_safe("".join(map(dice, roll.sets))),
        result="waiting" if roll.awaits_rival else " ".join(map(str, roll.sets)),
        is_settled=roll.is_settled,
    )
