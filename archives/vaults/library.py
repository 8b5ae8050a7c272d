"""Which of an upload's pictures the campaign has already."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models.functions import Coalesce, Length

from archives.vaults.staging import StagedPicture
from campaigns.models import Picture, Seat
from notes import pictures


def largest(picture_id: int) -> bytes:
    """What an export writes of it."""
    found = Picture.objects.filter(pk=picture_id).values_list(Coalesce("full", "jpeg"), flat=True)
    return bytes(found.first() or b"")


def known_pictures(seat: Seat, staged: Sequence[StagedPicture]) -> dict[str, int]:
    """Their ids by their files' digests. One in the bin counts, so that it stays there."""
    if not staged:
        return {}
    own = pictures.access.own(seat).exclude(deleted_at__isnull=False, name="")
    ids = dict(own.values_list("digest", "pk"))
    by_size = defaultdict(set)
    for each in staged:
        if each.blob.digest not in ids:
            by_size[each.blob.size].add(each.blob.digest)
    if by_size:
        size = Coalesce(Length("full"), Length("jpeg"))
        for pk, length in (own | pictures.visible(seat)).values_list("pk", size):
            if length in by_size:
                ids.setdefault(pictures.digest_of(largest(pk)), pk)
    return ids
