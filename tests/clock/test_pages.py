"""The clock, through its pages."""

import pytest

from campaigns.clock import Clock, TimeReport, load_clock, report_time
from campaigns.history.transaction import write
from characters.models import Character
from characters.sixten.sheet_forms import named
from play.clock.passing import Passage
from play.sixten.models import SkillRoll
from rules.clock import DAY, HOUR, Span
from rules.sixten.conditions import Condition, ConditionKind
from tests import house
from tests.archives.trips import check_round_trip
from tests.step.table import StepTable


@pytest.fixture
def step(db, dice):
    return StepTable(dice)


def now(table):
    return load_clock(table.campaign.pk).now


def wait(table, amount, unit="hours", **more):
    return table.gm.does("pass_span", now=now(table), amount=amount, unit=unit, **more)


def sleep(table):
    return table.gm.does("pass_night", now=now(table))


def give(character, *conditions):
    character.sheet = character.sheet.but(conditions=conditions)
    character.save()
    return character


def terms_of(table, character):
    return [f"{each.kind} {each.term}".strip() for each in table.sheet(character).conditions]


def way_on(table, label):
    """What the first button with this label would post."""
    notices = table.gm.get("play").context["notices"]
    return dict(next(b.values for each in notices for b in each.buttons if b.label == label))


def offer(table, character, minutes):
    with write(table.gm.seat) as transaction:
        transaction.undoable = False
        report_time(transaction, character.pk, "Search", minutes)
    return TimeReport.objects.latest("pk")


def test_everyone_sees_the_time_pass(either):
    either.pc("Ash", either.ana)
    wait(either, 11, "days")
    pages = [either.gm.reads("play"), either.ana.reads("play"), either.screen.reads("screen")]
    assert ["Day 12 08:00" in page for page in pages] == [True] * 3


def test_a_second_tap_on_the_same_clock_passes_nothing(table):
    seen = now(table)
    wait(table, 1)
    refusal = table.gm.is_refused("pass_span", now=seen, amount=1, unit="hours")
    assert refusal == "The clock has moved already: it is Day 1, 09:00."


def test_one_undo_takes_back_the_time_and_all_that_it_did(table):
    varr = give(table.gmc("Varr"), Condition(ConditionKind.SPENT, HOUR))
    entries = table.campaign.entries.count()
    sleep(table)
    assert (table.campaign.entries.count(), terms_of(table, varr)) == (entries + 1, [])
    table.gm.does("undo", table.last_entry)
    assert (now(table), terms_of(table, varr)) == (8 * HOUR, ["spent 1 hour"])


def test_too_long_a_time_is_refused_with_the_limit(table):
    refusal = table.gm.is_refused("pass_span", now=now(table), amount=366, unit="days")
    assert (refusal, Clock.objects.count()) == ("At most 365 days can pass at once.", 0)


def test_setting_the_date_runs_no_term(table):
    ash = give(table.pc("Ash", table.ana), Condition(ConditionKind.SPENT, HOUR))
    table.gm.does("set_calendar", months="Thaw 30\n<Harvest> 31", this_year=1203)
    table.gm.does("set_date", day=9, month=1, year=1204, time="18:30")
    assert "9th of <Harvest> 1204 18:30" in table.ana.reads("play")
    assert terms_of(table, ash) == ["spent 1 hour"]


def test_the_clock_travels_in_an_archive(table):
    varr = table.gmc("Varr")
    table.gm.does("dose", varr, herb="poison")
    table.gm.does("set_calendar", months="Thaw 30")
    wait(table, 1, "days")
    offer(table, varr, HOUR)
    clock = load_clock(check_round_trip(table).pk)
    waiting = Character.objects.get(campaign=clock.campaign).pk
    assert (str(clock), clock.waiting) == ("2nd of Thaw, 08:00", (waiting,))


def test_the_hours_of_a_result_are_offered_once(table):
    ash = table.pc("Ash", table.ana)
    table.ana.does("roll_task", ash, "forage", faces="2 / 4")
    table.ana.does("use_check", SkillRoll.objects.get())
    assert "Pass 4 hours Ash: Forage" in table.gm.reads("play")
    table.gm.does("pass_reported", TimeReport.objects.get(), now=now(table))
    table.gm.is_refused("pass_reported", TimeReport.everything.get(), now=now(table))
    assert now(table) == 12 * HOUR


