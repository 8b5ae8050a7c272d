"""What a picture is called, and the links that were waiting for that name."""

import re
from collections.abc import Container, Mapping
from itertools import count

from campaigns.database import bulk
from campaigns.models import PICTURE_NAME_LENGTH, Seat
from notes.models import Link
from notes.names import key, spelling
from notes.pictures import access

SUFFIX = re.compile(r"\.(jpe?g|jfif|png|webp|gif|avif|hei[cf]|bmp|tiff?)$", re.IGNORECASE)
UNFIT = re.compile(r"[\[\]|#^<>\x00-\x1f\x7f\ud800-\udfff]|%(?=%)")  # between ![[ and ]]
STEM_LENGTH = PICTURE_NAME_LENGTH - 12  # which leaves room for a number and a suffix


def parts(name: str) -> tuple[str, str]:
    """The stem, and the suffix if it is a picture's."""
    found = SUFFIX.search(name)
    return (name[: found.start()], found[0]) if found else (name, "")


def file_name(path: str) -> str:
    return re.split(r"[/\\]", path)[-1]


def fit(name: str, suffix: str) -> str:
    """One that can stand in a link, which tells a picture by its suffix."""
    stem, own_suffix = parts(spelling(UNFIT.sub(" ", file_name(name))))
    return f"{stem[:STEM_LENGTH].strip() or 'picture'}{own_suffix or suffix}"


def taken(seat: Seat, besides: int = 0) -> set[str]:
    """The keys of the seat's own names. Anyone else's must not show, even as a clash."""
    names = access.own(seat).exclude(pk=besides).values_list("name", flat=True)
    return set(map(key, names))


def free(name: str, keys: Container[str]) -> str:
    stem, suffix = parts(name)
    numbered = (f"{stem} {number}{suffix}" for number in count(2))
    return next(each for each in numbered if key(each) not in keys) if key(name) in keys else name


def tie_links(seat: Seat, pictures: Mapping[str, int]) -> None:
    """Inside a `write`. The seat's own texts that show these names, and find nothing, get these.

    A tie shows the picture to a text's readers, so nobody else's text is given one.
    """
    by_key = {key(file_name(name)): pk for name, pk in pictures.items()}
    waiting = Link.objects.filter(
        note__campaign=seat.campaign_id, note__author=access.owner(seat), target=None
    )
    ties = [
        (access.KIND, by_key[name], link)
        for link, typed in waiting.values_list("pk", "spelling")
        if SUFFIX.search(typed) and (name := key(file_name(typed))) in by_key
    ]
    bulk.update(Link, ["kind", "target"], ties)
