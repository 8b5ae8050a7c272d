from django.http import HttpRequest

from campaigns.access import EVERYONE, PEOPLE
from campaigns.http import number_in
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from play import gm, player
from play.stage import Stage


@live(PEOPLE)
def play(request: HttpRequest, seat: Seat) -> Page:
    template, context = (gm if seat.is_gm else player).view(seat, number_in(request, "as"))
    return Page("Play", "play", f"play/{template}.html", context)


@live(EVERYONE)
def screen(request: HttpRequest, seat: Seat) -> Page:
    """The same for every seat, the GM's included."""
    stage = Stage.of(seat.campaign)
    context: dict[str, object] = {"rolls": stage.rolls(stage.watched, for_gm=False)}
    if scene := stage.watched:
        context |= {
            "title": scene.title,
            "board": stage.board(scene, for_gm=False),
            "cards": stage.cards(scene),
            "picture": scene.picture_url,
            "paused": scene.pk in stage.paused,
            "news": stage.news(scene),
        }
    return Page("Shared screen", "screen", "play/screen.html", context, "play/screen_shell.html")
