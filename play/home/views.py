from dataclasses import dataclass

from django.http import HttpRequest

from campaigns.access import PEOPLE
from campaigns.history.viewpoint import Viewpoint
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.web.context import Context
from characters.access import plays, shown_pcs
from characters.game import sheets_of
from characters.models import Character
from characters.sheet_parts import TrackLine
from characters.summary import CharacterSummary
from notes.links import LinkIndex
from play.home import preparation, standing, story_so_far
from play.home.preparation import Chore
from play.home.story_so_far import OpenThread, Previously
from play.scene_faces import Chip
from scenes.models import GameSession, Scene, Status
from schedule import next_game
from schedule.models import Answer
from schedule.next_game import NextGame
from showing import inbox

UNREAD_SHOWN = 4


@dataclass(frozen=True)
class Member:
    card: CharacterSummary
    player: str
    tracks: list[TrackLine]
    marks: list[Chip]
    has_sheet: bool  # that the viewer may open
    xp: int  # unspent, if the viewer may know


@dataclass(frozen=True)
class Purse:
    pc: int
    name: str
    xp: int
    buys: str


@dataclass(frozen=True)
class HomePage(Context):
    cover: str
    welcome: str
    playing: str  # the name of the game session that is under way
    playing_id: int | None
    open_scenes: list[str]
    previously: Previously | None
    game: NextGame | None
    may_answer: bool
    own_answer: str
    answers: list[tuple[str, str]]
    purses: list[Purse]
    unread: list[inbox.Line]
    more_unread: int
    threads: list[OpenThread]
    all_threads: int
    party: list[Member]
    has_no_pc: bool
    chores: list[Chore]
    preparing: str  # the game session that they are for


@live(PEOPLE)
def home(request: HttpRequest, seat: Seat) -> Page:
    campaign = seat.campaign
    index = LinkIndex(seat)
    party = [pc for pc in shown_pcs(campaign) if not pc.sheet.fate]
    own = [pc for pc in party if pc.is_held_by(seat)]
    playing = campaign.once("under way", GameSession.under_way, campaign)
    game = next_game.next_game(campaign)
    coming = _to_prepare(seat, playing)
    unread = inbox.unread_subjects(seat)
    threads, all_threads = story_so_far.open_threads(index)
    scenes = Scene.objects.filter(campaign=campaign, status=Status.OPEN)
    guests = game.guests if game else []
    context = HomePage(
        cover=campaign.once("cover", standing.cover_of, campaign),
        welcome=own[0].name if own and not seat.is_gm else seat.name,
        playing=playing.name if playing else "",
        playing_id=playing.pk if playing else None,
        open_scenes=list(scenes.values_list("title", flat=True)),
        previously=story_so_far.previously(index),
        game=game,
        may_answer=not seat.is_founder or bool(own),
        own_answer=next((each.answer for each in guests if each.seat == seat.pk), ""),
        answers=Answer.choices,
        purses=[purse for pc in own if (purse := _purse(seat, pc)).xp > 0],
        unread=inbox.lines(seat, [(each, True) for each in dict.fromkeys(unread)][:UNREAD_SHOWN]),
        more_unread=len(list(dict.fromkeys(unread))[UNREAD_SHOWN:]),
        threads=threads,
        all_threads=all_threads,
        party=[_member(seat, pc) for pc in party],
        has_no_pc=not (seat.is_gm or own),
        chores=preparation.chores(campaign, coming) if seat.is_gm else [],
        preparing=coming.name.lower() if coming else "the next game",
    )
    return Page(
        "Home",
        "home",
        "play/home/home.html",
        context,
        scripts=["js/es5/game_times.js", "js/downloads.js"],
        styles=["css/home.css"],
    )


def _to_prepare(seat: Seat, playing: GameSession | None) -> GameSession | None:
    if not seat.is_gm:
        return None
    return playing or next_game.to_be_dated(seat.campaign)


def _purse(seat: Seat, pc: Character) -> Purse:
    sheets = sheets_of(seat.campaign)
    return Purse(pc.pk, pc.name, sheets.xp_of(pc.sheet), sheets.xp_buys(pc.sheet))


def _member(seat: Seat, pc: Character) -> Member:
    sheets = sheets_of(seat.campaign)
    card = sheets.card(pc, Viewpoint(seat.campaign, seat.is_gm))
    classes = sheets.mark_classes(card)
    return Member(
        card=card,
        player=str(pc.player or ""),
        tracks=sheets.tracks(card),
        marks=[Chip(mark, classes.get(mark, "")) for mark in sheets.marks(card)],
        has_sheet=plays(seat, pc),
        xp=sheets.xp_of(pc.sheet) if seat.is_gm else 0,
    )
