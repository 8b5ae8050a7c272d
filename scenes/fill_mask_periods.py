"""An older database or archive has a mask only on its appearance. This works out the rest.

A migration calls it, so it takes the models as arguments, and must keep to what they had then.
"""

from itertools import groupby, pairwise
from typing import Any

from django.db.models import F, Q


def fill(campaign: Any, appearance_model: Any, period_model: Any) -> None:
    appearances = appearance_model._base_manager.filter(scene__campaign=campaign)
    masked = appearances.filter(Q(hidden=True) | Q(alias__gt="")).values("character")
    rows = appearances.filter(character__in=masked, deleted_at=None).select_related("character")
    entered = F("entered").asc(nulls_last=True)
    in_order = rows.order_by("character_id", entered, "scene__session_id", "scene__position", "pk")
    for character, group in groupby(in_order, key=lambda each: each.character):
        career = list(group)
        played = [each for each in career if each.entered]
        _mark_own_aliases(career)
        if not played:
            continue
        latest = next((each for each in played if each.present), played[-1])
        character.alias = latest.alias
        character.save(update_fields=["alias"])
        ends = {each: following.entered for each, following in pairwise(played)} | {latest: None}
        periods = [
            period_model(
                campaign_id=character.campaign_id,
                character=character,
                scene_id=each.scene_id,
                start=each.entered,
                end=ends.get(each, campaign.revision),
                alias=each.alias,
                hidden=each.hidden,
            )
            for each in reversed(played)  # where two overlap, the first row counts
            if each.hidden or each.alias
        ]
        period_model._base_manager.bulk_create(periods)


def _mark_own_aliases(career: list[Any]) -> None:
    """An alias was handed on to the next appearance, so one that differs was typed."""
    before = ""
    for each in career:
        if each.alias != before:
            each.alias_is_own = True
            each.save(update_fields=["alias_is_own"])
        before = each.alias
