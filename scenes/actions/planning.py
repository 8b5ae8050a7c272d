"""Adding, ordering, copying, skipping and deleting scenes that are yet to be played."""

from collections.abc import Mapping, Sequence

from django.db.models import Count, Max
from django.utils.text import Truncator

from accounts.models import NAME_LENGTH
from campaigns import extensions
from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import MAX_ROWS, Seat
from characters.actions import check_room
from characters.models import Character
from characters.roster_import import fresh_extra
from notes import actions as notes
from notes import links
from notes.links import LinkIndex
from notes.models import Part
from rules.errors import RuleError
from scenes import events
from scenes.game import check_plan, scenes_of
from scenes.models import MAX_CAST, Appearance, GameSession, Illustration, Scene, SceneTie, Status
from scenes.plans import AppearancePlan


def new_session(transaction: CampaignTransaction) -> GameSession:
    sessions = GameSession.objects.filter(campaign=transaction.campaign)
    if sessions.count() >= MAX_ROWS:
        raise RuleError(f"A campaign holds at most {MAX_ROWS:,} game sessions.")
    number = (sessions.aggregate(last=Max("number"))["last"] or 0) + 1
    return transaction.create(GameSession(campaign=transaction.campaign, number=number))


def current_session(transaction: CampaignTransaction) -> GameSession:
    return GameSession.current(transaction.campaign) or new_session(transaction)


def unended(transaction: CampaignTransaction, session: GameSession) -> GameSession:
    session = transaction.fresh(session)
    if session.ended:
        raise Stale(f"{session} is over.")
    return session


def new_scene(transaction: CampaignTransaction, title: str, session: GameSession) -> Scene:
    if Scene.objects.filter(campaign=transaction.campaign).count() >= MAX_ROWS:
        raise RuleError(f"A campaign holds at most {MAX_ROWS:,} scenes.", "title")
    scene = Scene(
        campaign=transaction.campaign,
        session=session,
        title=title,
        position=_last_position(transaction) + 1,
    )
    return transaction.create(scene)


def _last_position(transaction: CampaignTransaction) -> int:
    scenes = Scene.everything.filter(campaign=transaction.campaign)
    return scenes.aggregate(last=Max("position"))["last"] or 0


def add_scene(seat: Seat, title: str, session: GameSession | None = None) -> Scene:
    """Every PC is cast in a new scene."""
    with write(seat) as transaction:
        session = unended(transaction, session) if session else current_session(transaction)
        scene = new_scene(transaction, title, session)
        for pc in Character.party(transaction.campaign)[:MAX_CAST]:
            cast(transaction, scene, pc)
        transaction.log(events.ScenePrepared(scene.pk, "added"), secret=True)
        return scene


def cast_in_planned_scenes(transaction: CampaignTransaction, pc: Character) -> None:
    """A GM often plans before the players have made their PCs."""
    planned = Scene.objects.filter(campaign=transaction.campaign, started=None)
    sizes = Appearance.objects.filter(scene__in=planned).order_by().values("scene")
    full = sizes.annotate(size=Count("pk")).filter(size__gte=MAX_CAST).values("scene")
    game = scenes_of(transaction.campaign)
    appearance = Appearance(character=pc, plan=game.plan_type(), visit=game.visit_type())
    transaction.create_for_each(appearance, "scene", planned.exclude(pk__in=full))


def cast(
    transaction: CampaignTransaction,
    scene: Scene,
    character: Character,
    plan: AppearancePlan | None = None,
) -> Appearance:
    game = scenes_of(transaction.campaign)
    appearance = Appearance(
        scene=scene,
        character=character,
        alias=character.alias,
        plan=plan or game.plan_type(),
        visit=game.visit_type(),
    )
    return transaction.create(appearance)


def rewrite(
    seat: Seat,
    scene: Scene,
    title: str | None,
    texts: dict[Part, notes.Edit],
    seen: Mapping[str, str] | None = None,
) -> None:
    """`seen` has the title that the editor showed."""
    with write(seat) as transaction:
        scene = transaction.fresh(scene)
        overtaken = notes.overtaken_fields(scene, seen or {}, title=title)
        notes.write_about(seat, "scene", scene.pk, texts, overtaken)
        if title and title != scene.title:
            links.before_rename(transaction.campaign, "scene", scene.pk, scene.title)
            transaction.update(scene, title=title)
            transaction.log(events.ScenePrepared(scene.pk, "renamed"), secret=True)


def unstarted(transaction: CampaignTransaction, scene: Scene) -> Scene:
    scene = transaction.fresh(scene)
    if scene.started:
        raise Stale(f"“{scene}” has started already.")
    return scene


def _coming(session: GameSession) -> list[Scene]:
    return list(Scene.objects.filter(session=session, started=None))


