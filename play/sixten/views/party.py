"""What the GM does to the whole party: call for a roll, and let time pass."""

from django.http import HttpRequest, HttpResponse
from django_htmx.http import HttpResponseClientRedirect

from campaigns import access
from campaigns.access import GM
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.web.responses import action, cleaned, number_in
from characters.access import living_pcs
from characters.models import Character
from characters.sixten import actions
from characters.sixten.sheet_forms import named
from play.sixten import forms
from play.sixten.actions import calls
from play.sixten.open_scenes import SixTenOpenScenes
from rules.sixten import condition_stages, rest
from rules.sixten.skills import Skill
from rules.sixten.tasks import catalog


@live(GM)
def call_page(request: HttpRequest, seat: Seat) -> Page:
    stage, party = SixTenOpenScenes.of(seat.campaign), Character.party(seat.campaign)
    here = [each.character for each in stage.casts[stage.watched.pk]] if stage.watched else party
    gmcs = [each.character for each in stage.present.values() if each.sixten_plan.profile]
    context = {
        "party": [(pc, pc in here) for pc in party],
        "rivals": gmcs + party,
        "tasks": [(s, [t for t in catalog.LISTED if t.ways[0][0] is s]) for s in Skill],
    }
    return Page("Call for a roll", "call", "play/sixten/call.html", context)


@action(GM)
def call(request: HttpRequest, seat: Seat) -> HttpResponse:
    values = cleaned(forms.CallForm(request.POST))
    calls.call(
        seat,
        living_pcs(seat, values["who"]),
        values["task"],
        values["secret"],
        access.get(seat, Character, values["rival"]) if values["rival"] else None,
        values["rival_task"],
        values["key"],
    )
    return HttpResponseClientRedirect(seat.campaign.get_absolute_url())


@live(GM)
def downtime(request: HttpRequest, seat: Seat) -> Page:
    days, party = number_in(request, "days") or 0, Character.party(seat.campaign)
    context = {
        "days": days,
        "party": [(pc, True) for pc in party],
        "timed": [
            (
                pc,
                each,
                named(each),
                rest.runs_out(each, days),
                condition_stages.STAGES.get(each.kind),
            )
            for pc in party
            for each in pc.sixten.conditions
            if each.minutes
        ],
    }
    return Page("Rest and XP", "downtime", "play/sixten/downtime.html", context)


@action(GM)
def pass_time(request: HttpRequest, seat: Seat) -> str:
    form = forms.TimeForm(request.POST)
    values = cleaned(form)
    party = {pc: form.cleared(pc.pk) for pc in living_pcs(seat, values["who"])}
    actions.pass_time(seat, values["days"], party, values["key"])
    return "Time has passed. Whoever is missing points can now place what sleep gave them."
