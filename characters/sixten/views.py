"""The roster and the sheet, and what can be done on them."""

from django.http import HttpRequest

from campaigns.access import PEOPLE
from campaigns.http import action, cleaned
from campaigns.live.pages import Page, live
from campaigns.log import Reader
from campaigns.models import Role, Seat
from characters.access import known_to, played_by, plays
from characters.sixten import actions, sheets
from characters.sixten.cards import Card
from characters.sixten.form_parts import slot_for
from characters.sixten.pc_forms import AdjustForm, SlotForm
from rules.sixten.moods import Mood


@live(PEOPLE)
def roster(request: HttpRequest, seat: Seat) -> Page:
    characters = known_to(seat).select_related("seat")
    rows = [
        {
            "card": Card.of(each.pk, each.name, each.sheet, seat.is_gm),
            "summary": sheets.summary(each.sheet),
            "player": each.player.name if each.player else "",
            "opens": plays(seat, each),
        }
        for each in (characters if seat.is_gm else characters.filter(is_gmc=False))
    ]
    return Page("Characters", "characters", "characters/roster.html", {"rows": rows})


@live(PEOPLE)
def sheet(request: HttpRequest, seat: Seat, character_id: int) -> Page:
    character = played_by(seat, character_id)
    context = sheets.layout(character.sheet, Reader(seat.campaign, seat.is_gm)) | {
        "card": Card.of(character.pk, character.name, character.sheet, seat.is_gm),
        "known": known_to(seat).exclude(pk=character.pk).values_list("name", flat=True),
    }
    if seat.is_gm:
        context |= {
            "moods": list(Mood),
            "player": character.player,
            "players": Seat.objects.filter(campaign=seat.campaign, role=Role.PLAYER),
        }
    else:
        context["own"] = known_to(seat).filter(seat=seat).values("id", "name")
    return Page(character.name, "characters", "characters/sheet.html", context)


@action(PEOPLE)
def adjust(request: HttpRequest, seat: Seat, character_id: int) -> None:
    actions.adjust(seat, played_by(seat, character_id), **cleaned(AdjustForm(request.POST)))


@action(PEOPLE)
def fill_slot(request: HttpRequest, seat: Seat, character_id: int) -> None:
    character, values = played_by(seat, character_id), cleaned(SlotForm(request.POST))
    actions.fill_slot(seat, character, values["skill"], slot_for(values["text"], seat))
