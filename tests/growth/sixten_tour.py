"""Every page and action of a System 6-10 campaign."""

from random import Random

from characters import actions as characters
from characters.models import Character
from characters.sixten.sheet_forms import named
from encounters.forecast import tokens
from encounters.sixten.models import Consequence
from encounters.sixten.round_store import RoundStore
from encounters.sixten.tuning.offers import findings
from play.sixten.models import PendingEffect, SharedThing, SkillRoll
from rules.sixten.dice import Set
from rules.sixten.gifts import Gift
from rules.sixten.profiles import HouseProfile
from rules.sixten.sheet import Slot
from rules.sixten.skills import Skill
from rules.sixten.tasks import catalog
from rules.sixten.tuning.legal_deals import Dealer
from rules.sixten.tuning.lineups import Lineup
from tests import areas, house
from tests.growth import history, house_tour, rolls_tour, shared_tour
from tests.growth.clock_tour import stages_and_loads
from tests.growth.tour_requests import get, newest, submit, tap
from tests.rules.rollers import adept
from tests.table import Table
from tests.tuning.pages import WISH, begun, ended_with


def tour(size):
    table = Table()
    gifts = Gift.DELIBERATE_MADNESS, Gift.BIDE_YOUR_TIME, Gift.BACK_TO_INITIAL_PREMISES
    sheet = adept(*gifts, hates=["", ""], loves=["Bree"], weapon="plain")
    sheet = sheet.with_slots(Skill.OBSERVATION, (Slot(),) * 3)
    ash = characters.create(table.ana.seat, "Ash", sheet)
    bree = characters.create(table.ben.seat, "Bree", adept())
    party, villain = [ash, bree, table.pc("Cai"), table.pc("Dov")], table.gmc("Varr", deed=2, hp=30)
    table.ana.does("roll_task", ash, "notice", faces="1 1 / 4 7")
    table.ana.does("use_check", newest(SkillRoll))
    history.fill(table, size, party, villain)
    shy = table.gmc("Brute", deed=2, hp=30).sheet.but(situational_flaw="In the dark")
    brute = characters.create(table.gm.seat, "Shy brute", shy)

    yield from shared_tour.seats(table)
    yield from shared_tour.notes(table, villain)
    yield from shared_tour.roster(table, ash, villain)
    yield from house_tour.house_rules(table)
    yield from sheets(table, ash)
    yield from plans(table, ash, villain)
    scene = yield from shared_tour.prep(table, ash, villain, brute)
    yield from in_a_scene(table, scene, ash, brute)
    yield from rolls(table, ash, bree)
    yield from fight(table, scene, ash, villain, brute)
    yield from rolls_tour.follow_ups(table)
    yield from areas.tours(table, size, scene, ash, villain)
    yield from shared_tour.wrap_up(table, ash, scene)


def sheets(table, ash):
    gm, ana = table.gm, table.ana
    yield get(ana, "new_pc")
    yield submit(table.ben, "new_pc", way="chart", spread=4, package=9)
    yield get(table.ben, "build_pc")
    made = dict(table.ben.get("build_pc").context["form"].data.lists())
    made |= {
        "name": "Eda",
        "gift": "passion",
        "education": 2,
        "language": "Cant",
        "love_slot_0": "Ash",
    }
    yield tap(table.ben, "build_pc", **made)
    yield submit(table.ben, "build_pc", **made)
    yield tap(gm, "delete_character", newest(Character, name="Eda"))
    yield submit(gm, "new_gmc", name="Hob", deed=1, thought=1, feeling=1, weapon="none", armor=0)
    yield tap(ana, "adjust", ash, threshold="hp", amount=-1)
    wound = table.last_entry
    yield tap(gm, "set_points", ash, threshold="hp", points=15)
    yield tap(gm, "correct", wound)
    yield tap(ana, "fill_slot", ash, skill="hate", text="Rats", reason="The caravan")
    yield tap(ana, "reveal_hate", ash, text="Rats", known="on")
    yield tap(ana, "shells", ash, number=9)
    yield tap(ana, "doses", ash, herb="muzzy_leaves", number=2)
    yield tap(ana, "add_item", ash, name="Soft boots", dice="+1d6", scope="Stealth")
    yield tap(ana, "drop_item", ash, item="Soft boots (+1d6 to Stealth)")
    yield tap(gm, "add_condition", ash, name="High ground", dice="+1d6", minutes="One roll")
    yield tap(ana, "clear_condition", ash, condition=named(table.sheet(ash).conditions[0]))
    yield tap(ana, "buy", ash, what="skill:grace", xp=table.sheet(ash).xp)
    yield tap(gm, "pass_time", who=[ash], days=1)
    yield tap(ana, "place_rest", ash, threshold="hp")


