"""To a player, a secret's id is answered just as one that does not exist."""

from functools import partial
from itertools import product

import pytest

from tests.secrecy.planted import World
from tests.secrecy.walking import ids_in_use
from tests.table import text_of
from tests.test_site import routes

NO_SUCH_ID = 987_654_321


def answer(response):
    return response.status_code, text_of(response).replace(str(NO_SUCH_ID), "")


@pytest.mark.slow
def test_in_an_address_or_a_form(table):
    world, ana = World(table), table.ana
    known = ids_in_use()
    world.plant()
    new = {kind: [pk for pk in ids if pk not in known[kind]] for kind, ids in ids_in_use().items()}
    secret = {kind: ids[:1] for kind, ids in new.items()}
    secret["note"] = [world.lair.pk, world.diary.pk]
    secret["picture"] = [world.secret_pictures[0].pk, world.secret_pictures[-1].pk]
    asks = [
        (partial(send, name), pk)
        for name, kinds in routes()
        if len(kinds) == 1
        for send, pk in product((ana.get, ana.post), secret.get(kinds[0], ()))
    ]
    remember = ana.url("remember", world.ash)
    for ask, kind in (
        (lambda pk: ana.post("move_note", world.guesses, parent=pk), "note"),
        (lambda pk: ana.post("preview_text", text="A", note=pk), "note"),
        (lambda pk: ana.get("preview_link", "note", pk), "note"),
        (lambda pk: ana.get("mentions", "note", pk), "note"),
        (lambda pk: ana.get("new_note", parent=pk), "note"),
        (lambda pk: ana.get("notes", inside=pk), "note"),
        (lambda pk: ana.get("relations", of=f"n{pk}"), "note"),
        (lambda pk: ana.client.post(f"{remember}?note={pk}"), "note"),
        (lambda pk: ana.client.post(f"{remember}?face={pk}"), "character"),
        (lambda pk: ana.get("preview_link", "character", pk), "character"),
        (lambda pk: ana.get("preview_link", "scene", pk), "scene"),
        (lambda pk: ana.post("set_cover", world.guesses, picture_id=pk), "picture"),
        (lambda pk: ana.post("set_portrait", world.ash, picture_id=pk), "picture"),
    ):
        asks += [(ask, pk) for pk in secret[kind]]
    assert len(asks) > 300
    pairs = [(ask, answer(ask(pk)), answer(ask(NO_SUCH_ID))) for ask, pk in asks]
    told = [
        (getattr(ask, "args", ask), real[0], none[0]) for ask, real, none in pairs if real != none
    ]
    assert told == []
