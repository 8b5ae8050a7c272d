"""Adding to the library. Call these outside a `write`, since redrawing takes a while."""

from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from typing import NamedTuple

from django.core.files.uploadedfile import UploadedFile
from django.db.models import Sum
from django.db.models.functions import Coalesce, Length
from django.http import HttpRequest

from campaigns import images
from campaigns.database import steps
from campaigns.history.transaction import write
from campaigns.models import Picture, Seat
from campaigns.pictures.job import Drawn
from notes.names import key
from notes.pictures import access, naming
from rules.errors import RuleError

MAX_PICTURES = 5000  # of the GMs' in one campaign
PLAYER_PICTURES = 200
PLAYER_MEGABYTES = 100
BATCH_FILES = 25  # for one child
BATCH_BYTES = 20 * 2**20
MAKE_ROOM = "Move some to the bin, and erase them there."


class _File(NamedTuple):
    name: str
    data: bytes
    digest: str


def digest_of(data: bytes) -> str:
    return sha256(data).hexdigest()


def add(seat: Seat, source: bytes | UploadedFile, name: str = "", for_map: bool = False) -> Picture:
    """The same file is stored once, under its first name. A name that is taken gets a number."""
    images.check_size(len(source))
    if isinstance(source, UploadedFile):
        name = name or source.name or ""
        source = b"".join(source.chunks())
    [result] = _add_batch(seat, [_File(name, source, digest_of(source))], for_map, False)
    if isinstance(result, RuleError):
        raise result
    return result


def add_many(seat: Seat, files: Iterable[tuple[str, bytes]]) -> Iterator[Picture | RuleError]:
    """For an import: each name and file gives its picture or its refusal, in order.

    They are read a few at a time, and those few are redrawn in one child at low priority.
    """
    batch: list[_File] = []
    for name, data in files:
        batch.append(_File(name, data, digest_of(data)))
        if len(batch) == BATCH_FILES or sum(len(each.data) for each in batch) > BATCH_BYTES:
            yield from _add_batch(seat, batch, for_map=False, is_background=True)
            batch = []
    if batch:
        yield from _add_batch(seat, batch, for_map=False, is_background=True)


def chosen(request: HttpRequest, seat: Seat, for_map: bool = False) -> Picture | None:
    """What a `{% picture_picker %}` or a file field has sent. None is "remove"."""
    if upload := request.FILES.get("picture"):
        return add(seat, upload, for_map=for_map)
    if "remove" in request.POST:
        return None
    sent = request.POST.get("picture_id", "")
    if not (sent.isdecimal() and len(sent) < 18):
        raise RuleError("Choose a picture.", "picture")
    found = access.visible(seat).filter(pk=int(sent)).first()
    if found is None:
        raise RuleError("That picture is no longer in the library.", "picture")
    return found


def _add_batch(
    seat: Seat, files: Sequence[_File], for_map: bool, is_background: bool
) -> list[Picture | RuleError]:
    """Any picture of a GM's may become a map one day, so it keeps its full size."""
    longest = images.MAP_SIZE if for_map or seat.is_gm else images.ILLUSTRATION_SIZE
    stored = access.own(seat).filter(digest__in=[each.digest for each in files])
    sides = {digest: max(size) for digest, *size in stored.values_list("digest", "width", "height")}
    results: dict[str, Picture | RuleError] = {}
    wanted = {}
    for file in files:
        was_cut_down = for_map and sides.get(file.digest) == images.ILLUSTRATION_SIZE
        try:
            images.check_size(len(file.data))
            if file.digest not in sides or was_cut_down:
                wanted[file.digest] = file.data
        except RuleError as error:
            results[file.digest] = error
    drawn = images.in_all_sizes([*wanted.values()], longest, is_background) if wanted else []
    sizes = dict(zip(wanted, drawn, strict=True))
    for step in _steps([each for each in files if each.digest not in results]):
        results |= _store(seat, step, sizes)
        if is_background:
            steps.pause()
    return [results[each.digest] for each in files]


def _steps(files: Sequence[_File]) -> Iterator[list[_File]]:
    """So that the one write lock is never held for long."""
    step: list[_File] = []
    for file in files:
        step.append(file)
        if sum(len(each.data) for each in step) > steps.BYTES:
            yield step
            step = []
    if step:
        yield step


def _store(
    seat: Seat, files: Sequence[_File], sizes: dict[str, Drawn | str]
) -> dict[str, Picture | RuleError]:
    results: dict[str, Picture | RuleError] = {}
    names = {}
    with write(seat):
        keys = naming.taken(seat)
        for file in files:
            try:
                picture = _stored(seat, file, sizes.get(file.digest), keys)
            except RuleError as error:
                results[file.digest] = error
                continue
            results[file.digest] = picture
            keys.add(key(picture.name))
            names[picture.name] = picture.pk
            names.setdefault(file.name, picture.pk)
        naming.tie_links(seat, names)
    return results


def _stored(seat: Seat, file: _File, drawn: Drawn | str | None, keys: set[str]) -> Picture:
    """One that is in the bin comes back."""
    if isinstance(drawn, str):
        raise RuleError(drawn, "picture")
    same = access.own(seat).filter(digest=file.digest)
    if same.exists():
        if drawn:
            _check_bytes(seat, drawn)
            same.update(**_columns(drawn))
        same.exclude(deleted_at=None).update(deleted_at=None)
        return same.earliest("pk")
    if drawn is None:
        raise RuleError("That picture was erased just now. Add it again.", "picture")
    _check_number(seat)
    _check_bytes(seat, drawn)
    picture = Picture.objects.create(
        campaign_id=seat.campaign_id,
        name=naming.free(naming.fit(file.name, images.suffix(drawn.large)), keys),
        added_by_id=access.owner(seat),
        digest=file.digest,
        **_columns(drawn),
    )
    for column in access.BYTES:  # an import holds on to hundreds of these rows
        delattr(picture, column)
    return picture


def _columns(drawn: Drawn) -> dict[str, object]:
    sizes = {"small": drawn.small, "jpeg": drawn.large, "full": drawn.full}
    return {"width": drawn.width, "height": drawn.height, **sizes}


def _check_number(seat: Seat) -> None:
    most = MAX_PICTURES if seat.is_gm else PLAYER_PICTURES
    if access.own(seat).exclude(name="").count() >= most:
        raise RuleError(f"You can keep at most {most:,} pictures. {MAKE_ROOM}", "picture")


def _check_bytes(seat: Seat, drawn: Drawn) -> None:
    if seat.is_gm:
        return
    size = Length("jpeg") + Coalesce(Length("full"), 0)
    held = access.own(seat).exclude(name="").aggregate(size=Sum(size, default=0))["size"]
    if held + len(drawn.large) + len(drawn.full or b"") > PLAYER_MEGABYTES * 2**20:
        raise RuleError(
            f"You can keep at most {PLAYER_MEGABYTES} MB of pictures. {MAKE_ROOM}", "picture"
        )
