"""What a campaign's navigation needs to know of its viewer."""

from django import template

from campaigns.models import Seat
from characters.access import shown_pcs
from characters.models import Character

register = template.Library()

PLAY = ("play", "roll", "call", "downtime", "clock")


@register.simple_tag
def own_character(seat: Seat) -> Character | None:
    """The one that the `own_sheet` route leads to. Every frame asks, so the PCs are loaded once."""
    if seat.is_gm:
        return None
    held = (pc for pc in shown_pcs(seat.campaign) if pc.is_held_by(seat))
    return min(held, key=lambda pc: bool(pc.sheet.fate), default=None)


@register.simple_tag(takes_context=True)
def current_tab(context: template.RequestContext, section: str, own: Character | None) -> str:
    """A section's name, or "sheet" for the pages of the viewer's own character."""
    if section in PLAY:
        return "play"
    route = context["request"].resolver_match
    is_own = own is not None and route.kwargs.get("character_id") == own.pk
    return "sheet" if is_own and section == "characters" and route.url_name != "person" else section
