"""Renaming, deleting and restoring the library's pictures. Like notes, they are outside undo."""

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from campaigns.errors import Stale
from campaigns.history.transaction import write
from campaigns.models import Picture, Seat
from notes.names import key
from notes.pictures import access, naming
from rules.errors import RuleError
from world.pictures import uses


def own(seat: Seat, picture: Picture) -> Picture:
    found = access.own(seat).filter(pk=picture.pk).first()
    if found is None:
        raise PermissionDenied("Only whoever added a picture can change it.")
    return found


def _name_of(seat: Seat, picture: Picture) -> str:
    return access.name_for(seat, picture.pk, picture.name, picture.added_by_id)


def rename(seat: Seat, picture: Picture, name: str) -> str:
    """Texts keep their pictures, since a link is tied to the row. Gives the name, with a suffix."""
    if naming.UNFIT.search(name) or naming.file_name(name) != name:
        raise RuleError("A picture’s name cannot hold [ ] | # ^ < > / \\ or %%.", "name")
    with write(seat):
        picture = own(seat, picture)
        if picture.deleted_at:
            raise Stale("That picture is in the bin.")
        picture.name = naming.fit(name, suffix=naming.parts(_name_of(seat, picture))[1])
        if key(picture.name) in naming.taken(seat, besides=picture.pk):
            where = "in the library or the bin"
            raise RuleError(f"Another picture {where} is called “{picture.name}”.", "name")
        picture.save(update_fields=["name"])
        naming.tie_links(seat, {picture.name: picture.pk})
        return picture.name


def move_to_bin(seat: Seat, picture: Picture) -> str:
    """Texts go without it until it is restored. Anything else must first let it go."""
    with write(seat):
        picture = own(seat, picture)
        if picture.deleted_at:
            raise Stale("That picture is in the bin already.")
        for use in uses.of(seat, [picture.pk])[picture.pk]:
            if not use.is_text:
                raise RuleError(f"It is {use.how.lower()} “{use.name}”. Remove it there first.")
        picture.name = picture.name or naming.free(_name_of(seat, picture), naming.taken(seat))
        picture.deleted_at = timezone.now()
        picture.save(update_fields=["name", "deleted_at"])
        return picture.name


def restore(seat: Seat, picture: Picture) -> None:
    with write(seat):
        picture = own(seat, picture)
        if not picture.deleted_at:
            raise Stale("That picture is back already.")
        if not picture.name:
            raise RuleError("That picture has been erased from the bin, for good.")
        picture.deleted_at = None
        picture.save(update_fields=["deleted_at"])
        naming.tie_links(seat, {picture.name: picture.pk})
