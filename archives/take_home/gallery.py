"""The file's pictures. Each is in it once, however often it is shown."""

from base64 import b64encode
from collections.abc import Iterator

from django.db.models.functions import Length
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns import images
from campaigns.emblems import drawing
from campaigns.emblems.designs import Outline, design_for
from campaigns.models import Picture, Seat
from notes.pictures import sizes
from notes.pictures.access import visible
from notes.pictures.sizes import Size

MEGABYTES = 30  # of pictures, which a phone can still open
SMALL_BYTES = 80_000  # about as much as a small size takes


def data_address(content_type: str, data: bytes) -> str:
    return f"data:{content_type};base64,{b64encode(data).decode()}"


def emblem(name: str, side: str, chosen: str) -> SafeString:
    drawn = drawing.draw(Outline.of(side), design_for(name, chosen)).encode()
    return format_html('<img class="face" src="{}" alt="">', data_address("image/svg+xml", drawn))


class Gallery:
    def __init__(self, seat: Seat) -> None:
        self._visible = {it.pk: it for it in visible(seat).annotate(length=Length("jpeg"))}
        self._wanted: dict[int, Size] = {}

    def measures(self, pk: int) -> tuple[int, int]:
        picture = self._visible[pk]
        if not picture.width:
            large = Picture.objects.values_list("jpeg", flat=True).get(pk=pk)
            picture.width, picture.height = images.measures(bytes(large))
        return picture.width or 1, picture.height or 1

    def show(
        self, pk: int | None, classes: str, label: str = "", size: Size = Size.LARGE, width: int = 0
    ) -> SafeString:
        """Nothing, for one that the seat may not see."""
        if pk is None or pk not in self._visible:
            return SafeString()
        if self._wanted.get(pk) is not Size.LARGE:
            self._wanted[pk] = size
        own_width, own_height = self.measures(pk)
        return format_html(
            '<svg class="{}" viewBox="0 0 {} {}" width="{}" preserveAspectRatio="xMidYMid slice" '
            'role="img" aria-label="{}"><use href="#picture-{}"/></svg>',
            classes,
            own_width,
            own_height,
            width or own_width,
            label or "A picture",
            pk,
        )

    def definitions(self) -> Iterator[str]:
        """Each gets its large size if the rest then still have room for a small one."""
        room = MEGABYTES * 2**20
        for number, (pk, size) in enumerate(self._wanted.items(), 1):
            picture = self._visible[pk]
            fits = vars(picture)["length"] + (len(self._wanted) - number) * SMALL_BYTES <= room
            data = sizes.data_of(picture, size if fits else Size.SMALL)
            room -= len(data)
            width, height = self.measures(pk)
            address = data_address(images.content_type(data), data)
            yield f'<image id="picture-{pk}" width="{width}" height="{height}" href="{address}"/>'