def place(
    transaction: CampaignTransaction,
    scenes: Sequence[Scene],
    session: GameSession,
    before: Scene | None,
) -> None:
    """Put these just before another of a game session, or at its end."""
    order = [each for each in _coming(session) if each not in scenes]
    index = order.index(before) if before else len(order)
    order[index:index] = scenes
    for each, position in zip(order, sorted(each.position for each in order), strict=True):
        transaction.update(each, position=position, session_id=session.pk)


def move_scene(seat: Seat, scene: Scene, to: Scene | GameSession) -> None:
    with write(seat) as transaction:
        scene = unstarted(transaction, scene)
        if isinstance(to, Scene):
            before = unstarted(transaction, to)
            session = unended(transaction, before.session)
        else:
            before = None
            session = unended(transaction, to)
        if before != scene:
            place(transaction, [scene], session, before)
        if not transaction.changes:
            raise Stale(f"“{scene}” is there already.")
        transaction.log(events.ScenePrepared(scene.pk, "moved"), secret=True)
        check_plan(transaction)


def skip_scene(seat: Seat, scene: Scene, on: bool) -> None:
    """A skipped scene keeps its cast, and counts for neither no-repeat rule."""
    with write(seat) as transaction:
        scene = unstarted(transaction, scene)
        if scene.is_planned != on:
            raise Stale("That is so already.")
        transaction.update(scene, status=Status.SKIPPED if on else Status.PLANNED)
        _keep_playable(transaction, scene)
        how = "skipped" if on else "back in the plan"
        transaction.log(events.ScenePrepared(scene.pk, how), secret=True)
        check_plan(transaction)


def _keep_playable(transaction: CampaignTransaction, scene: Scene) -> None:
    if scene.is_planned and (scene.session.ended or scene.session.deleted_at):
        place(transaction, [scene], current_session(transaction), None)


def duplicate_scene(seat: Seat, scene: Scene, key: str = "") -> Scene:
    """With all that is prepared for it, but for its date."""
    with write(seat, key) as transaction:
        scene = transaction.fresh(scene)
        index = LinkIndex(seat)
        session = current_session(transaction) if scene.session.ended else scene.session
        title = Truncator(scene.title).chars(NAME_LENGTH - len(" (copy)")) + " (copy)"
        coming = _coming(session)
        copy = new_scene(transaction, title, session)
        later = coming[coming.index(scene) + 1 :] if scene in coming else []
        place(transaction, [copy], session, next(iter(later), None))
        originals = Appearance.objects.filter(scene=scene, character__deleted_at=None)
        for original in originals.select_related("character"):
            _recast(transaction, copy, original)
        for illustration in Illustration.objects.filter(scene=scene):
            transaction.create(Illustration(scene=copy, picture_id=illustration.picture_id))
        for note_id in SceneTie.objects.filter(scene=scene).values_list("note", flat=True):
            transaction.create(SceneTie(scene=copy, note_id=note_id))
        transaction.update(
            copy,
            picture_id=scene.picture_id,
            kind=scene.kind,
            place_id=scene.place_id,
            backdrop=scene.backdrop,
        )
        for copy_more in extensions.on_scene_copied:
            copy_more(transaction, scene, copy)
        for part, note in notes.texts_about(scene.campaign_id, "scene", scene.pk, [*Part]).items():
            notes.set_about(index, "scene", copy.pk, index.editable(note), part)
        transaction.log(events.ScenePrepared(copy.pk, "added"), secret=True)
        check_plan(transaction)
        return copy


def _recast(transaction: CampaignTransaction, scene: Scene, original: Appearance) -> None:
    character = original.character
    if character.is_extra:
        check_room(transaction, 1)
        extra = fresh_extra(transaction.campaign, character.name, character.sheet)
        extra.emblem = character.emblem
        character = transaction.create(extra)
    if not character.sheet.fate:
        plan = scenes_of(transaction.campaign).plan_for_copy(original.plan)
        appearance = cast(transaction, scene, character, plan)
        transaction.update(
            appearance,
            hidden=original.hidden,
            onlooker=original.onlooker,
            alias=original.alias or character.alias,
        )


def delete_scene(seat: Seat, scene: Scene) -> None:
    with write(seat) as transaction:
        transaction.delete(unstarted(transaction, scene))
        for extra in _extras(scene):
            transaction.delete(extra)
        transaction.log(events.ScenePrepared(scene.pk, "deleted"), secret=True)
        check_plan(transaction)


def restore_scene(seat: Seat, scene: Scene) -> None:
    with write(seat) as transaction:
        scene = transaction.restore(scene)
        if reason := scene.why_not_restore():
            raise RuleError(reason)
        for extra in _extras(scene):
            transaction.update(extra, deleted_at=None)
        _keep_playable(transaction, scene)
        if scene.session.deleted_at:
            place(transaction, [scene], current_session(transaction), None)
        transaction.log(events.ScenePrepared(scene.pk, "restored"), secret=True)
        check_plan(transaction)


def _extras(scene: Scene) -> list[Character]:
    cast_in_it = Appearance.objects.filter(scene=scene, character__is_extra=True)
    return [each.character for each in cast_in_it.select_related("character")]
