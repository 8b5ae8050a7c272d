"""The Gifts that need no roll."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django_htmx.http import HttpResponseClientRedirect

from campaigns.access import PEOPLE
from campaigns.history.events import Words
from campaigns.history.viewpoint import Viewpoint
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.web.context import Region
from campaigns.web.responses import action, cleaned
from characters.access import played_by, within_reach
from characters.public_ids import in_public_order, with_true_ids
from characters.sixten.cards import Card
from play.results import answer_with, show_on_next_page, what_was_done
from play.sixten.actions import gifts
from play.sixten.forms import AnyTimeGiftForm
from rules.errors import RuleError
from rules.sixten import gift_use
from rules.sixten.gifts import AnyGift
from rules.sixten.sheet import Pc


@dataclass(frozen=True)
class GiftTargetPage(Region):
    template = "play/sixten/gift_target.html"

    card: Card
    gift: AnyGift | None  # with none, it has left the sheet
    why_not: str
    targets: list[Card]
    may_go_without: bool  # it does something for its user too
    key: str  # so that a second tap does not use it again


@live(PEOPLE)
def choose_target(request: HttpRequest, seat: Seat, character_id: int) -> Page:
    character = played_by(seat, character_id)
    sheet = character.sixten
    on_offer = gift_use.any_time(sheet) if isinstance(sheet, Pc) else {}
    alone = gift_use.any_time(sheet, has_target=False) if isinstance(sheet, Pc) else {}
    found = next((each for each in on_offer if each.value == request.GET.get("gift")), None)
    reader = Viewpoint(seat.campaign, seat.is_gm)
    in_reach = in_public_order(reader, within_reach(character).values())
    region = GiftTargetPage(
        card=Card.of(character, reader),
        gift=found,
        why_not=on_offer[found] if found else "that Gift is not on the sheet",
        targets=[Card.of(each, reader) for each in in_reach if each != character],
        may_go_without=bool(found and not alone[found]),
        key=f"g{character.pk}-{seat.campaign.revision}",
    )
    return Page(found.label if found else "Gift", "roll", region.template, region)


@action(PEOPLE)
def use_gift(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = played_by(seat, character_id)
    values = cleaned(AnyTimeGiftForm(with_true_ids(seat, request.POST)))
    target = within_reach(character).get(values["target"]) if values["target"] else None
    if values["target"] and target in (None, character):
        raise RuleError("Choose someone else who is here.", "target")
    gifts.use_any_time(seat, character, values["gift"], target, values["key"])
    result = what_was_done(seat) or Words("The Gift is used.")
    if "target" in request.POST:
        show_on_next_page(request, result)
        return HttpResponseClientRedirect(seat.campaign.get_absolute_url())
    return answer_with(result)
