"""Every page and action of a Step campaign."""

from characters.models import Character
from encounters.step import actions
from play.step import table_changes
from play.step.models import StepRoll
from rules.step.combat import flow, order
from rules.step.combat.state import Miss, PendingAction, RollPurpose
from tests import areas
from tests.growth import history, shared_tour
from tests.growth.tour_requests import filled, get, newest, submit, tap, upload
from tests.step.table import StepTable


def tour(size):
    table = StepTable(dice=None)
    ash, villain = table.pc("Ash", table.ana, weapons="Sword"), table.gmc("Varr", weapons="Club")
    party = [ash, table.pc("Bree", table.ben), table.pc("Cai"), table.pc("Dov")]
    table.ana.does("roll_own", ash, trait="Notice", difficulty=6)
    history.fill(table, size, party, villain)
    brute = table.gmc("Brute")

    yield from shared_tour.seats(table)
    yield from shared_tour.notes(table, villain)
    yield from shared_tour.roster(table, ash, villain)
    yield from sheets(table, ash)
    scene = yield from shared_tour.prep(table, ash, villain, brute)
    yield from rolls(table, ash, brute)
    yield from shared_tour.forecast(table, scene)
    yield from combat(table, scene, ash, villain)
    yield from areas.tours(table, size, scene, ash, villain)
    yield from shared_tour.wrap_up(table, ash, scene)


def sheets(table, ash):
    gm, ana = table.gm, table.ana
    yield get(ana, "new_pc")
    soldier = table.ben.get("new_pc", like="Soldier").context["form"]
    values = {field.name: field.value() for field in soldier if field.value() is not None}
    yield submit(table.ben, "new_pc", **values | {"name": "Eda"})
    yield tap(gm, "delete_character", newest(Character, name="Eda"))
    yield filled(gm, "new_gmc", name="Hob")
    yield get(ana, "own_blank_sheet")
    yield tap(ana, "set_wounds", ash, level=1)
    wound = table.last_entry
    yield tap(ana, "set_wounds", ash, level=2)
    yield tap(gm, "correct", wound)
    yield tap(gm, "rest", who=[ash], days=9)
    yield tap(ana, "add_thing", ash, name="Rope", item="on")
    yield tap(ana, "remove_thing", ash, name="Rope", item="on")
    yield tap(ana, "buy", ash, what="Lore 1")
    yield get(gm, "house_table", "weapons")
    yield submit(gm, "house_table", "weapons", **table.rows("weapons") | {"form-1-steps": 2})
    yield get(gm, "save_house_tables")
    yield get(gm, "take_house_tables")
    file = gm.get("save_house_tables").content.replace(b'"Longbow"', b'"War bow"')
    yield submit(gm, "take_house_tables", file=upload(file))
    shown = gm.post("take_house_tables", file=upload(file)).context
    yield submit(gm, "take_house_tables", parts="weapons", data=shown["data"], stamp=shown["stamp"])
    table_changes.take(gm.seat, {"armor": [{"id": "hide", "name": "Hide", "toughness": 1}]})
    yield submit(gm, "house_table", "armor", reset="on")


def rolls(table, ash, brute):
    gm, ana = table.gm, table.ana
    yield get(ana, "task", ash, trait="Notice")
    yield tap(ana, "roll_own", ash, trait="Notice", difficulty=6)
    yield tap(gm, "call_task", who=[ash], kind="task", trait="Notice")
    yield tap(gm, "drop_attempt", newest(StepRoll))
    yield tap(gm, "call_contest", who=[ash], kind="contest", trait="Notice", rival=brute)
    yield tap(ana, "roll_attempt", newest(StepRoll, character=ash), real="on", faces="5")
    yield tap(ana, "choose_dice")
    yield tap(gm, "endanger", who=[brute], source="amount", number=1)


def combat(table, scene, ash, villain):
    gm, ana, settings = table.gm, table.ana, {"grouping": "each", "guard": "ask"}
    yield tap(ana, "choose_dice", on="on")
    yield tap(gm, "start_encounter", scene, declaring="on", **settings)
    clash, reflexes = table.clash, flow.needs(table.fight)[0].key
    yield tap(ana, "roll_in_combat", clash, ash, seen=reflexes, real="on", faces="7")
    yield tap(gm, "configure_combat", clash, declaring="on", announced="on", **settings)
    yield tap(gm, "expose", clash, villain, harder=1)
    first = order.to_declare(table.fight)[0].id
    yield tap(
        gm, "declare_deed", clash, first, seen=actions.moment(table.fight, first), text="Waits"
    )
    yield tap(gm, "push_combat", clash, seen=actions.state_of(table.fight), how="skip")
    yield from shared_tour.following(table)
    first = order.to_act(table.fight)[0].id
    target = ash if first == villain.pk else villain
    seen = actions.moment(table.fight, first)
    yield tap(gm, "act", clash, first, seen=seen, deed="attack", target=target)
    yield tap(gm, "defend", clash, target, seen=flow.choice(table.fight).serial, defence="dodge")
    yield tap(gm, "break_aim", ash)
    yield from rulings(table, ash, villain)
    yield tap(gm, "pause", clash.encounter, on="on")
    yield tap(gm, "end_encounter", clash.encounter)


def rulings(table, ash, villain):
    """After a miss and a critical run, which the dice cannot be counted on for."""
    clash = table.clash
    miss = Miss(ash.pk, villain.pk, ash.step.weapons[0], round=1, serial=1)
    fight = table.fight.with_combat(pending=(), missed=miss)
    clash.combat = fight.pushed(PendingAction(RollPurpose.FURTHER, ash.pk, yards=10)).combat
    clash.save()
    yield tap(table.gm, "pair_attack", clash, ash, attribute="will")
    yield tap(table.ana, "run_on", clash, ash, seen=clash.combat.serial, further="on")
    yield tap(table.gm, "stray_miss", clash, seen=1, target=newest(Character, name="Bree"))
