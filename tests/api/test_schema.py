"""Requests that schemathesis makes up get no server error, and answers that fit the schema."""

import re
import socket
from contextlib import contextmanager
from functools import partial
from itertools import product

import pytest
import schemathesis
from django.db import transaction
from django.test.client import ClientHandler
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.api.callers import ROOT, bot, operations
from tests.api.cast import figures_of, picture, start_encounter, task_of, threshold_of
from tests.people.cast import relate
from tests.step.table import StepTable
from tests.table import Table

CASES = 4  # that fit the schema, and as many that do not, of each operation
OF_THE_GAME = re.compile("characters|encounter|screen|scene_id")
HANDLER = ClientHandler()
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


def app(environ, start_response):
    """Django's test handler, which keeps the test's connection to the database open."""
    response = HANDLER(environ)
    start_response(f"{response.status_code} {response.reason_phrase}", list(response.items()))
    return [response.content]


@pytest.fixture
def schema(monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("A socket was opened."))
    return schemathesis.openapi.from_wsgi(f"{ROOT}/openapi.json", app)


def cases_of(operation):
    """One of each, since their ids are to be replaced."""
    found = []
    for mode in GenerationMode:
        if mode is GenerationMode.NEGATIVE and not (operation.body or operation.query):
            continue

        @given(operation.as_strategy(generation_mode=mode))
        @settings(
            max_examples=CASES, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
        )
        def collect(case):
            found.append(case)

        collect()
    return list({repr((case.query, case.body)): case for case in found}.values())


def a_game_under_way(table):
    """Gives real ids for the addresses, and for each body the least that goes through."""
    ash, cai = table.pc("Ash", table.ana), table.pc("Cai", table.ana)
    gob, spare = table.gmc("Gob"), table.gmc("Spare")
    table.gm.does("mark_absent", cai, on="on")
    scene = table.scene("The ford", gob, start=True)
    start_encounter(table, scene)
    table.gm.does("show", kind="picture", which=(view := picture(table)))
    note = table.note("Plans", "- [ ] Run", by=table.ana, audience="everyone")
    relate(table, ash, "wrote", note)
    rows = {
        "campaign_id": table.campaign,
        "character_id": cai,
        "note_id": note,
        "picture_id": view,
        "scene_id": scene,
        "session_id": scene.session,
    }
    ids = {name: row.pk for name, row in rows.items()}
    of_gmc = ids | {"character_id": spare.pk}
    least = {
        "add_gmc": {"name": "Hob", "figures": figures_of(table)},
        "change_gmc": {"figures": figures_of(table)},
        "add_note": {"title": "More", "parent": None},
        "change_threshold": {"threshold": threshold_of(table), "by": 1, "to": None},
        "roll_in_encounter": {"character": ash.pk},
        "roll_task": {"task": task_of(table)},
        "roll_dice": {"dice": "d6"},
    }
    return {name: of_gmc if name.endswith("_gmc") else ids for name in operations()}, least


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def goes_through(case, token):
    with undone():
        response = case.call(headers={"Authorization": f"Bearer {token}", "Accept-Encoding": ""})
    case.validate_response(response, checks=CHECKS)
    return response.status_code < 300


def does_if_mended(case, token, least):
    """So that the body's other fields get past the first refusal."""
    body = case.body
    if not (least and isinstance(body, dict)):
        return False
    case.body = body | least
    went_through = goes_through(case, token)
    case.body = body
    return went_through


@pytest.mark.only("sqlite")
def test_made_up_requests_get_answers_that_fit_the_schema(db, dice, schema, any_rate):
    cases = {name: cases_of(schema[path][method]) for name, (method, path) in operations().items()}
    went_through = set()
    of_the_game = [name for name, (_, path) in operations().items() if OF_THE_GAME.search(path)]
    for make_table, names in ((Table, cases), (partial(StepTable, dice), of_the_game)):
        with undone():
            table = make_table()
            ids, least = a_game_under_way(table)
            tokens = [bot(table.gm).token, bot(table.ana).token]
            for name, token in product(names, tokens):
                for case in cases[name]:
                    case.path_parameters = {key: ids[name][key] for key in case.path_parameters}
                    if goes_through(case, token) or does_if_mended(case, token, least.get(name)):
                        went_through.add(name)
    assert went_through == set(operations())
