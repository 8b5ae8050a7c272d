from django.http import HttpRequest

from campaigns.access import EVERYONE, GM, PEOPLE
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.web.responses import action, cleaned
from characters import ledger
from characters.access import living_pcs
from play import forms, games


@live(PEOPLE)
def play(request: HttpRequest, seat: Seat) -> Page:
    pages = games.of(seat.campaign)
    template, context = (pages.gm if seat.is_gm else pages.player)(request, seat)
    return Page("Play", "play", f"play/{template}.html", context)


@live(EVERYONE)
def screen(request: HttpRequest, seat: Seat) -> Page:
    """The same for every seat, the GM's included."""
    template, context = games.of(seat.campaign).screen(seat.campaign)
    return Page(
        "Shared screen", "screen", f"play/{template}.html", context, "play/screen_shell.html"
    )


@action(GM)
def award(request: HttpRequest, seat: Seat) -> str:
    values = cleaned(forms.AwardForm(request.POST))
    ledger.award(
        seat, living_pcs(seat, values["who"]), values["xp"], values["reason"], values["key"]
    )
    return f"{values['xp']} XP awarded."
