"""Adding, ordering, copying, skipping and deleting scenes that are yet to be played."""

from collections.abc import Sequence

from django.db.models import Count, Max
from django.utils.text import Truncator

from accounts.models import NAME_LENGTH
from campaigns.door import Door, write
from campaigns.errors import Stale
from campaigns.models import MAX_ROWS, Seat
from characters.actions import check_room
from characters.models import Character
from characters.stocking import fresh_extra
from notes import actions as notes
from notes import links
from notes.links import Index
from notes.models import Part
from rules.errors import RuleError
from rules.sixten.scene import Plan, Visit
from scenes import games, records
from scenes.models import MAX_CAST, Appearance, GameSession, Illustration, Scene, Status
from scenes.sixten.dealer import Remedies


def new_session(door: Door) -> GameSession:
    sessions = GameSession.objects.filter(campaign=door.campaign)
    if sessions.count() >= MAX_ROWS:
        raise RuleError(f"A campaign holds at most {MAX_ROWS:,} game sessions.")
    number = (sessions.aggregate(last=Max("number"))["last"] or 0) + 1
    return door.create(GameSession(campaign=door.campaign, number=number))


def current_session(door: Door) -> GameSession:
    return GameSession.current(door.campaign) or new_session(door)


def unended(door: Door, session: GameSession) -> GameSession:
    session = door.fresh(session)
    if session.ended:
        raise Stale(f"{session} is over.")
    return session


def new_scene(door: Door, title: str, session: GameSession) -> Scene:
    if Scene.objects.filter(campaign=door.campaign).count() >= MAX_ROWS:
        raise RuleError(f"A campaign holds at most {MAX_ROWS:,} scenes.", "title")
    scene = Scene(campaign=door.campaign, session=session, title=title, position=_last(door) + 1)
    return door.create(scene)


def _last(door: Door) -> int:
    scenes = Scene.everything.filter(campaign=door.campaign)
    return scenes.aggregate(last=Max("position"))["last"] or 0


def add_scene(seat: Seat, title: str, session: GameSession | None = None) -> Scene:
    """Every PC is cast in a new scene."""
    with write(seat) as door:
        scene = new_scene(door, title, unended(door, session) if session else current_session(door))
        for pc in Character.party(door.campaign)[:MAX_CAST]:
            cast(door, scene, pc)
        door.log(records.ScenePrepared(scene.pk, "added"), secret=True)
        return scene


def cast_in_planned_scenes(door: Door, pc: Character) -> None:
    """A GM often plans before the players have made their PCs."""
    planned = Scene.objects.filter(campaign=door.campaign, started=None)
    sizes = Appearance.objects.filter(scene__in=planned).order_by().values("scene")
    full = sizes.annotate(size=Count("pk")).filter(size__gte=MAX_CAST).values("scene")
    row = Appearance(character=pc, plan=Plan(), visit=Visit())
    door.create_for_each(row, "scene", planned.exclude(pk__in=full))


def cast(door: Door, scene: Scene, character: Character, plan: Plan | None = None) -> Appearance:
    appearance = Appearance(scene=scene, character=character, plan=plan or Plan(), visit=Visit())
    return door.create(appearance)


def rewrite(seat: Seat, scene: Scene, title: str | None, texts: dict[Part, notes.Edit]) -> None:
    with write(seat) as door:
        scene = door.fresh(scene)
        notes.write_about(seat, "scene", scene.pk, texts)
        if title and title != scene.title:
            links.before_rename(door.campaign, "scene", scene.pk, scene.title)
            door.update(scene, title=title)
            door.log(records.ScenePrepared(scene.pk, "renamed"), secret=True)


def unstarted(door: Door, scene: Scene) -> Scene:
    scene = door.fresh(scene)
    if scene.started:
        raise Stale(f"“{scene}” has started already.")
    return scene


def _coming(session: GameSession) -> list[Scene]:
    return list(Scene.objects.filter(session=session, started=None))


def place(door: Door, scenes: Sequence[Scene], session: GameSession, before: Scene | None) -> None:
    """Put these just before another of a game session, or at its end."""
    order = [each for each in _coming(session) if each not in scenes]
    index = order.index(before) if before else len(order)
    order[index:index] = scenes
    for each, position in zip(order, sorted(each.position for each in order), strict=True):
        door.update(each, position=position, session_id=session.pk)


