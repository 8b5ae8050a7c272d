"""Planning scenes and their casts, and starting and ending them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Max

from campaigns.door import Door, write
from campaigns.errors import Stale
from campaigns.models import MAX_ROWS, Picture, Seat
from characters.models import Character
from rules.errors import RuleError
from rules.sixten.scene import Plan, Side, Visit
from scenes import masks, records
from scenes.models import MAX_CAST, Appearance, Scene, Status
from scenes.sixten import dealer, passage

Remedies = Sequence[dealer.Remedy]


def add_scene(seat: Seat, title: str) -> Scene:
    """Every PC is cast in a new scene."""
    with write(seat) as door:
        scenes = Scene.objects.filter(campaign=door.campaign)
        if scenes.count() >= MAX_ROWS:
            raise RuleError(f"A campaign holds at most {MAX_ROWS:,} scenes.", "title")
        last = Scene.everything.filter(campaign=door.campaign).aggregate(last=Max("position"))
        position = (last["last"] or 0) + 1
        scene = door.create(Scene(campaign=door.campaign, title=title, position=position))
        for pc in Character.party(door.campaign)[:MAX_CAST]:
            cast(door, scene, pc)
        door.log(records.ScenePrepared(scene.pk, "added"), secret=True)
        return scene


def cast_in_planned_scenes(door: Door, pc: Character) -> None:
    """A GM often plans before the players have made their PCs."""
    sizes = Counter(Appearance.of(door.campaign).values_list("scene", flat=True))
    for scene in Scene.objects.filter(campaign=door.campaign, status=Status.PLANNED):
        if sizes[scene.pk] < MAX_CAST:
            cast(door, scene, pc)


def cast(door: Door, scene: Scene, character: Character) -> Appearance:
    return door.create(Appearance(scene=scene, character=character, plan=Plan(), visit=Visit()))


def rename_scene(seat: Seat, scene: Scene, title: str) -> None:
    with write(seat) as door:
        door.update(door.fresh(scene), title=title)
        if door.changes:
            door.log(records.ScenePrepared(scene.pk, "renamed"), secret=True)


def set_picture(seat: Seat, scene: Scene, jpeg: bytes | None) -> None:
    with write(seat) as door:
        picture = Picture.objects.create(campaign=door.campaign, jpeg=jpeg) if jpeg else None
        door.update(door.fresh(scene), picture_id=picture.pk if picture else None)
        how = "given a picture" if picture else "left without a picture"
        door.log(records.ScenePrepared(scene.pk, how), secret=True)


def move_scene(seat: Seat, scene: Scene, before: Scene, remedies: Remedies = ()) -> None:
    """Put one planned scene just before another."""
    with write(seat) as door:
        scene, before = _planned(door, scene), _planned(door, before)
        planned = list(Scene.objects.filter(campaign=door.campaign, status=Status.PLANNED))
        order = [each for each in planned if each != scene]
        order.insert(order.index(before) if before != scene else planned.index(scene), scene)
        if order == planned:
            raise Stale(f"“{scene}” is there already.")
        for each, position in zip(order, [each.position for each in planned], strict=True):
            door.update(each, position=position)
        door.log(records.ScenePrepared(scene.pk, "moved"), secret=True)
        dealer.recheck(door, remedies)


def delete_scene(seat: Seat, scene: Scene, remedies: Remedies = ()) -> None:
    with write(seat) as door:
        door.delete(_planned(door, scene))
        for extra in Appearance.objects.filter(scene=scene, character__is_extra=True):
            door.delete(extra.character)
        door.log(records.ScenePrepared(scene.pk, "deleted"), secret=True)
        dealer.recheck(door, remedies)


def _planned(door: Door, scene: Scene) -> Scene:
    scene = door.fresh(scene)
    if not scene.is_planned:
        raise Stale(f"“{scene}” has started already.")
    return scene


@dataclass(frozen=True)
class Entrance:
    """How someone comes into a scene. Whatever is empty stays as it was."""

    hidden: bool = False
    alias: str = ""
    side: Side | None = None


def add_to_cast(
    seat: Seat,
    scene: Scene,
    character: Character,
    remedies: Remedies = (),
    entrance: Entrance | None = None,
) -> None:
    """In an open scene she enters at once."""
    with write(seat) as door:
        scene, character = unplayed(door, scene), door.fresh(character)
        row = Appearance.everything.filter(scene=scene, character=character).first()
        if character.sheet.fate:
            raise RuleError(f"{character} is {character.sheet.fate}.")
        if character.is_extra and row is None:
            raise RuleError(f"{character} is an extra, and belongs to another scene.")
        if row and not row.deleted_at and (row.present or scene.is_planned):
            raise Stale(f"{character} is in “{scene}” already.")
        check_room(door, scene, int(row is None or bool(row.deleted_at)))
        if row is None:
            row = cast(door, scene, character)
            door.update(row, alias=masks.standing_alias(row))
        elif row.deleted_at:
            door.update(
                row, deleted_at=None, entered=None, present=False, plan=Plan(), visit=Visit()
            )
        prepare(door, row, entrance or Entrance())
        if scene.is_open:
            door.log(records.Entered(scene.pk, enter(door, row)), secret=row.hidden)
        else:
            door.log(records.CastChanged(scene.pk, character.pk, added=True), secret=True)
        dealer.recheck(door, remedies)


def check_room(door: Door, scene: Scene, more: int) -> None:
    if Appearance.of(door.campaign).filter(scene=scene).count() + more > MAX_CAST:
        raise RuleError(f"A scene holds at most {MAX_CAST} characters.")


def prepare(door: Door, appearance: Appearance, entrance: Entrance) -> None:
    if entrance.side:
        door.update(appearance, plan=appearance.plan.but(side=entrance.side))
    if entrance.hidden or entrance.alias:
        masks.put_on(
            door,
            appearance,
            entrance.hidden or appearance.hidden,
            entrance.alias or appearance.alias,
        )


def remove_from_cast(seat: Seat, appearance: Appearance, remedies: Remedies = ()) -> None:
    with write(seat) as door:
        appearance = door.fresh(appearance)
        where = appearance.scene_id, appearance.character_id
        if unplayed(door, appearance.scene).is_planned:
            door.delete(appearance)
            if appearance.character.is_extra:
                door.delete(appearance.character)
            door.log(records.CastChanged(*where, added=False), secret=True)
        elif appearance.present:
            passage.leave(door, appearance)
            door.log(records.Left(*where), secret=appearance.hidden)
        dealer.recheck(door, remedies)


def unplayed(door: Door, scene: Scene) -> Scene:
    scene = door.fresh(scene)
    if scene.status == Status.PLAYED:
        raise Stale(f"“{scene}” is over.")
    return scene


def start_scene(seat: Seat, scene: Scene, remedies: Remedies = ()) -> None:
    with write(seat) as door:
        scene, now = _planned(door, scene), door.campaign.revision
        door.update(scene, status=Status.OPEN, started=now, watched=now)
        arrivals = []
        for appearance in Appearance.of(door.campaign).filter(scene=scene):
            if appearance.is_void:
                door.delete(appearance)
            else:
                arrivals.append(enter(door, appearance))
        door.log(records.SceneStarted(scene.pk, tuple(arrivals)))
        dealer.recheck(door, remedies)


def enter(door: Door, appearance: Appearance) -> records.Arrival:
    elsewhere = Appearance.of(door.campaign).filter(character=appearance.character, present=True)
    if other := elsewhere.first():
        raise RuleError(
            f"{other.character} is still in “{other.scene}”. "
            "End that scene first, or take them out of one of the two."
        )
    return passage.enter(door, appearance)


def close_scene(door: Door, scene: Scene) -> None:
    """The scene's own part of ending it; encounters end theirs in the same action."""
    scene = door.fresh(scene)
    if not scene.is_open:
        raise Stale(f"“{scene}” is not being played.")
    door.update(scene, status=Status.PLAYED)
    present = Appearance.of(door.campaign).filter(scene=scene, present=True)
    recoveries = [passage.see_out(door, appearance) for appearance in present]
    door.log(records.SceneEnded(scene.pk, tuple(filter(None, recoveries))), headline=True)


def watch_scene(seat: Seat, scene: Scene) -> None:
    """Turn the GM's Play page, and the TV with it, to another open scene."""
    with write(seat) as door:
        door.update(door.fresh(scene), watched=door.campaign.revision)


def check_open_casts(door: Door) -> None:
    present = Appearance.objects.filter(scene__campaign=door.campaign, present=True)
    appearances = list(present.select_related("scene", "character"))
    places = Counter(each.character_id for each in appearances)
    for each in appearances:
        if each.character.deleted_at or not each.scene.is_open:
            raise RuleError(f"{each.character} is in “{each.scene}”. Take them out of it first.")
        if places[each.character_id] > 1:
            raise RuleError(f"{each.character} cannot be in two open scenes. End one first.")