def test_two_results_at_once_share_their_hours(table):
    shorter = offer(table, table.pc("Ash"), 4 * HOUR)
    offer(table, table.pc("Bree"), 6 * HOUR)
    table.gm.does("pass_reported", shorter, now=now(table))
    assert [(each.who, each.time) for each in table.gm.get("play").context["time_offers"]] == [
        ("Bree", "2 hours")
    ]


def test_two_results_of_one_pc_take_their_hours_in_turn(table):
    ash = table.pc("Ash")
    for each in (offer(table, ash, 4 * HOUR), offer(table, ash, 3 * HOUR)):
        table.gm.does("pass_reported", each, now=now(table))
    assert now(table) == 15 * HOUR


def test_an_offer_can_be_declined(table):
    table.gm.does("decline_reported", offer(table, table.pc("Ash"), HOUR))
    assert (table.gm.get("play").context["time_offers"], now(table)) == ([], 8 * HOUR)


def test_each_stage_of_an_offstage_gmcs_poison_is_put_before_the_gm_alone(table):
    table.pc("Ash", table.ana)
    varr = table.gmc("Varr", hp=16)
    table.gm.does("dose", varr, herb="poison")
    wait(table, 150, "minutes")
    assert "Varr" not in table.ana.reads("play") + table.ana.reads("log")
    for label in ("Suffer it", "The hour passes untreated"):
        table.gm.does("settle_stage", varr, **way_on(table, label))
    assert (table.hp(varr), terms_of(table, varr)) == (4, ["failing 30 minutes"])


def test_a_poisoned_gmc_gets_the_nights_point_after_the_poison(table):
    varr = table.gmc("Varr", hp=16)
    table.gm.does("dose", varr, herb="poison")
    sleep(table)
    for label in ("Suffer it", "End it here"):
        table.gm.does("settle_stage", varr, **way_on(table, label))
    assert (table.hp(varr), table.log()[0]) == (9, "Varr regains 1 HP by sleep")


def test_the_gm_can_rule_that_the_second_hour_was_treated(table):
    varr = table.gmc("Varr", hp=16)
    table.gm.does("dose", varr, herb="poison")
    wait(table, 2)
    for label in ("It is resisted", "It was treated", "The hour passes"):
        table.gm.does("settle_stage", varr, **way_on(table, label))
    assert (table.hp(varr), terms_of(table, varr)) == (16, ["failing 1 hour"])


def test_a_stage_gives_way_to_the_roll_that_is_called_for_it(table):
    ash = table.pc("Ash", table.ana, can="athletics:stamina")
    table.gm.does("dose", ash, herb="poison")
    wait(table, 1)
    table.gm.does("settle_stage", ash, **way_on(table, "Call for the roll"))
    texts = [each.text for each in table.gm.get("play").context["notices"]]
    assert texts[0] == "Waiting for Ash: Resist the poison"


def test_a_second_tap_does_not_settle_the_next_roll(table):
    ash = table.pc("Ash", table.ana, action=2, can="athletics:stamina")
    table.ana.does("set_load", ash, load=100)
    wait(table, 3)
    tap = way_on(table, "It is resisted")
    table.gm.does("settle_stage", ash, **tap)
    assert table.gm.is_refused("settle_stage", ash, **tap) == "That has gone on already."


def test_the_player_makes_the_roll_that_a_load_calls_for(table):
    ash = table.pc("Ash", table.ana, action=2, can="athletics:stamina")
    table.ana.does("set_load", ash, load=100)
    wait(table, 1)
    table.gm.does("settle_stage", ash, **way_on(table, "Call for the roll"))
    table.ana.does("roll_called", SkillRoll.objects.get(), faces="6 / 1 2")
    table.ana.does("use_check", SkillRoll.objects.get())
    assert terms_of(table, ash) == ["spent 1 hour", "overloaded"]


def test_those_in_a_fight_get_no_sleep_but_the_others_do(table):
    ash = table.pc("Ash", table.ana)
    table.gmc("Varr")
    table.battle(Varr="the_hulk")
    bree = table.pc("Bree", table.ben)
    for pc in (ash, bree):
        table.gm.does("set_points", pc, threshold="hp", points=5)
    assert "Ash is in an encounter, and gets no rest" in sleep(table).json()["message"]
    assert (table.sheet(ash).rest, table.sheet(bree).rest) == (0, 1)


