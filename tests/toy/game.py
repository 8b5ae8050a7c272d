"""Coin, a third game: a character has Luck, and gains some by flipping heads."""

from dataclasses import dataclass

from django.http import Http404
from django.urls import path

from campaigns.access import GM, PEOPLE, seated
from campaigns.forms import NameField, NumberField, OnceForm
from campaigns.games import GameSystem, GameViews
from campaigns.history.events import LogEvent, Topic
from campaigns.history.transaction import write
from campaigns.history.viewpoint import Viewpoint
from campaigns.live.pages import Page, live
from campaigns.web.context import Region, variables
from campaigns.web.responses import action, posted, seated_page
from characters import pages
from characters.access import played_by
from characters.game import GameSheets, sheets_of
from characters.summary import CharacterSummary
from play import gm_page, player_page
from play.game import GamePlay
from play.gm_scene import SceneCast, scene_cast
from play.open_scenes import OpenScenes
from play.scene_faces import FaceState
from play.screen_scene import ScreenScene, screen_scene
from rules.state import CharacterId, State
from scenes.game import GameScenes


class Sheet(State, frozen=True, tag_field="kind", tag="coin"):
    luck: int
    is_gmc: bool = False
    xp: int = 0
    fate: None = None


class Flipped(LogEvent, frozen=True):
    kind = "CoinFlipped"
    topic = Topic.ROLLS

    character: CharacterId
    heads: bool

    def words(self, reader):
        return f"{reader.character(self.character)} flips {'heads' if self.heads else 'tails'}"


@dataclass(frozen=True)
class Card(CharacterSummary):
    luck: int


class Sheets(GameSheets):
    sheet_type = Sheet
    columns = {"name": ["Name"], "luck": ["Luck"], "notes": ["Notes"]}
    required = ["name", "luck"]
    session_xp = 2

    def card(self, character, reader):
        return Card(*Card.seen(character, reader), character.sheet.luck)

    def summary(self, sheet):
        return f"Luck {sheet.luck}"

    stat_line = summary

    def kit(self, sheet):
        return "A coin"

    def in_full(self, sheet):
        return [self.summary(sheet)]

    def read_row(self, seat, row, had):
        return row["name"], Sheet(int(row["luck"]), is_gmc=True)

    def cells(self, sheet):
        return {"luck": str(sheet.luck)}

    def portable(self, sheet):
        return sheet

    extra_like = portable

    def restatted(self, sheet, figures):
        return figures

    def stock(self):
        return {"gambler": ("Luck 1", Sheet(1, is_gmc=True))}


class CharacterForm(OnceForm):
    name = NameField()
    luck = NumberField(1, 5)


def new_character(request, seat, is_gmc):
    form = CharacterForm(posted(request))
    made = pages.created(request, seat, form, lambda: Sheet(form.cleaned_data["luck"], is_gmc))
    return made or seated_page(request, seat, "coin/new.html", "characters", {"form": form})


@seated(PEOPLE)
def new_pc(request, seat):
    return new_character(request, seat, is_gmc=False)


@seated(GM)
def new_gmc(request, seat):
    return new_character(request, seat, is_gmc=True)


@live(PEOPLE)
def sheet(request, seat, character_id):
    character = played_by(seat, character_id)
    card = sheets_of(seat.campaign).card(character, Viewpoint(seat.campaign, seat.is_gm))
    context = {
        "card": card,
        "sheet": character.sheet,
        **variables(pages.around_sheet(seat, character)),
    }
    return Page(character.name, "characters", "coin/sheet.html", context)


@action(PEOPLE)
def flip(request, seat, character_id):
    with write(seat) as transaction:
        character = transaction.fresh(played_by(seat, character_id))
        heads = transaction.dice.randint(1, 2) == 1
        if heads:
            transaction.update(character, sheet=character.sheet.but(luck=character.sheet.luck + 1))
        transaction.log(Flipped(character.pk, heads))


def not_in_this_game(request, **arguments):
    raise Http404


class CoinOpenScenes(OpenScenes):
    def is_waiting_for(self, character):
        return False


@dataclass(frozen=True)
class GmBetweenScenes(Region):
    template = "play/gm_between.html"

    common: gm_page.GmContext


@dataclass(frozen=True)
class GmScene(GmBetweenScenes):
    template = "play/coin/gm_scene.html"

    cast: SceneCast


@dataclass(frozen=True)
class PlayerPage(Region):
    template = "play/coin/player.html"

    common: player_page.PlayerContext


@dataclass(frozen=True)
class Screen(Region):
    template = "play/coin/screen.html"

    vista: ScreenScene


def for_gm(request, seat):
    scenes = CoinOpenScenes.of(seat.campaign)
    common = gm_page.frame(request, seat, scenes, fighting=False)
    if scenes.watched is None:
        return GmBetweenScenes(common)
    cast = scene_cast(scenes, scenes.watched, lambda gmc: None, lambda gmc: False)
    return GmScene(common, cast)


def for_player(request, seat):
    scenes = CoinOpenScenes.of(seat.campaign)
    pc = player_page.followed_pc(seat, scenes, None)
    if pc is None:
        return player_page.newcomer_page(seat, scenes)
    return PlayerPage(player_page.player_context(seat, scenes, pc))


def for_screen(campaign):
    scenes = CoinOpenScenes.of(campaign)
    return Screen(screen_scene(scenes, lambda card: FaceState()))


GAME = GameSystem(
    key="coin",
    name="Coin",
    tagline="Heads or tails",
    sheets=Sheets,
    scenes=GameScenes(stat_block=lambda appearance, campaign: {"appearance": appearance}),
    play=GamePlay(gm=for_gm, player=for_player, screen=for_screen),
    views=GameViews(
        new_pc=new_pc,
        new_gmc=new_gmc,
        sheet=sheet,
        edit_character=not_in_this_game,
        print_character=not_in_this_game,
        experience=not_in_this_game,
        buy=not_in_this_game,
        take_back=not_in_this_game,
        meet_fate=not_in_this_game,
        start_encounter=not_in_this_game,
        call_page=not_in_this_game,
        downtime=not_in_this_game,
        rules=not_in_this_game,
        roller=not_in_this_game,
    ),
    end_encounter=lambda transaction, encounter: None,
    search_rules=lambda campaign, text: [],
    routes=[path("characters/<int:character_id>/flip/", flip, name="flip")],
)
