"""Erasing a whole campaign: out of everyone's reach in one step, and then a little at a time."""

from datetime import timedelta
from graphlib import TopologicalSorter

from django.apps import apps
from django.db import models
from django.db.transaction import atomic
from django.utils import timezone

from archives import pictures
from campaigns.database import steps
from campaigns.errors import Stale
from campaigns.history.transaction import write
from campaigns.live import pg_notify
from campaigns.models import Campaign, Seat
from characters.models import Character
from rules.errors import RuleError
from scenes.actions import bin

ABANDONED_AFTER = timedelta(hours=1)  # until then, another process may still be at work on it

Model = type[models.Model]


def pcs_with_owners(campaign: Campaign) -> list[str]:
    """For a warning of what others would lose."""
    return [f"{pc} ({pc.owner}’s)" if pc.owner else pc.name for pc in Character.pcs(campaign.pk)]


def erase_put_away(seat: Seat, put_away_at: str) -> None:
    """`put_away_at` is the time that the founder saw. The campaign may have been played since."""
    with write(seat) as transaction:
        campaign = transaction.campaign
        if not transaction.fresh(seat).is_founder:
            raise RuleError("Only the campaign’s founder can do that.")
        if not campaign.deleted_at or campaign.deleted_at.isoformat() != put_away_at:
            raise Stale(f"{campaign} was brought back after you looked, so it was not deleted.")
        condemn(campaign.pk)
    with steps.or_later():
        erase_campaign(campaign.pk)


def condemn(campaign_id: int) -> None:
    """Nobody can reach it from now on, and a tap that is under way finds its seat gone."""
    now = timezone.now()
    with atomic():
        campaign = Campaign.objects.filter(pk=campaign_id)
        campaign.update(unfinished_at=now, deleted_at=now, inviting=False)
        Seat.objects.filter(campaign=campaign_id).update(deleted_at=now)
        Seat.everything.filter(campaign=campaign_id, user__isnull=False).update(user=None)
        pg_notify.announce(campaign_id)


def erase_campaign(campaign_id: int) -> None:
    """Call it outside any transaction. No row is loaded, so they need not make sense together."""
    condemn(campaign_id)
    for model, to_campaign in reversed(_tables().items()):
        rows = model._base_manager.filter(**{to_campaign: campaign_id})
        for name, parent in _parents(model).items():
            if parent is model:  # two such rows may name each other, and go in different steps
                for ids in steps.batches(rows.filter(**{f"{name}__isnull": False})):
                    model._base_manager.filter(pk__in=ids).update(**{name: None})
        steps.delete(rows)
    Campaign.objects.filter(pk=campaign_id).delete()
    steps.give_room_back()


def finish(all_of_them: bool = False) -> None:
    """Erase what a stopped server left half erased or half imported, and unused pictures."""
    unfinished = Campaign.objects.exclude(unfinished_at=None)
    if not all_of_them:
        unfinished = unfinished.filter(unfinished_at__lt=timezone.now() - ABANDONED_AFTER)
    for campaign_id in list(unfinished.values_list("pk", flat=True)):
        erase_campaign(campaign_id)
    for campaign in Campaign.objects.filter(unfinished_at=None):
        if bin.has_leftovers(campaign):
            bin.clear_away(campaign)
        pictures.drop_unused(campaign)
    steps.give_room_back()


def _parents(model: Model) -> dict[str, Model]:
    fields = model._meta.concrete_fields
    return {
        each.name: each.related_model for each in fields if isinstance(each.related_model, type)
    }


def _tables() -> dict[Model, str]:
    """Each model that belongs to a campaign, after those that it names, and its way there."""
    every = apps.get_models(include_auto_created=True)
    graph = {model: set(_parents(model).values()) - {model} for model in every}
    found: dict[Model, str] = {}
    for model in TopologicalSorter(graph).static_order():
        optional = {each.name for each in model._meta.concrete_fields if each.null}
        ways = []
        for name, parent in _parents(model).items():
            if parent is Campaign or parent in found:
                way = name if parent is Campaign else f"{name}__{found[parent]}"
                ways.append((name in optional, way.count("__"), way))
        if ways:
            *_, found[model] = min(ways)  # one that every row has, and then the shortest
    return found
