"""The clock's part of the tours."""

from campaigns.clock import TimeReport, load_clock, report_time
from campaigns.history.transaction import write
from characters.sixten.sheet_forms import named
from rules.sixten import terms
from tests.growth.tour_requests import get, tap


def now(table):
    return load_clock(table.campaign.pk).now


def clock(table, searcher):
    gm = table.gm
    yield tap(gm, "set_calendar", months="Thaw 30\nHarvest 31", this_year=1203)
    yield tap(gm, "set_date", day=9, month=1, year=1203, time="18:30")
    yield tap(gm, "pass_span", now=now(table), amount=2, unit="hours", pace="usual")
    yield tap(gm, "pass_night", now=now(table))
    with write(gm.seat) as transaction:
        transaction.undoable = False
        for minutes in (60, 30):
            report_time(transaction, searcher.pk, "Search", minutes)
    yield get(gm, "clock_page")
    yield tap(gm, "decline_reported", TimeReport.objects.latest("pk"))
    yield tap(gm, "pass_reported", TimeReport.objects.latest("pk"), now=now(table))


def stages_and_loads(table, pc, gmcs_appearance):
    gm, gmc = table.gm, gmcs_appearance.character
    yield tap(table.ana, "set_load", pc, load=10)
    yield tap(gm, "dose", gmc, herb="poison")
    yield tap(gm, "pass_span", now=now(table), amount=1, unit="hours")
    yield get(gm, "play")
    due = named(terms.due(table.sheet(gmc))[0])
    yield tap(gm, "settle_stage", gmc, condition=due, way="end", place=0)
    yield tap(gm, "let_get_up", gmcs_appearance, on="on")
