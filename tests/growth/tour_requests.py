"""A tour is a generator of requests. Whoever walks it sends each, and may repeat it first."""

from dataclasses import dataclass, field
from io import BytesIO
from urllib.parse import urlencode

from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import reverse
from PIL import Image

from tests import areas
from tests.table import Person

# What is read of the whole campaign by its nature, and so may take time in step with its size.
LINEAR = ("search", "link_names", "export_campaign", "export_notes", "export_gmcs")
LINEAR += ("API list_relations",)  # it sorts them all by name, as their page does


@dataclass
class TourRequest:
    person: Person
    route: str
    path: str
    method: str = "GET"
    body: bytes = b""
    headers: dict = field(default_factory=dict)
    is_search: bool = False

    def __str__(self):
        who = "the GM" if self.person.seat and self.person.seat.is_gm else "the table"
        return f"{self.method} {self.route}, by {who}"

    @property
    def is_linear(self):
        return self.is_search or self.route in (*LINEAR, *areas.named("linear").split())

    def check(self, status, text):
        """A form that comes back with a fault would measure nothing."""
        refused = self.method == "POST" and 'role="alert"' in text and "<html" in text
        assert status < 400 and not refused, f"{self}: {status} {text[-3000:]}"  # noqa: PT018


def _plain(values):
    def plain(value):
        return list(map(plain, value)) if isinstance(value, list) else getattr(value, "pk", value)

    return {name: plain(value) for name, value in values.items()}


def _path(person, route, rows):
    """Rows in a list are those of a route outside the campaign."""
    outside = rows and isinstance(rows[0], list)
    return reverse(route, args=rows[0]) if outside else person.url(route, *rows)


def get(person, route, /, *rows, **query):
    path = f"{_path(person, route, rows)}?{urlencode(_plain(query))}"
    return TourRequest(person, route, path, is_search="q" in query)


def submit(person, route, /, *rows, **data):
    """A whole page's form."""
    body, headers = encode_multipart(BOUNDARY, _plain(data)), {"Content-Type": MULTIPART_CONTENT}
    return TourRequest(person, route, _path(person, route, rows), "POST", body, headers)


def tap(person, route, /, *rows, **data):
    request = submit(person, route, *rows, **data)
    request.headers["HX-Request"] = "true"
    return request


def filled(person, route, /, *rows, **changes):
    """An editor's form, as it was shown but for some changes."""
    shown = {name: it for name, it in person.form(route, *rows).items() if it is not False}
    return submit(person, route, *rows, **shown | changes)


def upload(data):
    file = BytesIO(data)
    file.name = "upload"
    return file


def picture():
    file = upload(b"")
    Image.new("RGB", (64, 48), "teal").save(file, "JPEG")
    file.seek(0)
    return file


def newest(model, **where):
    return model.everything.filter(**where).latest("pk")


def answer_to(request):
    """With Django's test client."""
    headers = dict(request.headers)
    kind = headers.pop("Content-Type", "")
    return request.person.client.generic(
        request.method, request.path, request.body, kind, headers=headers
    )


def send(request):
    response = answer_to(request)
    request.check(
        response.status_code, "" if response.streaming else response.content.decode("latin-1")
    )
    return response
