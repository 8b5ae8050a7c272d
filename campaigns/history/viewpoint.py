"""What the GM, or the table, may know of a campaign."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

from campaigns import extensions
from campaigns.database.kept import kept
from campaigns.database.prepared import prepared
from campaigns.history.events import worded
from campaigns.models import Campaign, FoeHealth, LogEntry, SoftDeleteModel
from rules.wording import set_apart

UNSEEN = "Someone unseen"


def names_from(model: type[SoftDeleteModel], field: str) -> Callable[[int], list[tuple[int, str]]]:
    rows = model.everything.order_by().values_list("pk", field)
    return prepared(lambda campaign_id: rows.filter(**{model.campaign_lookup: campaign_id}))


@kept
def _names(campaign_id: int, kind: str) -> dict[int, str]:
    return dict(extensions.row_names[kind](campaign_id))


@dataclass(frozen=True)
class Mask:
    """How a character appears to the table, from one revision until another."""

    start: int
    end: int | None
    alias: str
    hidden: bool

    @property
    def name(self) -> str:
        return UNSEEN if self.hidden else self.alias


@dataclass(frozen=True)
class Viewpoint:
    """The GM, or the table. What it is told of a character depends on when: `at`, or else now."""

    campaign: Campaign
    is_gm: bool
    at: int | None = None

    def name(self, kind: str, row: int | None) -> str:
        names = self.campaign.once(("names", kind), _names, self.campaign.pk, kind)
        return set_apart(str(names.get(row or 0, "someone")))

    def mask(self, character: int | None) -> Mask | None:
        for masks in self._masks:
            for mask in masks.get(character or 0, ()):
                at = self.campaign.revision if self.at is None else self.at
                if mask.start <= at and (mask.end is None or at < mask.end):
                    return mask
        return None

    @cached_property
    def _masks(self) -> list[Mapping[int, list[Mask]]]:
        finders = () if self.is_gm else extensions.masks
        return [self.campaign.once(find, find, self.campaign) for find in finders]

    def as_of(self, entry: LogEntry) -> "Viewpoint":
        at = entry.revision - 1 if entry.before_masks else entry.revision
        return Viewpoint(self.campaign, self.is_gm, at)

    def sees(self, character: int | None) -> bool:
        mask = self.mask(character)
        return not (mask and mask.hidden)

    @property
    def sees_numbers(self) -> bool:
        """Whether it may know a GMC's thresholds exactly."""
        return self.is_gm or self.campaign.foe_health == FoeHealth.NUMBERS

    def character(self, row: int | None) -> str:
        if row not in self._characters:
            mask = self.mask(row)
            self._characters[row] = set_apart(mask.name) if mask else self.name("character", row)
        return self._characters[row]

    @cached_property
    def _characters(self) -> dict[int | None, str]:
        return {}

    def scene(self, row: int) -> str:
        return f"“{self.name('scene', row)}”"

    def entry(self, row: int) -> str:
        return worded(self.campaign.entries.get(pk=row), self).text