def plans(table, ash, villain):
    gm, scene = table.gm, table.scene("The pans", villain)
    role = table.appearance(scene, villain)
    yield tap(gm, "deal_profiles")
    yield tap(gm, "pin", role, profile=table.appearance(scene, villain).plan.profile)
    yield tap(gm, "set_waiver", role, rule="sharing", on="on")
    yield tap(gm, "set_bystander", role, on="on")
    yield tap(gm, "plan_mood", table.appearance(scene, ash), mood="bold")
    yield tap(gm, "plan_mood", role, mood="smug")


def in_a_scene(table, scene, ash, brute):
    gm, hers, his = table.gm, table.appearance(scene, ash), table.appearance(scene, brute)
    yield tap(table.ana, "choose_mood", hers, mood="rhapsodic")
    yield tap(gm, "decline_rhapsody", hers)
    yield tap(gm, "force_mood", brute, mood="smug")
    yield tap(gm, "switch_situation", his, on="on")
    yield tap(gm, "switch_situation", his)
    yield from stages_and_loads(table, ash, his)
    yield tap(gm, "pull", his, stat="action", place=0)
    yield from shared_tour.forecast(table, scene)
    yield from tuning(table, scene)


def tuning(table, scene):
    """The search is given its end, since it takes as long as it is allowed."""
    gm = table.gm
    gm.does("add_extras", scene, number=1, name="Thug", like="ruffian")
    added = table.last_entry
    yield get(gm, "tune", scene)
    yield tap(gm, "tune_search", scene, **WISH)
    job = begun(table, scene)
    lineup = Lineup((2,), Dealer(job.search.scope, (2,)).deal({}, Random(0)))
    job = ended_with(job, [lineup], ideas=[lineup.but(health=200)], wins=95)
    yield tap(gm, "tune_more", scene, job=tokens.signed(job, scene))
    yield tap(gm, "pin_offer", scene, offer=findings(job, scene).offers[0].token)
    yield get(gm, "tune", scene)
    gm.does("undo", table.last_entry)
    gm.does("undo", added)


def rolls(table, ash, bree):
    gm, ana = table.gm, table.ana
    yield get(ana, "declare", ash, "first_aid")
    yield tap(ana, "roll_task", ash, "first_aid", target=bree, faces="1 1 / 3 0")
    check = newest(SkillRoll)
    yield get(ana, "check", check)
    yield tap(ana, "correct_check", check, faces="2 6 / 3 0")
    yield tap(ana, "check_sets", check, sets="6/10")
    yield tap(ana, "check_pair", check, d6=2, d10=3)
    yield tap(ana, "check_pick", check, place=0, dice="2/3", use="perform")
    yield get(ana, "check", check)
    yield tap(ana, "check_pick", check, place=0, dice="2/3", target=bree)
    yield tap(ana, "check_count", check, dice="2/3")
    yield tap(ana, "check_gift", check)
    yield tap(ana, "use_check", check)
    yield get(ana, "check", check)
    yield tap(gm, "answer", newest(PendingEffect))
    yield tap(table.ben, "roll_task", bree, "first_aid", target=ash, faces="2 6 / 3 0")
    yield tap(table.ben, "use_check", newest(SkillRoll))
    yield tap(gm, "accept_all", seen=[newest(PendingEffect)])
    yield tap(ana, "roll_task", ash, "notice", faces="3 3 / 1 3")
    yield tap(ana, "use_check", newest(SkillRoll))
    yield tap(gm, "name_disaster", newest(SkillRoll), story="A wasp")
    yield tap(gm, "call", who=[ash], task="notice")
    yield tap(ana, "pass_up", newest(SkillRoll))
    yield tap(gm, "call", who=[ash, bree], task="notice")
    yield tap(ana, "roll_called", newest(SkillRoll, character=ash), faces="1 1 / 4 7")
    yield tap(gm, "roll_for_all", seen=[newest(SkillRoll, character=each) for each in (ash, bree)])
    forced = next(task for task in catalog.LISTED if task.otherwise)
    yield tap(table.ben, "go_without", bree, forced.key)
    yield tap(gm, "dose", bree, herb="poison")
    conditions = [each.kind for each in table.sheet(bree).conditions]
    yield tap(gm, "next_stage", bree, kind=conditions[-1], place=0)
    yield tap(ana, "take_herb", ash, herb="muzzy_leaves", left=2)
    yield tap(ana, "clear_condition", ash, condition=named(table.sheet(ash).conditions[0]))
    yield tap(ana, "meals", ash, number=3)
    yield tap(ana, "take_herb", ash, herb="muzzy_leaves", left=1, taker=bree, how="slip")
    yield tap(gm, "answer_slip", newest(PendingEffect), seen="meant", to="left")
    yield tap(gm, "add_listed_condition", bree, listed="upright", term="A day")
    yield tap(gm, "add_ship", name="The Gull")
    yield tap(gm, "change_thing", newest(SharedThing), name="The Tern", damage="damaged")
    yield tap(ana, "go_mad", ash, text="That laugh")
    yield tap(gm, "force_mood", ash, mood="bold")