def test_a_night_reads_only_the_gmcs_whom_it_changes(table):
    hurt = table.gmc("Hurt")
    table.gmc("Whole")
    table.gm.does("set_points", hurt, threshold="eq", points=9)
    assert [row.id for row in Passage(table.campaign, Span(DAY)).rows] == [hurt.pk]


def test_a_sheet_that_changes_before_the_lock_is_taken_is_not_missed(table):
    varr = table.gmc("Varr")
    passage = Passage(table.campaign, Span(DAY))
    table.gm.does("set_points", varr, threshold="hp", points=5)
    with write(table.gm.seat) as transaction:
        passage.save(transaction, seen=None)
    assert table.hp(varr) == 6


def test_the_page_for_rest_moves_the_clock_and_only_those_ticked_sleep(table):
    ash, bree = table.pc("Ash"), table.pc("Bree")
    for pc in (ash, bree):
        table.gm.does("set_points", pc, threshold="hp", points=5)
    table.gm.does("pass_time", who=[ash.pk], days=2)
    assert (now(table) // DAY, table.sheet(ash).rest, table.sheet(bree).rest) == (2, 2, 0)


def test_a_downed_gmc_gets_up_only_at_the_gms_word(table):
    varr, marl = table.gmc("Varr"), table.gmc("Marl")
    scene = table.scene("The ford", varr, marl, start=True)
    for gmc in (varr, marl):
        table.gm.does("set_points", gmc, threshold="hp", points=0)
    assert table.gm.reads("play").count("Stays down") == 2
    table.gm.does("let_get_up", table.appearance(scene, marl), on="on")
    table.gm.does("end_scene", scene)
    assert (table.hp(varr), table.hp(marl)) == (0, 1)


@pytest.mark.parametrize(("random_place", "place"), [(False, 0), (True, 6)])
def test_where_a_gmc_starts_in_the_profile(table, dice, random_place, place):
    house.set_options(table, random_place=random_place)
    varr = table.gmc("Varr")
    scene = table.scene("The ford", varr)
    dice.will_show(7)
    table.gm.does("start_scene", scene)
    assert table.appearance(scene, varr).visit.place == place


@pytest.mark.parametrize("then", ["time", "scene"])
def test_horror_failed_between_scenes_ends(step, then):
    ash = step.pc("Ash")
    step.dice.will_show(4)
    step.gm.does("call_task", who=[ash.pk], kind="horror", difficulty=4)
    assert len(step.sheet(ash).conditions) == 1
    if then == "time":
        wait(step, 10, "minutes")
    else:
        step.scene("The crypt", start=True)
    assert step.sheet(ash).conditions == ()


def test_days_heal_a_step_gmc_unseen(step):
    gob = step.gmc("Gob", wounds=3)
    wait(step, 3, "days")
    assert (step.sheet(gob).wounds, "Gob is now Injured" in step.log()) == (2, True)
    assert step.log(for_gm=False)[:2] == ["3 days pass", "It is now Day 4, 08:00"]


def test_the_step_page_for_rest_moves_the_clock_and_heals_only_those_ticked(step):
    ash, bree = step.pc("Ash", wounds=2), step.pc("Bree", wounds=2)
    step.gm.does("rest", who=[ash.pk], days=1)
    assert (now(step) // DAY, step.sheet(ash).wounds, step.sheet(bree).wounds) == (1, 0, 2)


def test_a_step_extra_rests_though_the_page_lists_none(step):
    gob = step.gmc("Gob", wounds=2)
    step.scene("The camp", gob, start=True)
    Character.objects.update(is_extra=True)
    step.gm.does("rest", days=1)
    assert step.sheet(gob).wounds == 0


def test_the_months_keep_their_lines_in_a_frame(table):
    table.gm.does("set_calendar", months="Thaw 30\n<Harvest> 31")
    assert b">Thaw 30&#10;&lt;Harvest&gt; 31</textarea>" in table.gm.get("clock_page").content


def test_a_player_cannot_clear_a_stage_that_is_due(table):
    ash = table.pc("Ash", table.ana)
    table.gm.does("dose", ash, herb="poison")
    wait(table, 1)
    due = named(table.sheet(ash).conditions[0])
    assert "is due" in table.ana.is_refused("clear_condition", ash, condition=due)
