"""Each request of each game's tour is sent again with junk in one field, and the rest as they were.

A form stops at its first fault, so only valid neighbours let junk reach the rules and the database.
"""

import re
from copy import deepcopy
from dataclasses import replace
from urllib.parse import urlencode, urlsplit

import pytest
from django.forms import BaseForm
from django.http import QueryDict
from django.test import RequestFactory
from django.test.client import BOUNDARY, encode_multipart

from campaigns.models import Game
from campaigns.web import once
from tests import areas
from tests.growth.dry_run import dry_run
from tests.growth.tour_requests import answer_to, send
from tests.growth.tours import TOURS
from tests.test_site import JUNK

pytestmark = [pytest.mark.slow, pytest.mark.database]

# Some of the fields that must be reached: sent, left out, read without a form, and optional.
SAMPLES = {
    (Game.SIXTEN, "POST"): {
        "adjust amount",
        "add_scene session",
        "pin remedy",
        "count_on 0-amount",
        "count_on 0-memories",
    },
    (Game.SIXTEN, "GET"): {"log q", "play as", "forecast party"},
    (Game.STEP, "POST"): {"act target", "act yards", "buy what", "house_table form-0-name"},
    (Game.STEP, "GET"): {"task trait", "task modifiers", "new_pc like"},
}


def fields_of(request):
    """Each with its list of values."""
    if request.method == "GET":
        return dict(QueryDict(urlsplit(request.path).query).lists())
    parsed = RequestFactory().generic("POST", "/", request.body, request.headers["Content-Type"])
    return dict(parsed.POST.lists()) | dict(parsed.FILES.lists())


def with_fields(request, fields):
    if request.method == "GET":
        return replace(
            request, path=f"{urlsplit(request.path).path}?{urlencode(fields, doseq=True)}"
        )
    for values in fields.values():
        for value in values:
            if hasattr(value, "seek"):
                value.seek(0)
    return replace(request, body=encode_multipart(BOUNDARY, fields))


def try_out(request):
    """It leaves no trace, in the database or in the browser."""
    client = request.person.client
    cookies = deepcopy(client.cookies)
    client.raise_request_exception = False
    with dry_run(keep=False):
        response = answer_to(request)
    client.cookies, client.raise_request_exception = cookies, True
    return response


@pytest.fixture
def read(monkeypatch):
    """Gives the names that are looked up in a request or a form, so that none is listed by hand."""
    names = set()

    def noting(method):
        def look_up(data, name, *rest, **options):
            names.add(name)
            return method(data, name, *rest, **options)

        return look_up

    def full_clean(form, usual=BaseForm.full_clean):
        if form.is_bound:
            names.update(map(form.add_prefix, form.fields))
        usual(form)

    for method in ("__getitem__", "__contains__", "getlist"):
        monkeypatch.setattr(QueryDict, method, noting(getattr(QueryDict, method)))
    monkeypatch.setattr(BaseForm, "full_clean", full_clean)
    return names


class Spoiler:
    def __init__(self, read):
        self.read = read
        self.faults, self.reached, self._seen = [], set(), set()

    def spoil(self, request):
        valid = fields_of(request)
        self.read.clear()
        assert try_out(with_fields(request, valid)).status_code < 400, request
        for name in sorted({*valid, *self.read}):
            if self._is_new(request, valid, name):
                for junk in JUNK:
                    response = try_out(with_fields(request, valid | {name: [junk]}))
                    if response.status_code >= 500:
                        self.faults.append(f"{request}: {name}={junk!r} gives {response.exc_info}")

    def _is_new(self, request, valid, name):
        """One row of a table stands for all, and a request for others that send the same fields.

        The key against a repeat is used by a middleware and by no view, so one route will do.
        """
        field = re.sub(r"\d+-", "0-", name)
        key = field if name == once.FIELD else (str(request), frozenset(valid), field)
        is_new = key not in self._seen
        self._seen.add(key)
        self.reached.add(f"{request.route} {field}")
        return is_new


@pytest.mark.parametrize("method", ["POST", "GET"])
@pytest.mark.parametrize("game", Game)
def test_junk_in_one_field_of_a_valid_request_is_never_a_server_error(db, dice, read, game, method):
    spoiler = Spoiler(read)
    tried_already = areas.routes_that_know_no_game() if game == Game.STEP else []
    for request in TOURS[game](0.25):
        if request.method == method and request.route not in tried_already:
            spoiler.spoil(request)
        send(request)
    assert spoiler.faults == []
    assert SAMPLES[game, method] <= spoiler.reached