def move_scene(seat: Seat, scene: Scene, to: Scene | GameSession, remedies: Remedies = ()) -> None:
    with write(seat) as door:
        scene = unstarted(door, scene)
        before = unstarted(door, to) if isinstance(to, Scene) else None
        session = unended(door, to if isinstance(to, GameSession) else door.fresh(to).session)
        if before != scene:
            place(door, [scene], session, before)
        if not door.changes:
            raise Stale(f"“{scene}” is there already.")
        door.log(records.ScenePrepared(scene.pk, "moved"), secret=True)
        games.recheck(door, remedies)


def skip_scene(seat: Seat, scene: Scene, on: bool, remedies: Remedies = ()) -> None:
    """A skipped scene keeps its cast, and counts for neither no-repeat rule."""
    with write(seat) as door:
        scene = unstarted(door, scene)
        if scene.is_planned != on:
            raise Stale("That is so already.")
        door.update(scene, status=Status.SKIPPED if on else Status.PLANNED)
        _keep_playable(door, scene)
        how = "skipped" if on else "back in the plan"
        door.log(records.ScenePrepared(scene.pk, how), secret=True)
        games.recheck(door, remedies)


def _keep_playable(door: Door, scene: Scene) -> None:
    if scene.is_planned and (scene.session.ended or scene.session.deleted_at):
        place(door, [scene], current_session(door), None)


def duplicate_scene(seat: Seat, scene: Scene, remedies: Remedies = (), key: str = "") -> Scene:
    """With its cast, texts and pictures. Pins would only clash, so the copy's are dealt."""
    with write(seat, key) as door:
        scene, index = door.fresh(scene), Index(seat)
        session = current_session(door) if scene.session.ended else scene.session
        title = Truncator(scene.title).chars(NAME_LENGTH - len(" (copy)")) + " (copy)"
        coming, copy = _coming(session), new_scene(door, title, session)
        later = coming[coming.index(scene) + 1 :] if scene in coming else []
        place(door, [copy], session, next(iter(later), None))
        originals = Appearance.objects.filter(scene=scene, character__deleted_at=None)
        for original in originals.select_related("character"):
            _recast(door, copy, original)
        for illustration in Illustration.objects.filter(scene=scene):
            door.create(Illustration(scene=copy, picture_id=illustration.picture_id))
        door.update(copy, picture_id=scene.picture_id)
        for part, note in notes.texts_about(scene.campaign_id, "scene", scene.pk, [*Part]).items():
            notes.set_about(index, "scene", copy.pk, index.editable(note), part)
        door.log(records.ScenePrepared(copy.pk, "added"), secret=True)
        games.recheck(door, remedies)
        return copy


def _recast(door: Door, scene: Scene, original: Appearance) -> None:
    character = original.character
    if character.is_extra:
        check_room(door, 1)
        character = door.create(fresh_extra(door.campaign, character.name, character.sheet))
    if not character.sheet.fate:
        row = cast(door, scene, character, original.plan.but(pinned=False, waived=()))
        door.update(row, hidden=original.hidden, alias=original.alias)


def delete_scene(seat: Seat, scene: Scene, remedies: Remedies = ()) -> None:
    with write(seat) as door:
        door.delete(unstarted(door, scene))
        for extra in _extras(scene):
            door.delete(extra)
        door.log(records.ScenePrepared(scene.pk, "deleted"), secret=True)
        games.recheck(door, remedies)


def restore_scene(seat: Seat, scene: Scene, remedies: Remedies = ()) -> None:
    with write(seat) as door:
        scene = door.restore(scene)
        for extra in _extras(scene):
            door.update(extra, deleted_at=None)
        _keep_playable(door, scene)
        if scene.session.deleted_at:
            place(door, [scene], current_session(door), None)
        door.log(records.ScenePrepared(scene.pk, "restored"), secret=True)
        games.recheck(door, remedies)


def _extras(scene: Scene) -> list[Character]:
    cast_in_it = Appearance.objects.filter(scene=scene, character__is_extra=True)
    return [each.character for each in cast_in_it.select_related("character")]
