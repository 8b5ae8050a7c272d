from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.core.paginator import Page as PageOfRows
from django.core.paginator import Paginator
from django.http import HttpRequest

from campaigns import access
from campaigns.access import GM, PEOPLE
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.web.context import Context
from campaigns.web.responses import action, cleaned
from rules.errors import RuleError
from rules.wording import listed, set_apart
from whispers import actions
from whispers.forms import JotForm, ReplyForm, WhichForm, WordsForm
from whispers.listeners import Listener, listeners
from whispers.models import MAX_LENGTH, Whisper

PAGE_LENGTH = 50


@dataclass(frozen=True)
class WhisperLine:
    whisper: Whisper
    heading: str
    is_own: bool


@dataclass(frozen=True)
class WhispersPage(Context):
    lines: list[WhisperLine]  # the newest first
    listeners: list[Listener]
    paging: "PageOfRows[Whisper]"
    max_length: int = MAX_LENGTH


@live(PEOPLE)
def whispers(request: HttpRequest, seat: Seat) -> Page:
    known = Whisper.objects.filter(campaign=seat.campaign_id).select_related("player")
    if not seat.is_gm:
        known = known.filter(player=seat)
    page = Paginator(known.order_by("-pk"), PAGE_LENGTH).get_page(request.GET.get("page"))
    players = listeners(seat.campaign) if seat.is_gm else []
    names = {each.id: each.name for each in players}
    context = WhispersPage([_line(each, seat, names) for each in page], players, page)
    return Page("Whispers", "log", "whispers/whispers.html", context)


def _line(whisper: Whisper, seat: Seat, names: dict[int, str]) -> WhisperLine:
    other = names.get(whisper.player_id, set_apart(whisper.player.name)) if seat.is_gm else "the GM"
    is_own = not whisper.is_for(seat)
    return WhisperLine(whisper, f"To {other}" if is_own else f"From {other}", is_own)


@action(GM)
def note_or_whisper(request: HttpRequest, seat: Seat) -> str:
    values = cleaned(JotForm(request.POST))
    if values["mode"] == "note":
        actions.note_for_recap(seat, values["text"])
        return "Noted for the recap."
    players = actions.whisper_to(seat, values["to"], values["text"])
    return f"Whispered to {listed(set_apart(each.name) for each in players)}."


@action(PEOPLE)
def to_gm(request: HttpRequest, seat: Seat) -> str:
    if seat.is_gm:
        raise RuleError("You are a GM now. Choose a player to whisper to.")
    actions.whisper_to_gm(seat, **cleaned(WordsForm(request.POST)))
    return "Whispered to the GM."


def _player(seat: Seat, seat_id: int) -> Seat:
    """Whose whispers they are. A GM can still take back what went to a seat that is gone."""
    player = access.get(seat, Seat, seat_id, deleted_too=True)
    if not (seat.is_gm or player == seat):
        raise PermissionDenied("Those are another player’s whispers.")
    return player


@action(PEOPLE)
def reply(request: HttpRequest, seat: Seat, seat_id: int) -> str:
    actions.reply(seat, _player(seat, seat_id), **cleaned(ReplyForm(request.POST)))
    return "Your answer is sent."


@action(PEOPLE)
def mark_seen(request: HttpRequest, seat: Seat, seat_id: int) -> None:
    actions.mark_seen(seat, _player(seat, seat_id), **cleaned(WhichForm(request.POST)))


@action(PEOPLE)
def dismiss(request: HttpRequest, seat: Seat, seat_id: int) -> None:
    actions.dismiss(seat, _player(seat, seat_id), **cleaned(WhichForm(request.POST)))


@action(PEOPLE)
def take_back(request: HttpRequest, seat: Seat, seat_id: int) -> str:
    was_seen = actions.take_back(seat, _player(seat, seat_id), **cleaned(WhichForm(request.POST)))
    return "Taken back, but it had been seen." if was_seen else "Taken back."
