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
        bring_in(
            transaction,
            unplayed(transaction, scene),
            transaction.fresh(character),
            entrance or Entrance(),
        )
        check_plan(transaction)


def bring_in(
    transaction: CampaignTransaction, scene: Scene, character: Character, entrance: Entrance
) -> None:
    """An open scene she enters at once, from wherever she was, and is then not absent."""
    game = scenes_of(transaction.campaign)
    row = Appearance.everything.filter(scene=scene, character=character).first()
    if character.sheet.fate:
        raise RuleError(f"{character} is {character.sheet.fate}.")
    if character.is_extra and row is None:
        raise RuleError(f"{character} is an extra, and belongs to another scene.")
    if row and not row.deleted_at and (row.present or scene.is_planned):
        raise Stale(f"{character} is in “{scene}” already.")
    check_room(transaction, scene, int(row is None or bool(row.deleted_at)))
    if row is None:
        row = planning.cast(transaction, scene, character)
        transaction.update(row, alias=masks.standing_alias(row))
    elif row.deleted_at:
        plan = game.plan_type() if character.is_gmc else row.plan
        transaction.update(
            row, deleted_at=None, entered=None, present=False, plan=plan, visit=game.visit_type()
        )
    prepare(transaction, row, entrance)
    if not scene.is_open:
        transaction.log(events.CastChanged(scene.pk, character.pk, added=True), secret=True)
        return
    for other in whereabouts(transaction, [character.pk]):
        step_out(transaction, other)
        row.character.refresh_from_db()
    for absence in Absence.current(transaction.campaign).filter(character=character):
        transaction.delete(absence)
    transaction.log(game.enter(transaction, row), row.hidden, headline=True)


def check_room(transaction: CampaignTransaction, scene: Scene, more: int) -> None:
    if Appearance.of(transaction.campaign).filter(scene=scene).count() + more > MAX_CAST:
        raise RuleError(f"A scene holds at most {MAX_CAST} characters.")


def prepare(transaction: CampaignTransaction, appearance: Appearance, entrance: Entrance) -> None:
    if entrance.side:
        transaction.update(appearance, plan=appearance.plan.but(side=entrance.side))
    if entrance.hidden or entrance.alias:
        hidden, alias = entrance.hidden or appearance.hidden, entrance.alias or appearance.alias
        masks.put_on(transaction, appearance, hidden, alias)


def whereabouts(transaction: CampaignTransaction, characters: Collection[int]) -> list[Appearance]:
    present = Appearance.of(transaction.campaign).filter(character__in=characters, present=True)
    return list(present.select_related("scene"))


def step_out(transaction: CampaignTransaction, appearance: Appearance) -> None:
    scenes_of(transaction.campaign).leave(transaction, appearance)
    transaction.log(events.Left(appearance.scene_id, appearance.character_id), appearance.hidden)


def remove_from_cast(seat: Seat, appearance: Appearance) -> None:
    with write(seat) as transaction:
        appearance = transaction.fresh(appearance)
        if unplayed(transaction, appearance.scene).is_planned:
            transaction.delete(appearance)
            if appearance.character.is_extra:
                transaction.delete(appearance.character)
            where = appearance.scene_id, appearance.character_id
            transaction.log(events.CastChanged(*where, added=False), secret=True)
        elif appearance.present:
            step_out(transaction, appearance)
        check_plan(transaction)


def restore_character(seat: Seat, character: Character) -> None:
    """She comes back into the scenes that she was cast in, so the rules are checked again."""
    with write(seat) as transaction:
        characters.restore(transaction, character)
        check_plan(transaction)


def unplayed(transaction: CampaignTransaction, scene: Scene) -> Scene:
    scene = transaction.fresh(scene)
    if scene.status in (Status.PLAYED, Status.SKIPPED):
        raise Stale(f"“{scene}” is {'over' if scene.started else 'skipped'}.")
    return scene


def take_side(seat: Seat, appearance: Appearance, side: Side) -> None:
    with write(seat) as transaction:
        appearance = transaction.fresh(appearance)
        unplayed(transaction, appearance.scene)
        if side is not appearance.side:
            transaction.update(appearance, plan=appearance.plan.but(side=side))
            record = events.SideTaken(appearance.character_id, side)
            transaction.log(record, secret=appearance.hidden or not appearance.present)
