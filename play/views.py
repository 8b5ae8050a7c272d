from dataclasses import dataclass

from django.http import HttpRequest

from campaigns import games
from campaigns.access import EVERYONE, GM, PEOPLE
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.web.context import Context, Region
from campaigns.web.responses import action, cleaned
from characters import ledger
from characters.access import living_pcs
from play import forms
from play.drawer.contents import Drawer, drawer_for

STYLES = ("css/play.css", "css/moments.css")
PLAYER_STYLES = (*STYLES, "css/phone_scene.css", "css/phone_fight.css")
GM_STYLES = (
    *STYLES,
    "css/gm_play.css",
    "css/gm_scene.css",
    "css/gm_fight.css",
    "css/drawer.css",
    "css/abilities.css",
    "css/loot.css",
)
GM_SCRIPTS = (
    "js/keys.js",
    "js/link_previews.js",
    "js/menus.js",
    "js/jot.js",
    "js/gm_fight.js",
    "js/lineup.js",
    "js/drawer.js",
)
AWAKE = "js/es5/awake.js"


@dataclass(frozen=True)
class GmPlay(Context):
    gm_region: str  # the game's template
    game_page: Region
    drawer: Drawer


@live(PEOPLE)
def play(request: HttpRequest, seat: Seat) -> Page:
    pages = games.of(seat.campaign).play
    if not seat.is_gm:
        region = pages.player(request, seat)
        scripts = [*pages.scripts, AWAKE]
        return Page("Play", "play", region.template, region, scripts=scripts, styles=PLAYER_STYLES)
    region = pages.gm(request, seat)
    context = GmPlay(region.template, region, drawer_for(request, seat))
    scripts = [*pages.scripts, AWAKE, *GM_SCRIPTS]
    return Page("Play", "play", "play/gm.html", context, scripts=scripts, styles=GM_STYLES)


@live(EVERYONE)
def screen(request: HttpRequest, seat: Seat) -> Page:
    """The same for every seat, the GM's included. An old browser asks for the `plain` shell."""
    game = games.of(seat.campaign)
    region = seat.campaign.once("screen region", game.play.screen, seat.campaign)
    is_plain = "plain" in request.GET
    return Page(
        "TV",
        "screen",
        region.template,
        region,
        shell=game.template("play/plain_shell.html") if is_plain else "play/screen_shell.html",
        scripts=["js/screen.js", AWAKE],
        styles=["css/screen.css"],
    )


@action(GM)
def award(request: HttpRequest, seat: Seat) -> str:
    values = cleaned(forms.AwardForm(request.POST))
    ledger.award(
        seat, living_pcs(seat, values["who"]), values["xp"], values["reason"], values["key"]
    )
    return f"{values['xp']} XP awarded."
