"""The reminders that wait in a scene."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from abilities.models import Reminder
from campaigns.database.prepared import prepared
from campaigns.history.bulk_update import BulkUpdate
from campaigns.history.changes import RowRef
from campaigns.history.transaction import CampaignTransaction
from rules.abilities import BaseAbility, Cue, Moment, abilities_of, named
from rules.errors import RuleError
from scenes.models import Appearance


@dataclass(frozen=True)
class Waiting:
    """Reminders of one ability, about the same other party, with the oldest first."""

    appearance: Appearance
    ability: BaseAbility
    other: int | None
    ids: list[int]


@prepared
def _unanswered(scene_id: int) -> QuerySet[Reminder]:
    return Reminder.objects.filter(appearance__scene=scene_id, answered=False)


def waiting(scene_id: int, cast: Iterable[Appearance]) -> list[Waiting]:
    """Those that stop play come first. One whose ability has been removed waits for nothing."""
    present = (each for each in cast if each.present and not each.character.deleted_at)
    able = {each.pk: each for each in present if abilities_of(each.character.sheet)}
    if not able:
        return []
    found: dict[tuple[int, str, int | None], Waiting] = {}
    for row in _unanswered(scene_id):
        appearance = able.get(row.appearance_id)
        if appearance and (ability := named(abilities_of(appearance.character.sheet), row.ability)):
            key = appearance.pk, ability.name, row.other_id
            found.setdefault(key, Waiting(appearance, ability, row.other_id, [])).ids.append(row.pk)
    return sorted(found.values(), key=lambda each: not each.ability.stops)


def remind(transaction: CampaignTransaction, cues: Sequence[Cue], by_hand: bool) -> None:
    """A GMC who is in no scene has no moments."""
    present = Appearance.objects.filter(character__in={cue.gmc for cue in cues}, present=True)
    appearances = dict(present.values_list("character", "pk"))
    rows = [(appearances[c.gmc], c.ability.name, c.other) for c in cues if c.gmc in appearances]
    if by_hand:
        unanswered = Reminder.objects.filter(appearance__in=appearances.values(), answered=False)
        had = set(unanswered.values_list("appearance", "ability", "other"))
        rows = [row for row in rows if row not in had]
    if rows:
        transaction.create_many(Reminder(), ["appearance", "ability", "other"], rows)
        transaction.changes.needs |= {RowRef(Appearance.stored_label(), pk) for pk, *_ in rows}


def end_rounds(transaction: CampaignTransaction, scene_id: int) -> None:
    """A round's start is past acting on once its encounter is over. A last blow's wound is not."""
    rows = list(Reminder.objects.filter(appearance__scene=scene_id, answered=False))
    if not rows:
        return
    cast = Appearance.objects.filter(scene=scene_id).select_related("character")
    owned = {each.pk: abilities_of(each.character.sheet) for each in cast}
    lapsed = []
    for row in rows:
        ability = named(owned.get(row.appearance_id, ()), row.ability)
        if ability and ability.moment is Moment.ROUND_START:
            lapsed.append(RowRef.to(row))
    update = BulkUpdate({Reminder.stored_label(): ["answered"]}, lambda row: {"answered": True})
    update.save(transaction, lapsed)


def check_none_stops(scene_id: int) -> None:
    for each in waiting(scene_id, Appearance.cast_of(scene_id)):
        if each.ability.stops:
            name = f"“{each.ability.name}” of {each.appearance.character}"
            raise RuleError(f"Play has stopped for {name}. Apply it or skip it first.")
