"""Which pictures a campaign still uses, and dropping the others."""

from collections.abc import Iterable, Iterator

from django.db.models import QuerySet

from campaigns import undo_data
from campaigns.database import steps
from campaigns.history.changes import Change
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Campaign, Picture
from notes.pictures.access import columns, is_kept
from rules.errors import RuleError

KEPT_FOR_UNDO = 20  # in one campaign


def in_use(campaign_id: int) -> QuerySet[Picture]:
    """Those of the library, and those that some row refers to, in the bin too."""
    return Picture.objects.filter(is_kept(campaign_id), campaign=campaign_id)


def _of_pictures(changes: Iterable[Change]) -> Iterator[Change]:
    paths = {(field.attname,) for field in columns()}
    return (change for change in changes if change.path in paths)


def drop_unused(campaign: Campaign) -> None:
    """All but the newest few that an undo or a redo could bring back. Call it outside a `write`."""
    own = Picture.objects.filter(campaign=campaign).exclude(is_kept(campaign.pk))
    doomed = set(own.values_list("pk", flat=True))
    if not doomed:
        return
    erased = set(own.exclude(deleted_at=None).values_list("pk", flat=True))
    spared = 0
    too_old = []
    for entry, changes in undo_data.undoable(campaign, {field.attname for field in columns()}):
        needed = doomed & {
            pk for change in _of_pictures(changes.values) for pk in (change.before, change.after)
        }
        if spared + len(needed) <= KEPT_FOR_UNDO and needed.isdisjoint(erased):
            spared += len(needed)
            doomed -= needed
        else:
            too_old.append(entry)
    undo_data.seal(campaign, too_old)
    for ids in steps.batches_among(own, sorted(doomed)):
        with write(campaign):  # and only now is it certain that no undo has brought one back
            steps.delete_ids(Picture, list(own.filter(pk__in=ids).values_list("pk", flat=True)))
    if doomed:
        steps.give_room_back()


def tidy(campaign: Campaign) -> None:
    with steps.or_later():
        drop_unused(campaign)


def check_pictures(transaction: CampaignTransaction) -> None:
    """For an undo that comes while its picture is being dropped."""
    for change in _of_pictures(transaction.changes.values):
        if change.after and not Picture.objects.filter(pk=change.after).exists():
            raise RuleError("That picture is no longer kept. Upload it again.")
