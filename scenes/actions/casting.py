"""Who is in a scene, and on which side."""

from collections.abc import Collection
from dataclasses import dataclass

from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from characters import actions as characters
from characters.models import Character
from rules.errors import RuleError
from rules.sides import Side
from scenes import events
from scenes.actions import masks, planning
from scenes.game import check_plan, scenes_of
from scenes.models import MAX_CAST, Absence, Appearance, Scene, Status
from scenes.sides import PEACEFUL, side_in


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
    entrance: Entrance | None = None,
) -> None:
    with write(seat) as transaction:
        scene = unplayed(transaction, scene)
        bring_in(transaction, scene, transaction.fresh(character), entrance or Entrance())
        check_plan(transaction)


def bring_in(
    transaction: CampaignTransaction, scene: Scene, character: Character, entrance: Entrance
) -> None:
    """If the scene is open, the character leaves any other, enters, and is no longer absent."""
    game = scenes_of(transaction.campaign)
    appearance = Appearance.everything.filter(scene=scene, character=character).first()
    if character.sheet.fate:
        raise RuleError(f"{character} is {character.sheet.fate}.")
    if character.is_extra and appearance is None:
        raise RuleError(f"{character} is an extra, and belongs to another scene.")
    if appearance and not appearance.deleted_at and (appearance.present or scene.is_planned):
        raise Stale(f"{character} is in “{scene}” already.")
    is_in_cast = appearance is not None and not appearance.deleted_at
    check_room(transaction, scene, more=0 if is_in_cast else 1)
    if appearance is None:
        appearance = planning.cast(transaction, scene, character)
    elif appearance.deleted_at:
        plan = game.plan_type() if character.is_gmc else appearance.plan
        transaction.update(
            appearance,
            deleted_at=None,
            entered=None,
            present=False,
            onlooker=False,
            alias=appearance.alias or character.alias,
            alias_is_own=appearance.alias_is_own and bool(appearance.alias),
            plan=plan,
            visit=game.visit_type(),
        )
    prepare(transaction, appearance, entrance)
    if not scene.is_open:
        transaction.log(events.CastChanged(scene.pk, character.pk, added=True), secret=True)
        return
    for other in whereabouts(transaction, [character.pk]):
        step_out(transaction, other)
        appearance.character.refresh_from_db()
    for absence in Absence.current(transaction.campaign).filter(character=character):
        transaction.delete(absence)
    masks.before_entering(transaction, appearance)
    transaction.log(game.enter(transaction, appearance), secret=appearance.hidden, headline=True)


def check_room(transaction: CampaignTransaction, scene: Scene, more: int) -> None:
    if Appearance.of(transaction.campaign).filter(scene=scene).count() + more > MAX_CAST:
        raise RuleError(f"A scene holds at most {MAX_CAST} characters.")


def prepare(transaction: CampaignTransaction, appearance: Appearance, entrance: Entrance) -> None:
    if entrance.side:
        transaction.update(appearance, plan=appearance.plan.but(side=entrance.side), onlooker=False)
    if entrance.hidden or entrance.alias:
        hidden = entrance.hidden or appearance.hidden
        alias = entrance.alias or appearance.alias
        masks.put_on(transaction, appearance, hidden, alias)
    if entrance.alias:
        transaction.update(appearance, alias_is_own=True)


def whereabouts(transaction: CampaignTransaction, characters: Collection[int]) -> list[Appearance]:
    present = Appearance.of(transaction.campaign).filter(character__in=characters, present=True)
    return list(present.select_related("scene"))


def step_out(transaction: CampaignTransaction, appearance: Appearance) -> None:
    scenes_of(transaction.campaign).leave(transaction, appearance)
    transaction.log(
        events.Left(appearance.scene_id, appearance.character_id), secret=appearance.hidden
    )


def uncast(transaction: CampaignTransaction, appearance: Appearance) -> None:
    """From a scene that has not started. An extra belongs to it, and goes too."""
    transaction.delete(appearance)
    if appearance.character.is_extra:
        transaction.delete(appearance.character)


def remove_from_cast(seat: Seat, appearance: Appearance) -> None:
    with write(seat) as transaction:
        appearance = transaction.fresh(appearance)
        if unplayed(transaction, appearance.scene).is_planned:
            uncast(transaction, appearance)
            event = events.CastChanged(appearance.scene_id, appearance.character_id, added=False)
            transaction.log(event, secret=True)
        elif appearance.present:
            step_out(transaction, appearance)
        check_plan(transaction)


def restore_character(seat: Seat, character: Character) -> None:
    """The character returns to the casts of planned scenes, so the plan is checked again."""
    with write(seat) as transaction:
        characters.restore(transaction, character)
        check_plan(transaction)


def unplayed(transaction: CampaignTransaction, scene: Scene) -> Scene:
    scene = transaction.fresh(scene)
    if scene.status in (Status.PLAYED, Status.SKIPPED):
        raise Stale(f"“{scene}” is {'over' if scene.started else 'skipped'}.")
    return scene


def take_side(seat: Seat, appearance: Appearance, side: Side | None) -> None:
    """With no side, a GMC is neutral. That holds in an encounter that is running, too."""
    with write(seat) as transaction:
        appearance = transaction.fresh(appearance)
        scene = unplayed(transaction, appearance.scene)
        who = appearance.character_id
        # It is the GM's plan. The table learns whose side a bystander is on when there is a fight.
        is_bystander = side is None or appearance.onlooker or scene.kind in PEACEFUL
        is_planned = appearance.character.is_gmc and is_bystander
        if side is None:
            if not appearance.character.is_gmc:
                raise RuleError("Only a GMC can be neutral. Remove a PC from the scene instead.")
            transaction.update(appearance, onlooker=True)
        elif side is not side_in(scene, appearance):
            transaction.update(appearance, plan=appearance.plan.but(side=side), onlooker=False)
        if transaction.changes:
            event = events.SideTaken(who, side) if side else events.StoodAside(who)
            transaction.log(event, secret=is_planned or appearance.hidden or not appearance.present)