def fight(table, scene, ash, villain, brute):
    gm, ana = table.gm, table.ana
    # What is dealt depends on the campaign's size, and the beats must not.
    appearance = table.appearance(scene, villain)
    steady = HouseProfile(id="h_steady", name="The Steady", entries=(Set(2, 3),) * 15)
    appearance.plan = appearance.plan.but(profile=house.add(table, steady))
    appearance.save()
    yield tap(gm, "start_encounter", scene)
    now = table.round
    yield tap(gm, "recast", now, conflict="chase", **CHASE)
    yield tap(gm, "set_gap", now, gap=2)
    yield tap(gm, "obscure", now, on="on")
    yield tap(gm, "set_tongue", now, tongue="Elvish")
    yield get(gm, "play", drawer="options")
    yield tap(gm, "set_footing", now, brute, footing="water")
    yield tap(gm, "recast", now, conflict="battle")
    yield tap(gm, "take_exit", now, brute, exit="yielded")
    yield tap(gm, "take_exit", now, brute)
    yield tap(gm, "correct_stance", now, brute, figure="dodge", value=2)
    yield tap(ana, "approach", now, ash, approach="battle")
    yield tap(ana, "aim", now, ash, target=villain)
    for route in ("stand_in", "draw_on", "decline_hate", "ready_gift"):
        yield tap(ana, route, now, ash)
    yield from shared_tour.following(table)
    yield tap(table.ben, "roll", now, ash.pk + 1)
    yield tap(ana, "real_dice", now, ash, faces="1 1 / 3 0")
    yield tap(ana, "correct_faces", now, ash, faces="2 6 / 8 0")
    yield tap(ana, "take_sets", now, ash, sets="6/10")
    yield tap(ana, "pair_dice", now, ash, d6=2, d10=8)
    yield tap(ana, "plan_use", now, ash, place=0, dice="2/8", use="move", target=villain)
    yield tap(ana, "retract", now, ash)
    yield tap(ana, "choose_earned_gift", now, ash)
    yield get(ana, "play")
    yield tap(ana, "lock", now, ash)
    yield tap(ana, "unlock", now, ash)
    yield tap(gm, "play_defaults", now)
    push, blow = (act for act in RoundStore(table.round).fight.acts if act.owner == ash.pk)
    yield tap(gm, "hold_ground", now, villain, push.id, on="on")
    yield tap(ana, "change_use", now, ash, push.id, use="attack", target=brute)
    yield tap(gm, "correct_set", now, ash, blow.id, dice="5/10")
    yield get(gm, "play", round=now, set=blow.id)
    coming = RoundStore(table.round).fight.next_beat[0]
    rulings = {f"{coming.id}-price": "damage", f"{ash.pk}-memories": 0}
    yield tap(gm, "count_on", now, beat=str(coming.set), **rulings)
    yield from shared_tour.following(table)
    yield get(gm, "play", **{"as": ash})
    yield tap(gm, "set_points", brute, threshold="hp", points=0)
    yield tap(ana, "turn_to", now, ash, target=villain)
    while beat := RoundStore(table.round).fight.next_beat:
        table.gm.does("count_on", now, beat=beat[0].set, defaults="on")
    yield tap(gm, "next_round", now)
    due = [Consequence.objects.create(winner=ash, victim=brute, threshold="hp") for _ in range(2)]
    yield tap(ana, "pick_consequence", due[0], sentence="death")
    yield tap(gm, "decline_consequences", seen=due[1:])
    yield tap(gm, "settle_consequence", due[0], sentence="death")
    yield tap(gm, "pause", now.encounter, on="on")
    yield tap(gm, "end_encounter", now.encounter)
    yield get(table.screen, "screen")


CHASE = {"quarry": "foes", "lead": 5, "escape": 15, "quarry_on": "foot", "pursuers_on": "foot"}
