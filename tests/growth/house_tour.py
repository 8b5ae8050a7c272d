"""The page of System 6-10's house rules, its editors and its file."""

from accounts.models import User
from campaigns.actions import create_campaign
from rules.sixten.house.kinds import EntryKind
from tests import house
from tests.growth.tour_requests import get, submit, tap, upload
from tests.house_rules.samples import FILE, ROWS


def house_rules(table):
    gm = table.gm
    create_campaign(User.objects.get(pk=gm.seat.user_id), "Another table")
    yield get(gm, "house_rules")
    yield get(gm, "take_house_rules")
    yield submit(gm, "take_house_rules", file=upload(FILE))
    shown = gm.post("take_house_rules", file=upload(FILE)).context
    taken = {name: shown[name] for name in ("source", "data", "stamp")}
    yield submit(gm, "take_house_rules", parts=list(EntryKind), **taken)
    yield tap(gm, "set_option", option="session_xp", choice=2)
    yield tap(gm, "set_option", option="session_xp", choice=1)
    yield get(gm, "new_house_entry", "profiles", like="the_hulk")
    yield submit(gm, "new_house_entry", "profiles", **ROWS[EntryKind.PROFILES])
    for kind in EntryKind:
        yield get(gm, "edit_house_entry", kind, kind.among(house.rulebook(table).house)[0])
    law = ROWS[EntryKind.CATEGORIES]
    entries = house.rulebook(table).house
    yield submit(gm, "edit_house_entry", "categories", entries.categories[0], **law)
    yield get(gm, "house_rules")
    yield get(gm, "download_house_rules")
    yield tap(gm, "remove_house_entry", "profiles", entries.profiles[0])
