"""Casts, and starting and ending scenes."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from campaigns.door import Door, write
from campaigns.errors import Stale
from campaigns.models import Seat
from characters import actions as characters
from characters.models import Character
from rules.errors import RuleError
from rules.sides import Side
from rules.sixten.scene import Plan, Visit
from rules.wording import listed
from scenes import games, masks, planning, records
from scenes.models import MAX_CAST, Absence, Appearance, GameSession, Scene, Status
from scenes.sixten.dealer import Remedies


@dataclass(frozen=True)
class Entrance:
    """How someone comes into a scene. Whatever is empty stays as it was."""

    hidden: bool = False
    alias: str = ""
    side: Side | None = None


class Elsewhere(RuleError):
    """Some of a scene's cast are in other open scenes, and the GM has not said who goes."""

    def __init__(self, busy: list[Appearance]) -> None:
        where = listed(dict.fromkeys(f"“{each.scene}”" for each in busy))
        who = listed(each.character.name for each in busy)
        super().__init__(f"{who} {'is' if len(busy) == 1 else 'are'} still in {where}.")
        self.busy = busy


def add_to_cast(
    seat: Seat,
    scene: Scene,
    character: Character,
    remedies: Remedies = (),
    entrance: Entrance | None = None,
) -> None:
    with write(seat) as door:
        bring_in(door, unplayed(door, scene), door.fresh(character), entrance or Entrance())
        games.recheck(door, remedies)


def bring_in(door: Door, scene: Scene, character: Character, entrance: Entrance) -> None:
    """An open scene she enters at once, from wherever she was, and is then not absent."""
    row = Appearance.everything.filter(scene=scene, character=character).first()
    if character.sheet.fate:
        raise RuleError(f"{character} is {character.sheet.fate}.")
    if character.is_extra and row is None:
        raise RuleError(f"{character} is an extra, and belongs to another scene.")
    if row and not row.deleted_at and (row.present or scene.is_planned):
        raise Stale(f"{character} is in “{scene}” already.")
    check_room(door, scene, int(row is None or bool(row.deleted_at)))
    if row is None:
        row = planning.cast(door, scene, character)
        door.update(row, alias=masks.standing_alias(row))
    elif row.deleted_at:
        plan = Plan() if character.is_gmc else row.plan
        door.update(row, deleted_at=None, entered=None, present=False, plan=plan, visit=Visit())
    prepare(door, row, entrance)
    if not scene.is_open:
        door.log(records.CastChanged(scene.pk, character.pk, added=True), secret=True)
        return
    for other in whereabouts(door, [character.pk]):
        step_out(door, other)
        row.character.refresh_from_db()
    for absence in Absence.current(door.campaign).filter(character=character):
        door.delete(absence)
    door.log(
        records.Entered(scene.pk, games.of(door.campaign).enter(door, row)),
        row.hidden,
        headline=True,
    )


def check_room(door: Door, scene: Scene, more: int) -> None:
    if Appearance.of(door.campaign).filter(scene=scene).count() + more > MAX_CAST:
        raise RuleError(f"A scene holds at most {MAX_CAST} characters.")


def prepare(door: Door, appearance: Appearance, entrance: Entrance) -> None:
    if entrance.side:
        door.update(appearance, plan=appearance.plan.but(side=entrance.side))
    if entrance.hidden or entrance.alias:
        hidden, alias = entrance.hidden or appearance.hidden, entrance.alias or appearance.alias
        masks.put_on(door, appearance, hidden, alias)


def whereabouts(door: Door, characters: Collection[int]) -> list[Appearance]:
    present = Appearance.of(door.campaign).filter(character__in=characters, present=True)
    return list(present.select_related("scene"))


def step_out(door: Door, appearance: Appearance) -> None:
    games.of(door.campaign).leave(door, appearance)
    door.log(records.Left(appearance.scene_id, appearance.character_id), appearance.hidden)


def remove_from_cast(seat: Seat, appearance: Appearance, remedies: Remedies = ()) -> None:
    with write(seat) as door:
        appearance = door.fresh(appearance)
        if unplayed(door, appearance.scene).is_planned:
            door.delete(appearance)
            if appearance.character.is_extra:
                door.delete(appearance.character)
            where = appearance.scene_id, appearance.character_id
            door.log(records.CastChanged(*where, added=False), secret=True)
        elif appearance.present:
            step_out(door, appearance)
        games.recheck(door, remedies)


