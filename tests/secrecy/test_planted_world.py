"""No secret of the world reaches a player or the TV: not its words, its pictures or its count."""

import re
from collections import defaultdict

import pytest

from tests.secrecy.planted import STEM, World, whole_world, words_in
from tests.secrecy.walking import ViewingAs, addresses, answers, ids_in_use, queries, unpacked
from tests.table import text_of

MAIN = [
    "note",
    "map",
    "person",
    "held_thing",
    "picture",
    "search",
    "log",
    "export_notes",
    "characters",
    "play",
    "screen",
    "campaign_home",
    "take_home",
    "note_markdown",
]


def leaks(world, person, asked, dice):
    """Where each word was found, and each address of a secret picture."""
    ids = "|".join(str(each.pk) for each in world.secret_pictures)
    address = re.compile(rf"/(?:images|pictures?|portrait)/({ids})\b".encode())
    found = defaultdict(list)

    def responses():
        yield from answers(person, dice)
        closed = set()
        for name, rows, query in asked:
            if (name, rows) not in closed:
                response = person.get(name, *rows, **query)
                if response.status_code == 403:
                    closed.add((name, rows))
                yield (name, rows, query), response

    for where, response in responses():
        data = unpacked(response)
        for place in words_in(data):
            found[place].append(where)
        if response.status_code == 200 and address.search(data):
            found["an address"].append(where)
    return {place: where[:6] for place, where in found.items()}


@pytest.mark.slow
def test_no_route_gives_a_player_or_the_tv_a_secret(either, dice):
    world = whole_world(either)
    asked = [*addresses(either.gm, ids_in_use() | {"upload": [world.upload]}), *queries(world)]
    for person in (either.ana, ViewingAs(either.gm, either.ana.seat), either.screen):
        assert leaks(world, person, asked, dice) == {}


@pytest.mark.slow
def test_the_gm_gets_every_secret_but_a_players_own(either, dice):
    """So each word that the test above looks for can be found."""
    world = whole_world(either)
    asked = addresses(either.gm, ids_in_use() | {"upload": [world.upload]})
    asked = [each for each in asked if each[0] != "export_campaign"]  # which holds every row
    asked += [("note_history", (world.well.pk,), {"version": n}) for n in range(4)]
    assert set(leaks(world, either.gm, asked, dice)) == world.gms_words | {"an address"}
    main = [each for each in asked if each[0] in MAIN]
    bens = {"chosen", "chosenbytes", "othersloot", "otherslootbytes", "an address"}
    assert set(leaks(world, either.ben, main, dice)) == bens | world.bens_words
    assert set(leaks(world, ViewingAs(either.gm, either.ben.seat), main, dice)) == bens
    assert leaks(world, either.ana, [("log", (), {})], dice) == {}  # after the others' rolls


def test_the_main_pages_give_a_player_no_secret(table, dice):
    world = whole_world(table)
    assert leaks(world, table.ana, addresses(table.gm, ids_in_use(), MAIN), dice) == {}
    assert words_in(unpacked(table.gm.get("note", world.town))) >= {"callout", "section", "loot"}


def as_read(person, asked):
    def read(name, rows, query):
        response = person.get(name, *rows, **query)
        is_page = response.get("Content-Type", "").startswith(("text/", "application/json"))
        return response.status_code, text_of(response) if is_page and not response.streaming else ""

    return {(name, rows, str(query)): read(name, rows, query) for name, rows, query in asked}


@pytest.mark.slow
def test_planting_secrets_changes_nothing_that_a_player_reads(table):
    """So no count, figure or gap tells of them."""
    world = World(table)
    asked = list(addresses(table.gm, ids_in_use()))
    asked += [(name, (), {"q": "e"}) for name in ("notes", "search")]
    before = as_read(table.ana, asked)
    world.plant()
    assert as_read(table.ana, asked) == before


@pytest.mark.slow
def test_a_secret_word_cannot_be_felt_for(table):
    whole_world(table)
    for name in ("search", "notes", "log", "link_names", "characters", "web", "pictures"):
        right, wrong = (
            table.ana.reads(name, q=word, find=word).replace(word, "") for word in (STEM, "plugh")
        )
        assert right == wrong, name
