"""Pictures that differ from one another, and ways to put them in the library."""

from io import BytesIO
from itertools import cycle, product

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.history.transaction import write
from campaigns.models import Picture
from notes.pictures import access, tie_links
from tests.files.drawing import saved

# Far apart, since two near shades can be redrawn as one file, and the library keeps a file once.
COLOURS = list(product(range(16, 256, 32), repeat=3))
_colours = cycle(COLOURS)


def plain(size=(64, 48)):
    return Image.new("RGB", size, next(_colours))


def png(size=(64, 48)):
    return saved(plain(size), "PNG")


def uploaded(person, name, data=None, **more):
    file = SimpleUploadedFile(name, data or png())
    answer = person.does("upload_to_library", picture=file, **more).json()
    return Picture.objects.get(pk=answer["id"])


def stored(person, name, size=(64, 48)):
    """As if it had been uploaded, without the wait for a child process."""
    with write(person.seat):
        picture = Picture.objects.create(
            campaign=person.campaign,
            name=name,
            added_by_id=access.owner(person.seat),
            jpeg=saved(Image.new("RGB", size, "teal"), "JPEG"),
        )
        tie_links(person.seat, {name: picture.pk})
    return picture


def fetched(person, picture, route="picture"):
    response = person.get(route, picture)
    assert response.status_code == 200
    return Image.open(BytesIO(response.content))


def sees(person, picture):
    routes = ("picture", "small_picture", "full_picture")
    [status] = {person.get(route, picture).status_code for route in routes}
    assert status in (200, 404)
    return status == 200
