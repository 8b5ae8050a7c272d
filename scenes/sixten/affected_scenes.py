"""The part of the plan that an action can have upset. A long campaign is not solved whole."""

from collections.abc import Collection
from typing import Any

from django.db.models import Count, Exists, JSONField, OuterRef, Q, QuerySet
from django.db.models.functions import Cast

from campaigns.history.changes import Path, RowRef
from campaigns.history.transaction import CampaignTransaction
from campaigns.models import Campaign, SoftDeleteModel
from characters.models import Character
from characters.sixten.models import StoredEntry
from rules.sixten.profiles import Profile
from scenes.models import Appearance, Scene

# The changes by which a character joins the plan, leaves it, or moves within it.
OF_AN_APPEARANCE = ("plan", "entered", "deleted_at")
OF_A_SCENE = ("status", "position", "session_id", "deleted_at")
OF_A_CHARACTER = (("deleted_at",), ("sheet",), ("sheet", "conditions"))  # where a fate is stored


def changed_by(transaction: CampaignTransaction) -> set[int]:
    """The scenes whose GMCs may no longer keep the rules."""

    def ids(model: type[SoftDeleteModel], paths: Collection[object]) -> set[int]:
        label = model.stored_label()
        changes = (each for each in transaction.changes.values if each.row.model == label)
        changed = {each.row.id for each in changes if each.path in paths or each.path[0] in paths}
        return changed | {ref.id for ref in transaction.changes.made if ref.model == label}

    touched = Q(pk__in=ids(Appearance, OF_AN_APPEARANCE)) | Q(
        character__in=ids(Character, OF_A_CHARACTER)
    )
    rows = Appearance.everything.filter(touched, character__is_gmc=True).order_by()
    return ids(Scene, OF_A_SCENE) | set(rows.values_list("scene", flat=True))


def has_other_profiles(transaction: CampaignTransaction) -> bool:
    """Whether the action has added or removed a house profile."""
    ids = transaction.changes.ids_with(StoredEntry, "deleted_at")
    return any(row.held.profiles for row in StoredEntry.everything.in_bulk(ids).values())


def upset_by_other_profiles(campaign: Campaign) -> set[int]:
    """Scenes that plan on a house profile, outnumber the book's profiles, or are undealt.

    In any other the book's profiles keep the rules, however many the house has.
    """
    rows = Appearance.of(campaign).filter(scene__ended=None, character__is_gmc=True).order_by()
    with_house = _acting(rows).filter(entered=None, json__state__profile__has_key="id")
    crowded = rows.values("scene").alias(cast=Count("pk")).filter(cast__gt=len(Profile))
    return {
        *with_house.values_list("scene", flat=True),
        *crowded.values_list("scene", flat=True),
        *undealt(campaign),
    }


def is_replanned(transaction: CampaignTransaction, appearance: Appearance) -> bool:
    """Whether the action changed its plan, by more than an edit of the house profile in it."""
    changes = transaction.changes
    row = RowRef.to(appearance)
    return row in changes.made or any(
        each.row == row and each.path[0] == "plan" and not _edits_profile(each.path)
        for each in changes.values
    )


def _edits_profile(path: Path) -> bool:
    return path[:2] == ("plan", "profile") and path[2:] not in ((), ("id",))


def undealt(campaign: Campaign) -> set[int]:
    rows = Appearance.of(campaign).filter(scene__started=None, character__is_gmc=True).order_by()
    return set(_acting(rows).filter(json__state__profile=None).values_list("scene", flat=True))


def _acting(rows: QuerySet[Any]) -> QuerySet[Any]:
    """Cast to plain JSON, as a state field would wrap the value that it is compared with."""
    rows = rows.alias(json=Cast("plan", JSONField()))
    return rows.filter(json__state__bystander=False)


def gmc_appearances(transaction: CampaignTransaction, scenes: Collection[int]) -> list[Appearance]:
    """The appearances of the GMCs who are in these scenes, or were until now.

    If none of them has entered these scenes, the only past appearance that matters is the last.
    """
    cast = Appearance.everything.filter(scene__in=scenes, character__is_gmc=True)
    rows = Appearance.in_order(transaction.campaign, cast.values("character"))
    has_left = any(each.path == ("entered",) for each in transaction.changes.values)
    if has_left or cast.filter(entered__isnull=False).exists():
        return Appearance.with_characters(rows)
    later = _acting(Appearance.counting()).filter(
        character=OuterRef("character"), entered__gt=OuterRef("entered")
    )
    return Appearance.with_characters(rows.filter(~Exists(later)))
