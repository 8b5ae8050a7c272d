"""Every operation of the schema, for every kind of caller."""

import pytest
from django.db import transaction

from api import actions
from api.models import Reach, Token
from campaigns import actions as campaigns
from scenes.models import GameSession
from tests.api.callers import Bot, bot, operations
from tests.api.cast import picture
from tests.table import Person

SCREEN = ["list_campaigns", "get_campaign", "get_picture", "get_screen", "get_encounter"]
PLAYERS = [
    *("list_characters", "get_character", "list_scenes", "get_scene", "list_game_sessions"),
    *("get_game_session", "list_notes", "get_note", "list_relations", "read_log"),
    *("add_note", "change_note", "roll_dice"),
]
OWNER = ["list_tasks", "change_threshold", "roll_task", "roll_in_encounter", "delete_note"]
GM = ["add_gmc", "change_gmc", "delete_gmc", "advance"]


@pytest.fixture
def requests(table):
    """One that would go through, for each operation. Ana has Ash, Cai and the note."""
    ash, cai = table.pc("Ash", table.ana), table.pc("Cai", table.ana)
    table.gmc("Brute")
    spare = table.gmc("Spare")
    table.gm.does("mark_absent", cai, on="on")
    table.battle(Brute="the_hulk")
    table.gm.does("show", kind="picture", which=(view := picture(table)))
    ids = {
        "campaign_id": table.campaign.pk,
        "character_id": cai.pk,
        "note_id": table.note("Plans", by=table.ana, audience="everyone").pk,
        "picture_id": view.pk,
        "scene_id": table.round.encounter.scene_id,
        "session_id": GameSession.objects.get().pk,
    }
    bodies = {
        "add_gmc": {"name": "Hob", "figures": {"deed": 1, "thought": 1, "feeling": 1}},
        "change_gmc": {"role": "Guard"},
        "change_threshold": {"threshold": "hp", "by": -1},
        "add_note": {"title": "More"},
        "change_note": {"text": "Run."},
        "roll_in_encounter": {"character": ash.pk},
        "roll_task": {"task": "notice"},
        "roll_dice": {"dice": "d6"},
    }
    of_gmc = ids | {"character_id": spare.pk}
    return {
        name: (method, path.format(**(of_gmc if name in GM else ids)), bodies.get(name))
        for name, (method, path) in operations().items()
    }


def statuses(caller, requests):
    found = {}
    for name, request in requests.items():
        with transaction.atomic():
            status = caller.send(*request).status_code
            transaction.set_rollback(True)
        found[name] = "ok" if status in (200, 201, 204) else status
    return found


def only(allowed, otherwise=403):
    return {name: "ok" if name in allowed else otherwise for name in operations()}


def reading(names):
    return [name for name in names if operations()[name][0] == "get"]


def test_every_operation_has_a_role(db):
    assert sorted(operations()) == sorted(SCREEN + PLAYERS + OWNER + GM)


def test_without_a_live_token_nothing_answers(table, requests):
    revoked = bot(table.gm)
    actions.revoke(table.gm.seat, Token.objects.get())
    callers = {
        "no token": Bot(table.campaign),
        "a cookie": Bot(table.campaign, client=table.gm.client),
        "made up": Bot(table.campaign, "countup_0"),
        "revoked": revoked,
    }
    for who, caller in callers.items():
        assert statuses(caller, requests) == only([], 401), who


def test_another_campaigns_token_finds_only_that_campaign(table, requests):
    user = table.gm.seat.user
    other = bot(Person(campaigns.create_campaign(user, "Another").campaign, user))
    assert statuses(other, requests) == only(["list_campaigns"], 404)
    assert other.lists("/api/v1/campaigns", "name") == ["Another"]


def test_another_campaigns_rows_are_not_found_under_ones_own(table, requests):
    user = table.gm.seat.user
    other = bot(Person(campaigns.create_campaign(user, "Another").campaign, user))
    theirs, own = (f"/campaigns/{each.campaign.pk}/" for each in (table, other))
    moved = {
        name: (method, path.replace(theirs, own), body)
        for name, (method, path, body) in requests.items()
        if operations()[name][1].count("{") > 1 or name == "roll_in_encounter"
    }
    assert set(statuses(other, moved).values()) == {404}


@pytest.mark.only("sqlite")
def test_each_token_gets_what_its_seat_and_reach_allow(table, requests):
    co_gm = table.player("Cy")
    campaigns.set_co_gm(table.gm.seat, co_gm.seat, True)
    seats = {
        table.ben: SCREEN + PLAYERS,
        table.ana: SCREEN + PLAYERS + OWNER,
        co_gm: list(operations()),
        table.gm: list(operations()),
    }
    for person, allowed in seats.items():
        by_reach = {Reach.WRITE: allowed, Reach.READ: reading(allowed), Reach.SCREEN: SCREEN}
        for reach, names in by_reach.items():
            assert statuses(bot(person, reach), requests) == only(names), (person.seat, reach)
