"""The copies of house entries that a campaign's rows hold.

Rewriting them is not noted for undo. An undo sets the entries back and rewrites the copies again,
so an edit can still be undone after the sheets and the round that hold them have moved on.
"""

from collections.abc import Collection
from functools import cache
from typing import Any

from django.apps import apps
from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast

from campaigns.database.fields import StateField
from campaigns.history.bulk_update import BulkUpdate
from campaigns.history.changes import RowRef
from campaigns.history.transaction import CampaignTransaction
from campaigns.models import SoftDeleteModel
from characters.sixten.models import HouseRules
from encounters.sixten.models import RoundSubmission
from rules.sixten.house import copies
from rules.sixten.house.kinds import by_id
from rules.sixten.house.rulebook import HouseEntries

ANY_ENTRY = "id"  # the key that every copy has
FEW_IDS = 10


@cache
def state_fields() -> dict[type[SoftDeleteModel], list[str]]:
    found = {
        model: [each.name for each in model._meta.concrete_fields if isinstance(each, StateField)]
        for model in apps.get_models()
        if issubclass(model, SoftDeleteModel) and model is not HouseRules
    }
    return {model: names for model, names in found.items() if names}


def holding(model: type[SoftDeleteModel], campaign_id: int, ids: Collection[str]) -> QuerySet[Any]:
    """The rows, deleted or not, that may hold one of these entries. None is decoded to tell."""
    texts = {f"{name}_text": Cast(name, TextField()) for name in state_fields()[model]}
    tokens = ids if len(ids) <= FEW_IDS else [ANY_ENTRY]
    found = Q(pk__in=[])
    for name in texts:
        for token in tokens:
            found |= Q(**{f"{name}__contains": f'"{token}"'})
    lookup = "character__campaign" if model is RoundSubmission else model.campaign_lookup
    rows = model.everything.filter(**{lookup: campaign_id})
    return rows.alias(**texts).filter(found)


class CopyUpdate:
    """Brings the copies of the entries with these ids into line with `house`.

    Call `rehearse` in a `snapshot` before the `write`, and `save` inside it.
    """

    def __init__(self, campaign_id: int, house: HouseEntries, ids: Collection[str]) -> None:
        self.campaign_id = campaign_id
        self.house = house
        self.ids = ids
        originals = by_id(house)

        def new_values(row: SoftDeleteModel) -> dict[str, Any]:
            names = state_fields()[type(row)]
            return {name: copies.rewritten(getattr(row, name), originals) for name in names}

        reads = {model.stored_label(): names for model, names in state_fields().items()}
        self.update = BulkUpdate(reads, new_values)

    def _rows(self) -> list[RowRef]:
        return [
            RowRef(model.stored_label(), pk)
            for model in state_fields()
            for pk in holding(model, self.campaign_id, self.ids).values_list("pk", flat=True)
        ]

    def rehearse(self) -> None:
        self.update.rehearse(self._rows())

    def save(self, transaction: CampaignTransaction) -> None:
        unlogged = CampaignTransaction(transaction.campaign, transaction.seat)
        self.update.save(unlogged, self._rows())
