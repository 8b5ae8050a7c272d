from loot.actions import giving, preparing
from loot.actions.preparing import Details
from loot.forms import home_key
from loot.models import Holding, Loot
from notes import tasks
from tests.areas import Area
from tests.growth.tour_requests import filled, get, newest, submit, tap
from tests.loot.cast import lot, money, prepare


def rows(table, known):
    loot = prepare(table, known["scene"], "<i>Ash", amount="5", text="<i>Ash")
    giving.give(table.gm.seat, loot, None, number=1)
    return {"loot": loot, "holding": Holding.objects.get(loot=loot)}


def tour(table, size, scene, ash, villain):
    gm, ana, coin = table.gm, table.ana, money(table)
    letter = prepare(table, scene, "A sealed letter", amount="9", text=f"%%For [[{villain}]].%%")
    for number in range(min(size, 20)):
        details = Details(
            letter.goods.but(**_named(letter.goods, f"Trinket {number}")), text="Old."
        )
        giving.give(gm.seat, preparing.prepare(gm.seat, scene, details), None)
    yield get(gm, "new_loot", at=home_key(scene))
    yield submit(gm, "new_loot", sort=coin, amount="2d6+30", home=home_key(scene))
    purse = newest(Loot)
    yield get(gm, "edit_loot", purse)
    yield filled(gm, "edit_loot", purse, name="A purse")
    yield tap(gm, "set_loot_picture", purse, remove="on")
    yield get(gm, "loot", purse)
    yield tap(gm, "reveal_in_loot", letter, stamp=tasks.stamp(letter.text), number=0)
    page = table.note("The sealed letter")
    preparing.prepare(gm.seat, scene, Details(letter.goods, note=page))
    yield get(gm, "note", page)
    yield get(gm, "scene", scene)
    yield tap(gm, "split_loot", purse, among=[ash], number=5, seen=0)
    yield tap(gm, "give_loot", purse, to="stash", seen=5)
    yield tap(gm, "give_loot", letter, to=ash, number=3, seen=0)
    yield get(ana, "character", ash)
    yield tap(ana, "see_arrivals", ash, newest=10**9)
    yield get(ana, "held_thing", lot(table, letter.name, ash).holding_id)
    token = lot(table, letter.name, ash).token
    yield tap(ana, "pass_thing", ash, lot=token, to="stash", number=2)
    for person in (gm, ana):
        yield get(person, "stash")
    yield tap(ana, "take_from_stash", ash, lot=lot(table, letter.name).token, number=1)
    yield tap(ana, "spend_from_stash", lot=lot(table, letter.name).token)
    yield tap(gm, "split_stash", lot=lot(table, coin.title()).token, among=[ash], number=2)
    yield tap(ana, "change_purse", ash, number=1, spend="on")
    yield tap(gm, "remove_loot", purse)
    yield get(gm, "play")  # last, when its log no longer reaches back to the trinkets


def _named(goods, name):
    return {"item": goods.item.but(name=name)} if hasattr(goods, "item") else {"name": name}


AREA = Area(
    players="stash held_thing spend_from_stash",
    owner="pass_thing take_from_stash change_purse see_arrivals",
    gm="""new_loot loot edit_loot set_loot_picture reveal_in_loot remove_loot give_loot split_loot
        split_stash""",
    pages=7,
    subjects="new_loot edit_loot loot stash held_thing",
    rows=rows,
    tour=tour,
)