def restore_character(seat: Seat, character: Character, remedies: Remedies = ()) -> None:
    """She comes back into the scenes that she was cast in, so the rules are checked again."""
    with write(seat) as door:
        characters.restore(door, character)
        games.recheck(door, remedies)


def unplayed(door: Door, scene: Scene) -> Scene:
    scene = door.fresh(scene)
    if scene.status in (Status.PLAYED, Status.SKIPPED):
        raise Stale(f"“{scene}” is {'over' if scene.started else 'skipped'}.")
    return scene


def start_scene(
    seat: Seat, scene: Scene, remedies: Remedies = (), going: Collection[int] | None = None
) -> None:
    with write(seat) as door:
        open_scene(door, scene, going)
        games.recheck(door, remedies)


def expected(door: Door, scene: Scene) -> list[int]:
    """Its cast, less the absent, the dead and the retired."""
    absent = set(Absence.current(door.campaign, scene.session).values_list("character", flat=True))
    cast = Appearance.of(door.campaign).filter(scene=scene)
    return [each.character_id for each in cast if not (each.is_void or each.character_id in absent)]


def open_scene(door: Door, scene: Scene, going: Collection[int] | None = None) -> None:
    """Of those in another open scene, only `going` come over. The rest lose their place in this."""
    scene, now = unplayed(door, planning.unstarted(door, scene)), door.campaign.revision
    coming = set(expected(door, scene))
    busy = whereabouts(door, coming)
    if busy and going is None:
        raise Elsewhere(busy)
    pcs = set(Character.objects.filter(pk__in=coming, is_gmc=False).values_list("pk", flat=True))
    if pcs and not going and pcs <= {each.character_id for each in busy}:
        raise RuleError("Tick who goes: that would leave this scene without a PC.")
    for appearance in busy:
        if going and appearance.character_id in going:
            step_out(door, appearance)
        else:
            coming.remove(appearance.character_id)
    session = GameSession.running(door.campaign) or scene.session
    door.update(session, started=session.started or now)
    door.update(scene, status=Status.OPEN, started=now, watched=now, session_id=session.pk)
    arrivals = []
    for appearance in Appearance.of(door.campaign).filter(scene=scene):
        if appearance.character_id in coming:
            arrivals.append(games.of(door.campaign).enter(door, appearance))
        else:
            door.delete(appearance)
    door.log(records.SceneStarted(scene.pk, tuple(arrivals)), headline=True)


def improvise(
    seat: Seat, going: Collection[int] | None, remedies: Remedies = (), key: str = ""
) -> None:
    """Start a new scene with `going`, or else with every PC who is in no scene."""
    with write(seat, key) as door:
        open_improvised(door, going)
        games.recheck(door, remedies)


def open_improvised(door: Door, going: Collection[int] | None) -> None:
    made = Scene.everything.filter(campaign=door.campaign, title__startswith="Improvised scene")
    title = f"Improvised scene {made.count() + 1}"
    scene = planning.new_scene(door, title, planning.current_session(door))
    cast = Character.party(door.campaign)
    if going is not None:
        cast = [each.character for each in whereabouts(door, going)]
        if not cast or any(character.is_extra for character in cast):
            raise RuleError("Tick who goes. Extras stay in their scene.")
    for character in cast[:MAX_CAST]:
        row = planning.cast(door, scene, character)
        for before in whereabouts(door, [character.pk]):
            door.update(row, hidden=before.hidden, alias=before.alias)
    open_scene(door, scene, going or ())


def close_scene(door: Door, scene: Scene) -> None:
    """The scene's own part of ending it; encounters end theirs in the same action."""
    scene = door.fresh(scene)
    if not scene.is_open:
        raise Stale(f"“{scene}” is not being played.")
    door.update(scene, status=Status.PLAYED, ended=door.campaign.revision)
    present = Appearance.of(door.campaign).filter(scene=scene, present=True)
    recoveries = [games.of(door.campaign).see_out(door, appearance) for appearance in present]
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


def take_side(seat: Seat, appearance: Appearance, side: Side) -> None:
    with write(seat) as door:
        appearance = door.fresh(appearance)
        unplayed(door, appearance.scene)
        if side is not appearance.side:
            door.update(appearance, plan=appearance.plan.but(side=side))
            record = records.SideTaken(appearance.character_id, side)
            door.log(record, secret=appearance.hidden or not appearance.present)
