"""The routes outside any campaign, and ids from another campaign inside a form.

Those inside a campaign are in test_site.py, and those of the Step rules in step/test_site.py.
"""

import re

import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse

from accounts.models import AccountLink, User
from archives import backups
from campaigns import games
from campaigns.models import Seat
from characters.models import Character
from scenes.models import Appearance, GameSession, Scene
from schedule.models import Feed
from tests.archives.trips import exported
from tests.table import Person

# A route that is open to anyone may still need a token, which is given here. The API's own
# operations are in api/.
OUTSIDE = {
    "nobody guest gm host": """healthz sign_in sign_out welcome join claim_seat await_seat tv rules
        manifest emblem roller blank_sheet step_rules step_roller step_blank_sheet
        calendar_feed check_tunnel api""",
    "guest gm host": "home account change_password",
    "guest gm": "delete_account",
    "gm host": "add_sample import_campaign",
    "gm": "restore_campaign erase_campaign export_put_away",
    "host": "invite_gm offer_reset download_backup",
    "": "reset_password",  # with a wrong token
}


def routes(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        elif "campaign_id" not in route:
            yield pattern.name, re.findall(r"<\w+:(\w+)>", route)


def test_every_route_outside_a_campaign_lets_in_whom_it_should(table, monkeypatch):
    monkeypatch.setattr(backups, "make", lambda path: path.touch())
    allowed = {name: who.split() for who, names in OUTSIDE.items() for name in names.split()}
    found = dict(routes(get_resolver().url_patterns))
    assert set(found) == set(allowed)
    host = User.objects.create_superuser("host", password="salt-road-9")
    users = {"nobody": None, "guest": table.ana.seat.user, "gm": table.gm.seat.user, "host": host}
    table.ana.does("make_feed")
    tokens = {"welcome": AccountLink.objects.create().token}
    tokens["calendar_feed"] = Feed.objects.get().token
    for name, kinds in found.items():
        values = {
            "token": tokens.get(name, table.campaign.invitation),
            "seat_id": (table.ben if name == "claim_seat" else table.gm).seat.pk,
            "user_id": table.gm.seat.user_id,
            "outline": "shield",
            "design": "teal-pale-sword",
        }
        url = reverse(name, args=[values[kind] for kind in kinds])
        for who, user in users.items():
            with transaction.atomic():
                client = Person(table.campaign, user).client
                answer = client.get(url)
                answer = client.post(url) if answer.status_code == 405 else answer
                transaction.set_rollback(True)
            kept_out = answer.status_code in (403, 404) or "?next=" in answer.get("Location", "")
            assert kept_out != (who in allowed[name]), (name, who)


@pytest.fixture
def theirs(table):
    return games.installed["sixten"].sample.add(User.objects.get(username="other"))


def test_an_id_from_another_campaign_inside_a_form_is_refused(table, theirs):
    ash, varr = table.pc("Ash", table.ana, can="education:medicine"), table.gmc("Varr")
    current, planned = table.battle(Varr="the_hulk"), table.scene("Later")
    scene, note = current.encounter.scene, table.note("Lore")
    pc, gmc = (
        Character.objects.filter(campaign=theirs, is_gmc=each)[0].pk for each in (False, True)
    )
    their = {
        "scene": Scene.objects.filter(campaign=theirs).last(),
        "session": GameSession.objects.filter(campaign=theirs).last(),
    }
    seat = Seat.objects.get(campaign=theirs)
    forms = [
        ("add_to_cast", [planned], {"character": gmc}),
        ("add_extras", [planned], {"number": 1, "like": gmc}),
        ("add_scene", [], {"title": "A", "session": their["session"]}),
        ("move_scene", [planned], {"before": their["scene"]}),
        ("move_scene", [planned], {"session": their["session"]}),
        ("improvise", [], {"split": "on", "going": [pc]}),
        ("hand_character", [ash], {"player": seat}),
        ("lend_character", [ash], {"player": seat}),
        ("award", [], {"who": [pc], "xp": 1}),
        ("pass_time", [], {"who": [pc], "days": 1}),
        ("end_session", [scene.session], {"who": [pc], "xp": 1}),
        ("call", [], {"who": [pc], "task": "notice"}),
        ("call", [], {"who": [ash.pk], "task": "notice", "rival": gmc}),
        ("aim", [current, ash], {"target": gmc}),
        ("aim", [current, varr], {"target": pc}),
        ("share_note", [note], {"audience": "chosen", "readers": [seat.pk]}),
    ]
    before = exported(theirs), exported(table.campaign)
    for name, rows, data in forms:
        assert table.gm.post(name, *rows, **data).status_code in (404, 409, 422), (name, data)
    assert table.gm.get("library", **{"from": theirs.pk}).status_code == 404
    assert (exported(theirs), exported(table.campaign)) == before
    assert not Appearance.objects.filter(scene__campaign=table.campaign, character__campaign=theirs)
