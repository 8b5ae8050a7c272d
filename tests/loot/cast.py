"""Preparing and moving loot as the pages do, in either game."""

from characters.models import Character
from loot import lots
from loot.forms import home_key
from loot.models import Loot
from tests.table import text_of


def is_step(table):
    return table.campaign.game == "step"


def money(table):
    """The sort, and the word too."""
    return "silver" if is_step(table) else "shells"


def prepare(table, home, name="", sort="item", **fields):
    fields = {key: getattr(value, "pk", value) for key, value in fields.items()}
    data = {"name": name, "sort": sort, "home": home_key(home), **fields}
    response = table.gm.client.post(f"{table.gm.url('new_loot')}?at={home_key(home)}", data)
    assert response.status_code == 302, text_of(response)
    return Loot.objects.latest("pk")


def give(table, loot, to="stash", **more):
    loot.refresh_from_db()
    return table.gm.does("give_loot", loot, to=to, seen=loot.given, **more).json()["message"]


def held(table, pc=None):
    table.campaign.memo.clear()
    return lots.held_by(table.campaign, pc and Character.everything.get(pk=pc.pk))


def counts(table, pc=None):
    found = {}
    for each in held(table, pc):
        found[each.description.name] = found.get(each.description.name, 0) + each.number
    return found


def lot(table, name, pc=None):
    return next(each for each in held(table, pc) if each.description.name == name)


def purse(table, pc=None):
    return sum(each.number for each in held(table, pc) if each.is_money)
