"""The whole-site checks, for the routes of a Step campaign."""

import re

import pytest
from django.db import transaction

from accounts.models import User
from campaigns.actions import create_campaign
from campaigns.models import Game
from play.step.models import StepRoll
from tests import areas
from tests import test_site as sixten
from tests.table import Person, text_of
from tests.test_site import JUNK, routes, send

PLAYERS = "choose_dice own_blank_sheet"
OWNER = """set_wounds add_thing remove_thing declare_deed act defend roll_in_combat task roll_own
    roll_attempt run_on"""
GM = """push_combat configure_combat expose break_aim drop_attempt call_task call_contest endanger
    rest house_table stray_miss pair_attack save_house_tables take_house_tables"""
OWN = {
    name: who
    for names, who in ((PLAYERS, {"ana", "ben"}), (OWNER, {"ana"}), (GM, set()))
    for name in names.split()
}
ALLOWED = sixten.ALLOWED | OWN
ROUTES = list(routes(game=Game.STEP))


@pytest.fixture
def rows(table):
    ash = table.pc("<i>Ash</i>", table.ana, weapons="<i>Ash +1", items=("<i>Ash",))
    scene = table.combat(table.gmc("Brute"), reflexes=(7, 2))
    table.gm.does("call_task", who=[ash.pk], kind="task", trait="Notice", text="<i>Ash")
    attempt = StepRoll.objects.get()
    shared = sixten.shared_rows(table, ash, scene)
    return shared | {
        "clash": table.clash,
        "encounter": table.clash.encounter,
        "attempt": attempt,
        "table": "armor",
    }


@pytest.mark.only("sqlite")  # for its time: test_junk.py visits each route on both
def test_every_route_lets_in_whom_it_should(table, rows):
    assert {name for name, _ in ROUTES} - set(sixten.ALLOWED) == set(OWN)
    sixten.check_access(table, rows, ROUTES, ALLOWED)


def test_its_own_routes_do_not_exist_in_the_other_game(table, rows):
    own = [(name, kinds) for name, kinds in ROUTES if name in OWN]
    assert len(own) == len(OWN)
    sixten.check_game_guard(table, rows, own, other_game=Game.SIXTEN)


def test_rows_of_another_campaign_are_out_of_reach(table, rows):
    user = User.objects.get(username="other")
    other = Person(create_campaign(user, "Other", Game.STEP).campaign, user)
    for name, kinds in ROUTES:
        if kinds and kinds not in (["claim"], ["table"]):
            assert send(other, name, [rows[kind] for kind in kinds]).status_code == 404, name
    data = {"who": [rows["character"].pk], "kind": "task", "days": 1, "source": "fire", "number": 1}
    for name in ("call_task", "rest", "endanger"):
        assert other.post(name, **data).status_code == 404, name


@pytest.mark.parametrize("junk", JUNK)
def test_junk_in_every_field_at_once_is_never_a_server_error(table, rows, junk):
    names = """name level steps item trait attribute difficulty typed text harder modifiers
        seen deed target weapon yards far defence faces real how grouping guard ambush
        surprise who kind rival
        rival_trait source number harm days what like reflexes size move feet weapons armor fate
        own_weapons own_armor step form-TOTAL_FORMS form-0-name as for"""
    data = dict.fromkeys(names.split(), junk)
    for name, kinds in ROUTES:
        arguments = [rows[kind] for kind in kinds]
        for sent in (
            data,
            *({each: junk} for each in ("trait", "target", "weapon") if name in OWN),
        ):
            with transaction.atomic():
                good = {
                    "seen": "1-0",
                    "deed": "attack",
                    "target": rows["character"].pk + 1,
                    "kind": "task",
                    "who": rows["character"].pk,
                }
                assert table.gm.post(name, *arguments, **good | sent).status_code < 500, name
                transaction.set_rollback(True)
        assert table.gm.client.get(table.gm.url(name, *arguments), data).status_code < 500, name


@pytest.mark.only("sqlite")  # for its time: test_junk.py visits each route on both
def test_every_page_is_sound_and_shows_neither_moods_nor_profiles(table, rows):
    pages = set()
    queries = [
        {},
        {"as": rows["character"].pk, "scene": rows["scene"].pk, "who": rows["character"].pk + 1},
    ]
    for _ in ("in combat", "in a scene"):
        for name, kinds in ROUTES:
            for person, query in ((p, q) for p in (table.gm, table.ana) for q in queries):
                response = person.get(name, *(rows[kind] for kind in kinds), **query)
                is_page = name not in sixten.NO_PAGES and response.status_code == 200
                if is_page and "html" in response["Content-Type"]:
                    html = response.content.decode()
                    ids = re.findall(r'\sid="([^"]*)"', html)
                    assert (html.count("<h1"), len(ids)) == (1, len(set(ids))), name
                    assert "<i>Ash" not in html, name
                    assert not re.search(
                        r"(?i)\b(moods?|profiles?|bold|HP|6-10)\b",
                        text_of(response).replace("**bold**", ""),
                    ), name
                    pages.add(name)
        table.gm.post("end_encounter", rows["encounter"])
    of_areas = set(areas.named("subjects").split()) & {name for name, _ in ROUTES}
    assert pages >= of_areas - set(sixten.NO_PAGES)
    assert len(pages - of_areas) == 39
